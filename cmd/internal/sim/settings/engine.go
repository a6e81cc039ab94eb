package settings

import (
	"fmt"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// Guards returns the names of the guards' settings.
func Guards() (names []string) {
	for _, g := range history.Guards() {
		names = append(names, g.Key)
	}
	return names
}

// stepping is the settings that change which steps run, besides the step itself
// and Godot's two. Any of them acts under any preset, though few engines have it.
var stepping = append(Guards(), "overflow", "snap")

// NotInEngine returns the names of the guards and their kin that the preset's
// engine has no setting for. A loop that users write themselves can have them all.
func NotInEngine(s rig.Settings) (names []string) {
	e := s.Engine()
	if e == nil {
		return nil
	}
	for _, name := range stepping {
		if _, own := e.Knob(name); !own && (name != "snap" || !e.ReadsRefreshRate) {
			names = append(names, name)
		}
	}
	return names
}

// Foreign reports whether the named setting has a value that the preset's engine
// cannot be given.
func Foreign(name string, s rig.Settings) bool {
	if s.Variable || !slices.Contains(NotInEngine(s), name) {
		return false
	}
	shipped := Options{Settings: rig.Defaults()}
	shipped.UsePreset(s.Preset)
	setting, _ := Find(name)
	return setting.Of(s) != setting.Get(&shipped)
}

// NoInterpolation returns a sentence if the preset's engine does not interpolate.
func NoInterpolation(s rig.Settings) string {
	switch e := s.Engine(); {
	case e == nil || e.Interpolates || s.Variable:
		return ""
	case s.Stepping().OwnRule() == "" && s.Interp != world.None: // its clock still has an alpha
		return e.Name + " does not interpolate, though this run does."
	default:
		return e.Name + " does not interpolate."
	}
}

// EngineNotes returns what a reader of a run's result should know of its engine.
func EngineNotes(s rig.Settings) (notes []string) {
	for _, name := range stepping {
		if Foreign(name, s) {
			notes = append(notes, fmt.Sprintf("%s has no setting like --%s, so it cannot run this way.", s.Engine().Name, name))
		}
	}
	if note := NoInterpolation(s); note != "" {
		notes = append(notes, note)
	}
	return notes
}

// godotOnly refuses a setting under a preset whose rule would ignore it.
func (v Value) godotOnly() Value {
	set := v.Set
	v.Set = func(o *Options, text string) error {
		if !isGodot(o.Settings) {
			return refuse("only Godot has this setting, and the preset is "+o.Preset, "the preset godot-default or godot")
		}
		return set(o, text)
	}
	return v
}

func isGodot(s rig.Settings) bool {
	e := s.Engine()
	if e == nil {
		return false
	}
	_, has := e.Knob(engine.JitterFix)
	return has
}
