package panels

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/overlay"
)

// column returns a heading, and a row for each named setting that the loop has.
func (p *Panels) column(heading string, names ...string) []overlay.Row {
	options := p.sandbox.Options()
	// A stall of no length is one of the default length.
	options.Load.Stall = options.Load.StallLength()

	rows := []overlay.Row{overlay.Heading(heading)}
	for _, name := range names {
		if source := p.sandbox.Source(); source.Simulated() || source.Locked(name) == "" {
			setting, _ := settings.Find(name)
			rows = append(rows, p.settingRow(setting, options))
		}
	}
	return rows
}

// line returns the same rows as column, side by side and with no heading.
func (p *Panels) line(names ...string) overlay.Line { return p.column("", names...)[1:] }

func (p *Panels) settingRow(setting settings.Setting, options *settings.Options) overlay.Row {
	c := p.bind(setting.Name, setting.Label, setting.Tip, func(text string) error { return p.sandbox.Set(setting, flagValue(setting.Name, text)) })
	if c.Note = p.note(setting, options); slices.Contains(guardKeys, setting.Name) {
		c.Guard = setting.Name
	}
	value := setting.Get(options)
	switch slider := setting.Slider; {
	case setting.IsSwitch():
		return overlay.Switch{Control: c, On: value == "true"}
	case setting.Choices != nil:
		menu := overlay.Menu{Control: c, Shown: shownValue(setting.Name, value, options)}
		for _, choice := range setting.Choices {
			menu.Items = append(menu.Items, overlay.Item{Name: shownValue(setting.Name, choice.Name, options), Tip: choice.About})
		}
		return menu
	case slider.Position != nil:
		return overlay.Number{
			Control: c, Text: shorten(shownValue(setting.Name, value, options)), Value: slider.Position(options),
			Min: slider.Min, Max: slider.Max, Unit: slider.Unit, Whole: slider.Whole, On: p.onValue(setting, value),
			OnRelease: setting.Group == settings.World, // each change builds a new world
		}
	}
	return overlay.Field{Control: c, Text: value}
}

// plainWords say what a flag's terse value means, by setting and value.
var plainWords = map[[2]string]string{
	{"overflow", "carry"}: "catch up later",
	{"overflow", "drop"}:  "drop them",
	{"workers", "auto"}:   "all cores",
}

// shownValue returns a flag's value as its control shows it.
func shownValue(name, value string, options *settings.Options) string {
	switch {
	case name == "hz":
		return value + " Hz"
	case name == "max-accum" && value == "auto": // it follows MAX_FRAME
		if limit := options.Settings.Config().MaxAccum; limit > 0 {
			return settings.FormatDuration(limit)
		}
		return settings.Off
	}
	return cmp.Or(plainWords[[2]string{name, value}], value)
}

// flagValue returns what was chosen or typed, as a flag takes it.
func flagValue(name, text string) string {
	for flag, words := range plainWords {
		if flag[0] == name && words == text {
			return flag[1]
		}
	}
	if lower := strings.ToLower(text); name == "hz" && strings.HasSuffix(lower, "hz") {
		return strings.TrimSpace(strings.TrimSuffix(lower, "hz"))
	}
	return text
}

// onValue returns what a setting's checkbox switches it on to: exactly what it last was,
// unless that would now leave it off.
func (p *Panels) onValue(setting settings.Setting, value string) string {
	if setting.On != "" && value != settings.Off {
		p.lastOn[setting.Name] = value
	}
	if last := p.lastOn[setting.Name]; last != "" && !p.followsNothing(setting, last) {
		return last
	}
	return setting.On
}

// followsNothing reports whether a value makes MAX_ACCUM follow a MAX_FRAME that is off.
func (p *Panels) followsNothing(setting settings.Setting, value string) bool {
	return setting.Name == "max-accum" && value == "auto" && p.sandbox.Settings().Clock.MaxFrame == 0
}

// note says why a setting does not act as its value suggests. A masked guard still
// takes its share of a long frame, and is not called masked while the status names it.
func (p *Panels) note(setting settings.Setting, options *settings.Options) string {
	switch s := options.Settings; {
	case setting.Name == "snap" && settings.Foreign(setting.Name, s): // the guards have a heading that says so
		return "not a setting of " + s.Engine().Name
	case setting.Name == "interp":
		return settings.NoInterpolation(s)
	}
	note := settings.Masked(setting.Name, options.Settings)
	if strings.HasPrefix(note, settings.NeverReached) {
		status := p.sandbox.History().Diagnose().String()
		if strings.Contains(strings.ToLower(status), strings.ToLower(setting.Label)) {
			return ""
		}
	}
	return note
}

// shorten rounds a duration that is too long for its field: 16.666666ms.
func shorten(text string) string {
	const fits = 7
	d, err := time.ParseDuration(text)
	if err != nil || len(text) <= fits {
		return text
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(float64(d), 'g', 4, 64), 64)
	return settings.FormatDuration(time.Duration(rounded))
}
