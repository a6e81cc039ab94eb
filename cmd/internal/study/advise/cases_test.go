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
	{name: "144 fps and a hitch", flags: "--step-cost 4ms --preset unguarded", frames: withHitch(displayed(144, 1000), 2*time.Second), want: "60 250ms auto 4 off", says: "With no cap", never: "99th percentile frame of"},
	{name: "a hitch among five frames", flags: "--step-cost 2ms", frames: []time.Duration{17 * ms, 17 * ms, 1004 * ms, 17 * ms, 17 * ms}, want: "60 250ms auto 8 off", says: "On your frames"},
	{name: "20 fps", flags: "--step-cost 2ms --fps 20 --max-steps 1 --overflow drop", want: "60 250ms auto 15 drop off", says: "no room to catch up"},
	{name: "2 fps", flags: "--step-cost 2ms --fps 2", want: "60 1s auto 31 off", says: "too little room"},
	{name: "a slow stretch", flags: "--step-cost 2ms", frames: withHitch(displayed(144, 2000), slices.Repeat([]time.Duration{200 * ms}, 20)...), want: "60 250ms auto 12 off", says: "drops time that the loop can make up"},
	{name: "a high rate", flags: "--step-cost 100us --hz 1000", want: "1000 250ms auto 78 off", says: "no room to catch up"},
	{name: "a high speed", flags: "--speed 4 --step-cost 1ms", want: "60 250ms auto 8 off", says: "400.0% speed"},
	{name: "little headroom", flags: "--step-cost 15ms", want: "60 250ms auto 3 off", says: "3 (yours: 8)"},
	{name: "guards that serve", flags: "--step-cost 2ms --hz 50 --max-frame 333ms --max-steps 5", want: "50 333ms auto 5 off", says: "keep up at this rate"},
	{name: "stuck at half the refresh rate", flags: "--step-cost 10ms --vsync true", want: "60 250ms auto 4 off", says: "misses its refresh"},
	{name: "free steps", flags: "", want: "60 250ms auto 8 off", says: "Set --step-cost"},
	{name: "over budget", flags: "--step-cost 20ms", want: "40 250ms auto 2 off", says: "No loop setting fixes that"},
	{name: "just on budget", flags: "--step-cost 20ms --hz 50", want: "40 250ms auto 2 off", says: "its whole budget"},
	{name: "over budget by the end", flags: "--step-cost 10ms --throttle 1ms", want: "40 250ms auto 2 off", says: "over budget"},
	{name: "no time to draw", flags: "--step-cost 16ms --draw-cost 20ms", want: "25 250ms auto 2 off", says: "does not keep up with short frames at 60 Hz"},
	{name: "playable only at 50 Hz", flags: "--step-cost 16ms --draw-cost 8ms", want: "50 250ms auto 3 off", says: "100.0% speed, a median frame of 40 ms", never: "there give 83"},
	{name: "hitches that keep coming", flags: "--step-cost 15ms --stall 800ms --stall-every 4s", want: "60 250ms auto 3 off", says: "are 3 (yours: 8)"},
	{name: "slow frames of its own", flags: "--step-cost 4ms --draw-cost 60ms", want: "60 250ms auto 6 off", says: "keep up at this rate"},
	{name: "one step is a long frame", flags: "--step-cost 60ms", want: "12 250ms auto 1 off", says: "no rate makes this game smooth", never: "does not recover"},
	{name: "frequent spikes", flags: "--step-cost 12ms --spike 30ms --spike-every 100ms", want: "50 250ms auto 2 off", says: "highest usual rate"},
	{name: "an engine that discards such frames", flags: "--preset excalibur --fps 3 --step-cost 2ms", want: "60", says: "whatever its settings", never: "the steps keep up"},
	{name: "too many steps a frame for a beat", flags: "--hz 10000 --step-cost 10us", want: "10000 250ms auto 782 off", says: "no room"},
	{name: "beyond any rate", flags: "--step-cost 2s", want: "1 5s auto 1 off", says: "No rate keeps up", never: "keep the rate under"},

	// The rate.
	{name: "stuck on long frames after a stall", flags: "--fps 20 --vsync true --draw-cost 3ms --step-cost 16777us", want: "25 100ms auto 8 off", says: "does not recover"},
	{name: "a step that MonoGame can be given", flags: "--preset monogame --step-cost 28ms", want: "33.3333ms 50ms"},
	{name: "only a lower rate ends the spiral", flags: "--preset mainloop-js", phases: "60s 2ms;3s 40ms", want: "25"},
	{name: "a stall that no setting bounds", flags: "--step-cost 900ms --hz 1", want: "1 2s auto 1 off", says: "No setting that was tried"},
	{name: "60 Hz is no lower than 60.3", flags: "--hz 60.3 --step-cost 16.6ms", want: "50 250ms auto 3 off"},
	{name: "slow drawing is no reason for a lower rate", phases: "8s 1ms draw-cost='5ms';3s 1ms draw-cost='100ms'", flags: "--preset unguarded", want: "60 250ms auto 8 off"},
	{name: "a few slow frames need room", phases: "8s 100us draw-cost='1ms';1500ms 100us draw-cost='400ms'", want: "60 1s auto 25 off"},
	{name: "a slow capture is no reason for a lower rate", flags: "--step-cost 14ms", frames: displayed(10, 300), want: "60 250ms auto 8 60"},
	{name: "jitter is no reason for a lower rate", flags: "--step-cost 1ms --jitter 60ms", want: "60 250ms auto 8 off"},
	{name: "few steps in a trial", flags: "--step-cost 1ms --hz 4.29 --fps 64", want: "4.29 250ms auto 8 off"},
	{name: "rare steps that are long", flags: "--preset unity --hz 2 --step-cost 100ms", want: "2 500ms", says: "no rate makes this game smooth"},
	{name: "Phaser's cool-down is not its pace", flags: "--preset phaser --step-cost 1ms --fps 20", want: "60 200ms"},
	{name: "more steps a frame than Godot's cap allows", flags: "--preset godot-default --hz 1000 --fps 8 --step-cost 10us", want: "500 100 0.5 true"},

	// What a game costs.
	{name: "a spike of seconds is a hitch", flags: "--step-cost 4ms --spike 3s --spike-every 5s", want: "60 250ms auto 8 off"},
	{name: "so it is in a workload", phases: "10s 2ms spike='3s' spike-every='4s'", want: "60 250ms auto 8 off"},
	{name: "frequent spikes in a workload", phases: "10s 12ms spike='30ms' spike-every='100ms'", want: "50 250ms auto 2 off"},
	{name: "the hardest phase has the cheaper step", phases: "5s 10ms draw-cost='1ms';5s 8ms draw-cost='30ms'", want: "40 250ms auto 3 off"},
	{name: "a step cost replaces the workload's", flags: "--step-cost 2ms", phases: "5s 30ms", want: "60 250ms auto 8 off", never: "over budget"},
	{name: "a moment over budget is a hitch", phases: "10s 2ms;300ms 30ms;10s 2ms", want: "60 250ms auto 2 off", never: "over budget"},
	{name: "part of a step is no trade-off", phases: "10s 2ms;300ms 30ms;10s 2ms", want: "60 250ms auto 2 off", never: "Using"},

	// Long runs, which are tried on an excerpt.
	{name: "a run that ends at a step", flags: "--step-cost 20ms --steps 600 --throttle 1ms", want: "30 50ms auto 8 off"},
	{name: "a rare stall", flags: dropsAt3 + "--stall 200ms --stall-every 400s --duration 600s", want: "60 250ms auto 15 drop off"},
	{name: "a rare spike", flags: dropsAt3 + "--spike 200ms --spike-every 400s --duration 600s", want: "60 250ms auto 15 drop off"},
	{name: "one hitch", flags: dropsAt3, frames: withHitch(displayed(60, 40_000), 200*ms), want: "60 250ms auto 15 drop 60"},
	{name: "one overload", phases: "530s 2ms;3s 22ms;670s 2ms", want: "60 250ms auto 2 off"},
	{name: "a trade-off that only the excerpt has", flags: "--step-cost 15ms", frames: rareHitches(), want: "60 250ms auto 3 off", never: "99th percentile frame of"},

	// The guards.
	{name: "a lone spike is no reason for a lower cap, and no time is given up for a stall", flags: "--preset godot-default",
		phases: "5s 8ms draw-cost='12ms' spike='80ms' spike-every='1s'", want: "60 6 0.5 true", never: "Without it"},
	{name: "time is given up for a shorter 99th percentile", want: "240 40ms auto 8 off",
		flags: "--preset frame-clamp --draw-cost 3ms --jitter 4ms --hz 240 --stall 2s --step-cost 3208us"},
	{name: "time is given up for less stepping", flags: "--preset gaffer --fps 144 --vsync true --hz 120", want: "120 250ms auto 3 off",
		phases: "12s 5014us;1s 15044us spike='30ms' spike-every='1s';6s 0s"},
	{name: "long frames that are alike", flags: "--draw-cost 3ms --jitter 4ms --hz 120 --stall 300ms --stall-every 3s", want: "30 250ms auto 2 off",
		phases: "12s 7508us;5s 22524us spike='30ms' spike-every='1s';6s 0s"},
	{name: "a game's own hitch counts, and not one added to its heaviest phase", flags: "--stall 800ms", phases: "5s 2ms;3s 14ms", want: "60 250ms auto 8 off"},
	{name: "a step more dropped in a stall is nothing", flags: "--step-cost 45ms --draw-cost 10ms", want: "12 100ms auto 8 off"},
	{name: "carry beats drop", flags: "--max-frame off --max-accum off --max-steps 8 --overflow drop --step-cost 4ms --stall 2s", want: "60 250ms auto 8 carry off"},
	{name: "MAX_ACCUM is in game time", flags: "--speed 4 --preset unguarded --step-cost 1ms --stall 200ms", want: "60 250ms 1s 18 off"},
	{name: "a MAX_ACCUM that serves is not renamed auto", flags: "--max-frame off --max-accum 250ms --step-cost 1ms", want: "60 250ms 250ms 8 off", says: "left to your other guards"},
	{name: "a MAX_FRAME that serves is kept alone", flags: "--max-frame 400ms --max-accum off --step-cost 1ms", want: "60 400ms auto 8 off"},
	{name: "limits that let the world leap", flags: "--max-frame 5s --max-accum 5s --step-cost 1ms", want: "60 250ms auto 8 off"},
	{name: "a cap that lets the world leap", flags: "--preset bullet --max-steps 500 --step-cost 10us", want: "60 15"},
	{name: "a step longer than the usual limit", flags: "--preset bullet --hz 2 --step-cost 1ms", want: "2 2"},
	{name: "a short hitch is still made up for", flags: "--preset unguarded --step-cost 1ms --stall 480ms", want: "60 1s auto 4 off"},
	{name: "a slow twentieth needs room", flags: "--step-cost 2ms --preset unguarded", frames: withHitch(displayed(60, 300), slices.Repeat([]time.Duration{90 * ms}, 40)...), want: "60 250ms auto 7 60"},
	{name: "a built-in cap is left alone", flags: "--preset matter-js --step-cost 1ms", want: "60 33.333333ms off", says: "is discarded"},
	{name: "Godot's highest cap, and smoothing that does no harm", flags: "--preset godot-default --hz 1000", want: "1000 100 0.5 true"},
	{name: "a cap that never acts", flags: "--hz 2 --step-cost 100ms", want: "2 250ms auto 8 off", says: "only a backstop"},

	// Snap.
	{name: "52 fps is no display", flags: "--step-cost 2ms --hz 52", frames: displayed(52, 1000), want: "52 250ms auto 8 off"},
	{name: "a beat on a fast display", flags: "--step-cost 1ms --fps 359.6", want: "60 250ms auto 8 360"},
	{name: "a slip that is yet to come", flags: "--step-cost 2ms", frames: slices.Repeat([]time.Duration{16_683_350}, 300), want: "60 250ms auto 8 60"},

	// Alternatives.
	{name: "the user's own settings are no trade-off", flags: "--preset unity --step-cost 15ms --stall 1s", want: "50 50ms", says: "Timestep = 0.25 drops"},
	{name: "an engine's own settings do as well", flags: "--preset godot --step-cost 1ms", frames: displayed(60, 1000), want: "60 8 0.5 false", never: "would help"},
	{name: "frames that are short anyway", flags: "--preset unity --step-cost 1ms", want: "50 333.333333ms", never: "would help"},
	{name: "no guard would help", flags: "--preset ebitengine --hz 1 --step-cost 2s", want: "1", never: "would help"},
}

const dropsAt3 = "--step-cost 2ms --max-steps 3 --overflow drop "

func unsynced() []time.Duration {
	r := rand.New(rand.NewPCG(1, 0))
	frames := make([]time.Duration, 1000)
	for i := range frames {
		frames[i] = 13*ms + time.Duration(r.IntN(int(7*ms)))
	}
	return frames
}

// rareHitches makes under 1% of its frames slow, but more of an excerpt's.
func rareHitches() []time.Duration {
	frames := slices.Repeat([]time.Duration{time.Second / 60}, 60_000)
	for i := 3000; i < len(frames); i += 6000 {
		frames[i] = 800 * ms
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
