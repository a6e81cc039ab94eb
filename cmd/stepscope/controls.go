package main

import (
	"strconv"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/overlay"
)

// controls returns a column: a heading, and a row for each named setting.
func (s *sandbox) controls(heading string, names ...string) []overlay.Row {
	options := s.live()
	// A stall of no length is one of the default length.
	options.Load.Stall = options.Load.StallLength()

	rows := []overlay.Row{overlay.Heading(heading)}
	for _, name := range names {
		setting, _ := settings.Find(name)
		rows = append(rows, control(setting, options))
	}
	return rows
}

func control(setting settings.Setting, options *settings.Options) overlay.Row {
	c := overlay.Control{ID: setting.Name, Label: setting.Label, Tip: setting.Tip, Note: settings.Masked(setting.Name, options.Settings)}
	text := setting.Get(options)
	switch slider := setting.Slider; {
	case setting.IsSwitch():
		return overlay.Switch{Control: c, On: text == "true"}
	case setting.Choices != nil:
		menu := overlay.Menu{Control: c, Shown: text}
		for _, choice := range setting.Choices {
			menu.Items = append(menu.Items, overlay.Item{Name: choice.Name, Tip: choice.About})
		}
		return menu
	case slider.Position != nil:
		return overlay.Number{
			Control: c, Text: shorten(text), Value: slider.Position(options),
			Min: slider.Min, Max: slider.Max, Unit: slider.Unit, Whole: slider.Whole, On: setting.On,
			OnRelease: setting.Group == settings.World, // each change builds a new world
		}
	}
	return overlay.Field{Control: c, Text: text}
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

func button(id, value, label, tip string) overlay.Button {
	return overlay.Button{Control: overlay.Control{ID: id, Label: label, Tip: tip}, Value: value}
}
