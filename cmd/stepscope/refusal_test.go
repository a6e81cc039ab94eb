//go:build linux

package main

import (
	"strings"
	"testing"
)

// wantRefusal runs the program, which must end with one line that holds each of the words.
func (d *desk) wantRefusal(code int, args []string, words ...string) {
	d.Helper()
	w := d.start(args...)
	if got := w.Exit(); got != code || strings.Count(w.Messages(), "\n") != 1 || len(w.Frames()) > 0 {
		d.Errorf("%q: exit %d with %q; want exit %d, one line and no frames", args, got, w.Messages(), code)
	}
	for _, word := range words {
		if !strings.Contains(w.Messages(), word) {
			d.Errorf("%q: %q does not mention %q", args, w.Messages(), word)
		}
	}
}

func TestBadFlagsSayWhatIsAllowed(t *testing.T) {
	d := bareDesk(t)
	for _, c := range []struct{ flag, value, allowed string }{
		{"--hz", "0", "10000"},
		{"--max-frame", "-1s", "off"},
		{"--max-frame", "250", "no unit"},
		{"--bodies", "1e12", "2000000"},
		{"--speed", "NaN", "0.01"},
		{"--preset", "nope", "unguarded"},
	} {
		d.wantRefusal(2, []string{c.flag, c.value}, c.flag, c.value, c.allowed)
	}
}

func TestNoDisplayPointsToStepsimAndCostsNoFile(t *testing.T) {
	d := bareDesk(t, "run.rec")
	d.write("run.rec", "older")
	d.wantRefusal(1, []string{"--record=run.rec"}, "no display", "stepsim")
	if d.read("run.rec") != "older" {
		t.Error("the older recording is lost")
	}
}

func TestOldOpenGLSaysWhatToDo(t *testing.T) {
	d := newDesk(t)
	d.env = []string{"MESA_GL_VERSION_OVERRIDE=2.1"}
	d.wantRefusal(1, nil, "OpenGL 3.3", "driver", "stepsim")
}
