package export

import (
	"fmt"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop"
)

// CommandLine returns the shortest command that starts with these settings:
// the window, or stepsim if there is no scene to show.
func CommandLine(s rig.Settings) string {
	command, defaults := "stepscope", settings.Windowed()
	if s.Scene == "" {
		command, defaults = "stepsim run", settings.Headless()
	}
	return strings.Join(append([]string{command}, settings.Args(s, defaults)...), " ")
}

const snippet = `%spackage main

import (
	"log"
	"time"

	"github.com/stepscope/stepscope/loop"
)

var config = loop.Config{
	Step:     %s,
	MaxFrame: %s,
	MaxAccum: %s,
	MaxSteps: %d,
	Overflow: loop.%s,
	Speed:    %v,
	Snap:     %v,
}

func main() {
	clock, err := loop.New(config)
	if err != nil {
		log.Fatal(err)
	}
	for start := time.Now(); time.Since(start) < time.Second; {
		frame := clock.%s(time.Since(start))
		for range frame.Steps {
			update(frame.Step)
		}
		draw(frame.Alpha)
	}
}

// update moves your game on by dt.
func update(dt time.Duration) {}

// draw shows it alpha of the way from its previous state to its current one.
func draw(alpha float64) { time.Sleep(time.Second / 60) }
`

// GoSnippet returns a whole program that runs package loop with these settings.
// For an engine whose rule a Clock cannot follow, it has the nearest guards and
// says so.
func GoSnippet(s rig.Settings) string {
	c := s.Stepping().Limits()
	step, overflow, advance := goDuration(c.Step), "Carry", "Advance"
	if rate, exact := settings.FormatRate(c.Step); exact {
		step = "loop.Hz(" + rate + ")"
	}
	if c.Overflow == loop.Drop {
		overflow = "Drop"
	}
	if s.Variable {
		advance = "AdvanceVariable"
	}
	return fmt.Sprintf(snippet, engineComment(s), step, goDuration(c.MaxFrame), goDuration(c.MaxAccum), c.MaxSteps, overflow, c.Speed, c.Snap, advance)
}

// engineComment gives the settings as they would be entered in the engine, if any.
func engineComment(s rig.Settings) string {
	e, stepping := s.Engine(), s.Stepping()
	switch {
	case e == nil && stepping.OwnRule() != "":
		return "// Package loop does not follow the " + s.Preset + " rule, which loses time. This program\n" +
			"// has the nearest guards, and will not take the same steps.\n\n"
	case e == nil || s.Variable:
		return ""
	}
	var text strings.Builder
	if stepping.OwnRule() != "" {
		fmt.Fprintf(&text, "// %s has a rule of its own, which package loop cannot follow. This program\n"+
			"// has the nearest guards, and will not take the same steps.\n//\n", e.Name)
	}
	fmt.Fprintf(&text, "// In %s:\n//\n", e.Name)
	for _, knob := range e.Knobs {
		fmt.Fprintf(&text, "//\t%s\n", knob.Entry(stepping))
	}
	return text.String() + "\n"
}

func goDuration(d time.Duration) string {
	switch {
	case d == 0:
		return "0"
	case d%time.Second == 0:
		return fmt.Sprintf("%d * time.Second", d/time.Second)
	case d%time.Millisecond == 0:
		return fmt.Sprintf("%d * time.Millisecond", d/time.Millisecond)
	case d%time.Microsecond == 0:
		return fmt.Sprintf("%d * time.Microsecond", d/time.Microsecond)
	}
	return fmt.Sprintf("%d * time.Nanosecond", d)
}
