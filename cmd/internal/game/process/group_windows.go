package process

import (
	"os/exec"
	"strconv"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// group is a process and its descendants, which Windows calls a job.
type group struct {
	job windows.Handle
	id  int
}

func startGroup(cmd *exec.Cmd) (group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return group{}, err
	}
	// The job's handle closes however this program dies.
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, _ = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		_ = windows.CloseHandle(job)
		return group{}, err
	}
	g := group{job, cmd.Process.Pid}
	if err := g.add(); err != nil {
		g.release()
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return group{}, err
	}
	return g, nil
}

func (g group) add() error {
	process, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(g.id))
	if err != nil {
		return err
	}
	defer windows.CloseHandle(process)
	return windows.AssignProcessToJobObject(g.job, process)
}

func (g group) alive() bool {
	var info struct { // JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		times                                 [4]int64
		pageFaults, total, active, terminated uint32
	}
	err := windows.QueryInformationJobObject(g.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&info)), uint32(unsafe.Sizeof(info)), nil)
	return err == nil && info.active > 0
}

// askToQuit closes the game's windows. A game that has none gets a Ctrl-Break.
func (g group) askToQuit() {
	if exec.Command("taskkill", "/T", "/PID", strconv.Itoa(g.id)).Run() != nil {
		_ = windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(g.id))
	}
}

func (g group) reap() (failure string) { return "" }

func (g group) kill() { _ = windows.TerminateJobObject(g.job, 1) }

// release is the last use of a group.
func (g group) release() { _ = windows.CloseHandle(g.job) }
