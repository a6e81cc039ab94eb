//go:build linux

// Command feel measures how the window responds under load, by working it as a
// user would. scripts/bench runs it. For each load it prints a name, the paints
// in a second, and the median and longest click-to-effect times in milliseconds.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

const (
	watched = 2 * time.Second
	clicks  = 5
)

var loads = []struct {
	name  string
	args  []string
	ready func(drive.Paint) bool // the load is at its worst
}{
	{"idle", nil, func(drive.Paint) bool { return true }},
	{
		"spiral", []string{"--preset=unguarded", "--step-cost=20ms", "--duration=1h"},
		func(p drive.Paint) bool { return p.Time > 10*time.Second && strings.HasPrefix(p.Status, "Step ") },
	},
	{
		"pair", []string{"--try=--preset unguarded", "--step-cost=20ms"},
		func(p drive.Paint) bool { return p.Time > 10*time.Second },
	},
	{
		"stall", []string{"--stall=60s", "--stall-every=1ms"},
		func(p drive.Paint) bool { return strings.HasPrefix(p.Status, "Stalled") },
	},
	{
		"bodies", []string{"--bodies=2000000"},
		func(p drive.Paint) bool { return p.Time > 3*time.Second },
	},
}

func main() {
	if len(os.Args) != 2 {
		fail(fmt.Errorf("usage: %s STEPSCOPE", os.Args[0]))
	}
	display, err := drive.OpenDisplay(drive.Size)
	fail(err)
	defer display.Close()

	for _, load := range loads {
		w := drive.Launch{Display: display, Binary: os.Args[1], Folder: os.TempDir(), Args: load.args, Fail: fail}.Start()
		w.Focus()
		w.AwaitPaint("the load", load.ready)
		rate := paintRate(w)
		if load.name == "pair" { // its frames are on virtual time, so they cannot time a click
			fmt.Printf("%s %.1f\n", load.name, rate)
			w.Quit()
			continue
		}

		var delays []float64
		for range clicks {
			w.AwaitPaint("the load", load.ready)
			delays = append(delays, clickToEffect(w).Seconds()*1000)
		}
		slices.Sort(delays)
		fmt.Printf("%s %.1f %.1f %.1f\n", load.name, rate, delays[clicks/2], delays[clicks-1])
		w.Quit()
	}
}

// paintRate leaves the pointer still, since input makes the window paint more often.
func paintRate(w *drive.Window) float64 {
	start := w.Now()
	w.AwaitPaint("time to pass", func(p drive.Paint) bool { return p.Time > start+time.Second/2 })
	paints := w.Paints()
	first := paints[len(paints)-1]
	last := w.AwaitPaint("time to pass", func(p drive.Paint) bool { return p.Time > first.Time+watched })
	return float64(slices.IndexFunc(w.Paints(), func(p drive.Paint) bool { return p.Time == last.Time })-len(paints)+1) / (last.Time - first.Time).Seconds()
}

// clickToEffect times a checkbox that leaves the load as it is, from starting
// the program that releases the button to the first frame with the edit in force.
func clickToEffect(w *drive.Window) time.Duration {
	w.Click("Tuning")
	defer w.Click("Loop") // the other figures are of the first screen
	w.Do(append(drive.MoveTo(w.Find("snap checkbox")), "mousedown", "1")...)
	w.Painted()
	before, clicked := drive.Frame{Number: len(w.Frames())}, w.Now()
	w.Do("mouseup", "1")

	// A frame's row comes only when it ends, which a second click sees to. That
	// must not undo the first while it still waits for a nearly finished frame.
	w.AwaitPaint("time to pass", func(p drive.Paint) bool { return p.Time > clicked+time.Second/2 })
	w.Click("snap checkbox")
	first := w.Await(before, "the edit", func(f drive.Frame) bool { return f.Edited && f.Time > clicked })
	settled := w.Now() + time.Second/2
	w.AwaitPaint("time to pass", func(p drive.Paint) bool { return p.Time > settled })
	return first.Time - clicked
}

func fail(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, "feel:", err)
		os.Exit(1)
	}
}
