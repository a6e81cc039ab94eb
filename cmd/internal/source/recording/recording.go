// Package recording writes down all that shapes a world, by step number, and
// plays it back. docs/formats.md describes the file.
package recording

import (
	"math"
	"sort"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

const (
	magic   = "stepscope-recording"
	noScene = "none"

	// A recording has the lowest version that can hold it, so that older
	// programs read all that they can.
	plainVersion  = 1
	engineVersion = 2 // a clock may follow an engine's own rule
	commonVersion = 3 // or the per-frame or reset rule
	newestVersion = commonVersion

	maxBytes = 1 << 30
	maxLines = 20_000_000

	// hashEvery steps the state is hashed. A hash costs less than a step, so
	// this is a few percent at most, whatever the body count.
	hashEvery = 16
	// maxUnhashed is the most steps that a file may claim on trust. It ties the
	// work of a replay to the size of the file.
	maxUnhashed = 64
)

// Recording is a file that has been read and found consistent.
type Recording struct {
	Warnings []string
	Steps    int64
	Hashes   int
	Variable bool // some of its steps had a variable timestep
	CutShort bool // it has no end line

	frames []frame // but for those that were paused and ran no step
	events []event

	starts []start
	clocks []clock
	inputs []world.Input
}

// frame is one recorded frame.
type frame struct {
	real time.Duration
	end  int64 // the steps run by its end
	kind frameKind
}

type frameKind uint8

const (
	plainFrame  frameKind = iota
	cutFrame              // gave up steps that it owed
	pausedFrame           // the clock was paused
)

var frameWords = [...]string{plainFrame: "frame", cutFrame: "cut", pausedFrame: "paused"}

// event is something that happened when so many steps had run.
type event struct {
	step  int64
	value uint64 // a hash, a dt, or an index into the list of its kind
	frame int32  // the index of the frame that it came in
	kind  eventKind
}

type eventKind uint8

const (
	startEvent eventKind = iota
	clockEvent
	keysEvent
	dtEvent
	hashEvent
)

// isEdit reports whether the event can only happen between frames.
func (e event) isEdit() bool { return e.kind == startEvent || e.kind == clockEvent }

// start is a new world, and so a place from which playing can begin.
type start struct {
	scene  string
	bodies int
	seed   uint64

	event int // its own index
	clock int // the index of the clock then in force
}

// clock is the settings that turn frames into steps.
type clock struct {
	loop.Config
	autoAccum bool
	variable  bool
	rule      string // the preset whose timer it follows, or "" for a loop.Clock
	godot     engine.GodotSettings
}

func clockOf(s rig.Settings) clock {
	c := clock{Config: s.Config(), autoAccum: s.AutoAccum, variable: s.Variable, rule: s.Stepping().OwnRule()}
	if c.rule != "" {
		c.godot = s.Godot
	}
	return c
}

// versionOf returns the lowest version that has a rule.
func versionOf(rule string) uint64 {
	switch rule {
	case "":
		return plainVersion
	case engine.PerFrame, engine.Reset:
		return commonVersion
	}
	return engineVersion
}

func (c clock) stepping() engine.Settings {
	return engine.Settings{Preset: c.rule, Config: c.Config, Godot: c.godot, Variable: c.variable}
}

// frameAfter returns the index of the frame that ran the step after so many.
// From the very start, the frames that lead up to that step count too.
func (rec *Recording) frameAfter(steps int64) int {
	if steps == 0 && rec.Steps > 0 {
		return 0
	}
	return sort.Search(len(rec.frames), func(i int) bool { return rec.frames[i].end > steps })
}

// startBefore returns the latest start from which playing reaches a step.
func (rec *Recording) startBefore(step int64) start {
	later := sort.Search(len(rec.starts), func(i int) bool { return rec.events[rec.starts[i].event].step >= step })
	return rec.starts[max(later-1, 0)]
}

// framesAt returns roughly how many frames of one length the steps would need.
func (rec *Recording) framesAt(period time.Duration) (frames float64) {
	until := rec.Steps
	for i := len(rec.events) - 1; i >= 0; i-- {
		if e := rec.events[i]; e.kind == clockEvent && until > e.step {
			frames += float64(until-e.step) / rec.clocks[e.value].stepsPerFrame(period)
			until = e.step
		}
	}
	return frames
}

func (c clock) stepsPerFrame(period time.Duration) float64 {
	if c.rule != "" {
		return max(c.tryRule(period), math.SmallestNonzeroFloat32)
	}
	if c.MaxFrame > 0 {
		period = min(period, c.MaxFrame)
	}
	// A frame that rounds to no time at all would never lead to a step.
	admitted := math.Round(float64(period) * c.Speed)
	if c.variable {
		return max(min(admitted, 1), math.SmallestNonzeroFloat32)
	}
	if limit := c.AccumLimit(); limit > 0 {
		admitted = min(admitted, float64(limit))
	}
	steps := admitted / float64(c.Step)
	if c.MaxSteps > 0 {
		steps = min(steps, float64(c.MaxSteps))
	}
	return max(steps, math.SmallestNonzeroFloat32)
}

// tryRule measures the steps per frame of an engine's rule, which may discard
// most of each frame. A part of a step counts, for frames too short to run one.
func (c clock) tryRule(period time.Duration) float64 {
	const frames = 256 // the first half lets the rule settle
	rule, err := engine.NewStepper(c.stepping())
	if err != nil {
		return 0
	}
	var steps int
	var halfway, last loop.Frame
	for i := 1; i <= frames; i++ {
		if last = rule.Advance(time.Duration(i) * period); i <= frames/2 {
			halfway = last
		} else {
			steps += last.Steps
		}
	}
	if steps == 0 {
		return float64(last.Accumulator-halfway.Accumulator) / float64(c.Step) / (frames / 2)
	}
	return float64(steps) / (frames / 2)
}
