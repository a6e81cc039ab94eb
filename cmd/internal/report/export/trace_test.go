package export

import (
	"bytes"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

func TestAWatchedLoopsOwnLossesAreInTheTrace(t *testing.T) {
	r := history.Record{Number: 1, Time: time.Second}
	r.Real, r.Dropped.Other, r.Adjusted.Other = time.Second, 750*time.Millisecond, -4
	events := traceOf([]history.Record{r})
	frame, last := events[0], events[len(events)-1]
	if frame.arg("dropped_ms") != 750 || frame.arg("adjusted_ms") != -0.000004 || last.Name != "dropped" || last.arg("dropped_ms") != 750 {
		t.Errorf("got %+v", events)
	}
}

func TestAMarkKeepsItsTextAndItsTime(t *testing.T) {
	const text = "boss \"<1>\" \\ 100%\n終"
	var out bytes.Buffer
	w := NewTrace(&out)
	must(0, w.Write(framesOf("--frames 17")[0]))
	w.Mark(text)
	must(0, w.Close())
	events := decodeTrace(out.Bytes())
	if mark := events[len(events)-1]; mark.Name != text || mark.Ts != 17_000 {
		t.Errorf("got %+v", mark)
	}
}
