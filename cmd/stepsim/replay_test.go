package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/cli"
)

// replayRun is what one command printed.
type replayRun struct {
	stdout, stderr string
	code           int
	result         replayResult // from --json
}

func runForReplay(t *testing.T, args string) replayRun {
	t.Helper()
	var stdout, stderr strings.Builder
	root := rootCommand()
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	got := replayRun{code: cli.Run(t.Context(), root, strings.Fields(args))}
	got.stdout, got.stderr = stdout.String(), stderr.String()
	if strings.Contains(args, "--json") {
		if err := json.Unmarshal([]byte(got.stdout), &got.result); err != nil {
			t.Fatalf("%s: %v in %+v", args, err, got)
		}
	}
	return got
}

// recordForReplay writes a.rec in an empty folder, and may then change its text.
func recordForReplay(t *testing.T, flags string, change func(string) string) replayResult {
	t.Helper()
	t.Chdir(t.TempDir())
	result := runForReplay(t, "run --record a.rec --json "+flags).result
	if change != nil {
		text, err := os.ReadFile("a.rec")
		if err == nil {
			err = os.WriteFile("a.rec", []byte(change(string(text))), 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return result
}

func TestReplayConfirmsTheHashAtAnyRateAndWorkerCount(t *testing.T) {
	want := recordForReplay(t, "--scene swarm --bodies 16000 --workers 2 --hz 30 --frames 17,1004,17,17,300,17 --steps 20", nil)
	for _, flags := range []string{"", "--fps 7 --workers 1", "--fps 144 --workers 5"} {
		got := runForReplay(t, "replay a.rec --json "+flags)
		if r := got.result; got.code != 0 || got.stderr != "" || !r.Matches || r.Hash != want.Hash || r.RecordedHash != want.Hash || r.Steps != want.Steps {
			t.Errorf("%s: got %+v; want hash %s", flags, got, want.Hash)
		}
		if flags == "" && got.result.Sums != want.Sums {
			t.Errorf("on its own frames: got %+v; want %+v", got.result.Sums, want.Sums)
		}
	}
}

func TestReplayNamesTheFirstStepThatDiffers(t *testing.T) {
	recordForReplay(t, "--scene spring --steps 100", func(text string) string {
		return regexp.MustCompile(`hash (32|64) \w+`).ReplaceAllString(text, "hash $1 0123456789abcdef")
	})
	got := runForReplay(t, "replay a.rec --json")
	if got.code != 1 || got.result.Matches || got.result.CheckedStep != 32 ||
		!strings.Contains(got.stderr, "step 32 is the first") || !strings.Contains(got.stderr, "damaged or edited") {
		t.Errorf("got %+v", got)
	}
}

func TestReplaySaysThatAVariableTimestepDrifts(t *testing.T) {
	recordForReplay(t, "--scene spring --timestep variable --jitter 5ms --steps 100", nil)
	if got := runForReplay(t, "replay a.rec"); got.code != 0 || !strings.Contains(got.stdout, "exact on its own frame times") {
		t.Errorf("on its own frames: %+v", got)
	}
	if got := runForReplay(t, "replay a.rec --fps 30 --json"); got.code != 1 || !got.result.Drifted || !strings.Contains(got.stderr, "variable timestep drifts") {
		t.Errorf("on others: %+v", got)
	}
}

func TestReplayWarnsOfARecordingCutShort(t *testing.T) {
	recordForReplay(t, "--scene spring --steps 100", func(text string) string { return text[:strings.Index(text, "hash 64")+10] })
	got := runForReplay(t, "replay a.rec --json")
	if r := got.result; got.code != 0 || !r.CutShort || r.Steps != 63 || r.CheckedStep != 48 || !strings.Contains(got.stderr, "cut short") {
		t.Errorf("got %+v", got)
	}
}

func TestReplayClaimsNoMatchWithNoScene(t *testing.T) {
	recordForReplay(t, "", nil)
	if got := runForReplay(t, "replay a.rec"); got.code != 0 || !strings.Contains(got.stdout, "Nothing to check") {
		t.Errorf("got %+v", got)
	}
}

func TestReplayRefusesBadInput(t *testing.T) {
	recordForReplay(t, "--csv a.csv", nil)
	for args, want := range map[string]string{
		"":              "takes one recording",
		"a.rec a.rec":   "takes one recording",
		"missing.rec":   "missing.rec",
		"a.csv":         "not a recording",
		"a.rec --fps 0": "--fps 0",
	} {
		if got := runForReplay(t, "replay "+args); got.code != 2 || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: got %+v; want %q", args, got, want)
		}
	}
}
