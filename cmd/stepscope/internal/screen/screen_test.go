package screen

import (
	"image"
	"strings"
	"testing"

	"github.com/veandco/go-sdl2/sdl"
)

func TestTheFirstWindowSuitsTheDisplay(t *testing.T) {
	for name, c := range map[string]struct {
		scale      float64
		room, want image.Point
	}{
		"1080p":              {1, image.Pt(1920, 1000), image.Pt(1280, 720)},
		"an exact fit":       {1, image.Pt(1280, 720), image.Pt(1280, 720)},
		"4K at 200%":         {2, image.Pt(3840, 2060), image.Pt(2560, 1440)},
		"1080p at 150%":      {1.5, image.Pt(1920, 990), image.Pt(1760, 990)},
		"a small laptop":     {1, image.Pt(1366, 688), image.Pt(1223, 688)},
		"under the smallest": {1, image.Pt(320, 200), image.Pt(640, 360)},
		"room unknown":       {1, image.Point{}, image.Pt(1280, 720)},
	} {
		if got := fit(image.Pt(1280, 720), image.Pt(640, 360), c.scale, c.room); got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestShortcutsFollowTheLayoutAndElseThePlace(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	for name, c := range map[string]struct {
		layout string // those of its keys that matter
		key    sdl.Keysym
		want   sdl.Keycode
	}{
		"Russian X":          {".-=", sdl.Keysym{Scancode: sdl.SCANCODE_X, Sym: 'ч'}, 'x'},
		"Russian's own stop": {".-=", sdl.Keysym{Scancode: sdl.SCANCODE_SLASH, Sym: '.'}, '.'},
		"Greek Q":            {".-=", sdl.Keysym{Scancode: sdl.SCANCODE_Q, Sym: ';'}, 'q'},
		"French, by place":   {letters + "=", sdl.Keysym{Scancode: sdl.SCANCODE_PERIOD, Sym: ':'}, '.'},
		"French, as typed":   {letters + "=", sdl.Keysym{Scancode: sdl.SCANCODE_COMMA, Sym: ';', Mod: sdl.KMOD_LSHIFT}, '.'},
		"a US colon":         {letters + ".-=", sdl.Keysym{Scancode: sdl.SCANCODE_SEMICOLON, Sym: ';', Mod: sdl.KMOD_LSHIFT}, ';'},
		"German Z":           {letters + ".-+", sdl.Keysym{Scancode: sdl.SCANCODE_Y, Sym: 'z'}, 'z'},
		"Turkish minus":      {letters + ".-", sdl.Keysym{Scancode: sdl.SCANCODE_EQUALS, Sym: '-'}, '-'},
		"Turkish F, not R":   {letters + ".-", sdl.Keysym{Scancode: sdl.SCANCODE_R, Sym: 'ı'}, 'ı'},
		"Escape":             {"", sdl.Keysym{Scancode: sdl.SCANCODE_ESCAPE, Sym: sdl.K_ESCAPE}, sdl.K_ESCAPE},
	} {
		if got := latin(c.key, func(code sdl.Keycode) bool { return strings.ContainsRune(c.layout, rune(code)) }); got != c.want {
			t.Errorf("%s: %q, want %q", name, rune(got), rune(c.want))
		}
	}
}
