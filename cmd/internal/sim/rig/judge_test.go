package rig

import (
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const us = time.Microsecond

// Each case is the reason for one clause in loop/history's judge, and fails without it.
func TestEachClauseOfTheJudgeHasItsCase(t *testing.T) {
	const (
		keeping, catching = history.KeepingUp, history.CatchingUp
		holding, backlog  = history.GuardHolding, history.BacklogGrowing
		spiral            = history.Spiral
	)
	type edit = func(*Settings)
	hz := func(rate, fps float64, vsync bool) edit {
		return func(s *Settings) { s.Clock.Step, s.FPS, s.VSync = loop.Hz(rate), fps, vsync }
	}
	roomy := func(s *Settings) { s.Clock.MaxAccum = 2 * time.Second }
	variable := func(s *Settings) { s.Variable = true }
	slow := Load{StepCost: 20 * ms}

	for name, c := range map[string]struct {
		preset  string
		edit    edit
		load    Load
		seconds time.Duration
		late    []history.Verdict // all that is said in the last third
		worst   history.Verdict
	}{
		"a variable step has no budget":               {"unguarded", variable, Load{StepCost: 20 * ms, Throttle: ms}, 9, []history.Verdict{keeping}, keeping},
		"a first frame of many steps is no burst":     {"default", hz(60, 10, false), Load{}, 3, []history.Verdict{keeping}, keeping},
		"slow frames of cheap steps are no overload":  {"unguarded", hz(60, 1, false), Load{StepCost: ms}, 30, []history.Verdict{keeping}, keeping},
		"waiting for a refresh is no work":            {"frame-clamp", hz(60, 30, true), Load{StepCost: 16390 * us, DrawCost: 1850 * us}, 30, nil, catching},
		"frames that have settled are not recovering": {"unguarded", hz(120, 144, false), Load{StepCost: 8143 * us, DrawCost: 5644 * us}, 30, []history.Verdict{keeping}, catching},
		"stalls that come before the last is paid": {"unguarded", hz(120, 30, false),
			Load{StepCost: 7508 * us, DrawCost: 7175 * us, Stall: 487 * ms, StallEvery: 5 * time.Second, Jitter: 2883 * us}, 30, nil, spiral},
		"an engine that discards long frames":   {"excalibur", hz(240, 60, false), Load{StepCost: 15550 * us}, 30, []history.Verdict{holding}, holding},
		"MAX_FRAME that acts before the cap":    {"frame-clamp", hz(30, 60, false), Load{StepCost: 40 * ms}, 1, nil, holding},
		"a roomy MAX_ACCUM that is not reached": {"frame-clamp", roomy, slow, 6, []history.Verdict{backlog}, backlog},
		"a roomy MAX_ACCUM that is reached":     {"frame-clamp", roomy, slow, 30, []history.Verdict{holding}, backlog},
		"frames that settle on whole refreshes": {"unguarded", hz(30, 60, true), Load{StepCost: 32450 * us, DrawCost: 6450 * us}, 600, []history.Verdict{keeping}, catching},
	} {
		s := Defaults()
		s.UsePreset(c.preset)
		s.Load = c.load
		c.edit(&s)
		length := c.seconds * time.Second
		var late []history.Verdict
		r := virtualRig(t, s, Plan{Duration: length})
		worst := r.Run(t.Context(), func(f history.Record) {
			if f.Time > length*2/3 && c.late != nil {
				late = append(late, r.History.Diagnose().Verdict)
			}
		}).WorstVerdict
		if late = slices.Compact(late); !slices.Equal(late, c.late) || worst != c.worst && (worst != keeping || c.worst != catching) {
			t.Errorf("%s: %v and at worst %s, want %v and %s", name, late, worst, c.late, c.worst)
		}
	}
}

func TestALoopThatIsRescuedKeepsTheVerdictThatItWasHeadingFor(t *testing.T) {
	for name, c := range map[string]struct {
		preset string
		load   Load
		rescue func(*Settings)
	}{
		"by cheaper steps":   {"accum-clamp", Load{StepCost: 34 * ms}, func(s *Settings) { s.Load.StepCost = 20 * ms }},
		"by cheaper drawing": {"unguarded", Load{StepCost: 16 * ms, DrawCost: 30 * ms}, func(s *Settings) { s.Load.DrawCost = 0 }},
		"by a guard":         {"unguarded", Load{StepCost: 17 * ms}, func(s *Settings) { s.Clock.MaxFrame = 250 * ms }},
	} {
		s := Defaults()
		s.UsePreset(c.preset)
		s.Load = c.load
		r := virtualRig(t, s, Plan{Duration: 30 * time.Second})
		c.rescue(&s)
		result := r.Run(t.Context(), func(f history.Record) {
			if f.Real > 200*ms && r.Apply(s) != nil {
				t.Fatal("the rescue was refused")
			}
		})
		if result.WorstVerdict != history.Spiral || result.Verdict == history.Spiral || result.LongestFrameMs > 520 {
			t.Errorf("%s: %+v", name, result)
		}
	}
}
