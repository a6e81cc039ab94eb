package attach

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// play sends lines that end in a frame, and returns its record.
func (s *scope) play(p *attachtest.Probe, lines ...string) history.Record {
	s.t.Helper()
	p.Send(lines...)
	return s.want(Framed).Record
}

func TestAGameWithNoFixedStepHasAVariableOne(t *testing.T) {
	s := listen(t)
	p := s.dial(hello, "has max-frame 100000000", "frame 0 0 0 0")
	s.want(Attached)
	s.want(Framed)
	for line, want := range map[string]loop.Frame{
		"frame 7000000 1 0 5":   {Steps: 1, Step: 7 * ms},
		"frame 9000000 0 0 0":   {Steps: 1, Step: 9 * ms},
		"frame 30000000 3 0 5":  {Steps: 3, Step: 10 * ms},
		"frame 400000000 1 0 5": {Steps: 1, Step: 100 * ms, Dropped: loop.Dropped{MaxFrame: 300 * ms}},
	} {
		if r := s.play(p, line); r.Steps != want.Steps || r.Step != want.Step || r.Dropped != want.Dropped || r.Adjusted.Total() != 0 {
			t.Errorf("%s: %+v", line, r)
		}
	}
	if g := s.Game(); !g.Variable() || g.Settings() != "a variable step, max-frame 100 ms" {
		t.Errorf("%+v", g)
	}
}

func TestUnseenStepsAreNotCounted(t *testing.T) {
	s := listen(t)
	p := s.dial(hello, "about steps-unseen 1", "about language js", "about engine later", "about interpolates 0", "about weather fine", "frame 7000000 1 0 5")
	s.want(Attached)
	if r := s.want(Framed).Record; r.Steps != 0 || r.Dropped.Total() != 0 || r.StepCost != 5 {
		t.Errorf("%+v", r)
	}
	if g := s.Game(); g.Variable() || g.About != (About{Language: "js", Interpolates: No, StepsUnseen: true}) {
		t.Errorf("%+v", g)
	}
	if r := s.play(p, "about steps-unseen 0", hasStep, aFrame); r.Steps != 1 || r.Step != 10*ms {
		t.Errorf("%+v", r)
	}
}

func TestTimeThatRunsBackwardsCountsAsNone(t *testing.T) {
	s := listen(t)
	p := s.attach()
	for _, line := range []string{"frame -1000000 0 -1000000 0", "frame -1000000 0 -1000000 -3"} { // taken, and clamped
		if r := s.play(p, line); r.Real != 0 || r.Dropped.Total() != 0 || r.StepCost != 0 {
			t.Errorf("%s: %+v", line, r)
		}
	}
}

func TestBorrowedTimeIsDroppedOnlyPastItsLimit(t *testing.T) {
	s := listen(t)
	p := s.attach("about borrows 15000000", "about engine "+engine.GodotDefault)
	for i, c := range []struct {
		line    string
		dropped time.Duration
	}{
		{"frame 24000000 1 0 0", 0}, {"frame 6000000 2 0 0", 0}, // borrowed, and paid back
		{"frame 18000000 1 0 0", 0}, {"frame 18000000 1 0 0", 16 * ms}, // and never paid
		{"frame 10000000 9 0 0", 0}, {"frame 50000000 1 0 0", 25 * ms}, // credit has the same limit
	} {
		if r := s.play(p, c.line); r.Dropped.Total() != c.dropped {
			t.Errorf("frame %d: %+v, want %v dropped", i, r, c.dropped)
		}
	}
	if s.Game().About.Engine != engine.GodotDefault {
		t.Errorf("%+v", s.Game())
	}
}

