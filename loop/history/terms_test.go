package history_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

func TestEveryCauseOfADropHasOneRow(t *testing.T) {
	for i := range reflect.TypeFor[loop.Dropped]().NumField() {
		var d loop.Dropped
		reflect.ValueOf(&d).Elem().Field(i).SetInt(1)
		var sum time.Duration
		for _, c := range history.Causes() {
			sum += c.Dropped(d)
		}
		if sum != 1 {
			t.Errorf("%d rows claim %+v", sum, d)
		}
	}
}

func TestGuardsDescribeTheLimitInForce(t *testing.T) {
	var got []string
	for _, g := range history.Guards() {
		got = append(got, g.Describe(loop.Config{Step: time.Second / 10, MaxAccum: time.Millisecond, MaxSteps: 8}))
	}
	if want := []string{"MAX_FRAME off", "MAX_ACCUM 200 ms", "step cap 8"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAPercentileIsARealFrame(t *testing.T) {
	sorted := make([]time.Duration, 1000)
	for i := range sorted {
		sorted[i] = time.Duration(i + 1)
	}
	for percent, want := range map[float64]time.Duration{0: 1, 50: 500, 50.01: 501, 99.9: 999, 100: 1000} {
		if got := history.Percentile(sorted, percent); got != want {
			t.Errorf("percentile %v is frame %d, want %d", percent, got, want)
		}
	}
}
