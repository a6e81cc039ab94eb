package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
)

func idsOf(found []findings.Finding) (ids []string) {
	for _, f := range found {
		ids = append(ids, f.ID)
	}
	return ids
}

// Each of these is a fault that a player has reported, or advice that once misled.
func TestAdviceLeadsWithTheFaultAndGivesItsCure(t *testing.T) {
	for _, c := range []struct {
		flags, findings string
		says            []string
		never           string
	}{
		{"--step 16ms --interp none", "judder",
			[]string{"25 of 601 frames", "run 2 steps", "Interpolate", "step at 60 Hz", "--interp blend (change from none)"}, "hides"},
		{"--preset unity --step 10ms --fps 120 --interp none", "judder",
			[]string{"one in 6", "repeat the picture", "Rigidbody.interpolation) (change from off)"}, "nothing to change"},
		{"--preset godot-default --capture testdata/44fps.txt --interp none", "judder",
			[]string{"218 of 600 frames", "run 2 steps", "turn on physics/common/physics_interpolation"}, "nothing to change"},
		{"--preset unguarded --capture testdata/whole-ms.txt --interp none", "judder coarse-clock",
			[]string{"104 of 3600 frames uneven", "exact times would give about 3", "finer clock"}, "display"},
		{"--step-cost 1ms --draw-cost 60ms", "slow-frames", []string{"Profile the drawing", "Keep: --hz 60,"}, "change from"},
		{"--step-cost 1ms --draw-cost 240ms", "speed-follows-fps slow-frames", []string{"Profile the drawing", "Keep: --hz 60,"}, "Step rate"},
		{"--preset cannon-es --step-cost 12ms", "", []string{"nothing to change", "maxSubSteps = 10", "24 ms of a frame on steps"}, "change from"},
		{"--preset bevy", "", []string{"Time::<Virtual>::from_max_delta(Duration::from_millis(250))"}, "set_max_delta"},
		{"--preset godot-default --hz 1000", "speed-follows-fps",
			[]string{"max_physics_steps_per_frame = 100 ", "ships with physics_interpolation off", "jitter fix to 0"}, "up to 0 ms"},
		{"--preset per-frame --fps 144", "speed-follows-fps", []string{"240% speed", "an accumulator", "accumulator -= steps * step;"}, "change from off"},
		{"--preset reset --fps 110", "remainder-lost", []string{"an accumulator", "accumulator -= steps * step;"}, "change from off"},
		{"--preset variable", "", []string{"the physics is the same at any frame rate", "accumulator -= steps * step;"}, "change from off"},
	} {
		t.Run(c.flags, func(t *testing.T) {
			text, advice := printed(t, "advise "+c.flags), decoded[adviceJSON](t, "advise "+c.flags)
			wantIn(t, text, c.says...)
			if want := strings.Fields(c.findings); !slices.Equal(idsOf(advice.Findings), want) || len(want) > 0 && !strings.HasPrefix(text, "Finding: "+want[0]) {
				t.Errorf("findings %q, want %q first in\n%s", idsOf(advice.Findings), want, text)
			}
			if strings.Contains(text, c.never) {
				t.Errorf("it says %q:\n%s", c.never, text)
			}
			if left := idsOf(advice.Result.Findings); slices.ContainsFunc(left, func(id string) bool { return id != "coarse-clock" && id != "slow-frames" }) {
				t.Errorf("the advised loop still has %q", left)
			}
		})
	}
}

func TestSnapIsNotBlamedOnTheDisplayWhenTheClockIsCoarse(t *testing.T) {
	advice := decoded[adviceJSON](t, "advise --capture testdata/whole-ms.txt")
	wantIn(t, advice.Recommendations[len(advice.Recommendations)-1].Reason, "whole milliseconds")
}

func TestAdviceIsNeverWorseOnTheUsersFramesForTheSakeOfAnAddedStall(t *testing.T) {
	if advice := decoded[adviceJSON](t, "advise --preset godot-default --workload testdata/spiky.toml"); advice.Result.DroppedMs != 0 {
		t.Errorf("%q drops %v ms, and the current settings %v", advice.Flags, advice.Result.DroppedMs, advice.Current.DroppedMs)
	}
}

func TestAnOverloadIsNamedHoweverLongTheCalmBeforeIt(t *testing.T) {
	for _, calm := range []string{"85.2s", "95.3s"} {
		game := scratchFile(t, "game.toml", fmt.Sprintf("[[phase]]\nfor=%q\nstep-cost='4ms'\n[[phase]]\nfor='10s'\nstep-cost='30ms'", calm))
		advice := decoded[adviceJSON](t, "advise --workload", game)
		if wantIn(t, strings.Join(advice.Warnings, " "), "over budget for about 10 s of the game: it costs 30 ms"); !advice.OverBudget {
			t.Errorf("after %s, over_budget is false", calm)
		}
	}
}

func TestALowerRateAsksAGameWithNoDeltaTimeToRescale(t *testing.T) {
	for preset, want := range map[string]string{
		"ebitengine": "multiply speeds per tick by 1.5, and accelerations by 2.25",
		"per-frame":  "multiply speeds per tick by 1.5",
		"default":    "changes the physics",
	} {
		wantIn(t, printed(t, "advise --step-cost 20ms --preset "+preset), want)
	}
}

func TestAdviceOwnsUpToAFindingThatItBrings(t *testing.T) {
	wantIn(t, printed(t, "advise --preset matter-js --step-cost 20ms"), "The advised settings bring a finding of their own, judder")
}

func TestAdviceOnAHealthyLoopFitsInTenLines(t *testing.T) {
	for _, flags := range []string{
		"", "--step-cost 2ms --fps 144", "--preset unity --step-cost 2ms", "--preset " + engine.GodotDefault, "--preset cannon-es --step-cost 12ms",
	} {
		if text := printed(t, "advise "+flags); strings.Count(text, "\n") > 10 || !strings.HasPrefix(text, "No findings, and nothing to change") {
			t.Errorf("%s:\n%s", flags, text)
		}
	}
	wantIn(t, printed(t, "advise --help"), "Most steps is the most in one frame")
}

func TestOnlyTheRunsThatThePrintedAdviceQuotesAreInItsTable(t *testing.T) {
	for flags, want := range map[string]bool{"--step-cost 15ms": true, "--step 16ms --interp none": false} {
		if text := printed(t, "advise "+flags); strings.Contains(text, "advised, stall") != want {
			t.Errorf("%s: want stall rows: %t\n%s", flags, want, text)
		}
	}
}

func TestCodeIsAloneOnStandardOutput(t *testing.T) {
	got := invoke(t.Context(), "advise --step-cost 20ms --code lua")
	if !strings.HasPrefix(got.stdout, "local scope") || !strings.HasSuffix(got.stdout, "\nend\n") {
		t.Errorf("standard output is\n%s", got.stdout)
	}
	wantIn(t, got.stdout, "STEP = 0.025", "MAX_STEPS = 2")
	wantIn(t, got.stderr, "--hz 40 (change from 60)", "over budget")
	if advice := decoded[adviceJSON](t, "advise --step-cost 20ms --code lua"); advice.Code != got.stdout {
		t.Errorf("the JSON has\n%s", advice.Code)
	}
	if got := printed(t, "advise --preset unity --code c"); got != "Fixed Timestep = 0.02\nMaximum Allowed Timestep = 0.3333333\n" {
		t.Errorf("Unity gets\n%s", got)
	}
	wantRefusal(t, "advise --code zig", "--code zig", "go|lua|rust|c|js")
	wantRefusal(t, "advise --timestep variable", "--timestep variable")
}
