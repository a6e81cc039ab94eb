//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/probe"
)

// Pieces of a game in bash, whose frames take no real time.
const (
	pong = `exec 3<>"/dev/tcp/${STEPSCOPE/://}"; say() { printf '%s\n' "$@" >&3; }; hear() { read -r line <&3; echo "heard $line"; }
		say "stepscope-probe 1 pong" "has step 10000000" "has max-steps 8"; `
	aSecond = `for _ in {1..50}; do say "frame 20000000 2 0 1000000"; done; `
	runOn   = `exec sleep 600`
)

// attached runs stepsim attach. Its standard error is a file, which a game can share.
func attached(ctx context.Context, t *testing.T, patience time.Duration, flags string, command ...string) outcome {
	t.Helper()
	stderr, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer stderr.Close()
	var stdout strings.Builder
	root := &cobra.Command{Use: "stepsim"}
	root.AddCommand(attachCommand(patience))
	root.SetOut(&stdout)
	root.SetErr(stderr)
	code := cli.Run(ctx, root, append(strings.Fields("attach "+flags+" --"), command...))
	return outcome{stdout.String(), contents(t, stderr.Name()), code}
}

func scripted(t *testing.T, flags, script string) outcome {
	t.Helper()
	return attached(t.Context(), t, attachtest.Patience, flags, "bash", "-c", script)
}

func contents(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func resultOf(t *testing.T, got outcome, code int) (result rig.Sums) {
	t.Helper()
	if err := json.Unmarshal([]byte(got.stdout), &result); err != nil || got.code != code {
		t.Fatalf("%+v, want exit %d and JSON: %v", got, code, err)
	}
	return result
}

func TestAttachEndsTheGameAfterADurationOfItsFrames(t *testing.T) {
	t.Chdir(t.TempDir())
	got := scripted(t, "--duration 500ms --json --csv a.csv --trace a.json --plot a.svg --expect most_steps=2",
		`trap 'echo saved; exit' TERM; echo chatter; `+pong+`say "mark <Level> 1"; `+aSecond+`read -r <&3; while :; do sleep 0.01; done`)
	if r := resultOf(t, got, 0); r.Frames != 25 || r.Steps != 50 || r.RealMs != 500 || r.DroppedMs != 0 {
		t.Errorf("%+v", r)
	}
	wantIn(t, got.stderr, "chatter", "saved")
	if rows := strings.Count(contents(t, "a.csv"), "\n"); rows != 26 {
		t.Errorf("%d rows of CSV", rows)
	}
	wantIn(t, contents(t, "a.json"), "Level")
	wantIn(t, contents(t, "a.svg"), "Attached to pong", "&lt;Level&gt; 1")
}

func TestAttachSendsOnlyWhatWasGiven(t *testing.T) {
	got := scripted(t, "--max-steps 3 --draw-cost 2ms", pong+`hear; hear; say "has max-steps 3"; `+aSecond+`read -r -t 0.05 <&3 && echo "$REPLY"; exit 0`)
	if got.code != 0 || got.stderr != "heard set draw-cost 2000000\nheard set max-steps 3\n" {
		t.Errorf("%+v", got)
	}
	wantIn(t, got.stdout, "Game pong, with step 10 ms, max-steps 3")
}

func TestAttachRefusesWhatTheGameCannotDo(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old.csv", []byte("old"), 0o666); err != nil {
		t.Fatal(err)
	}
	for flags, want := range map[string]string{
		"--max-frame 100ms": "--max-frame 100ms: pong has no max-frame setting; it has step, max-steps",
		"--max-steps 3":     "pong refused max-steps 3, and kept 8",
	} {
		got := scripted(t, "--csv old.csv "+flags, pong+`say "has max-steps 8"; `+aSecond+runOn)
		if wantIn(t, got.stderr, want); got.code != 2 || got.stdout != "" || contents(t, "old.csv") != "old" {
			t.Errorf("%s: %+v", flags, got)
		}
	}
	wantRefusal(t, "attach", "-- COMMAND", "--listen")
	wantRefusal(t, "attach love .", "unexpected argument love", "after --")
	wantRefusal(t, "attach no-such-folder", "no-such-folder")
	wantRefusal(t, "attach --watch x -- love .", "for a GAME")
	wantRefusal(t, "attach --wait 0s -- love .", "from 1ms to 24h")
	wantRefusal(t, "attach --listen 17000", "--listen=PORT")
	wantRefusal(t, "attach --jitter 1ms -- love .", "--jitter does not apply")
	wantRefusal(t, "attach --expect fps>1 -- no-such-game", "fps is not a number")
}

