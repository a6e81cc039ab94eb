package attach

import "time"

const (
	// settleTime is how far apart a process's exit and news of its connection may come.
	settleTime = time.Second
	// inFlight is how long after a game's exit its last frames may still be read.
	inFlight = 250 * time.Millisecond
	// checkEvery is how often an exited command's other processes are looked at.
	checkEvery = 20 * time.Millisecond
)

// exit is the state of a started game once its command has exited.
type exit struct {
	text   string // follows the game's name: "exited with status 3"
	err    error  // a launcher's, in the place of text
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
		g.text, g.failed = g.orphan, true
	case scripted && g.alive && time.Since(g.leftAt) < settleTime:
		return // the game's own status may be yet to come
	}
	g.told = true
	s.report(Event{Kind: Exited, Text: g.describe(), Failed: g.failed})
}

// describe puts a launcher's error last, since it may be several sentences.
func (g *started) describe() string {
	switch {
	case g.game == nil && g.err != nil:
		return g.name + " failed before its first frame: " + g.err.Error()
	case g.game == nil:
		return g.name + " " + g.text + " before its first frame"
	case g.err != nil:
		return g.game.Name + ": " + g.err.Error()
	}
	return g.game.Name + " " + g.text
}
