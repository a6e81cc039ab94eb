package main

import (
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/overlay"
)

func TestEveryControlHasAHandler(t *testing.T) {
	s, _ := windowless(t, settings.Windowed())

	var check func(rows ...overlay.Row)
	check = func(rows ...overlay.Row) {
		for _, row := range rows {
			var c overlay.Control
			switch r := row.(type) {
			case overlay.Line:
				check(r...)
				continue
			case overlay.Button:
				c = r.Control
			case overlay.Field:
				c = r.Control
			case overlay.Menu:
				c = r.Control
			case overlay.Number:
				c = r.Control
			case overlay.Switch:
				c = r.Control
			default:
				continue
			}
			if handlerFor(c.ID) == nil {
				t.Errorf("nothing handles %+v", c)
			}
		}
	}
	check(experimentMenu(), s.hotkeyButtons(), s.suggestion())
	for _, tab := range tabs() {
		for _, column := range tab.columns(s) {
			check(column...)
		}
	}
}

func TestNoHotkeyHidesAnotherOrASetting(t *testing.T) {
	taken := map[string]bool{}
	for _, h := range hotkeys() {
		if _, isSetting := settings.Find(h.id); isSetting || taken[h.id] || taken[h.keyName] {
			t.Errorf("%s on %s is taken", h.id, h.keyName)
		}
		taken[h.id], taken[h.keyName] = true, true
	}
}

func TestOnlyLongDurationsAreShortened(t *testing.T) {
	for text, want := range map[string]string{
		"16.666666ms": "16.67ms", "6.944444ms": "6.944ms", "250ms": "250ms", "off": "off", "1000000000": "1000000000",
	} {
		if got := shorten(text); got != want {
			t.Errorf("shorten(%q) = %q, want %q", text, got, want)
		}
	}
}
