package engine

import (
	"encoding/csv"
	"os"
	"strconv"
	"testing"
	"time"
)

// more-steps.csv has 600 frame times, and the steps that each engine's own code took on them.
func TestPresetsMatchRunsOfTheRealEnginesRowForRow(t *testing.T) {
	file, err := os.Open("testdata/more-steps.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) != 601 || len(rows[0]) != 11 {
		t.Fatalf("%d rows, error %v; want a header of 11 and 600 frames", len(rows), err)
	}

	for column, name := range rows[0][1:] {
		t.Run(name, func(t *testing.T) {
			p := newPlayer(t, preset(t, name))
			for i, row := range rows[1:] {
				frame, err := time.ParseDuration(row[0] + "ms")
				if err != nil {
					t.Fatal(err)
				}
				if got := strconv.Itoa(p.frame(frame).Steps); got != row[column+1] {
					t.Fatalf("frame %d of %v: %s steps, want %s", i+1, frame, got, row[column+1])
				}
			}
		})
	}
}
