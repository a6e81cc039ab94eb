//go:build unix

package main

import (
	"strings"
	"testing"
	"time"
)

func TestAttachPassesOnlyWhatItSaw(t *testing.T) {
	const hello = `exec 3<>"/dev/tcp/${STEPSCOPE/://}"; say() { printf '%s\n' "$@" >&3; }; say "stepscope-probe 1 pong"; `
	for name, c := range map[string]struct {
		flags, script string
		code          int
		want          string
	}{
		"no fixed step":       {"--expect effective_speed=1", hello + aSecond, 0, "a variable step"},
		"unseen steps":        {"--expect dropped_ms<1", hello + `say "about steps-unseen 1"; ` + aSecond, 1, "steps"},
		"only frames checked": {"--expect longest_frame_ms<50", hello + `say "about steps-unseen 1"; ` + aSecond, 0, "cannot see"},
		"an ignored step":     {"--hz 50", pong + `hear; say "has step 20000000"; ` + aSecond, 2, "did not use the new step"},
		"a skipped stall":     {"--stall 1500ms --expect longest_frame_ms<500", pong + aSecond + "hear; " + aSecond, 1, "showed in no frame"},
		"time that runs back": {"--expect longest_frame_ms<200", pong + `say "frame -1000000 0 0 0" "frame 400000000 8 0 0"`, 1, "longest_frame_ms is 400"},
		"lost frames":         {"--expect dropped_ms<1", pong + aSecond + `say "lost 500"`, 1, "500"},
		"lost frames allowed": {"--expect lost_frames=500", pong + aSecond + `say "lost 500"`, 0, "500"},
		"a cut stream":        {"--expect dropped_ms<1", pong + aSecond + `printf "frame 2" >&3`, 1, "at least 1 frame"},
		"judder":              {"--interp none --expect findings=0", pong + strings.Repeat(`say "frame 15000000 1 5000000 0" "frame 15000000 2 0 0"; `, 40), 1, "findings is 1"},
		"judder, unknown":     {"--expect findings=0", pong + strings.Repeat(`say "frame 15000000 1 5000000 0" "frame 15000000 2 0 0"; `, 40), 0, "pong"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := scripted(t, c.flags, c.script)
			if wantIn(t, got.stdout+got.stderr, c.want); got.code != c.code {
				t.Errorf("%+v", got)
			}
		})
	}
}

func TestAttachWaitsForACommandThatBuilds(t *testing.T) {
	got := attached(t.Context(), t, 300*time.Millisecond, "--duration 500ms", "bash", "-c", "sleep 1; "+pong+`printf 'frame 20000000 2 0 0\n%.0s' {1..50} | cat >&3; `+runOn)
	if wantIn(t, got.stderr, "waiting up to", "--wait"); got.code != 0 {
		t.Errorf("%+v", got)
	}
}

func TestAttachKeepsMarksAndValues(t *testing.T) {
	t.Chdir(t.TempDir())
	got := scripted(t, "--csv a.csv --trace a.json --plot a.svg",
		pong+`say "about language c"; for y in 3 -4.5 12; do say "frame 20000000 2 0 0" "watch $y <y>" "watch 1e308 still"; done; say "mark boss"`)
	if got.code != 0 {
		t.Fatalf("%+v", got)
	}
	wantIn(t, contents(t, "a.csv"), `,,"c"`, `,"boss","c"`)
	wantIn(t, contents(t, "a.json"), `"watched":-4.5`)
	wantIn(t, contents(t, "a.svg"), "&lt;y&gt;", "From -4.5 to 12", "From -7.5 to 16.5", "From 0 to 0")
}
