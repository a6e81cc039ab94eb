package settings

import (
	"fmt"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// Entry is one setting as a user gave it.
type Entry struct {
	Name, Text string
	Source     string // names it in an error: "--hz 0", or a file and line
	Origin     Origin
}

// Origin is the kind of place that an [Entry] was given in.
type Origin uint8

// The origins.
const (
	FromFlag Origin = iota
	FromFile
)

// rivals cannot be given in one place, since each would undo the other.
var rivals = [][2]string{
	{"hz", "step"},
	{"frames", "capture"}, {"workload", "capture"}, {"workload", "frames"},
	{"replay", "capture"}, {"replay", "frames"}, {"replay", "workload"},
}

// Resolve lays flags over defaults in the documented order, whatever their own:
// the preset, then the settings file, then the other flags.
func Resolve(defaults Options, flags []Entry) (Options, error) {
	var preset, file, rest []Entry
	for _, e := range flags {
		if e.Name == "preset" {
			preset = append(preset, e)
		} else {
			rest = append(rest, e)
		}
	}
	if e, ok := last(flags, "config"); ok {
		var err error
		if file, err = ReadFile(e.Text); err != nil {
			return defaults, err
		}
	}

	o := defaults
	for _, layer := range [][]Entry{preset, file, rest} {
		if err := o.lay(layer); err != nil {
			return defaults, err
		}
	}
	o.Given = slices.Concat(defaults.Given, preset, file, rest)
	if err := o.reconcile(slices.Concat(file, rest)); err != nil {
		return defaults, err
	}
	return o, nil
}

// lay sets entries that were given in one place, a preset first.
func (o *Options) lay(entries []Entry) error {
	for _, pair := range rivals {
		a, hasA := last(entries, pair[0])
		b, hasB := last(entries, pair[1])
		if hasA && hasB {
			return fmt.Errorf("%s and %s: give one or the other", a.Source, b.Source)
		}
	}
	for _, presets := range []bool{true, false} {
		for _, e := range entries {
			if (e.Name == "preset") != presets {
				continue
			}
			setting, _ := Find(e.Name)
			if err := setting.Set(o, e.Text); err != nil {
				return fmt.Errorf("%s: %w", e.Source, err)
			}
		}
	}
	// A source of frames replaces one from an earlier layer.
	switch {
	case has(entries, "frames"):
		o.Capture, o.Workload = "", ""
	case has(entries, "capture"):
		o.Plan.Frames, o.Workload = nil, ""
	case has(entries, "workload"):
		o.Plan.Frames, o.Capture = nil, ""
	}
	return nil
}

// reconcile settles what depends on several settings.
func (o *Options) reconcile(given []Entry) error {
	if !has(given, "vsync") && (has(given, "fps") || has(given, "frames") || has(given, "capture")) {
		o.VSync = false
	}
	if e, ok := last(given, "stream"); ok && o.Capture == "" && o.Workload == "" {
		return fmt.Errorf("%s: there is no capture to choose from; add --capture FILE", e.Source)
	}
	if o.CSV == "-" && o.JSON {
		return fmt.Errorf("--csv - and --json: both need standard output; write the CSV to a file")
	}
	return nil
}

// Has reports whether the user set any of the named settings.
func (o *Options) Has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return has(o.Given, name) })
}

// FreeSteps reports whether --step-cost 0 is to replace a workload's step costs.
// A settings file does not count, since every saved one lists that default.
func (o *Options) FreeSteps() bool {
	e, given := last(o.Given, "step-cost")
	return given && o.Load.StepCost == 0 && e.Origin == FromFlag
}

// Adopt takes the rule, step and guards of a game's own loop, and lays over them
// those that the user set. To give a step is to ask for a fixed one.
func (o *Options) Adopt(own rig.Settings) {
	if own.Variable && o.Has("hz", "step") {
		own.Preset, own.Variable = engine.Default, false
	}
	o.Settings = o.WithLoopOf(own)
	for _, presets := range []bool{true, false} {
		for _, e := range o.Given {
			if setting, _ := Find(e.Name); (setting.Group == Clock || e.Name == "timestep") && (e.Name == "preset") == presets {
				_ = setting.Set(o, e.Text) // Resolve has accepted it
			}
		}
	}
}

func last(entries []Entry, name string) (Entry, bool) {
	for _, e := range slices.Backward(entries) {
		if e.Name == name {
			return e, true
		}
	}
	return Entry{}, false
}

func has(entries []Entry, name string) bool {
	_, ok := last(entries, name)
	return ok
}
