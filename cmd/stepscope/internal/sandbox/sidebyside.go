package sandbox

// What the window asks of two loops side by side, and what it is shown of them.

import (
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// Side is one of the two loops.
type Side struct {
	Settings rig.Settings
	History  *history.History
	World    *world.World // which may be in the middle of a frame
	Findings []findings.Finding
	Progress Progress
	Edited   bool // the controls are this loop's

	Elapsed time.Duration // real time, since both began
	Behind  time.Duration // how far the game on screen trails that
}

// Sides returns the two loops, or none while one runs alone.
func (s *Sandbox) Sides() (sides []Side) {
	if s.pair == nil {
		return nil
	}
	for i, d := range s.pair.sides {
		sides = append(sides, Side{
			Settings: d.settings, History: d.rig.History, Progress: describeProgress(d.rig.Progress()), Edited: i == s.pair.editing,
			World: d.rig.World(), Findings: s.sideFindings(d),
			Elapsed: s.pair.now, Behind: d.behind + d.sinceFrame(s.pair.now),
		})
	}
	return sides
}

// sinceFrame returns how much game time has come due since the frame on screen began.
func (d *side) sinceFrame(now time.Duration) time.Duration {
	if d.rig.Paused() {
		return 0
	}
	return time.Duration(float64(now-d.frameStart) * d.settings.Clock.Speed)
}

// SideWorld returns a side's world and how to draw it. A loop alone is side 0. While a side's
// steps are under way it returns nil, and the last picture should stay, as it would for a player.
func (s *Sandbox) SideWorld(i int) (*world.World, world.View) {
	switch p := s.pair; {
	case p == nil && i == 0:
		return s.World()
	case p != nil && p.sides != nil && p.sides[i].presentable():
		return worldOf(p.sides[i].rig)
	}
	return nil, world.View{}
}

// EditSide chooses the loop that the controls show and change.
func (s *Sandbox) EditSide(i int) {
	if s.pair != nil {
		s.pair.editing, s.undo.setting = i, ""
	}
}

// ShowPair makes the user's loop the first of a pair, and runs the second beside it.
func (s *Sandbox) ShowPair(p experiment.Pair) {
	s.showBeside(func(first rig.Settings) rig.Settings {
		p.First(&first)
		if _, live := s.source.(*Live); live && p.Load != nil && first.Load == (rig.Load{}) {
			first.Load = p.Load(first.Clock.Step)
		}
		if changed := s.replace(first); changed != "" {
			s.tell(Plain, "For this pair: "+changed)
		}
		p.Second(&first)
		return first
	})
}

// ShowPreset runs a preset beside the user's loop.
func (s *Sandbox) ShowPreset(name string) {
	s.showBeside(func(second rig.Settings) rig.Settings {
		second.Variable = false
		second.UsePreset(name)
		return second
	})
}

// ShowPin runs a pin's settings beside the user's loop.
func (s *Sandbox) ShowPin(number int) {
	pins := s.comparison.pins
	if i := slices.IndexFunc(pins, func(p pin) bool { return p.number == number }); i >= 0 {
		pinned := pins[i].settings
		s.showBeside(func(first rig.Settings) rig.Settings { return first.WithLoopOf(pinned) })
	}
}

func (s *Sandbox) showBeside(second func(first rig.Settings) rig.Settings) {
	show := func() {
		if _, ok := s.source.(repeatable); !ok {
			s.goLive()
		}
		s.lesson = lesson{}
		s.EditSide(0)
		s.openPair(second(s.Settings()))
	}
	s.opens.abandon()
	if log, ok := s.source.(*Log); ok && log.AsItRan() && log.Stream.Log.HasStepCosts() {
		s.playLogThen(log.Path, log.Stream.Log, show) // its game can run twice, as a workload
	} else {
		s.later(show)
	}
}

// ShowAlone goes on with the first loop only.
func (s *Sandbox) ShowAlone() {
	s.later(func() {
		s.lesson = lesson{}
		s.closePair()
	})
}

// Try runs the user's loop beside one with these flags on top. Call it before the first frame.
func (s *Sandbox) Try(flags string) error {
	if _, ok := s.source.(repeatable); !ok {
		return fmt.Errorf("%s cannot run twice; want the sandbox's own loop, a capture, or a log or phases given as --workload", s.source.Name())
	}
	base := s.options
	base.Settings = s.Settings()
	own := slices.Concat(settings.In(settings.Clock, settings.Drawing), []string{"timestep", "fps", "vsync"})
	o, _, err := settings.Try(flags, base, own, "is shared by both loops; give it outside --try")
	if err != nil {
		return err
	}
	s.lesson = lesson{}
	s.openPair(o.Settings)
	return nil
}

// TooHeavy says so if this machine cannot run two such worlds in real time, with
// a number of bodies that it could, or 0 if fewer would not help.
func (s *Sandbox) TooHeavy() (text string, bodies int) {
	p := s.pair
	if p == nil || p.sides == nil || p.pace >= slowestPace {
		return "", 0
	}
	text = "Two worlds are too heavy for this machine: both run at " + phrase.Percent(p.pace) + " of real time."
	if now := s.rig.Settings(); now.Scene == world.Scenes()[0].Name && now.World.Bodies > 1 {
		fitting := max(float64(now.World.Bodies)*p.pace/2, 1) // half, to leave time for painting
		unit := math.Pow(10, math.Floor(math.Log10(fitting)))
		bodies = int(unit * math.Floor(fitting/unit))
	}
	return text, bodies
}

// recordPair records the first of two loops that are about to begin.
func (s *Sandbox) recordPair() {
	now := s.rig.Settings()
	fresh, err := s.worlds.build(now.Scene, now.World)
	if err != nil {
		s.warn(err.Error())
		return
	}
	s.startRecording(fresh)
}
