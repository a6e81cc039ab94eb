// Package process runs a game with all that it starts, and leaves none of it behind.
package process

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const (
	// quitTime is how long a game has to quit by itself before it is killed.
	quitTime = 3 * time.Second
	quitPoll = 10 * time.Millisecond
	// streamTime is how long a command's children may hold its streams open after it has exited.
	streamTime = time.Second
)

// Process is a command and its descendants. They end with this program, even
// if that is killed. Call Stop or Kill when done with them.
type Process struct {
	cmd  *exec.Cmd
	done chan struct{}

	mutex  sync.Mutex
	group  group
	killed bool
	orphan string // how one failed, until that is asked
}

// Start starts a command, whose SysProcAttr it sets.
func Start(cmd *exec.Cmd) (*Process, error) {
	cmd.WaitDelay = streamTime
	group, err := startGroup(cmd)
	if err != nil {
		if lookup, ok := errors.AsType[*exec.Error](err); ok {
			err = lookup.Err
		}
		if file, ok := errors.AsType[*fs.PathError](err); ok {
			err = file.Err
		}
		return nil, fmt.Errorf("cannot start %s: %w", phrase.Path(cmd.Args[0]), err)
	}
	p := &Process{cmd: cmd, group: group, done: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // ProcessState says more
		close(p.done)
	}()
	return p, nil
}

// Run runs a command until it exits or ctx is done, and then stops all that is left.
// If it failed, the error says how: "exited with status 3".
func Run(ctx context.Context, cmd *exec.Cmd) error {
	p, err := Start(cmd)
	if err != nil {
		return err
	}
	defer p.Stop()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-p.Done():
	}
	if text, failed := p.Ending(); failed {
		return errors.New(text)
	}
	return nil
}

// Done is closed once the command itself has exited. Its descendants may live on.
func (p *Process) Done() <-chan struct{} { return p.done }

// Ending waits for the command, and says how it ended: "exited with status 3".
func (p *Process) Ending() (text string, failed bool) {
	<-p.done
	state := p.cmd.ProcessState
	return describe(state.Sys().(syscall.WaitStatus)), !state.Success()
}

func describe(status syscall.WaitStatus) string {
	const firstException = 0xC0000000 // on Windows
	if status.Signaled() {
		return fmt.Sprintf("was ended by signal %d (%v)", int(status.Signal()), status.Signal())
	} else if code := uint32(status.ExitStatus()); code >= firstException {
		return fmt.Sprintf("crashed with exception 0x%X", code)
	}
	return fmt.Sprintf("exited with status %d", status.ExitStatus())
}

// Alive reports whether the command or any of its descendants is running.
func (p *Process) Alive() bool {
	select {
	case <-p.done:
	default:
		return true
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.killed {
		return false
	}
	if failure := p.group.reap(); failure != "" {
		p.orphan = failure
	}
	return p.group.alive()
}

// OrphanFailure says how a descendant that outlived its parent has failed, if
// Alive has seen one do so since the last call. Only Linux tells.
func (p *Process) OrphanFailure() (text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	text, p.orphan = p.orphan, ""
	return text
}

// Stop asks them all to quit, and kills those that have not within 3 s.
func (p *Process) Stop() {
	if p.Alive() {
		p.group.askToQuit()
		p.await()
	}
	p.Kill()
}

// Kill ends them all at once, and waits until they have gone.
func (p *Process) Kill() {
	if p.Alive() {
		p.group.kill()
		p.await()
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if !p.killed {
		p.killed = true
		p.group.release()
	}
}

func (p *Process) await() {
	for deadline := time.Now().Add(quitTime); p.Alive() && time.Now().Before(deadline); {
		time.Sleep(quitPoll)
	}
}
