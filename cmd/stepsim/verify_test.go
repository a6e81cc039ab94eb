package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/loop/probe"
)

const awkwardName = "<b>100%s</b> \x1b[2J"

// TestGameToVerify is a game when verify starts it: one value keeps time, and one counts frames.
func TestGameToVerify(t *testing.T) {
	if os.Getenv(play.Variable) == "" {
		t.Skip("a game for the other tests")
	}
	for seconds, frames := 0.0, 0.0; ; frames++ {
		seconds += probe.Delta(time.Hour).Seconds()
		probe.Watch("seconds", seconds)
		probe.Watch(awkwardName, frames)
	}
}

func verifying(t *testing.T, flags string) outcome {
	t.Helper()
	return invoke(t.Context(), "verify --duration 2s "+flags+" --", os.Args[0], "-test.run=^TestGameToVerify$")
}

func TestVerifyGivesTheAnswerFirst(t *testing.T) {
	same := verifying(t, "--watch seconds --rates 144")
	if same.code != 0 || same.stderr != "" || !strings.HasPrefix(same.stdout, " The game plays the same at 60 and 144 fps.\n") {
		t.Errorf("%+v", same)
	}

	picture := filepath.Join(t.TempDir(), "rates.svg")
	differs := verifying(t, "--plot "+picture)
	if differs.code != 1 || !strings.HasPrefix(differs.stdout, " The game differs at 30, 144 and 240 fps") || strings.Contains(differs.stdout, "\x1b") {
		t.Errorf("%+v", differs)
	}
	wantIn(t, differs.stdout, "<b>100%s</b>", "greatest 61.0 121.0 289.0 481.0", "first differs at 171 ms", "by -5.0 +14.0 +30.0", "2.4 times as fast", "stepsim experiment per-frame")

	svg, err := os.ReadFile(picture)
	for tokens := xml.NewDecoder(strings.NewReader(string(svg))); err == nil; {
		_, err = tokens.Token()
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	wantIn(t, string(svg), "&lt;b&gt;100%s", "144 fps: 0.0 to 289.0, differs", "seconds")

	unknown := verifying(t, "--watch secnds --plot "+picture)
	if wantIn(t, unknown.stdout, "Could not tell", "the nearest is seconds"); unknown.code != 1 {
		t.Errorf("%+v", unknown)
	}
}

func TestVerifysKeys(t *testing.T) {
	var result struct {
		Outcome string
		Rates   []struct{ Rate, Outcome string }
		Values  []struct {
			Name, Outcome string
			Runs          []map[string]json.RawMessage
		}
	}
	if err := json.Unmarshal([]byte(verifying(t, "--json --rates uneven,144").stdout), &result); err != nil {
		t.Fatal(err)
	}
	got, _ := json.Marshal(result.Values[1].Runs[:2])
	const want = `[{"greatest":121,"least":0,"outcome":"identical","rate":"60"},{"first_difference_ms":170.766666,"greatest":289,"least":0,"outcome":"differs","rate":"144"}]`
	if string(got) != want || result.Outcome != "differs" || result.Rates[1].Rate != "uneven" || result.Rates[1].Outcome != "differs" || result.Values[0].Name != "seconds" {
		t.Errorf("got %s in %+v", got, result)
	}
}

func TestVerifyRefusesBadUsage(t *testing.T) {
	game := filepath.Dir(scratchFile(t, "main.lua", ""))
	t.Setenv("PATH", "")
	wantRefusal(t, "verify", "no game to verify", "main.lua")
	wantRefusal(t, "verify absent", "absent: no such file")
	wantRefusal(t, "verify "+t.TempDir(), "not a game", "goes after --")
	wantRefusal(t, "verify love .", "unexpected argument .")
	wantRefusal(t, "verify "+game, "cannot find LÖVE", "--engine")
	wantRefusal(t, "verify --engine love -- game", "not for a command")
	wantRefusal(t, "verify --press spce@1s -- game", "the nearest is space")
	wantRefusal(t, "verify --rates= -- game", "--rates is empty")
	wantRefusal(t, "verify --plot a.gif -- game", ".png or .svg")
}
