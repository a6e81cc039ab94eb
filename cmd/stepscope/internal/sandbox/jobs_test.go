package sandbox

import (
	"strings"
	"testing"
)

func TestWaitFinishesWritesAndLeavesReads(t *testing.T) {
	var j jobs
	stuck := make(chan struct{})
	defer close(stuck)
	background(&j, func() (struct{}, error) { return <-stuck, nil }, func(struct{}, error) { t.Error("the read finished") })

	var written string
	mustFinish(&j, func() (string, error) { return "a.csv", nil }, func(path string, _ error) { written = path })
	if written != "" {
		t.Error("a job reported before it was collected")
	}
	if j.wait(); written != "a.csv" {
		t.Errorf("wait returned with %q written", written)
	}
	j.collect()
}

func TestAPanicInAJobBecomesItsError(t *testing.T) {
	var j jobs
	var got error
	mustFinish(&j, func() (string, error) { panic("boom") }, func(_ string, err error) { got = err })
	if j.wait(); got == nil || !strings.Contains(got.Error(), "boom") {
		t.Errorf("got %v", got)
	}
}
