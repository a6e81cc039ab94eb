package attach

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"strings"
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

// Patience returns how long the game may take to send its first frame.
func (t Target) Patience() time.Duration { return cmp.Or(t.Wait, DefaultWait) }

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

// Start starts a game as [Open] does, with both its streams going to output. It
// is for running one again once it has exited.
func (s *Session) Start(target Target, output io.Writer) error {
	command := target.Command
	if target.Run != nil {
		status := func(text string) { post(s.ctx, s.inbox, message{kind: launcherTold, line: line{text: text}}) }
		s.Launch(Launcher{phrase.Path(command[0]), func(ctx context.Context, address string, output io.Writer) error {
			return target.Run(ctx, address, output, status)
		}}, output)
		return nil
	}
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

// Launcher is a game's name, fit to show, and what runs it as [Target.Run] does.
type Launcher struct {
	Name string
	Run  func(ctx context.Context, address string, output io.Writer) error
}

// Launch starts a game on a goroutine. Any error comes as an Exited event.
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
	} else if strings.HasPrefix(g.text, ":") { // a launcher's error, which may be several sentences
		g.text = " failed before its first frame" + g.text
	} else {
		g.text += " before its first frame"
	}
	g.told = true
	s.report(Event{Kind: Exited, Text: g.name + g.text, Failed: g.failed})
}
