package attach

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/process"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// Target is the game to start. The zero value starts none.
type Target struct {
	// Command runs with the scope's address in its environment. With Run, it is only what to show.
	Command []string

	// Run is for a game that needs more than a command. It blocks while the game
	// runs, and returns nil if that quit cleanly. Once ctx is done it must end the
	// game, clean up and return. It tells of slow work through status.
	Run func(ctx context.Context, address string, output io.Writer, status func(string)) error

	Wait time.Duration // for its first frame, or 0 for DefaultWait
}

// DefaultWait allows for a command that builds its game from nothing.
const DefaultWait = 10 * time.Minute

// Starts reports whether there is a game to start.
func (t Target) Starts() bool { return len(t.Command) > 0 }

// WaitLimit returns how long the game may take to send its first frame.
func (t Target) WaitLimit() time.Duration { return cmp.Or(t.Wait, DefaultWait) }

// Start starts a game as [Open] does, with both its streams going to output. It
// is for running one again once it has exited.
func (s *Session) Start(target Target, output io.Writer) error {
	if target.Run != nil {
		s.launch(target, output)
		return nil
	}
	command := target.Command
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), Variable+"="+s.address)
	cmd.Stdout, cmd.Stderr = output, output
	p, err := process.Start(cmd)
	if err != nil {
		return err
	}
	g := &started{name: phrase.Path(command[0])}
	s.started = g
	s.running.Go(func() {
		defer p.Stop()
		select {
		case <-s.ctx.Done():
			return
		case <-p.Done():
		}
		text, failed := p.Ending()
		if failed {
			p.Stop() // or a helper might hold the connection open, and hide the crash
		}
		s.followExit(g, func() exit {
			alive := p.Alive()
			return exit{text: text, failed: failed, alive: alive, orphan: p.OrphanFailure()}
		})
	})
	return nil
}

// launch calls the target's Run on a goroutine. Any error comes as an Exited event.
func (s *Session) launch(target Target, output io.Writer) {
	g := &started{name: phrase.Path(target.Command[0])}
	s.started = g
	status := func(text string) { post(s.ctx, s.inbox, message{kind: launcherTold, line: line{text: text}}) }
	s.running.Go(func() {
		err := target.Run(s.ctx, s.address, output, status)
		s.followExit(g, func() exit { return exit{text: "quit", err: err, failed: err != nil} })
	})
}
