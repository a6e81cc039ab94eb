package attach

import (
	"context"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const aFrame = "frame 10000000 1 0 5"

// scope is a session whose events are taken one at a time.
type scope struct {
	*Session
	t      testing.TB
	unread []Event
}

func listen(t testing.TB) *scope {
	s, err := openPort(0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		s.Close()
		s.Join()
	})
	return &scope{Session: s, t: t}
}

func (s *scope) dial(lines ...string) *attachtest.Probe {
	return attachtest.Dial(s.t, s.Address(), lines...)
}

// attach connects a game and reads its first frame.
func (s *scope) attach(settings ...string) *attachtest.Probe {
	s.t.Helper()
	p := s.dial(slices.Concat([]string{hello, hasStep}, settings, []string{aFrame})...)
	s.want(Attached)
	s.want(Framed)
	return p
}

// want wants the next event to be of a kind, with each fragment in its text.
func (s *scope) want(kind Kind, fragments ...string) Event {
	s.t.Helper()
	s.until(func() bool { return len(s.unread) > 0 })
	e := s.unread[0]
	s.unread = s.unread[1:]
	if e.Kind != kind || slices.ContainsFunc(fragments, func(f string) bool { return !strings.Contains(e.Text, f) }) {
		s.t.Fatalf("got %+v, want kind %d with %q", e, kind, fragments)
	}
	return e
}

func (s *scope) until(done func() bool) {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), attachtest.Patience)
	defer cancel()
	for !done() {
		if s.unread = append(s.unread, s.Wait(ctx)...); ctx.Err() != nil {
			s.t.Fatal("nothing more happened")
		}
	}
}

func TestDroppedTimeIsDerived(t *testing.T) {
	s := listen(t)
	p := s.attach("has max-frame 100000000", "has speed 1")
	for _, c := range []struct {
		name     string
		lines    []string
		dropped  loop.Dropped
		adjusted loop.Adjusted
		edited   bool
	}{
		{name: "an exact frame", lines: []string{"frame 17000000 1 7000000 0"}},
		{name: "a clamp", lines: []string{"frame 1000000000 10 7000000 0"}, dropped: loop.Dropped{MaxFrame: 900 * ms}},
		{name: "rounding", lines: []string{"frame 10049999 1 7000000 0"}, adjusted: loop.Adjusted{Other: 49_999}},
		{name: "more than rounding", lines: []string{"frame 10050000 1 7000000 0"}, dropped: loop.Dropped{Other: 50_000}},
		{name: "time from nowhere", lines: []string{"frame 10000000 2 7000000 0"}, adjusted: loop.Adjusted{Other: -10 * ms}},
		{name: "after lost frames", lines: []string{"lost 4", "frame 15000000 1 2000000 0"}, dropped: loop.Dropped{Other: 3 * ms}},
		{name: "half speed", lines: []string{"has speed 0.5", "frame 20000000 1 2000000 0"}, adjusted: loop.Adjusted{Speed: 10 * ms}, edited: true},
		{name: "paused", lines: []string{"has speed 0", "frame 20000000 0 2000000 0"}, adjusted: loop.Adjusted{Pause: 20 * ms}, edited: true},
		{name: "still paused", lines: []string{"has speed 0", "frame 20000000 0 2000000 0"}, adjusted: loop.Adjusted{Pause: 20 * ms}},
	} {
		p.Send(c.lines...)
		if r := s.want(Framed).Record; r.Dropped != c.dropped || r.Adjusted != c.adjusted || r.Edited != c.edited {
			t.Errorf("%s: %+v", c.name, r)
		}
	}
	if g := s.Game(); g.Lost != 4 || !g.Paused || g.Config.Speed != 0.5 || g.Has(MaxSteps) {
		t.Errorf("%+v", g)
	}
}

func TestAStreamIsReadToItsEnd(t *testing.T) {
	s := listen(t)
	p := s.dial(hello, hasStep, "mark menu", aFrame, "mark boss", aFrame)
	p.Close()
	s.want(Attached)
	s.want(Marked, "menu")
	s.want(Framed)
	s.want(Marked, "boss")
	s.want(Framed)
	if s.want(Detached); s.Attached() || s.Game().Name != "pong" {
		t.Errorf("attached %v to %+v", s.Attached(), s.Game())
	}
}

