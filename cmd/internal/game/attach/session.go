// Package attach is the scope's end of the probe protocol, which docs/probes.md
// describes: it waits for a game or starts one, turns what the game's probe
// sends into frames, and sends back settings and load.
//
// Goroutines only move lines between sockets and one bounded queue. Everything
// else happens in [Session.Poll], on the caller's goroutine.
package attach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"sync"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
)

const (
	// Variable is the environment variable that gives a probe the scope's address.
	Variable = "STEPSCOPE"

	// Patience is how long a game that should be sending frames may send none.
	Patience = 30 * time.Second

	// inboxSize bounds both the memory that a flood takes and the work of one Poll.
	inboxSize = 2048
	// longestRun keeps every total of a history well inside a time.Duration.
	longestRun = 100 * 365 * 24 * time.Hour
)

// message is what a goroutine has for the session.
type message struct {
	kind messageKind
	from *connection
	line line

	err         error // why the stream ended, if the game did not end it
	cut, behind bool  // it ended within a line; with the scope far behind

	of   *started
	exit exit
}

type messageKind uint8

const (
	lineRead messageKind = iota
	streamEnded
	launcherTold
	processExited
	processSettled // long enough ago for any connection that it made to have been accepted
)

// Session serves one game at a time. Use it from one goroutine. Only Wait and
// Join block.
type Session struct {
	address string
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.WaitGroup
	inbox   chan message
	events  []Event

	connection   *connection // nil while no game is connected
	game         *Game       // the one at that connection
	latest       *Game       // the last to have sent a frame
	started      *started    // nil unless the session started the game
	tuning       tuning
	load         load
	watched      []string // the names of the values
	interpolates Answer   // as the user says, over what any game does
	stalls       stallCount
	covered      time.Duration // the time in all frames so far, which longestRun limits
	lost         int64         // frames, on connections before the latest
	warning      string        // the last one, so as not to repeat it
}

// Open waits for a game on a port of 127.0.0.1, or on any free one for 0, and
// starts the target's, if it has one. Close then ends that, with all its children.
func Open(port int, target *Target, output io.Writer) (*Session, error) {
	s, err := openPort(port)
	if err != nil || target == nil || !target.Starts() {
		return s, err
	}
	if err := s.Start(*target, output); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func openPort(port int) (*Session, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		if call, ok := errors.AsType[*os.SyscallError](err); ok {
			err = call.Err
		}
		return nil, fmt.Errorf("cannot listen on 127.0.0.1:%d: %w; choose another port with --listen=PORT", port, err)
	}
	s := &Session{address: listener.Addr().String(), inbox: make(chan message, inboxSize)}
	ctx, cancel := context.WithCancel(context.Background())
	s.ctx, s.cancel = ctx, func() {
		cancel()
		listener.Close()
	}
	s.running.Go(func() { accept(ctx, listener, s.inbox, &s.running) })
	return s, nil
}

// Address returns what a game's [Variable] must be.
func (s *Session) Address() string { return s.address }

// Game returns the last game to have sent a frame, or nil if none has.
func (s *Session) Game() *Game { return s.latest }

// Attached reports whether that game is still connected.
func (s *Session) Attached() bool { return s.game != nil && s.game == s.latest }

// Lost returns how many frames the games so far ran that the scope did not get, at least.
func (s *Session) Lost() int64 {
	if s.latest == nil {
		return 0
	}
	return s.lost + min(s.latest.Lost, math.MaxInt64-s.lost)
}

// Greeted returns the name of a game that is connected, even if it has sent no frame, or "".
func (s *Session) Greeted() string {
	if s.game == nil {
		return ""
	}
	return s.game.Name
}

// Close frees the port, hangs up, which lifts the injected load and a
// pause, and begins to end a game that was started.
func (s *Session) Close() { s.cancel() }

// Join waits for what Close began.
func (s *Session) Join() { s.running.Wait() }

// Poll returns what has happened since the last call. The events are valid until the next.
func (s *Session) Poll() []Event {
	s.events = s.events[:0]
	return s.drain()
}

// Wait is Poll, once there is something to read or the context is done.
func (s *Session) Wait(ctx context.Context) []Event {
	s.events = s.events[:0]
	select {
	case m := <-s.inbox:
		s.handle(m)
	case <-ctx.Done():
	}
	return s.drain()
}

// drain leaves what arrives meanwhile for the next call, so that it ends.
func (s *Session) drain() []Event {
	for range len(s.inbox) {
		s.handle(<-s.inbox)
	}
	return s.events
}

