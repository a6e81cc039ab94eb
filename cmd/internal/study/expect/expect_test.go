package expect

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop/history"
)

var result = study.Result{
	Sums: rig.Sums{
		Frames: 600, Steps: 567, RealMs: 10_000, SimulatedMs: 9450, DroppedMs: 550.000001, AdjustedMs: -3, AccumulatorMs: 2.999999,
		EffectiveSpeed: 0.945, MostSteps: 8, LongestFrameMs: 816.5, Verdict: history.CatchingUp,
		WorstVerdict: history.GuardHolding, Hash: "00000000000000ff",
	},
	RecoveryMs: new(40.0), P99FrameMs: 19, Findings: []findings.Finding{{ID: "judder"}, {ID: "slow-frames"}},
}

func check(t *testing.T, texts ...string) error {
	t.Helper()
	list, err := Parse(texts)
	if err != nil {
		t.Fatal(err)
	}
	return list.Check(result)
}

func TestConditions(t *testing.T) {
	for text, holds := range map[string]bool{
		"most_steps<8": false, "most_steps<=8": true, "most_steps=8": true, "most_steps>=8": true, "most_steps>8": false,
		"most_steps<9": true, "most_steps<=7": false, "most_steps=7": false, "most_steps>=9": false, "most_steps>7.5": true,
		" effective_speed >= 0.9 ": true, "adjusted_ms<-2": true, "dropped_ms<=550": false, "frames<1e3": true,
		"longest_frame_ms<1s": true, "longest_frame_ms<800ms": false, "longest_frame_ms=816500us": true,

		// By severity, which is not the alphabet's order.
		"verdict>keeping-up": true, "verdict=catching-up": true, "verdict<catching-up": false,
		"verdict<guard-holding": true, "verdict<backlog-growing": true, "verdict>=spiral": false,
		"worst_verdict<=catching-up": false, "worst_verdict<backlog-growing": true,
	} {
		if err := check(t, text); (err == nil) != holds {
			t.Errorf("%s: got %v; want it to hold: %v", text, err, holds)
		}
	}
}

func TestEveryMissNamesWhatWasMeasured(t *testing.T) {
	err := check(t, "dropped_ms<=550", "frames=600", "verdict=keeping-up")
	want := "--expect dropped_ms<=550 failed: dropped_ms is 550.000001\n--expect verdict=keeping-up failed: verdict is catching-up"
	if err == nil || err.Error() != want {
		t.Errorf("got %v; want %s", err, want)
	}
}

func TestEveryKeyOfTheJSONEqualsItsOwnValue(t *testing.T) {
	encoded, _ := json.Marshal(result)
	var values map[string]json.RawMessage
	if err := json.Unmarshal(encoded, &values); err != nil {
		t.Fatal(err)
	}
	delete(values, "hash")
	values["findings"] = json.RawMessage("2")
	if len(values) != len(keys()) {
		t.Errorf("%d keys, for %d numbers and verdicts in the JSON", len(keys()), len(values))
	}
	for name, value := range values {
		if err := check(t, fmt.Sprintf("%s=%s", name, strings.Trim(string(value), `"`))); err != nil {
			t.Error(err)
		}
	}
}

func TestACheckThatCouldNotSeeDoesNotPass(t *testing.T) {
	lost, unseen, givenUp, blind, stuck := result, result, result, result, result
	lost.LostFrames, unseen.UnseenStalls, givenUp.EndedEarly, blind.StepsUnseen, stuck.RecoveryMs = 500, 1, true, true, nil
	for _, c := range []struct {
		result     study.Result
		conditions string
		want       string // or nothing, for a pass
	}{
		{result, "findings=0", "findings is 2: judder, slow-frames"},
		{lost, "frames>0", "500 frames that did not reach the scope"},
		{lost, "frames>0 lost_frames<=500", ""},
		{lost, "", ""},
		{unseen, "frames>0", "1 injected stall showed in no frame"},
		{givenUp, "frames>0", "given up as a spiral"},
		{givenUp, "frames>0 worst_verdict<=spiral", ""},
		{blind, "dropped_ms<1000", "could not see dropped_ms"},
		{blind, "findings<9", "could not see findings"},
		{blind, "p99_frame_ms<20", ""},
		{stuck, "recovery_ms<1s", "the loop did not recover"},
	} {
		list, err := Parse(strings.Fields(c.conditions))
		if err != nil {
			t.Fatal(err)
		}
		if err := list.Check(c.result); (err == nil) != (c.want == "") || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%q: got %v; want %q", c.conditions, err, c.want)
		}
	}
}

var refusals = map[string]string{
	"":                     "no comparison",
	"dropped_ms":           "in quotes",
	"droped_ms<1":          "the nearest is dropped_ms",
	"droped<1":             "the nearest is dropped_ms",
	"<1":                   `"" is not a number or verdict`,
	"hash=1":               "hash is not a number or verdict",
	"-=1":                  "- is not a number or verdict",
	"steps!=1":             "!= is not a comparison; want <, <=, =, >= or >",
	"steps=<1":             "=< is not a comparison",
	"steps<":               `"" is not a number`,
	"steps<1s":             "1s is not a number",
	"steps<1<2":            "1<2 is not a number",
	"effective_speed>95%":  "such as 8 or 0.95",
	"effective_speed>0,95": "0,95 is not a number",
	"dropped_ms<NaN":       "NaN is not a time",
	"dropped_ms<inf":       "inf is not a time",
	"dropped_ms<1e999":     "1e999 is not a time",
	"dropped_ms<spiral":    "spiral is not a time",
	"verdict<2":            "want one of keeping-up < catching-up < guard-holding < backlog-growing < spiral",
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals {
		if _, err := Parse([]string{"frames>0", text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v; want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range refusals {
		f.Add(text)
	}
	f.Add("dropped_ms<1s")
	f.Add("verdict >= spiral")
	f.Fuzz(func(t *testing.T, text string) {
		list, err := Parse([]string{text})
		if err == nil {
			err = list.Check(result)
			// Whatever the value, a comparison and its opposite disagree.
			opposite := strings.NewReplacer("<=", ">", ">=", "<", "<", ">=", ">", "<=").Replace(text)
			if opposite != text && (err == nil) == (check(t, opposite) == nil) {
				t.Errorf("%q and %q agree", text, opposite)
			}
		}
		if err != nil && (len(err.Error()) > 1000 || strings.ContainsFunc(err.Error(), unicode.IsControl)) {
			t.Errorf("the error is not one short line: %q", err)
		}
	})
}
