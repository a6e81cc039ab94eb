package capture

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

func TestALogOfAnyEngineGivesBackItsBooks(t *testing.T) {
	for _, preset := range engine.Presets() {
		for name, load := range map[string]rig.Load{
			"steady":   {StepCost: 2 * ms},
			"hitching": {StepCost: 4 * ms, Jitter: 3 * ms, Stall: 700 * ms, StallEvery: time.Second},
			"too slow": {StepCost: 18 * ms},
		} {
			s := rig.Defaults()
			s.UsePreset(preset.Name)
			s.Load = load
			r, err := rig.NewVirtual(s, rig.Plan{Duration: 4 * time.Second})
			if err != nil {
				t.Fatal(err)
			}
			var (
				want []history.Record
				text strings.Builder
				out  = history.NewCSV(&text)
			)
			for r.Wait() {
				want = append(want, r.Frame())
				_ = out.Write(want[len(want)-1]) // Flush reports it
			}
			if err := out.Flush(); err != nil {
				t.Fatal(err)
			}

			c := mustRead(t, text.String())
			log, last := c.Streams[0].Log, want[len(want)-1].Config
			if log == nil || len(c.Warnings) > 0 {
				t.Fatalf("%s, %s: %q", preset.Name, name, c.Warnings)
			}
			if got := lastConfig(log); got.Step != last.Step || got.MaxSteps != last.MaxSteps || got.Speed != 1 {
				t.Errorf("%s, %s: got %+v, want %+v", preset.Name, name, got, last)
			}
			books := func(r history.Record) string {
				return fmt.Sprint(r.Real, r.Steps, r.Step, r.Accumulator, r.Dropped.Total(), r.Adjusted.Total(), r.Adjusted.Pause, r.Capped, r.StepCost)
			}
			for got := range log.Records() {
				if got, want := books(got), books(want[got.Number-1]); got != want {
					t.Errorf("%s, %s: got %s, want %s", preset.Name, name, got, want)
					break
				}
			}
		}
	}
}
