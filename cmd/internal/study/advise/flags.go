package advise

import (
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func recommendation(label, flag string, current, advised *settings.Options, reason string) Recommendation {
	r := Recommendation{Label: label, Flag: "--" + flag, Current: get(flag, current), Value: get(flag, advised), Reason: reason}
	if e := advised.Engine(); e != nil {
		knob, _ := e.Knob(flag)
		r.Label, r.Entry, r.CurrentEntry = knob.Name, knob.Entry(advised.Stepping()), knob.Value(current.Stepping())
	}
	return r
}

// flags spells out the recommendations, the frames and the end even where they
// are defaults, and then whatever else differs from those.
func flags(recommendations []Recommendation, o settings.Options) []string {
	var args []string
	spelled := settings.Headless()
	if o.Engine() == nil {
		spelled.Preset = o.Preset // the recommendations cover all that it sets
	} else {
		spelled.UsePreset(o.Preset)
		args = append(args, "--preset", o.Preset)
	}
	for _, r := range recommendations {
		setting, _ := settings.Find(r.Flag[len("--"):])
		_ = setting.Set(&spelled, r.Value) // it came from the same setting's Get
		if setting.IsSwitch() {
			args = append(args, r.Flag+"="+r.Value)
		} else {
			args = append(args, r.Flag, r.Value)
		}
	}
	args = append(args, settings.Args(o.Settings, spelled)...)

	listed := len(o.Plan.Frames) > 0
	for _, flag := range []struct {
		name   string
		needed bool
	}{
		{"step-cost", o.Workload != "" && o.FreeSteps()},
		{"fps", !listed || o.VSync},
		{"frames", listed && o.Capture == ""},
		{"capture", o.Capture != ""},
		{"workload", o.Workload != ""},
		{"stream", o.Stream != ""},
		{"duration", o.Plan.Duration > 0},
		{"steps", o.Plan.Steps > 0},
	} {
		if flag.needed && !slices.Contains(args, "--"+flag.name) {
			args = append(args, "--"+flag.name, get(flag.name, &o))
		}
	}
	return args
}

func get(name string, o *settings.Options) string {
	setting, _ := settings.Find(name)
	return setting.Get(o)
}
