package main

import (
	"encoding/json"
	"strings"
	"testing"
)

const twoStreams = `Application,ProcessID,SwapChainAddress,MsBetweenPresents
dwm.exe,4,0x1,16
game.exe,42,0x2,10
dwm.exe,4,0x1,16
game.exe,42,0x2,10
dwm.exe,4,0x1,16
game.exe,42,0x2,70
dwm.exe,4,0x1,16
game.exe,42,0x2,NA
dwm.exe,4,0x1,16
game.exe,42,0x2,10
`

func TestInspectMeasuresTheChosenStream(t *testing.T) {
	path := scratchFile(t, "capture", twoStreams)
	got := decoded[map[string]json.RawMessage](t, "inspect", path)
	for key, want := range map[string]string{
		"format": `"PresentMon"`, "stream": `"game.exe"`, "frames": "4", "total_ms": "100", "mean_ms": "25", "max_ms": "70",
		"p50_ms": "10", "low1_ms": "70", "hitches": `[{"frame":3,"at_ms":20,"length_ms":70}]`,
		"streams": `[{"name":"dwm.exe","application":"dwm.exe","process_id":4,"frames":5,"total_ms":80},` +
			`{"name":"game.exe","application":"game.exe","process_id":42,"frames":4,"total_ms":100}]`,
	} {
		if text := strings.Join(strings.Fields(string(got[key])), ""); text != want {
			t.Errorf("%s = %s, want %s", key, text, want)
		}
	}

	if other := decoded[inspection](t, "inspect --stream 4 --capture", path); other.Frames != 5 || other.Hitches == nil {
		t.Errorf("process 4: %+v, want 5 frames and an empty list of hitches", other)
	}
}

func TestInspectPrintsEachPartAndWarnsApart(t *testing.T) {
	got := invoke(t.Context(), "inspect", scratchFile(t, "capture", twoStreams))
	wantIn(t, got.stdout, "Format PresentMon", "Frames 4 in 100 ms", "Mean 25 ms (40.0 fps)",
		"1% low 70 ms (14.3 fps), the mean of the worst 1% of frames", "Percentile", "3 "+strings.Repeat("█", 50),
		"frame 3 70 ms 0.020 s", "dwm.exe 4 5 80 ms game.exe 42 4 100 ms shown above")
	if strings.Count(got.stderr, "\n") != 1 || !strings.Contains(got.stderr, "warning") {
		t.Errorf("stderr %q, want only a warning of the skipped row", got.stderr)
	}
}

func TestInspectWantsOneCapture(t *testing.T) {
	wantRefusal(t, "inspect", "one capture file")
	wantRefusal(t, "inspect a b", "one capture file")
	wantRefusal(t, "inspect a --capture b", "one capture file")
	wantRefusal(t, "inspect "+scratchFile(t, "notes.txt", "Dear diary\n"), "notes.txt")
	wantRefusal(t, "inspect --stream nope "+scratchFile(t, "list.txt", "16.7\n16.6\n"), "--stream nope", "the choices are")
}
