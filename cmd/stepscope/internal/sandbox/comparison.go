package sandbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/workload"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
)

// MostComparedFrames is a limit because every compared run keeps its frames for the graphs.
const MostComparedFrames = 30_000

// slowestCompared ends a run that has taken so many times as long as the frames
// in view did. Under a tiny MAX_FRAME it would go on for years.
const slowestCompared = 200

// logColor is that of a log's own loop. It comes after the pins'.
var logColor = 2 + len(classicPresets) + mostPins

var classicPresets = []string{engine.Default, "frame-clamp", "accum-clamp", "unguarded"}

// Comparison is what several loops made of the same stretch of a game.
type Comparison struct {
	Runs []Run

	Frames    int           // how many the stretch was taken from
	Shortened bool          // there were more in view
	Start     time.Duration // when they began
	// TimesOnly says that the frames could not be taken apart into steps and
	// other work, so that every loop played their times as they were.
	TimesOnly bool
	// Warning says why the rows cannot be trusted for a watched game, or is "".
	Warning string
}

// Run is one loop's part in a [Comparison].
type Run struct {
	compare.Row
	Name   string
	Frames *history.History
	Stock  bool // a preset, and not the user's own settings

	// Color tells the run from the others, and stays with it from one comparison
	// to the next. It counts from 1, and is 0 for a preset that is not a classic.
	Color int
}

type comparison struct {
	Comparison

	frames    []history.Record
	shortened bool
	engines   bool
	pins      []pin

	ran    rig.Settings       // the present settings, as the latest comparison to start had them
	stale  bool               // something else has changed since
	cancel context.CancelFunc // of the one that is running, if one is
}

// Comparison returns the latest to have finished. If the settings, the pins or
// the frames have changed since it began, it starts another in the background.
func (s *Sandbox) Comparison() Comparison {
	c := &s.comparison
	if present := onGivenFrames(s.withOwnLoop(s.Settings())); len(c.frames) > 0 && c.cancel == nil && (c.stale || present != c.ran) {
		s.startComparison(present)
	}
	return c.Comparison
}

// Compare chooses the frames to compare on, which are the source's. With none,
// it forgets the last comparison.
func (s *Sandbox) Compare(frames []history.Record) {
	c := &s.comparison
	if c.cancel != nil {
		c.cancel()
	}
	if len(frames) == 0 {
		c.Comparison = Comparison{}
	}
	if c.shortened = len(frames) > MostComparedFrames; c.shortened {
		frames = slices.Clone(frames[len(frames)-MostComparedFrames:])
	}
	c.frames, c.stale = frames, true
}

// ComparesEngines reports whether every preset is compared, or only the classic ones.
func (s *Sandbox) ComparesEngines() bool { return s.comparison.engines }

// CompareEngines sets what ComparesEngines reports.
func (s *Sandbox) CompareEngines(on bool) { s.comparison.engines, s.comparison.stale = on, true }

// entrant is a run that is yet to be made.
type entrant struct {
	Run
	settings rig.Settings
}

func (c *comparison) entrants(present rig.Settings) []entrant {
	entrants := []entrant{{Run{Name: "now: " + describeLoop(present), Color: 1}, present}}
	for _, p := range c.pins {
		name := fmt.Sprintf("pin %d: %s", p.number, describeLoop(p.settings))
		entrants = append(entrants, entrant{Run{Name: name, Color: 1 + len(classicPresets) + p.number}, p.settings})
	}
	for _, preset := range engine.Presets() {
		e := entrant{Run{Name: preset.Name, Stock: true}, present}
		if i := slices.Index(classicPresets, preset.Name); i >= 0 {
			e.Color = 2 + i
		} else if !c.engines {
			continue
		}
		e.settings.Variable = false
		e.settings.UsePreset(preset.Name)
		entrants = append(entrants, e)
	}
	return entrants
}

// describeLoop returns a preset's name and what differs from it: "default, Step cap 3".
func describeLoop(s rig.Settings) string {
	preset := s.WithLoopOf(rig.Defaults())
	preset.UsePreset(s.Preset)
	parts := []string{s.Preset}
	for _, c := range settings.Changed(preset, s) {
		parts = append(parts, c.Label+" "+c.To)
	}
	if s.Preset == engine.Default && len(parts) > 1 {
		parts = parts[1:]
	}
	return strings.Join(parts, ", ")
}