func TestAPauseAndAHiddenPageDropNothing(t *testing.T) {
	s := listen(t)
	p := s.attach()
	if r := s.play(p, "paused 1", "frame 20000000 2 3000000 0"); r.Steps != 0 || r.Adjusted.Pause != 20*ms || r.Dropped.Total() != 0 || !s.Game().PausedItself {
		t.Errorf("%+v", r)
	}
	p.Send("paused 0", "hidden")
	s.until(func() bool { return s.Game().Hidden })
	p.Send("shown 3000000000", "frame 3016000000 0 0 0")
	s.want(Marked, "Hidden for 3 s")
	if r := s.want(Framed).Record; r.Real != 16*ms || r.Dropped.Total() != 0 || s.Game().Hidden {
		t.Errorf("%+v", r)
	}
	if r := s.play(p, "frame 16000000 0 0 0"); r.Dropped.Total() != 16*ms {
		t.Errorf("%+v", r)
	}
}

func TestGodotsRateIsWholeAndItsSpeedScalesTheStep(t *testing.T) {
	s := listen(t)
	p := s.attach("has speed 1", "about whole-hz 1", "about speed-scales-step 1")
	s.Set(loop.Config{Step: 19900 * time.Microsecond, Speed: 1})
	p.Want("set step 20000000")
	r := s.play(p, "has step 20000000", "has speed 0.5", "frame 44000000 2 4000000 0")
	if r.Step != 10*ms || r.Accumulator != 2*ms || r.Config.Step != 20*ms || r.Dropped.Total() != 0 || r.Adjusted != (loop.Adjusted{Speed: 22 * ms}) || s.Awaited() != "" {
		t.Errorf("%+v", r)
	}
}

func TestAValueFollowsItsFrame(t *testing.T) {
	s := listen(t)
	p := s.attach()
	s.Stall() // which holds frames back
	p.Send(aFrame, "watch -1.5e3 player y", "watch inf", "frame 600000000 60 0 0")
	s.want(Framed)
	if e := s.want(Watched, "player y"); e.Value != -1500 {
		t.Errorf("%+v", e)
	}
	if e := s.want(Watched, "unnamed"); !math.IsNaN(e.Value) {
		t.Errorf("%+v", e)
	}
}

func TestASettingThatTheGameIgnoresIsRefused(t *testing.T) {
	for _, c := range []struct {
		has, confirmed    string
		request           Request
		ignoring, obeying string
	}{
		{hasStep, "has step 20000000", Request{key: Step, value: 20e6}, "frame 20000000 2 0 0", "frame 20000000 1 0 0"},
		{"has speed 1", "has speed 0.5", Request{key: Speed, value: 0.5}, "frame 20000000 2 0 0", "frame 20000000 1 0 0"},
		{"has max-steps 8", "has max-steps 3", Request{key: MaxSteps, value: 3}, "frame 50000000 5 0 0", "frame 50000000 4 0 0"},
		{"has max-accum 0\nhas max-steps 2", "has max-accum 30000000", Request{key: MaxAccum, value: 30e6}, "frame 20000000 2 40000000 0", "frame 20000000 2 30000000 0"},
		{"has max-frame 0", "has max-frame 30000000", Request{key: MaxFrame, value: 30e6}, "frame 40000000 4 0 0", "frame 40000000 3 0 0"},
		{"has max-accum 0", "has max-accum 30000000", Request{key: MaxAccum, value: 30e6}, "frame 40000000 4 0 0", "frame 40000000 3 0 0"},
	} {
		for _, frames := range []int{3, 2 * convincingFrames} { // told at the end, and at once
			for line, want := range map[string]int{c.ignoring: 1, c.obeying: 0} {
				s := listen(t)
				s.Request([]Request{c.request})
				s.attach(c.has).Send(append([]string{c.confirmed}, slices.Repeat([]string{line}, frames)...)...)
				s.until(func() bool { return s.Game().Frames > int64(frames) })
				got := slices.DeleteFunc(append(s.unread, s.Unconfirmed()...), func(e Event) bool {
					return e.Kind != Refused || !strings.Contains(e.Text, "did not use the new "+c.request.key.String())
				})
				if len(got) != want {
					t.Errorf("%s, then %d of %q: %+v", c.confirmed, frames, line, got)
				}
			}
		}
	}
}

