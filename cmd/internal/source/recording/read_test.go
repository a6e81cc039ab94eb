package recording

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

const (
	head       = "stepscope-recording 1\nclock 0 fixed 16666666 0 0 0 carry 1 0\n"
	withWorld  = head + "start 0 spring 0 1\nhash 0 0000000000000000\n"
	emptyWorld = head + "start 0 none 0 1\n"
)

func writeFile(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "run.rec")
	must(0, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func TestABadFileIsRefusedWithItsCause(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"", "is empty"},
		{"frame,real_ms\n1,16\n", "not a recording"},
		{strings.Repeat("\x00", 1<<20), "not a recording"},
		{"stepscope-recording 4\n", "format version 4"},
		{head, "nothing to replay"},
		{head + "frame 1 1\n", "line 3: an entry comes before the world starts"},
		{"stepscope-recording 1\nstart 0 spring 0 1\n", "before there is a clock"},
		{head + "start 0 swarm 1000000000000 1\n", "line 3: the body count is 1000000000000; want 0 to 2000000"},
		{head + "start 0 \x1b[2J 0 1\n", `the scene is "\x1b[2J"`},
		{head + "start 0 spring 0 1\nframe 1 1\n", "before its first hash"},
		{head + "start 0 spring 0 1\nstart 0 spring 0 1\n", "with no hash"},
		{withWorld + "frame 16666666 1000000000000\n", "line 5: 1000000000000 steps are claimed with no hash"},
		{withWorld + "hash 1000000000000 0000000000000000\n", "steps are claimed with no hash"},
		{withWorld + "end 1000000000000 00000000\n", "its entries come to 0"},
		{withWorld + "frame 1 1\nend 1 00000000\n", "ends at step 1 with no hash"},
		{withWorld + "frame 1 5\nhash 2 0000000000000000\n", "the step number is 2; want 5 to"},
		{withWorld + "frame -1 0\n", "time in ns is -1"},
		{withWorld + strings.Repeat("frame 3000000000000000000 0\n", 2), "line 6: the frame's time"},
		{withWorld + "clock 0 fixed 0 0 0 0 carry 1 0\n", "the step in ns is 0"},
		{withWorld + "clock 0 fixed 16666666 0 0 0 carry NaN 0\n", "Speed is NaN"},
		{withWorld + "frame 1 0 7\n", "7 is left over"},
		{withWorld + "farme 1 0\n", "no entry is called farme"},
		{withWorld + strings.Repeat("x", 1<<20) + "\n", "over 256 bytes"},
		{withWorld + "end 0 00000000\nframe 1 0\n", "after the end"},
		{emptyWorld + "frame 16666666 1000000000000\n", "more than the frames' time could hold"},
		{emptyWorld + "paused 1 1000000000000\n", "can run only one"},
		{emptyWorld + "keys 1000000000000 0 0 0 0 0 0 0 0 0\n", "the step number is 1000000000000; want 0 to 0"},
		{emptyWorld + "hash 0 0000000000000000\n", "no world"},
	} {
		path := writeFile(t, c.text)
		if _, err := ReadFile(path); err == nil || !strings.Contains(err.Error(), c.want) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("%.80q: got %v; want the path and %q", c.text, err, c.want)
		}
	}
}

func TestALargeBadFileIsRefusedInLittleMemory(t *testing.T) {
	late := writeFile(t, emptyWorld+strings.Repeat("frame 0 0\n", 500_000)+"oops\n")
	huge := writeFile(t, emptyWorld)
	must(0, os.Truncate(huge, maxBytes+1))
	for path, want := range map[string]string{late: "line 500004", huge: "1 GiB"} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := ReadFile(path)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || used > 1<<20 {
			t.Errorf("got %v after allocating %d bytes; want %q", err, used, want)
		}
	}
}

func TestAFileCutAnywhereReplaysUpToItsLastWholeEntry(t *testing.T) {
	s := samplePlaythrough(t)
	var reached int64
	for size := strings.Index(s.text, "hash"); size < len(s.text)-1; size += 3 {
		rec, err := Read(strings.NewReader(s.text[:size]))
		if err != nil || !rec.CutShort || len(rec.Warnings) != 1 || rec.Steps < reached {
			t.Fatalf("%d bytes: got %+v, %v", size, rec, err)
		}
		reached = rec.Steps
		if got := replayAt(t, rec, 0); got.Differs || got.Steps != reached || got.Matched != rec.Hashes {
			t.Fatalf("%d bytes: got %+v; want %d steps", size, got, reached)
		}
	}
	if reached != int64(len(s.hashes)) {
		t.Errorf("reached step %d of %d", reached, len(s.hashes))
	}
}

func TestZerosLeftByAPowerCutAreAnEnd(t *testing.T) {
	for _, zeros := range []int{10, 1 << 20} {
		rec, err := Read(strings.NewReader(withWorld + "frame 1 1\nfra" + strings.Repeat("\x00", zeros)))
		if err != nil || rec.Steps != 1 || !rec.CutShort {
			t.Errorf("%d zeros: got %+v, %v", zeros, rec, err)
		}
	}
}

func TestNoFlippedBitGoesUnreported(t *testing.T) {
	text := []byte(samplePlaythrough(t).text)
	for i := range text {
		damaged := bytes.Clone(text)
		damaged[i] ^= 1 << (i % 5)
		if rec, err := Read(bytes.NewReader(damaged)); err == nil && rec.Warnings == nil {
			t.Fatalf("byte %d, %q, became %q unnoticed", i, text[i], damaged[i])
		}
	}
}

func TestAFileThatAnEditorHasSavedStillReads(t *testing.T) {
	s := samplePlaythrough(t)
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(s.text, "\n", "\r\n"),
		"byte-order mark":  byteOrderMark + s.text,
		"no final newline": strings.TrimSpace(s.text),
		"blank lines":      s.text + "\n\n",
	} {
		path := writeFile(t, text)
		if rec, err := ReadFile(path); err != nil || rec.Warnings != nil || !Begins(must(os.ReadFile(path))) || replayAt(t, rec, 0).Hash != s.final {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(recordRun(f, inScene("platformer"), 30, meddler(1, true)).text)
	f.Add(recordRun(f, rig.Defaults(), 5, idle).text)
	f.Add(recordRun(f, roughRun("spring", "godot-default"), 5, idle).text)
	f.Add(recordRun(f, roughRun("", "matter-js"), 5, idle).text)
	f.Add(withWorld + "clock 0 variable 100000 1 auto 1 drop 0.01 60\ndt 0 5\nkeys 0 1 1 0 0 0 0 0 9 9\ncut 5 1\npaused 0 1\n")
	f.Fuzz(func(t *testing.T, text string) {
		rec, err := Read(strings.NewReader(text))
		if err != nil {
			if strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' }) {
				t.Fatalf("a control character is in %q", err)
			}
			return
		}
		for i := range rec.starts {
			rec.starts[i].bodies %= 100 // to keep the fuzzer quick
		}
		got, err := Replay(context.Background(), rec, 0, 1, func(int64, int64) {})
		if err != nil || !got.Differs && (got.Steps != rec.Steps || got.Matched != rec.Hashes) {
			t.Fatalf("got %+v, %v; want all %d steps and %d hashes", got, err, rec.Steps, rec.Hashes)
		}
	})
}
