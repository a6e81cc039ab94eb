//go:build unix

package attach

import (
	"os/exec"
	"syscall"
)

// group is a process and its descendants. In a process group of its own, the
// game does not get the terminal's Ctrl-C, and is ended in order instead.
type group struct{ id int }

func startGroup(cmd *exec.Cmd) (group, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return group{}, err
	}
	return group{cmd.Process.Pid}, nil
}

func (g group) alive() bool { return g.signal(0) }

func (g group) askToQuit() {
	g.signal(syscall.SIGTERM)
	g.signal(syscall.SIGCONT) // or a stopped game would not hear
}

func (g group) kill() { g.signal(syscall.SIGKILL) }

// signal reports whether any process got it.
func (g group) signal(signal syscall.Signal) bool { return syscall.Kill(-g.id, signal) == nil }