func (s *Sandbox) startComparison(present rig.Settings) {
	c := &s.comparison
	ctx, cancel := context.WithCancel(s.ctx)
	c.ran, c.stale, c.cancel = present, false, cancel
	frames, entrants := c.frames, c.entrants(present)
	result := Comparison{Frames: len(frames), Shortened: c.shortened, Start: frames[0].Time - frames[0].Real}

	// A capture's frame times are given, and owe nothing to the steps in them.
	switch source := s.source.(type) {
	case *Capture:
		result.TimesOnly = true
	case *Log:
		result.TimesOnly = !source.AsItRan()
	}
	var own *model.Model
	if s.knownOfLoop().StepsUnseen {
		entrants, result.TimesOnly = entrants[1:], true
		result.Warning = "the game does not report its steps, so none of these rows is its own loop"
	} else if m, watched := s.Model(); watched {
		own = &m
		if _, isLog := s.source.(*Log); isLog {
			entrants = slices.Insert(entrants, 0, entrant{Run{Name: "the log's own loop", Color: logColor}, present.WithLoopOf(m.Loop())})
		}
	}
	background(&s.jobs, func() (Comparison, error) {
		err := result.run(ctx, frames, present, entrants, own)
		return result, err
	}, func(result Comparison, err error) {
		defer cancel()
		switch c.cancel = nil; {
		case ctx.Err() != nil: // other frames have been chosen
		case err != nil:
			c.Comparison = Comparison{}
			s.warn(err.Error())
		default:
			c.Comparison = result
		}
	})
}

// run takes the model of the loop that made the frames, if that was only watched.
func (c *Comparison) run(ctx context.Context, frames []history.Record, present rig.Settings, entrants []entrant, own *model.Model) error {
	base, plan, err := workload.Rerun(frames, present)
	switch given := planOf(frames); {
	case c.TimesOnly || errors.Is(err, workload.ErrNoStepCosts):
		c.TimesOnly, base, plan = true, present, given
	case err != nil:
		return err
	default:
		plan.Duration = slowestCompared * given.Duration
	}

	candidates := make([]compare.Candidate, len(entrants))
	for i, e := range entrants {
		candidates[i] = compare.Candidate{Name: e.Name, Settings: base.WithLoopOf(e.settings)}
	}
	records := make([][]history.Record, len(entrants))
	rows, err := compare.Run(ctx, candidates, plan, func(i int, r history.Record) {
		if len(records[i]) < 2*MostComparedFrames { // at a low speed a run goes on far beyond the view
			records[i] = append(records[i], r)
		}
	})
	for i, row := range rows {
		run := entrants[i].Run
		run.Row, run.Frames = row, history.New(len(records[i]))
		for _, r := range records[i] {
			run.Frames.Add(r)
		}
		c.Runs, records[i] = append(c.Runs, run), nil
	}
	if err != nil || own == nil {
		return err
	}

	// The first row is the watched loop's, as it is now. It may have been edited since.
	ran := base.WithLoopOf(own.At(frames[len(frames)-1].Config).Loop())
	proof, err := model.Prove(ctx, *own, slices.Values(frames), ran, plan)
	proof.Unchanged = own.At(candidates[0].Settings.Config()).Stepping() == own.At(ran.Config()).Stepping()
	label, _, _ := strings.Cut(c.Runs[0].Name, ":")
	if c.Warning = proof.Warning(label); c.Warning != "" && proof.Unchanged {
		c.Runs[0].Result, c.Runs[0].Frames = proof.Measured, history.New(len(frames))
		for _, r := range frames {
			c.Runs[0].Frames.Add(r)
		}
	}
	return err
}

func planOf(frames []history.Record) (plan rig.Plan) {
	for _, r := range frames {
		plan.Frames = append(plan.Frames, r.Real)
		plan.Duration += r.Real // a loop that stretches the frames gets no more time than they took
	}
	return plan
}