func TestOnlyLoopbackIsOpenedAndCloseFreesIt(t *testing.T) {
	s := listen(t)
	host, text, _ := net.SplitHostPort(s.Address())
	port, _ := strconv.Atoi(text)
	if _, err := openPort(port); host != "127.0.0.1" || err == nil || !strings.Contains(err.Error(), "--listen=PORT") {
		t.Fatalf("listening on %s, and a second time: %v", s.Address(), err)
	}
	p := s.attach()
	s.Close()
	again, err := openPort(port)
	if err != nil {
		t.Fatal(err)
	}
	again.Close()
	p.WantHangUp()
}

func TestABadConnectionIsClosedAndTheScopeWaitsOn(t *testing.T) {
	s := listen(t)
	for want, lines := range map[string][]string{
		"closed a connection: its first line was hello": {"hello"},
		"over 1024 bytes":    {hello, strings.Repeat("x", 2000)},
		"to pong: in":        {hello, hasStep, "frame 1e30 1 0 0"},
		`sent no "has step"`: {hello, "frame 17000000 1 7000000 0"},
		"a week's at most":   {hello, hasStep, "frame 1 2000000000 0 0"},
	} {
		p := s.dial(lines...)
		s.want(Warned, want)
		p.WantHangUp()
	}
	s.attach()
}

func TestFramesCannotOverflowTheTotals(t *testing.T) {
	s := listen(t)
	s.attach("has speed 1000").Send(slices.Repeat([]string{"frame 604800000000000 0 0 0"}, 20)...)
	s.want(Framed)
	s.want(Framed)
	s.want(Warned, "over 100 years")
}

func TestSilentConnectionsKeepNoGameOut(t *testing.T) {
	s := listen(t)
	oldest := s.dial()
	for range 2 * mostConnections {
		s.dial()
	}
	oldest.WantHangUp()
	greeted := s.dial("stepscope-probe 1 mute")
	s.until(func() bool { return s.game != nil })

	p := s.attach()
	greeted.WantHangUp()
	next := s.dial()
	for range 2 * mostConnections {
		s.dial()
	}
	next.WantHangUp()
	p.Send(aFrame)
	s.want(Framed)
}

func TestOneGameAtATime(t *testing.T) {
	s := listen(t)
	first := s.attach()
	second := s.dial("stepscope-probe 1 tetris", hasStep, "frame 99000000 9 9000000 0")
	s.want(Warned, "turned tetris away: pong is attached")
	second.WantHangUp()

	first.Send(aFrame)
	first.Close()
	if r := s.want(Framed).Record; r.Steps != 1 {
		t.Errorf("took the other game's frame: %+v", r)
	}
	s.want(Detached)
	s.attach()
}

func TestAFloodIsTakenInBoundedPiecesAndLosesNothing(t *testing.T) {
	const frames = 20 * inboxSize
	s := listen(t)
	p := s.attach()
	go io.WriteString(p, strings.Repeat(aFrame+"\n", frames)) //nolint:errcheck // frames would be missing
	for deadline := time.Now().Add(attachtest.Patience); len(s.inbox) < inboxSize && time.Now().Before(deadline); {
		time.Sleep(ms)
	}
	for deadline := time.Now().Add(attachtest.Patience); s.Game().Frames <= frames; {
		if n := len(s.Poll()); n > inboxSize || time.Now().After(deadline) {
			t.Fatalf("%d events at once, after %d frames", n, s.Game().Frames)
		}
	}
}

func TestCommandsNeverWaitForAGameThatDoesNotRead(t *testing.T) {
	socket, game := net.Pipe() // which buffers nothing
	defer game.Close()
	c := &connection{socket: socket, wake: make(chan struct{}, 1), ctx: t.Context()}
	go c.write()
	for i := range 10_000 {
		c.send("set step-cost", strconv.Itoa(i))
		c.send("stall", "0")
	}
	if got := string(c.takeUnsent()); got != "set step-cost 9999\nstall 0\n" && got != "stall 0\n" && got != "" {
		t.Errorf("unsent: %.100q", got)
	}
}

