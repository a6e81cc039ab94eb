//go:build linux

package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

func TestAnAttachedGameIsLoadedTunedAndRescued(t *testing.T) {
	const cost = 20 * time.Millisecond
	d := newDesk(t)
	game := filepath.Join(t.TempDir(), "ball")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", game, "../../loop/probe/examples/go").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	w := d.open("--", game)
	w.AwaitPaint("the game's name", func(p drive.Paint) bool { return p.Source == "Game ball" })

	w.Enter("step-cost", cost.String())
	if controls := w.Controls(); slices.Contains(controls, "bodies field") || slices.Contains(controls, "snap field") {
		t.Errorf("the game has no bodies or snap, but the controls are %q", controls)
	}
	full := w.Await(frame{}, "a full accumulator", func(f frame) bool { return f.Dropped > 0 && f.StepCost >= 8*cost })
	d.each(w.Next(full, 5), "8 steps and a bounded accumulator", func(f frame) bool {
		return f.Steps == 8 && f.Real >= 8*cost && f.Accumulator < maxFrame
	})
	w.AwaitPaint("the verdict", func(p drive.Paint) bool { return strings.HasPrefix(p.Verdict, "Guard holding") })

	w.Enter("max-steps", "3")
	capped := w.Await(full, "the new cap", capIs(3))
	d.each(w.Next(capped, 5), "3 steps", func(f frame) bool { return f.Steps == 3 && f.StepCost >= 3*cost })

	// The stall is longer than the test would wait.
	w.Enter("stall", "60s")
	w.Click("Stall")
	w.AwaitPaint("the stall", func(p drive.Paint) bool { return strings.HasPrefix(p.Status, "Stalled") })
	w.Press("Escape")
	w.Await(capped, "the game's own cap, and no load", func(f frame) bool { return f.MaxSteps == 8 && f.Steps > 0 && f.StepCost < cost })
	w.Quit()
}

func TestAGameThatCannotStartCostsNoFile(t *testing.T) {
	d := newDesk(t, "older.json")
	d.write("older.json", "older")
	d.wantRefusal(1, []string{"--trace=older.json", "--", "./missing"}, "cannot start ./missing")
	if d.read("older.json") != "older" {
		t.Error("the older trace is lost")
	}
	d.wantRefusal(2, []string{"--listen", "17000"}, "--listen=PORT")
}

func TestStepsThatAGameDidNotTellAreNullInTheResult(t *testing.T) {
	const game = `exec 3<>"/dev/tcp/${STEPSCOPE/://}"
		printf '%s\n' "stepscope-probe 1 pong" "about steps-unseen 1" "frame 20000000 0 0 1000000" >&3; read -r <&3`
	d := newDesk(t)
	cmd := exec.Command(filepath.Join(binaries, "stepscope"), "--bodies=20", "--duration=20ms", "--json", "--", "/bin/bash", "-c", game)
	cmd.Dir, cmd.Env = d.folder, d.display.Environment(d.folder)
	out, err := cmd.Output()
	d.must(err)
	if !strings.Contains(string(out), `"frames": 1,`) || !strings.Contains(string(out), `"effective_speed": null`) {
		t.Errorf("want one frame and no speed, got %s", out)
	}
}
