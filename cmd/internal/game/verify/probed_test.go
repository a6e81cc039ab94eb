package verify_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/verify"
	"github.com/stepscope/stepscope/cmd/internal/game/verify/verifytest"
	"github.com/stepscope/stepscope/loop/probe"
)

// Started by verify, the test binary is a game with the Go probe.
func TestMain(m *testing.M) {
	if os.Getenv(play.Variable) == "" {
		os.Exit(m.Run())
	}
	variant := os.Args[1]
	update, f := hopper(variant).start(), &frame{held: map[string]bool{}, pressed: map[string]bool{}}
	for n := 0; variant != "no-probe"; n++ {
		switch {
		case variant == "no-delta":
			probe.Frame(time.Millisecond, 0)
			return
		case variant == "released":
			socket, _ := net.Dial("tcp", os.Getenv("STEPSCOPE"))
			fmt.Fprint(socket, "stepscope-probe 1 old\n", strings.Repeat("frame 1 0 0 0\n", 200))
			time.Sleep(time.Hour)
		case variant == "crash" && n == 62:
			os.Exit(3)
		case variant == "hang" && n == 62:
			time.Sleep(time.Hour)
		case variant == "saves" && n == 0 && os.Mkdir(filepath.Join(os.Getenv("XDG_DATA_HOME"), "slot"), 0o700) != nil:
			os.Exit(4)
		}
		f.dt = probe.Delta(time.Hour).Seconds()
		for _, key := range []string{"space", "right"} {
			down := probe.Key(key, false)
			f.held[key], f.pressed[key] = down, down && !f.held[key]
		}
		values := update(f)
		for _, name := range []string{"player.x", "player.y", "shown.x", "shown.y", "camera.x"} {
			probe.Watch(name, values[name])
		}
	}
}

func probed(variant string) verify.Probed { return verify.Probed{os.Args[0], variant} }

func TestTheClassicGamesWithAProbe(t *testing.T) {
	for _, c := range verifytest.Cases {
		t.Run(c.Name, func(t *testing.T) {
			c.Check(t, verifytest.Verify(t, probed(c.Name), watching(hopperValues[c.Watch]...)))
		})
	}
}

func TestAProbesValuesAreAllJudged(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	r := verifytest.Verify(t, probed("saves"), watching())
	if want(t, r, verify.Same); len(r.Values) != 5 {
		t.Errorf("the values are %+v", r.Values)
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestAProbedGameThatCannotBeJudged(t *testing.T) {
	f := watching()
	want(t, verifytest.Verify(t, probed("no-probe"), f), verify.Unknown, "exited with status 0, and no probe had connected")
	want(t, verifytest.Verify(t, probed("no-delta"), f), verify.Unknown, "dt = delta(dt)")
	want(t, verifytest.Verify(t, probed("released"), f), verify.Unknown, "runs on its own clock")
	want(t, verifytest.Verify(t, probed("crash"), f), verify.Unknown, "exited with status 3")
	want(t, verifytest.Verify(t, verify.Probed{"./absent"}, f), verify.Unknown, "cannot start ./absent")
	want(t, verifytest.Verify(t, probed(""), watching("camera.y")), verify.Unknown, "the nearest is camera.x")
	f.Press = []string{"enter@1s"}
	want(t, verifytest.Verify(t, probed(""), f), verify.Unknown, "never read the key enter", "It reads right and space")
	f.Wait = "1s"
	want(t, verifytest.Verify(t, probed("hang"), f), verify.Unknown, "no frame")
}
