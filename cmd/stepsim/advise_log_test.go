package main

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/advise"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
)

const realLoops = "testdata/"

// logAdvice is the part of the JSON that these tests read.
type logAdvice struct {
	Findings        []findings.Finding
	Model           struct{ Flags []string }
	Current, Result study.Result
	Recommendations []advise.Recommendation
	Warnings        []string
	Code            string
}

func TestALoopWithNoAccumulatorIsNamedAndAdvisedOne(t *testing.T) {
	for _, c := range []struct {
		log, preset, finding string
		speed                float64
	}{
		{"per-frame-144.csv", "per-frame", "speed-follows-fps", 2.4},
		{"per-frame-30.csv", "per-frame", "speed-follows-fps", 0.5},
		{"remainder-lost.csv", "reset", "remainder-lost", 0.61},
	} {
		a := decoded[logAdvice](t, "advise --workload "+realLoops+c.log)
		if !slices.Equal(idsOf(a.Findings), []string{c.finding}) || !slices.Contains(a.Model.Flags, c.preset) || math.Abs(a.Current.EffectiveSpeed-c.speed) > 0.02 {
			t.Errorf("%s: %q under %q, at %v; want %s under %s, at %v", c.log, idsOf(a.Findings), a.Model.Flags, a.Current.EffectiveSpeed, c.finding, c.preset, c.speed)
		}
		if len(a.Result.Findings) > 0 || math.Abs(a.Result.EffectiveSpeed-1) > 0.01 || !strings.Contains(a.Code, "accumulator") {
			t.Errorf("%s is advised %+v, with the code\n%s", c.log, a.Result, a.Code)
		}
	}
}

func TestAHeadStartIsNotTakenForSnap(t *testing.T) {
	wantIn(t, printed(t, "advise --workload "+realLoops+"head-start.csv"), "--snap off")
}

// The steps of this game follow a pattern of their own.
func TestAGameThatNoRuleExplainsKeepsItsMeasuredFiguresAndGetsANewLoop(t *testing.T) {
	log := "frame,real_ms,steps,accumulator_ms,alpha,dropped_ms,step_ms,step_cost_ms\n"
	for i := range 300 {
		steps := []int{3, 0, 0, 1, 0, 0, 0}[i%7]
		log += fmt.Sprintf("%d,16.666667,%d,0,0,0,16.666667,%d\n", i+1, steps, steps)
	}
	a := decoded[logAdvice](t, "advise --workload", scratchFile(t, "odd.csv", log))
	if loop := a.Recommendations[0]; loop.Current != "unknown" || a.Code == "" || math.Abs(a.Current.EffectiveSpeed-4.0/7) > 0.01 {
		t.Errorf("%+v, at a speed of %v", loop, a.Current.EffectiveSpeed)
	}
	wantIn(t, strings.Join(a.Warnings, " "), "No known rule", "a loop that the game does not have")
}

func TestALogJuddersOnlyIfItIsKnownNotToInterpolate(t *testing.T) {
	log := filepath.Join(t.TempDir(), "a.csv")
	printed(t, "run --preset phaser --hz 50 --step-cost 1ms --csv", log)
	for flags, want := range map[string]int{"": 0, "--hz 45": 0, "--interp none": 1} {
		if a := decoded[logAdvice](t, "advise "+flags+" --workload", log); len(a.Findings) != want {
			t.Errorf("%q: %q", flags, idsOf(a.Findings))
		}
	}
}

func TestALogsFindingsAreItsOwnAndNotItsReplays(t *testing.T) {
	log := filepath.Join(t.TempDir(), "a.csv")
	printed(t, "run --capture testdata/whole-ms.txt --step-cost 1ms --csv", log)
	if a := decoded[logAdvice](t, "advise --workload", log); !slices.Equal(idsOf(a.Findings), []string{"coarse-clock"}) {
		t.Errorf("got %q", idsOf(a.Findings))
	}
}

// The game is handed the log's own delta times, so the test does not depend on real ones.
func TestAGameMadeFromThePrintedCodeRunsAtFullSpeed(t *testing.T) {
	for _, log := range []string{"per-frame-144.csv", "remainder-lost.csv"} {
		frames := columnsOf(t, contents(t, realLoops+log))["real_ms"]
		source := scratchFile(t, "main.go", printed(t, "advise --code go --workload "+realLoops+log)+fmt.Sprintf(`
			func main() {
				for {
					for _, ms := range %#v {
						advance(time.Duration(ms*1e6), func(time.Duration) {})
						time.Sleep(100 * time.Microsecond)
					}
				}
			}`, frames))
		game := filepath.Join(t.TempDir(), "game.exe")
		if output, err := exec.CommandContext(t.Context(), "go", "build", "-o", game, source).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		printed(t, "attach --duration 5s --expect findings=0 --expect effective_speed>0.99 --expect effective_speed<1.01 --expect dropped_ms=0 --", game)
	}
}

func TestSnapIsNotAdvisedWhereStepsCannotMarchWithTheFrames(t *testing.T) {
	wantIn(t, printed(t, "advise --workload", filepath.Join(filepath.Dir(bossLog), "boss-clamp100.csv")), "--hz 40 (change", "--snap off")
}
