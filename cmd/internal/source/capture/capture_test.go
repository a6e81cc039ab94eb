package capture

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

const streamsHeader = "Application,ProcessID,SwapChainAddress,MsBetweenPresents\n"

func checkPrintable(t *testing.T, text string) {
	t.Helper()
	if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) || strings.ContainsRune(text, '\u202e') {
		t.Fatalf("%q is not safe to print", text)
	}
}

func checkNames(t *testing.T, c *Capture) {
	t.Helper()
	for i := range c.Streams {
		s := &c.Streams[i]
		checkPrintable(t, s.Name()+s.Application+s.SwapChain)
		if got, err := c.Select(s.Name()); got != s {
			t.Fatalf("the name %q of stream %d selects %v, %v", s.Name(), i, got, err)
		}
	}
}

func TestSelectTakesANameAnApplicationOrAProcess(t *testing.T) {
	c := mustRead(t, streamsHeader+
		strings.Repeat("DWM.exe,7,0xD,1\n", 9)+
		strings.Repeat("Game.exe,42,0xA,1\n", 1)+
		strings.Repeat("Game.exe,42,0xB,1\n", 2)+
		strings.Repeat("Game.exe,43,0xA,1\n", 3)+
		strings.Repeat("tool.exe,50,0xA,1\n", 3))
	checkNames(t, c)
	for name, want := range map[string]string{
		"":                "Game.exe:43",
		"game":            "Game.exe:43",
		"GAME.EXE":        "Game.exe:43",
		"42":              "Game.exe:42:0xB",
		"game.exe:42":     "Game.exe:42:0xB",
		"game.exe:42:0xa": "Game.exe:42:0xA",
		"dwm":             "DWM.exe",
		"50":              "tool.exe",
	} {
		if s, err := c.Select(name); err != nil || s.Name() != want {
			t.Errorf("%q selects %v, %v; want %s", name, s, err, want)
		}
	}
	const want = `no stream is called "gam"; the choices are DWM.exe (9 frames), Game.exe:43 (3 frames), tool.exe (3 frames), ` +
		`Game.exe:42:0xB (2 frames), Game.exe:42:0xA (1 frame)`
	if _, err := c.Select("gam"); err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestTheCompositorIsTheDefaultOnlyWhenAlone(t *testing.T) {
	if got := defaultStream(t, mustRead(t, streamsHeader+"dwm.exe,7,0xD,1\n")).Name(); got != "dwm.exe" {
		t.Errorf("got %s", got)
	}
}

func TestNamesAreSafeToPrintAndStayDistinct(t *testing.T) {
	c := mustRead(t, streamsHeader+
		"\x1b[2Ja\u202e.exe,1,0xA,1\n"+
		"Caf\xe9.exe,5,0xA,1\n"+
		"Café.exe,2,0xA,1\n"+
		"Cafe\u0301.exe,2.0,0xA,1\n"+
		"a,3,0xA,1\nA,3,0xA,1\na:3:0xA,0,,1\n"+
		strings.Repeat("語", 1000)+",4,0xA,1\n")
	checkNames(t, c)
	if len(c.Streams) != 7 || c.Streams[2].Name() != "Café.exe" || len(c.Streams[2].Frames) != 2 || c.Streams[6].Name() != strings.Repeat("語", 85) {
		t.Errorf("got %v", c.Streams)
	}
}
