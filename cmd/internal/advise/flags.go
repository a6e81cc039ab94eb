package advise

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/settings"
)

func recommend(label, flag string, current, advised *settings.Options, reason string) Recommendation {
	return Recommendation{Label: label, Flag: "--" + flag, Current: get(flag, current), Value: get(flag, advised), Reason: reason}
}

// rateFlag returns the flag that can give a step to the nanosecond.
func rateFlag(step time.Duration) string {
	if _, exact := settings.FormatRate(step); exact {
		return "hz"
	}
	return "step"
}

// flags spells out the recommendations, the frames and the end even where they
// are defaults, and then whatever else differs from those.
func flags(recommendations []Recommendation, o settings.Options) []string {
	var args []string
	for _, r := range recommendations {
		args = append(args, r.Flag, r.Value)
	}

	defaults := settings.Headless()
	defaults.Clock, defaults.AutoAccum = o.Clock, o.AutoAccum
	defaults.Clock.Speed = 1
	args = append(args, settings.Args(o.Settings, defaults)...)

	listed := len(o.Plan.Frames) > 0
	for _, flag := range []struct {
		name   string
		needed bool
	}{
		{"fps", !listed && !slices.Contains(args, "--fps")},
		{"frames", listed && o.Capture == ""},
		{"capture", o.Capture != ""},
		{"stream", o.Stream != ""},
		{"duration", o.Plan.Duration > 0},
		{"steps", o.Plan.Steps > 0},
	} {
		if flag.needed {
			args = append(args, "--"+flag.name, get(flag.name, &o))
		}
	}
	return args
}

func get(name string, o *settings.Options) string {
	setting, _ := settings.Find(name)
	return setting.Get(o)
}
