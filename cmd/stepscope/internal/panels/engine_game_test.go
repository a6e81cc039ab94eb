package panels

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
)

func TestAnEnginesGameIsEditedUnderTheEnginesNames(t *testing.T) {
	d := newDesk(t)
	d.must(d.sandbox.Attach(attach.Target{}))
	game := d.sandbox.Source().(*sandbox.Game)
	probe := attachtest.Dial(t, game.Address(), "stepscope-probe 1 jumpers", "about engine godot-default", "about whole-hz 1",
		"has step 20000000", "has max-steps 8", "has speed 0.5", "frame 20000000 0 10000000 0")
	for deadline := time.Now().Add(attachtest.Patience); !game.Attached(); d.frame() {
		if time.Now().After(deadline) {
			t.Fatal("the game never attached")
		}
	}
	shown := fmt.Sprint(d.loopColumns())
	for _, want := range []string{"physics_ticks_per_second = 50", "max_physics_steps_per_frame = 8", "Engine.time_scale = 0.5"} {
		if !strings.Contains(shown, want) || strings.Contains(shown, "jitter") {
			t.Errorf("want %q, and no jitter fix, which the probe cannot set: %s", want, shown)
		}
	}
	d.edit("hz", "40")
	probe.Want("set step 25000000")
}