func (s *Session) handle(m message) {
	switch {
	case m.kind == processExited || m.kind == processSettled:
		m.of.update(m.exit, m.kind == processSettled)
	case m.kind == launcherTold:
		s.report(Event{Kind: Preparing, Text: m.line.text})
	case m.kind == streamEnded:
		s.countUnsent(m)
		s.hangUp(m.from, m.err)
	case m.line.verb == helloLine:
		s.greet(m.from, m.line.text)
	case m.from == s.connection:
		if err := s.handleLine(m.line); err != nil {
			s.countUnsent(message{from: m.from, err: err})
			s.hangUp(m.from, err)
		}
	}
	s.reportExit()
}

// greet takes a newcomer as the game, unless another is sending frames.
func (s *Session) greet(c *connection, name string) {
	switch {
	case s.Attached():
		c.close()
		s.warn(fmt.Sprintf("turned %s away: %s is attached, and the scope serves one game at a time", name, s.game.Name))
		return
	case s.connection != nil:
		s.hangUp(s.connection, nil)
	}
	c.chosen.Store(true)
	s.connection, s.game = c, newGame(name)
	s.game.About.Interpolates = s.interpolates
	s.tuning.restart()
	s.restartLoad()
}

// countUnsent is for a game that has ended without sending all its frames. It
// could not say how many, so they count as one. Only a probe that says its
// language is known never to wait for the scope, and to say bye if it can.
func (s *Session) countUnsent(end message) {
	if end.from != s.connection || !s.Attached() || s.game.saidBye {
		return
	}
	if end.err != nil || end.cut || end.behind && s.game.About.Language != "" {
		s.game.lose(1)
	}
}

func (s *Session) hangUp(c *connection, cause error) {
	c.close()
	who, attached := "a connection", false
	if c == s.connection {
		who, attached = "the connection to "+s.game.Name, s.Attached()
		if attached {
			s.releaseHeld()
		}
		if s.connection, s.game = nil, nil; s.started != nil {
			s.started.leftAt = time.Now()
		}
	}
	if cause != nil {
		s.warn(fmt.Sprintf("closed %s: %v", who, cause))
	} else if attached {
		s.report(Event{Kind: Detached})
	}
}

func (s *Session) handleLine(l line) error {
	switch l.verb {
	case hasLine:
		s.confirm(l.key, l.value)
	case frameLine:
		return s.addFrame(l.frame)
	case markLine:
		s.reportInTurn(Event{Kind: Marked, Text: l.text})
	case lostLine:
		s.game.lose(int64(l.value))
	case aboutLine:
		s.game.About.learn(l.topic, l.text, l.value)
		s.game.About.Interpolates = cmp.Or(s.interpolates, s.game.About.Interpolates)
		if preset, known := engine.Find(s.game.About.Engine); known && l.topic == "engine" {
			s.game.Config.Overflow, s.game.Own.Overflow = preset.Config.Overflow, preset.Config.Overflow
		}
		if q := s.tuning.asked[Step]; q.open && l.topic == "whole-hz" {
			s.askIfNew(Step, q.value)
		}
	case watchLine:
		s.reportValue(l.text, l.value)
	case pausedLine:
		s.game.PausedItself = l.value == 1
	case hiddenLine:
		s.game.Hidden = true
	case shownLine:
		hidden := time.Duration(l.value)
		s.game.Hidden, s.game.hiddenFor = false, min(s.game.hiddenFor+hidden, week)
		s.reportInTurn(Event{Kind: Marked, Text: "Hidden for " + phrase.Time(hidden)})
	case byeLine:
		s.game.saidBye = true
	}
	return nil
}

func (s *Session) addFrame(f frame) error {
	next, before := *s.game, s.game.accumulator
	r, err := next.record(f)
	if err != nil {
		return err
	}
	covered := r.Real + r.Simulated() + r.Dropped.Total() + r.Adjusted.Total().Abs() + r.StepCost
	if covered > longestRun-s.covered {
		return errors.New("its frames came to over 100 years")
	}
	*s.game, s.covered = next, s.covered+covered

	if !s.Attached() {
		s.lost = s.Lost()
		s.latest, s.warning = s.game, ""
		if s.started != nil {
			s.started.game, s.started.attachedAt = s.game, time.Now()
		}
		s.report(Event{Kind: Attached})
		s.finishRequests()
		s.releaseHeld()
	}
	if s.started != nil {
		s.started.heardAt = time.Now()
	}
	s.refuseOverdue()
	s.checkUse(&r, before)
	s.reportFrame(r)
	s.scheduleLoad(r.Real)
	return nil
}

func (s *Session) report(e Event) { s.events = append(s.events, e) }

// warn says a thing once, although a probe that is turned away keeps trying.
func (s *Session) warn(text string) {
	if text != s.warning {
		s.warning = text
		s.report(Event{Kind: Warned, Text: text})
	}
}

// send does nothing while no game is connected.
func (s *Session) send(name, value string) {
	if s.connection != nil {
		s.connection.send(name, value)
	}
}