func TestAStallThatShowsInNoFrameIsCounted(t *testing.T) {
	for after, want := range map[string]int{
		"frame 1510000000 151 0 0\n":                    0,
		strings.Repeat(aFrame+"\n", 60):                 1, // at the end of the run
		strings.Repeat("frame 100000000 10 0 0\n", 100): 1, // and long before it
	} {
		s := listen(t)
		s.SetLoad(rig.Load{Stall: 1500 * ms})
		if s.UnseenStalls() != 1 {
			t.Error("a stall that never came was seen")
		}
		p := s.attach()
		p.Send("frame 1000000000 100 0 0", aFrame+"\n"+after+"bye")
		s.until(func() bool { return s.Game().saidBye })
		if s.SetLoad(rig.Load{}); s.UnseenStalls() != want {
			t.Errorf("%d unseen after %.30q", s.UnseenStalls(), after)
		}
	}
}

func TestAPagesStallMayBeginInTheFrameBefore(t *testing.T) {
	for language, want := range map[string]time.Duration{"js": 500 * ms, "lua": 0} {
		s := listen(t)
		p := s.attach()
		s.Stall()
		p.Send("about language "+language, aFrame)
		s.until(func() bool { return s.Game().Frames == 2 })
		if r := s.play(p, "frame 460000000 1 0 0"); r.Stall != want {
			t.Errorf("in %s the stall is %v, want %v", language, r.Stall, want)
		}
	}
}

func TestAStallThatIsEndedIsThePartThatRan(t *testing.T) {
	for real, want := range map[time.Duration]time.Duration{200*ms + 5: 200 * ms, 10 * ms: 0} {
		s := listen(t)
		p := s.attach()
		s.Stall()
		p.Send(aFrame)
		s.until(func() bool { return s.Game().Frames == 2 })
		s.EndStall()
		if r := s.play(p, fmt.Sprintf("frame %d 1 0 0", real)); r.Stall != want || s.UnseenStalls() != 0 {
			t.Errorf("before a frame of %v: %+v", real, r)
		}
	}
}

func TestFramesThatAGameCouldNotSendAtItsEndAreLost(t *testing.T) {
	flood := strings.Repeat(aFrame+"\n", 2*smallestSocket/len(aFrame))
	for name, c := range map[string]struct {
		stream string
		lost   int64
	}{
		"whole":                {aFrame + "\n", 0},
		"cut within a line":    {aFrame, 1},
		"far behind":           {"about language go\n" + flood, 1},
		"behind, but with bye": {"about language c\n" + flood + "lost 7\nbye\n", 7},
		"a sender that waits":  {flood, 0},
	} {
		s := listen(t)
		s.attach()
		end := &backlogReader{Reader: strings.NewReader(c.stream)}
		_ = readLines(io.MultiReader(strings.NewReader(hello+"\n"), end), func(l line) bool { return s.handleLine(l) == nil })
		s.handle(message{kind: streamEnded, from: s.connection, cut: end.cut(), behind: end.behind()})
		if s.Lost() != c.lost {
			t.Errorf("%s: %d lost", name, s.Lost())
		}
	}
}

func TestAnimationErrorIsUnknownUntilSomeoneSays(t *testing.T) {
	for _, c := range []struct {
		probe string
		user  Answer
		want  time.Duration
	}{
		{"bye", Unknown, 0}, {"about interpolates 0", Unknown, -7 * ms}, {"about interpolates 0", Yes, 0}, {"about interpolates 1", No, -7 * ms},
	} {
		s := listen(t)
		s.interpolates = c.user
		r := s.play(s.attach(c.probe), "frame 17000000 1 7000000 0")
		if r.AnimationError != c.want || s.Game().KnowsAnimation() != (c.probe != "bye") {
			t.Errorf("%+v: %v", c, r.AnimationError)
		}
	}
}

// Every other frame of such a game fits the old step.
func TestAGameThatHidesItsAccumulatorIsNotRefused(t *testing.T) {
	s := listen(t)
	s.Request([]Request{{key: Step, value: 20e6}})
	s.attach().Send(append([]string{"has step 20000000"}, slices.Repeat([]string{"frame 10000000 0 0 0", aFrame}, 30)...)...)
	for range 60 {
		s.want(Framed)
	}
	if e := s.Unconfirmed(); e != nil {
		t.Errorf("%+v", e)
	}
}
