package panels

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
)

func (d *desk) until(what string, done func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(attachtest.Patience); !done(); d.frame() {
		if time.Now().After(deadline) {
			d.t.Fatal("waited in vain for", what)
		}
	}
}

func TestAnEnginesGameIsEditedUnderTheEnginesNames(t *testing.T) {
	d := newDesk(t)
	d.must(d.sandbox.Attach(attach.Target{}))
	game := d.sandbox.Source().(*sandbox.Game)
	probe := attachtest.Dial(t, game.Address(), "stepscope-probe 1 jumpers", "about engine godot-default", "about whole-hz 1",
		"has step 20000000", "has max-steps 8", "has speed 0.5", "frame 20000000 0 10000000 0")
	d.until("the game to attach", game.Attached)
	shown := fmt.Sprint(d.loopColumns())
	for _, want := range []string{"physics_ticks_per_second = 50", "max_physics_steps_per_frame = 8", "Engine.time_scale = 0.5"} {
		if !strings.Contains(shown, want) || strings.Contains(shown, "jitter") {
			t.Errorf("want %q, and no jitter fix, which the probe cannot set: %s", want, shown)
		}
	}
	d.edit("hz", "40")
	probe.Want("set step 25000000")
}

func TestAGameThatNeedsNoEditsIsNotToldToAddAProbe(t *testing.T) {
	d := newDesk(t)
	d.must(d.sandbox.Attach(attach.Target{Command: []string{"index.html"}, Run: func(ctx context.Context, _ string, _ io.Writer, _ func(string)) error {
		<-ctx.Done()
		return nil
	}}))
	if shown := fmt.Sprint(d.loopColumns()); strings.Contains(shown, "probe") || !strings.Contains(shown, "index.html") {
		t.Errorf("while it loads: %s", shown)
	}
}

func TestNoLoopIsClaimedForAGameWhoseStepsAreUnseen(t *testing.T) {
	const frames = 1000
	d := newDesk(t)
	d.must(d.sandbox.Attach(attach.Target{}))
	game := d.sandbox.Source().(*sandbox.Game)
	attachtest.Dial(t, game.Address(), append([]string{"stepscope-probe 1 page", "about steps-unseen 1"}, slices.Repeat([]string{"frame 20000000 0 0 0"}, frames)...)...)
	d.until("its frames", func() bool { return d.sandbox.History().Len() == frames })

	d.sandbox.Compare(d.sandbox.History().AppendFrom(nil, 0))
	d.until("the comparison", func() bool { return len(d.sandbox.Comparison().Runs) > 0 })
	for _, run := range d.sandbox.Comparison().Runs {
		if !run.Stock {
			t.Errorf("the comparison has a row %q", run.Name)
		}
	}
	if shown := fmt.Sprint(d.codeColumns()); !strings.Contains(shown, "cannot be seen") || !strings.Contains(shown, "MAX_FRAME") {
		t.Errorf("the Code tab has %s", shown)
	}
}