func TestAttachReportsAGameThatEndsFirst(t *testing.T) {
	for ending, c := range map[string]struct {
		code int
		want string
	}{
		"exit 0":        {0, "warning: pong exited with status 0 after 1 s of the 10 s asked for"},
		"exit 3":        {1, "pong exited with status 3 after 1 s"},
		"kill -KILL $$": {1, "pong was ended by signal 9 (killed) after 1 s"},
	} {
		got := scripted(t, "--duration 10s --json", pong+aSecond+ending)
		if wantIn(t, got.stderr, c.want); resultOf(t, got, c.code).Frames != 50 {
			t.Errorf("%s: %+v", ending, got)
		}
	}
}

func TestAttachNamesAMissAndLostFrames(t *testing.T) {
	got := scripted(t, "--json --expect dropped_ms<100", pong+`say "frame 25000000 2 5000000 0" "lost 7" "frame 1000000000 8 1000000 0"`)
	if r := resultOf(t, got, 1); r.AccumulatorMs != 1 {
		t.Errorf("%+v", r)
	}
	wantIn(t, got.stderr, "leaves out at least 7 frames", "dropped_ms is 919")
}

func TestAttachFailsWithTheCause(t *testing.T) {
	const brief = 500 * time.Millisecond
	for want, c := range map[string]struct {
		patience time.Duration
		script   string
	}{
		"bash exited with status 0 before its first frame; a game needs a probe": {attachtest.Patience, "exit 0"},
		"bash exited with status 7 before its first frame":                       {attachtest.Patience, "exit 7"},
		"no game connected within 500 ms":                                        {brief, runOn},
		"pong connected, but sent no frame":                                      {brief, pong + runOn},
		"pong hangs: it has sent no frame for 600 ms":                            {brief, pong + aSecond + runOn},
		"pong lost its connection":                                               {brief, pong + aSecond + "exec 3>&-; " + runOn},
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			got := attached(t.Context(), t, c.patience, "--duration 1100ms --wait "+c.patience.String(), "bash", "-c", c.script)
			if wantIn(t, got.stderr, want); got.code != 1 {
				t.Errorf("%+v", got)
			}
		})
	}
	if got := attached(t.Context(), t, brief, "", "./no-such-game"); got.code != 1 || !strings.Contains(got.stderr, "cannot start ./no-such-game") {
		t.Errorf("%+v", got)
	}
}

func TestAttachListensUntilTheGameLeaves(t *testing.T) {
	taken, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	flags := fmt.Sprintf("--json --listen=%d", taken.Addr().(*net.TCPAddr).Port)
	if got := attached(t.Context(), t, attachtest.Patience, flags); got.code != 1 || !strings.Contains(got.stderr, "choose another port") {
		t.Errorf("%+v", got)
	}
	taken.Close()

	go func() {
		for ; t.Context().Err() == nil; time.Sleep(time.Millisecond) {
			if game, err := net.Dial("tcp4", taken.Addr().String()); err == nil {
				fmt.Fprint(game, "stepscope-probe 1 pong\nhas step 10000000\nframe 30000000 3 0 0\n")
				game.Close()
				return
			}
		}
	}()
	got := attached(t.Context(), t, attachtest.Patience, flags)
	if wantIn(t, got.stderr, "STEPSCOPE="+taken.Addr().String()); resultOf(t, got, 0).Steps != 3 {
		t.Errorf("%+v", got)
	}
}

func TestProbePrintsItsFile(t *testing.T) {
	wantIn(t, printed(t, "probe godot"), "extends Node")
	for _, name := range []string{"love", "rust", "c"} {
		if source, _ := probe.Source(name); source == "" || printed(t, "probe "+name) != source {
			t.Errorf("%s is not its file", name)
		}
	}
	wantRefusal(t, "probe", "love, rust or c")
	wantRefusal(t, "probe go", "a Go game imports")
}

// Only verify blocks other hosts, so the flag would promise what attach does not do.
func TestAttachDoesNotOfferOnline(t *testing.T) {
	if got := scripted(t, "--online", "exit 0"); got.code != 2 || !strings.Contains(got.stderr, "unknown flag: --online") {
		t.Errorf("got %+v", got)
	}
}
