package attach

import (
	"context"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/process"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const (
	// settleTime is how far apart a process's exit and news of its connection may come.
	settleTime = time.Second
	// inFlight is how long after a game's exit its last frames may still be read.
	inFlight = 250 * time.Millisecond
	// checkEvery is how often an exited command's other processes are looked at.
	checkEvery = 20 * time.Millisecond
)

// Launcher runs a game that needs more than a command.
type Launcher struct {
	Name string // of the game, fit to show

	// Run blocks while the game runs, and returns nil if it quit cleanly. Once ctx
	// is done it must end the game, clean up and return.
	Run func(ctx context.Context, address string, output io.Writer) error
}

// exit is the state of a started game once its command has exited.
type exit struct {
	text   string // follows the game's name: " exited with status 3"
	failed bool
	alive  bool   // some of its other processes are
	orphan string // how one of those has just failed
}

// started is a game that the session started. Its command may be the game itself,
// which may leave helpers behind, or a script that leaves the game behind.
type started struct {
	name string
	game *Game // the last to attach since it started
	exit       // with the latest orphan

	settled, told bool

	attachedAt, heardAt, leftAt time.Time // of the game's connection
	exitAt, orphanAt            time.Time // of the processes
}

// Start runs a command as [Open] does, for a game to be run again once it has exited.
func (s *Session) Start(command []string, output io.Writer) error {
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
			return exit{" " + text, failed, alive, p.OrphanFailure()}
		})
	})
	return nil
}

// Launch is Start for a launcher, whose errors come as an Exited event.
func (s *Session) Launch(l Launcher, output io.Writer) {
	g := &started{name: l.Name}
	s.started = g
	s.running.Go(func() {
		ending := exit{text: " quit"}
		if err := l.Run(s.ctx, s.address, output); err != nil {
			ending = exit{text: ": " + err.Error(), failed: true}
		}
		s.followExit(g, func() exit { return ending })
	})
}

// followExit posts the state until no process has been left for settleTime.
func (s *Session) followExit(g *started, state func() exit) {
	for aliveAt := time.Now(); ; time.Sleep(checkEvery) {
		m := message{kind: processExited, of: g, exit: state()}
		if m.exit.alive {
			aliveAt = time.Now()
		} else if time.Since(aliveAt) >= settleTime {
			m.kind = processSettled
		}
		if !post(s.ctx, s.inbox, m) || m.kind == processSettled {
			return
		}
	}
}

func (g *started) update(e exit, settled bool) {
	now := time.Now()
	if g.exitAt.IsZero() {
		g.exitAt = now
	}
	if e.orphan != "" {
		g.orphanAt = now
	} else {
		e.orphan = g.orphan
	}
	g.exit, g.settled = e, settled
}

// outlived reports whether the game went on after its command had exited.
func (g *started) outlived() bool {
	return g.attachedAt.After(g.exitAt) || g.heardAt.Sub(g.exitAt) > inFlight
}

// reportExit waits for the game's stream to end as well, so that no frame is lost.
func (s *Session) reportExit() {
	g := s.started
	if g == nil || g.exitAt.IsZero() || g.told {
		return
	}
	if s.connection != nil {
		if g.game != s.game || g.outlived() || !g.alive || time.Since(g.exitAt) < settleTime+s.Stalling() {
			return
		}
		s.hangUp(s.connection, nil) // a helper has inherited the socket
	}

	// A script's exit and its game's first frame may be heard in either order.
	scripted := !g.failed && (g.game == nil || g.outlived() || g.exitAt.Sub(g.attachedAt) < inFlight)
	switch {
	case g.game == nil && !g.settled:
		return
	case scripted && g.orphan != "" && g.heardAt.Sub(g.orphanAt) < settleTime:
		g.text, g.failed = " "+g.orphan, true
	case scripted && g.alive && time.Since(g.leftAt) < settleTime:
		return // the game's own status may be yet to come
	}
	if g.game != nil {
		g.name = g.game.Name
	}
	g.told = true
	s.report(Event{Kind: Exited, Text: g.name + g.text, Failed: g.failed})
}
