package plot

import (
	"fmt"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// source says where the frames come from.
func source(o settings.Options) string {
	switch {
	case o.Workload != "":
		return "Workload " + o.Workload
	case o.Capture != "" && o.Stream != "":
		return "Capture " + o.Capture + ", " + o.Stream
	case o.Capture != "":
		return "Capture " + o.Capture
	case len(o.Plan.Frames) > 0:
		return phrase.Count(len(o.Plan.Frames), "given frame")
	}
	return fmt.Sprintf("Simulated game at %v fps", o.FPS)
}

// flags returns what repeats the run, together with the source that the title names.
func flags(o settings.Options) []string {
	const mostListed = 24
	args := settings.Args(o.Settings, settings.Headless())
	for _, name := range []string{"duration", "steps", "frames"} {
		if setting, _ := settings.Find(name); o.Has(name) && (name != "frames" || len(o.Plan.Frames) <= mostListed) {
			args = append(args, "--"+name, setting.Get(&o))
		}
	}
	return args
}

// settings describes the loop as its frames show it, which holds for a log or
// an attached game as well, where flags say nothing.
func (s *Series) settings() string {
	if !s.stepped() {
		return ""
	}
	c := s.first
	rate := phrase.Rate(c.Step)
	if !s.changed && !s.steady(step) {
		rate = "variable step"
	}
	parts := []string{rate}
	for _, g := range guards {
		text := g.Describe(c)
		if g.Bounds == history.Steps && g.Limit(c) > 0 && c.Overflow == loop.Drop {
			text += " (drops the rest)"
		}
		parts = append(parts, text)
	}
	if c.Speed != 0 && c.Speed != 1 {
		parts = append(parts, fmt.Sprintf("speed %v", c.Speed))
	}
	if c.Snap != 0 {
		parts = append(parts, fmt.Sprintf("snap %v Hz", c.Snap))
	}
	if s.changed {
		return strings.Join(parts, ", ") + " at the start, and changed later"
	}
	return strings.Join(parts, ", ")
}

func outcome(r rig.Sums) string {
	return fmt.Sprintf("%s: %s speed and %s dropped, in %s of real time. %s, the longest %s.",
		phrase.Worst(r.WorstVerdict), phrase.Percent(r.EffectiveSpeed), phrase.Ms(r.DroppedMs), phrase.Ms(r.RealMs),
		phrase.Count(int(r.Frames), "frame"), phrase.Ms(r.LongestFrameMs))
}
