package advise

import (
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/rig"
)

func TestTheBeatIsJudgedOnEnoughFramesAndNoFlood(t *testing.T) {
	for _, load := range []rig.Load{{}, {DrawCost: 30 * ms}, {Jitter: 5 * ms}, {StallEvery: ms}} {
		given := rig.Defaults()
		given.FPS, given.Load = 1000, load
		work, err := survey(t.Context(), given, rig.Plan{})
		if err != nil {
			t.Fatal(err)
		}
		repeated := (&search{workload: work}).repeated()
		got, err := simulate(t, repeated.settings, repeated.plan)
		if err != nil || got.Frames < beatFrames*9/10 || got.Frames > 4*trialFrames {
			t.Errorf("under %+v: %d frames, error %v", load, got.Frames, err)
		}
	}
}

func simulate(t *testing.T, s rig.Settings, plan rig.Plan) (rig.Result, error) {
	r, err := rig.NewVirtual(s, plan)
	if err != nil {
		return rig.Result{}, err
	}
	defer r.Close()
	return r.Run(t.Context(), nil), nil
}
