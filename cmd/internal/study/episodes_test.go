package study_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

func TestHitchesInARowAreOneEpisode(t *testing.T) {
	h := history.New(10)
	for _, length := range []time.Duration{10, 15, 16, 40, 10, 20} {
		h.Add(history.Record{Frame: loop.Frame{Real: length, Steps: int(length / 10)}, StepCost: 3})
	}
	got := slices.Collect(study.Episodes(slices.Values(h.AppendFrom(nil, 0)), 10))
	want := []study.Episode{
		{First: 3, Frames: 2, At: 25, Length: 56, Longest: history.Hitch{Frame: 4, At: 41, Length: 40}, MostSteps: 4, StepCost: 6},
		{First: 6, Frames: 1, At: 91, Length: 20, Longest: history.Hitch{Frame: 6, At: 91, Length: 20}, MostSteps: 2, StepCost: 3},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}
