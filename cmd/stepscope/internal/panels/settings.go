package panels

import (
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
	c := p.bind(setting.Name, setting.Label, setting.Tip, func(text string) error { return p.sandbox.Set(setting, text) })
	c.Note = p.note(setting, options)
	value := setting.Get(options)
	switch slider := setting.Slider; {
	case setting.IsSwitch():
		return overlay.Switch{Control: c, On: value == "true"}
	case setting.Choices != nil:
		menu := overlay.Menu{Control: c, Shown: value}
		for _, choice := range setting.Choices {
			menu.Items = append(menu.Items, overlay.Item{Name: choice.Name, Tip: choice.About})
		}
		return menu
	case slider.Position != nil:
		return overlay.Number{
			Control: c, Text: shorten(value), Value: slider.Position(options),
			Min: slider.Min, Max: slider.Max, Unit: slider.Unit, Whole: slider.Whole, On: p.onValue(setting, value),
			OnRelease: setting.Group == settings.World, // each change builds a new world
		}
	}
	return overlay.Field{Control: c, Text: value}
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
	case p.followsNothing(setting, setting.Get(options)):
		return "off, as MAX_FRAME is"
	}
	note := settings.Masked(setting.Name, options.Settings)
	if strings.HasPrefix(note, "masked") {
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
