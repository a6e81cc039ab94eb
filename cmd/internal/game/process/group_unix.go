//go:build unix

package process

import (
	"fmt"
	"os/exec"
	"os/signal"
	"syscall"
)

// group is a process and its descendants. In a process group of its own, the
// game does not get the terminal's Ctrl-C, and is ended in order instead.
type group struct {
	id       int
	watchdog *exec.Cmd
}

// watchdogScript ends the group when its input closes, which happens however
// this program dies. Linux's parent-death signal would reach only the first process.
const watchdogScript = `read -r id || exit; read -r _; kill -TERM -$id && kill -CONT -$id && sleep 3 && kill -KILL -$id`

func startGroup(cmd *exec.Cmd) (group, error) {
	adoptOrphans()
	// The group is a background job to the terminal, which would stop it for
	// setting modes, as curses does, or for reading. It inherits the ignoring.
	signal.Ignore(syscall.SIGTTOU, syscall.SIGTTIN)

	g := group{watchdog: exec.Command("/bin/sh", "-c", watchdogScript)}
	g.watchdog.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := g.watchdog.StdinPipe() // open until the watchdog is waited for
	if err == nil {
		err = g.watchdog.Start()
	}
	if err != nil {
		return group{}, err
	}

	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		g.release()
		return group{}, err
	}
	g.id = cmd.Process.Pid
	fmt.Fprintln(lifeline, g.id)
	return g, nil
}

func (g group) alive() bool { return g.signal(0) }

// reap collects the orphans that have ended, and says how the last to fail did.
// The command itself must have been waited for.
func (g group) reap() (failure string) {
	for {
		var status syscall.WaitStatus
		if id, _ := syscall.Wait4(-g.id, &status, syscall.WNOHANG, nil); id <= 0 {
			return failure
		}
		if status.ExitStatus() != 0 {
			failure = describe(status)
		}
	}
}

func (g group) askToQuit() {
	g.signal(syscall.SIGTERM)
	g.signal(syscall.SIGCONT) // or a stopped game would not hear
}

func (g group) kill() { g.signal(syscall.SIGKILL) }

// release is the last use of a group.
func (g group) release() {
	_ = g.watchdog.Process.Kill()
	_ = g.watchdog.Wait()
}

// signal reports whether any process got it.
func (g group) signal(signal syscall.Signal) bool { return syscall.Kill(-g.id, signal) == nil }
