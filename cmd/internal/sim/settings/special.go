package settings

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

// The values here are more than one field with a range.

const auto = "auto"

func stepRate() Value {
	v := field("N", func(o *Options) *time.Duration { return &o.Clock.Step },
		func(step time.Duration) string {
			text, _ := FormatRate(step)
			return text
		},
		func(text string) (time.Duration, error) {
			text = strings.TrimSpace(strings.TrimSuffix(strings.ToLower(text), "hz"))
			rate, err := parseNumber(text, 1, 10_000, "a rate from 1 to 10000 Hz")
			return loop.Hz(rate), err
		})
	v.Slider.Position = func(o *Options) float64 { return float64(time.Second) / float64(o.Clock.Step) }
	v.Slider.Whole = true
	return v
}

func maxAccum() Value {
	fixed := duration(span[time.Duration]{1, week, Off}, func(o *Options) *time.Duration { return &o.Clock.MaxAccum })
	v := fixed
	v.Get = func(o *Options) string {
		if o.AutoAccum {
			return auto
		}
		return fixed.Get(o)
	}
	v.Set = func(o *Options, text string) error {
		follow := strings.EqualFold(strings.TrimSpace(text), auto)
		if !follow {
			if err := fixed.Set(o, text); err != nil {
				return fmt.Errorf("%w, or %s", err, auto)
			}
		}
		o.AutoAccum = follow
		return nil
	}
	v.Slider.Position = func(o *Options) float64 { return rig.Ms(o.Config().MaxAccum) }
	return v
}

func preset() Value {
	presets := engine.Presets()
	choices := make([]Choice, len(presets))
	for i, p := range presets {
		choices[i] = Choice{p.Name, p.About}
		if p.Engine != nil && !p.Engine.Interpolates {
			choices[i].About += " It does not interpolate."
		}
		if p.Evidence != "" {
			choices[i].About += "\nEvidence: " + p.Evidence
		}
		if p.Differs != "" {
			choices[i].About += "\nDiffers: " + p.Differs
		}
	}
	inForce := func(o *Options) int {
		if !o.AsPreset() {
			return -1
		}
		return slices.IndexFunc(choices, func(c Choice) bool { return c.Name == o.Preset })
	}
	return choice(choices, "custom", inForce, func(o *Options, i int) { o.UsePreset(presets[i].Name) })
}

func scene() Value {
	var choices []Choice
	for _, s := range world.Scenes() {
		choices = append(choices, Choice{s.Name, s.About})
	}
	v := choice(choices, "none",
		func(o *Options) int {
			return slices.IndexFunc(choices, func(c Choice) bool { return c.Name == o.Scene })
		},
		func(o *Options, i int) { o.Scene = choices[i].Name })
	v.Arg = "NAME"
	return v
}

func timestep() Value {
	choices := []Choice{
		{"fixed", "Every step is the same length, so the outcome does not depend on the frame rate."},
		{"variable", "One step a frame, as long as the frame. Of the guards, only MAX_FRAME applies."},
	}
	return choice(choices, "", func(o *Options) int {
		if o.Variable {
			return 1
		}
		return 0
	}, func(o *Options, i int) { o.Variable = i == 1 })
}

func seed() Value {
	return field("N", func(o *Options) *uint64 { return &o.World.Seed },
		func(n uint64) string { return strconv.FormatUint(n, 10) },
		func(text string) (uint64, error) {
			n, err := strconv.ParseUint(text, 10, 64)
			if err != nil {
				return 0, refuse("not a seed", "a whole number from 0 to 18446744073709551615")
			}
			return n, nil
		})
}

func frameRate() Value {
	const least, most = 0.01, 100_000
	at := func(o *Options) *float64 { return &o.FPS }
	v, virtual := number(span[float64]{least, most, Off}, at), number(span[float64]{least, most, ""}, at)
	unpaceable := v.Set
	v.Set = func(o *Options, text string) error {
		if o.Window {
			return unpaceable(o, text)
		}
		return virtual.Set(o, text) // unpaced frames would take no virtual time
	}
	v.Slider.Whole = true
	return v
}

func frameList() Value {
	return Value{
		Arg: "MS,MS,...",
		Get: func(o *Options) string {
			items := make([]string, len(o.Plan.Frames))
			for i, frame := range o.Plan.Frames {
				items[i] = formatNumber(rig.Ms(frame))
			}
			return strings.Join(items, ",")
		},
		Set: func(o *Options, text string) error {
			frames, err := parseFrames(text)
			if err == nil {
				o.Plan.Frames = frames
			}
			return err
		},
	}
}

func windowSize() Value {
	format := func(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) }
	return field("WxH", func(o *Options) *image.Point { return &o.Size }, format, parseSize)
}

func expectations() Value {
	return Value{
		Arg: "KEY<VALUE",
		Get: func(o *Options) string { return strings.Join(o.Expect, " ") },
		Set: func(o *Options, text string) error {
			o.Expect = append(slices.Clip(o.Expect), text)
			return nil
		},
	}
}

// DefaultPort is where the scope waits for a game.
const DefaultPort = 16667

func listenPort() Value {
	v := whole(span[int]{1, 65535, ""}, func(o *Options) *int { return &o.Listen })
	v.Arg, v.Bare = "PORT", strconv.Itoa(DefaultPort)
	return v
}
