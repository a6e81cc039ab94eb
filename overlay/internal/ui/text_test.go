package ui

import (
	"math"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
)

// inFrame runs check inside an ImGui frame that is never shown.
func inFrame(check func()) {
	imgui.CreateContext()
	io := imgui.CurrentIO()
	io.SetIniFilename("")
	io.SetBackendFlags(imgui.BackendFlagsRendererHasTextures)
	io.SetDisplaySize(imgui.NewVec2(800, 600))
	LoadFonts()
	ApplyTheme(1)
	imgui.NewFrame()
	check()
	imgui.EndFrame()
	imgui.DestroyContext()
}

func TestEveryCharacterOfAUsersTextIsLaidOut(t *testing.T) {
	inFrame(func() {
		for _, text := range []string{"100%s done", "%n%d%%", "a##b", "a###b", "Ёжик.csv"} {
			var want float32
			for _, r := range text {
				want += Width(strings.Repeat(string(r), 100)) / 100 // each width is rounded up
			}
			Text(Ink, text)
			if got := ItemRect().Width(); math.Abs(float64(got-want)) > 1 {
				t.Errorf("%q is %v wide, but its characters come to %v", text, got, want)
			}
		}
	})
}

func TestWhatNoFontHasIsSpelledOut(t *testing.T) {
	inFrame(func() {
		for text, want := range map[string]string{
			"Ωμέγα Ёжик\nété": "Ωμέγα Ёжик\nété",
			"a\x00b\x1b":      `a\u0000b\u001B`,
			"\u0378.csv":      `\u0378.csv`, // unassigned, so in no system font either
		} {
			if got := legible(text); got != want {
				t.Errorf("%q is shown as %q, want %q", text, got, want)
			}
		}
	})
}
