package advise_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
)

// adviceCase is a game and its advice. Each threshold and exception in the
// search has a case that fails without it.
type adviceCase struct {
	name, flags string
	frames      []time.Duration
	phases      string // of a workload: "LENGTH STEP_COST [KEY='VALUE']...;..."

	want        string // the values advised: rate, MAX_FRAME, MAX_ACCUM, cap, snap, or an engine's own
	says, never string
}

var cases = []adviceCase{
	{name: "perfect frames", flags: "--step-cost 2ms", want: "60 250ms auto 8 off", says: "no beat to cure"},
	{name: "timer noise", flags: "--step-cost 2ms", frames: displayed(60, 1000), want: "60 250ms auto 8 60", says: "Uneven frames fall from"},
	{name: "59.94 Hz, too short to slip", flags: "--step-cost 2ms", frames: displayed(59.94, 300), want: "60 250ms auto 8 60", says: "slightly off its rate"},
	{name: "two frames a step", flags: "--step-cost 2ms", frames: displayed(120, 1000), want: "60 250ms auto 8 120", says: "vsync"},
	{name: "two steps a frame", flags: "--step-cost 2ms --hz 120", frames: displayed(60, 1000), want: "120 250ms auto 8 60", says: "vsync"},
	{name: "61 fps is not 60", flags: "--step-cost 2ms --snap 60", frames: displayed(61, 1000), want: "60 250ms auto 8 off", says: "fast"},
	{name: "no vsync", flags: "--step-cost 2ms", frames: unsynced(), want: "60 250ms auto 8 off", says: "do not keep to a display"},
	{name: "144 fps and a hitch", flags: "--step-cost 4ms --preset unguarded", frames: withHitch(displayed(144, 1000), 2*time.Second), want: "60 250ms auto 4 off", says: "With no cap"},
	{name: "a hitch among five frames", flags: "--step-cost 2ms", frames: []time.Duration{17 * ms, 17 * ms, 1004 * ms, 17 * ms, 17 * ms}, want: "60 250ms auto 8 off", says: "On your frames"},
	{name: "20 fps", flags: "--step-cost 2ms --fps 20 --max-steps 1 --overflow drop", want: "60 250ms auto 15 drop off", says: "no room to catch up"},
	{name: "2 fps", flags: "--step-cost 2ms --fps 2", want: "60 1s auto 31 off", says: "too little room"},
	{name: "a slow stretch", flags: "--step-cost 2ms", frames: withHitch(displayed(144, 2000), slices.Repeat([]time.Duration{200 * ms}, 20)...), want: "60 250ms auto 12 off", says: "drops time that the loop can make up"},
	{name: "a high rate", flags: "--step-cost 100us --hz 1000", want: "1000 250ms auto 78 off", says: "no room to catch up"},
	{name: "a high speed", flags: "--speed 4 --step-cost 1ms", want: "60 250ms auto 8 off", says: "400.0% speed"},
	{name: "little headroom", flags: "--step-cost 15ms", want: "60 250ms auto 3 off", says: "3 (yours: 8)"},
	{name: "guards that serve", flags: "--step-cost 2ms --hz 50 --max-frame 333ms --max-steps 5", want: "50 333ms auto 5 off", says: "keep up at this rate"},
	{name: "stuck at half the refresh rate", flags: "--step-cost 10ms --vsync true", want: "60 250ms auto 4 off", says: "misses its refresh"},
	{name: "free steps", flags: "", want: "60 250ms auto 8 off", says: "Give --step-cost"},
	{name: "over budget", flags: "--step-cost 20ms", want: "40 250ms auto 2 off", says: "No loop setting fixes that"},
	{name: "just on budget", flags: "--step-cost 20ms --hz 50", want: "40 250ms auto 2 off", says: "its whole budget"},
	{name: "over budget by the end", flags: "--step-cost 10ms --throttle 1ms", want: "40 250ms auto 2 off", says: "over budget"},
	{name: "no time to draw", flags: "--step-cost 16ms --draw-cost 20ms", want: "25 250ms auto 2 off", says: "does not keep up with short frames at 60 Hz"},
	{name: "playable only at 50 Hz", flags: "--step-cost 16ms --draw-cost 8ms", want: "50 250ms auto 3 off", says: "100.0% speed, a median frame of 40 ms"},
	{name: "hitches that keep coming", flags: "--step-cost 15ms --stall 800ms --stall-every 4s", want: "60 250ms auto 3 off", says: "are 3 (yours: 8)"},
	{name: "slow frames of its own", flags: "--step-cost 4ms --draw-cost 60ms", want: "60 250ms auto 6 off", says: "keep up at this rate"},
	{name: "one step is a long frame", flags: "--step-cost 60ms", want: "12 250ms auto 1 off", says: "no rate makes this game smooth"},
	{name: "frequent spikes", flags: "--step-cost 12ms --spike 30ms --spike-every 100ms", want: "50 250ms auto 2 off", says: "highest usual rate"},
	{name: "an engine that discards such frames", flags: "--preset excalibur --fps 3 --step-cost 2ms", want: "60", says: "whatever its settings"},
	{name: "too many steps a frame for a beat", flags: "--hz 10000 --step-cost 10us", want: "10000 250ms auto 782 off", says: "no room"},
	{name: "beyond any rate", flags: "--step-cost 2s", want: "1 5s auto 1 off", says: "No rate keeps up"},
}

func unsynced() []time.Duration {
	r := rand.New(rand.NewPCG(1, 0))
	frames := make([]time.Duration, 1000)
	for i := range frames {
		frames[i] = 13*ms + time.Duration(r.IntN(int(7*ms)))
	}
	return frames
}

func (c adviceCase) options(t testing.TB) settings.Options {
	o := options(t, strings.Fields(c.flags))
	o.Plan.Frames = c.frames
	if c.phases != "" {
		var text string
		for phase := range strings.SplitSeq(c.phases, ";") {
			words := strings.Fields(phase)
			text += fmt.Sprintf("[[phase]]\nfor=%q\nstep-cost=%q\n%s\n", words[0], words[1], strings.Join(words[2:], "\n"))
		}
		o.Plan.Workload = phases(t, text)
	}
	return o
}

func values(a advise.Advice) string {
	var all []string
	for _, r := range a.Recommendations {
		all = append(all, r.Value)
	}
	return strings.Join(all, " ")
}

func prose(a advise.Advice) string { return strings.Join(a.Warnings, " ") + reasons(a) }

// judge returns what is wrong with some advice, or "".
func (c adviceCase) judge(values, prose string) string {
	if values != c.want || !strings.Contains(prose, c.says) || c.never != "" && strings.Contains(prose, c.never) {
		return fmt.Sprintf("%s, want %s, with %q and without %q in: %s", values, c.want, c.says, c.never, prose)
	}
	return ""
}

func TestTheAdviceSuitsTheGame(t *testing.T) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			a, err := advise.For(t.Context(), c.options(t))
			if err != nil {
				t.Fatal(err)
			}
			if fault := c.judge(values(a), prose(a)); fault != "" {
				t.Error(fault)
			}
		})
	}
}
