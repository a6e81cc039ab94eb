package advise

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// Recommendation is the advice on one setting. Its JSON keys are a promise.
type Recommendation struct {
	Label   string `json:"-"`
	Flag    string `json:"flag"`
	Current string `json:"current"`
	Value   string `json:"value"`
	Reason  string `json:"reason"`

	// With an engine, the setting as its users enter it, and its value there now.
	Entry        string `json:"entry,omitempty"`
	CurrentEntry string `json:"current_entry,omitempty"`

	means string // what Value stands for, where that is not plain
}

// Setting returns what to enter: the engine's own entry, or else the flag.
func (r Recommendation) Setting() string {
	return cmp.Or(r.Entry, r.Flag+" "+r.Value+r.means)
}

// Change returns the setting as a heading, with what it replaces.
func (r Recommendation) Change() string {
	if r.Entry != "" {
		return fmt.Sprintf("%s (change from %s)", r.Entry, r.CurrentEntry)
	}
	return fmt.Sprintf("%s: %s (change from %s)", r.Label, r.Setting(), r.Current)
}

// Changes returns the recommendations to act on. A loop that is to be rewritten
// gets its guards with the new code, so they are left out.
func (a Advice) Changes() []Recommendation {
	return slices.DeleteFunc(slices.Clone(a.Recommendations), func(r Recommendation) bool {
		return r.Value == r.Current || a.Rewrite && slices.Contains(settings.Guards(), r.Flag[len("--"):])
	})
}

// Kept lists the settings that need no change, or returns "".
func (a Advice) Kept() string {
	var kept []string
	for _, r := range a.Recommendations {
		if r.Value == r.Current {
			kept = append(kept, r.Setting())
		}
	}
	return strings.Join(kept, ", ")
}

func recommendation(label, flag string, current, advised *settings.Options, reason string) Recommendation {
	r := Recommendation{Label: label, Flag: "--" + flag, Current: get(flag, current), Value: get(flag, advised), Reason: reason}
	switch e := advised.Engine(); {
	case e == nil && flag == engine.MaxAccum && advised.AutoAccum:
		r.means = " = " + get(engine.MaxFrame, advised)
	case e == nil:
	case flag == "interp":
		r.Entry, r.CurrentEntry = "Interpolation: "+cmp.Or(e.Interpolation, "on"), "off"
	default:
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