func TestRequestsGoToEveryGame(t *testing.T) {
	s := listen(t)
	s.Request([]Request{{key: MaxSteps, value: 3, source: "--max-steps 3"}, {key: MaxFrame, optional: true}})
	p := s.attach("has max-steps 8")
	p.Want("set max-steps 3")
	if s.Game().Config.MaxSteps != 8 {
		t.Error("a value is shown before the game has confirmed it")
	}
	if e := s.Unconfirmed(); len(e) != 1 || e[0].Text != "the run ended before pong confirmed max-steps 3" {
		t.Errorf("unconfirmed: %+v", e)
	}
	p.Send("has max-steps 3", aFrame)
	if r := s.want(Framed).Record; r.Config.MaxSteps != 3 || !r.Edited || s.Unconfirmed() != nil {
		t.Errorf("%+v, with %+v unconfirmed", r, s.Unconfirmed())
	}
	p.Send("has max-steps 5")
	p.Close()
	s.want(Detached)
	if e := s.Unconfirmed(); len(e) != 1 || e[0].Text != "pong took max-steps 3, and then changed it to 5" {
		t.Errorf("unconfirmed: %+v", e)
	}

	s.dial(hello, hasStep, "has speed 1", aFrame)
	s.want(Attached)
	s.want(Refused, "--max-steps 3: pong has no max-steps setting; it has step, speed")
	s.want(Framed)
}

func TestARefusalIsToldButALateAnswerIsNone(t *testing.T) {
	const aSecond = "frame 1000000000 100 0 0"
	s := listen(t)
	p := s.attach("has max-steps 8")
	setCap := func(steps int) { s.Set(loop.Config{Step: 10 * ms, MaxSteps: steps, MaxFrame: time.Second, Speed: 1}) }
	setCap(4)
	p.Want("set max-steps 4")
	setCap(5)
	if asked, _ := s.Asked(); asked.MaxSteps != 5 || asked.MaxFrame != 0 || s.Awaited() != "max-steps 5" {
		t.Errorf("asked for %+v, and awaiting %q", asked, s.Awaited())
	}
	p.Send("has max-steps 4", aSecond, "has max-steps 5", aSecond)
	s.want(Framed)
	s.want(Framed)

	setCap(0)
	p.Send("has max-steps 5", aSecond, aSecond, aSecond)
	s.want(Framed)
	s.want(Framed)
	s.want(Refused, "pong refused max-steps off, and kept 5")
	if asked, _ := s.Asked(); asked.MaxSteps != 5 || s.Game().Own.MaxSteps != 8 {
		t.Errorf("asked for %+v of %+v", asked, s.Game())
	}
}

func TestResumingRestoresTheSpeed(t *testing.T) {
	s := listen(t)
	p := s.attach("has speed 0.5")
	s.SetPaused(true)
	p.Want("set speed 0")
	p.Send("has speed 0", aFrame)
	s.want(Framed)
	s.SetPaused(false)
	p.Want("set speed 0.5")
}

func TestLoadIsScheduledOnTheGamesTime(t *testing.T) {
	s := listen(t)
	s.SetLoad(rig.Load{StepCost: 2 * ms, DrawCost: 3 * ms, Throttle: 4 * ms, Stall: 300 * ms})
	p := s.attach()
	p.Want("set step-cost 2000000", "set draw-cost 3000000")
	p.Send("frame 490000000 49 0 0")
	s.want(Framed)
	p.Want("set step-cost 4000000")
	p.Send("frame 500000000 50 0 0")
	s.want(Framed)
	p.Want("stall 300000000", "set step-cost 6000000")

	s.EndStall()
	s.SetLoad(rig.Load{StallEvery: 2 * time.Second})
	p.Want("stall 0", "set step-cost 0", "set draw-cost 0")
	p.Send("frame 1000000000 100 0 0")
	s.want(Framed)
	p.Want("stall 500000000")
}

func TestAStallIsBookedToTheFrameThatItFollows(t *testing.T) {
	s := listen(t)
	p := s.attach()
	s.Stall()
	p.Want("stall 500000000")
	p.Send("frame 10000000 1 0 600000000", "frame 601000000 60 1000000 0", "mark boss", "frame 502000000 50 3000000 0")
	frames := []history.Record{s.want(Framed).Record, s.want(Framed).Record}
	s.want(Marked)
	frames = append(frames, s.want(Framed).Record)
	if frames[0].Stall != 0 || frames[1].Stall != 500*ms || frames[2].Stall != 0 || s.Stalling() != 0 {
		t.Errorf("%+v", frames)
	}

	s.Stall()
	p.Want("stall 500000000")
	p.Send(aFrame)
	p.Close()
	s.want(Framed)
	s.want(Detached)
}

// BenchmarkFlood is the cost of one frame, from the socket to its record.
func BenchmarkFlood(b *testing.B) {
	s := listen(b)
	p := s.attach()
	go io.WriteString(p, strings.Repeat("frame 16666667 1 6666667 41250\n", b.N)) //nolint:errcheck // frames would be missing
	for s.Game().Frames <= int64(b.N) {
		s.Wait(b.Context())
	}
}
