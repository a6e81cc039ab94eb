package experiment

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

func TestTheManualHasWhatIsMeasuredOfEachEngine(t *testing.T) {
	want := func(name, text string) {
		page, err := os.ReadFile("../../../../docs/" + name)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(page), text) {
			t.Errorf("docs/%s lacks: %s", name, text)
		}
	}

	for _, p := range engine.Presets() {
		if p.Engine == nil {
			continue
		}
		s := rig.Defaults()
		usePreset(&s, p.Name)
		s.Load = rig.Load{Stall: time.Second, StallEvery: 5 * time.Second}
		hitch := run(s, 9*time.Second)
		s.Load = rig.Load{StepCost: 25 * time.Millisecond}
		slow := run(s, 120*time.Second)
		want("evidence.md", fmt.Sprintf("| `%s` | %d | %.0f ms | %.0f%% | %.0f ms | `%s` |",
			p.Name, hitch.MostSteps, hitch.DroppedMs, 100*slow.EffectiveSpeed, slow.LongestFrameMs, slow.WorstVerdict))
		want("evidence.md", fmt.Sprintf("| `%s` | %s | %s |", p.Name, p.Evidence, p.Differs))
		for _, knob := range p.Engine.Knobs {
			want("engines.md", "`"+knob.Name+"`")
		}
	}

	_, rows := report(measureTimerNoise, "")().Table()
	for _, row := range rows {
		want("evidence.md", "| "+strings.Join(row, " | ")+" |")
	}
}
