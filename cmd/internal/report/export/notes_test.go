package export

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/loop/history"
)

func TestALogKeepsItsMarksAndItsLanguage(t *testing.T) {
	records := framesOf(sampleRun)
	marks := []history.Mark{{Time: records[0].Time, Text: `=1+1, "é"; b`}, {Time: records[2].Time, Text: "'tis"}, {Time: records[4].Time, Text: "over"}}
	var text bytes.Buffer
	must(0, WriteAll(NewCSV(&text), records, Notes{Marks: append(marks, marks[2]), Language: "lua"}))
	if !strings.Contains(text.String(), `,"'=1+1, ""é""; b","lua"`) {
		t.Errorf("a spreadsheet would run a mark in\n%s", &text)
	}
	marks[2].Text = "over | over"
	var plain bytes.Buffer
	must(0, WriteAll(NewCSV(&plain), records, Notes{Marks: marks}))
	for language, file := range map[string]string{"lua": text.String(), "": strings.ReplaceAll(plain.String(), ",\n", "\n")} { // as a spreadsheet may save it
		log := must(capture.Read(strings.NewReader(file))).Streams[0].Log
		if log.Len() != len(records) || !slices.Equal(log.Marks(), marks) || log.Language() != language {
			t.Errorf("%d frames in %q, with %+v", log.Len(), log.Language(), log.Marks())
		}
	}
}

func TestWatchedValuesAreCountersOfTheTrace(t *testing.T) {
	records := framesOf(sampleRun)
	var text bytes.Buffer
	must(0, WriteAll(NewTrace(&text), records, Notes{Values: func(frame int64, each func(string, float64)) {
		each(`"y"`, float64(frame)*1e300)
		each("broken", math.NaN())
	}}))
	events := slices.DeleteFunc(decodeTrace(text.Bytes()), func(e traceEvent) bool { return e.Args["watched"] == nil })
	if len(events) != len(records) {
		t.Fatalf("%+v", events)
	}
	if e := events[1]; e.Name != `"y"` || e.Ph != "C" || e.arg("watched") != 2e300 || e.Ts != records[1].Time.Microseconds() {
		t.Errorf("%+v", e)
	}
}
