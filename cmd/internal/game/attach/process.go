package attach

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"syscall"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const (
	// quitTime is how long a game has to quit by itself before it is killed.
	quitTime = 3 * time.Second
	quitPoll = 10 * time.Millisecond
	// settleTime is how long after its exit a game's connection may still turn up.
	settleTime = time.Second
)

// process is a game that the session started.
type process struct {
	name  string
	cmd   *exec.Cmd
	group group
	done  chan struct{} // closed once cmd has been waited for

	// As the session knows:
	game                  *Game // the last to attach since it started
	exited, settled, told bool
}

// Start runs a command as [Open] does, for a game to be run again once it has exited.
func (s *Session) Start(command []string, output io.Writer) error {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), Variable+"="+s.address)
	cmd.Stdout, cmd.Stderr = output, output
	cmd.WaitDelay = settleTime // its children may hold the streams open
	name := phrase.Path(command[0])

	group, err := startGroup(cmd)
	if err != nil {
		if lookup, ok := errors.AsType[*exec.Error](err); ok {
			err = lookup.Err
		}
		if file, ok := errors.AsType[*fs.PathError](err); ok {
			err = file.Err
		}
		return fmt.Errorf("cannot start %s: %w", name, err)
	}
	p := &process{name: name, cmd: cmd, group: group, done: make(chan struct{})}
	s.process = p
	s.running.Go(func() {
		_ = cmd.Wait() // ProcessState says more
		close(p.done)
	})
	s.running.Go(func() { s.supervise(p) })
	return nil
}

// supervise tells of the game's exit, and leaves none of its processes behind.
func (s *Session) supervise(p *process) {
	defer p.stop()
	select {
	case <-s.ctx.Done():
		return
	case <-p.done:
	}
	post(s.ctx, s.inbox, message{kind: processExited, of: p})
	// A launcher exits as soon as it has started the game, so its children live on.
	// After a crash they do not: one might hold the connection open, and hide it.
	for p.cmd.ProcessState.Success() && p.group.alive() && s.ctx.Err() == nil {
		time.Sleep(quitPoll)
	}
	time.AfterFunc(settleTime, func() { post(s.ctx, s.inbox, message{kind: processSettled, of: p}) })
}

// stop asks the game's processes to quit, and kills those that do not.
func (p *process) stop() {
	defer p.group.kill()
	if !p.group.alive() {
		return
	}
	p.group.askToQuit()
	for deadline := time.Now().Add(quitTime); p.group.alive() && time.Now().Before(deadline); {
		time.Sleep(quitPoll)
	}
}

// reportExit waits for the game's stream to end as well, so that no frame is lost.
func (s *Session) reportExit() {
	p := s.process
	if p == nil || !p.exited || p.told || s.connection != nil || p.game == nil && !p.settled {
		return
	}
	p.told = true
	state := p.cmd.ProcessState
	text := fmt.Sprintf("exited with status %d", state.ExitCode())
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		text = fmt.Sprintf("was ended by signal %d (%v)", int(status.Signal()), status.Signal())
	} else if code := uint32(state.ExitCode()); code >= 0xC0000000 {
		text = fmt.Sprintf("crashed with exception 0x%X", code) // on Windows
	}
	name := p.name
	if p.game != nil {
		name = p.game.Name
	}
	s.report(Event{Kind: Exited, Text: name + " " + text, Failed: !state.Success()})
}
