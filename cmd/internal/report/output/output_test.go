package output

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"maps"
	"os"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/recording"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newRig moves to an empty folder, and returns a rig that only Stop can end.
func newRig(t testing.TB, scene string) *rig.Rig {
	t.Chdir(t.TempDir())
	s := rig.Defaults()
	s.Scene = scene
	r := must(rig.New(s, rig.Plan{}, &rig.Virtual{}, 16))
	t.Cleanup(r.Close)
	return r
}

func runFrames(r *rig.Rig, files *Files, n int) {
	for ; n > 0 && r.Wait(); n-- {
		if files.Add(r.Frame()) != nil {
			r.Stop()
		}
	}
}

func folder() map[string]string {
	files := map[string]string{}
	for _, entry := range must(os.ReadDir(".")) {
		text, _ := os.ReadFile(entry.Name()) // folders and dangling links count as empty
		files[entry.Name()] = string(text)
	}
	return files
}

func putOlder(name string) { must(0, os.WriteFile(name, []byte("older"), 0o666)) }

func wantReplay(t *testing.T, path string, steps int64, hash string) {
	t.Helper()
	rec := must(recording.ReadFile(path))
	got := must(recording.Replay(t.Context(), rec, 0, 0, func(int64, int64) {}))
	if got.Differs || got.Steps != steps || got.Hash != hash || rec.CutShort {
		t.Errorf("%s: got %+v; want %d steps and hash %s", path, got, steps, hash)
	}
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

func TestCSVAndTraceAppearOnlyWhenWhole(t *testing.T) {
	for _, window := range []bool{false, true} {
		r := newRig(t, "spring")
		putOlder("a.csv")
		files := must(Open(settings.Options{CSV: "a.csv", Trace: "a.json", Record: "a.rec", Window: window}, r, nil))
		runFrames(r, files, 3000)
		if got := folder(); got["a.csv"] != "older" || got["a.json"] != "" {
			t.Error("a file appeared before Close")
		}
		hash := r.Sums().Hash
		r.Close() // either may be closed first
		must(0, files.Close())
		if got := folder(); len(got) != 3 || strings.Count(got["a.csv"], "\n") != 3001 || !json.Valid([]byte(got["a.json"])) {
			t.Errorf("%d files, and %d lines of CSV", len(got), strings.Count(got["a.csv"], "\n"))
		}
		wantReplay(t, "a.rec", 3000, hash)
	}
}

func TestARefusalTouchesNoFile(t *testing.T) {
	r := newRig(t, "")
	putOlder("old")
	must(0, os.Mkdir("dir", 0o777))
	if os.Symlink("new", "link") != nil || os.Link("old", "hard") != nil {
		t.Skip("this file system has no links")
	}
	before := folder()
	for _, c := range []struct {
		settings.Options
		want string
	}{
		{settings.Options{CSV: "old", Trace: "new", Record: "no/such"}, "--record: cannot write no/such: "},
		{settings.Options{CSV: "new", Trace: "dir", Record: "old"}, "--trace: cannot write dir: "},
		{settings.Options{Record: "old", Screenshot: "no/such"}, "--screenshot: cannot write"},
		{settings.Options{CSV: "new", Trace: "dir/../new"}, "--csv new and --trace dir/../new are the same file"},
		{settings.Options{CSV: "link", Record: "new"}, "same file"},
		{settings.Options{Capture: "old", Record: "hard"}, "--capture old and --record hard"},
		{settings.Options{ConfigFile: "old", CSV: "./old"}, "--config old and --csv"},
		{settings.Options{Replay: "old", Record: "old"}, "--replay old and --record"},
		{settings.Options{Workload: "old", Plot: "hard"}, "--workload old and --plot hard"},
		{settings.Options{CSV: "Two.txt", Trace: "dir/../two.TXT"}, "--csv Two.txt and --trace dir/../two.TXT differ only in case"},
		{settings.Options{CSV: "Été", Record: "éTÉ"}, "differ only in case"},
		{settings.Options{Trace: "-"}, "only --csv"},
	} {
		c.Window = true
		if _, err := Open(c.Options, r, nil); err == nil || !strings.Contains(err.Error(), c.want) || !maps.Equal(folder(), before) {
			t.Errorf("got %v and files %q; want %q", err, folder(), c.want)
		}
	}
}

func TestOneNameInTwoFoldersIsTwoFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.Mkdir("dir", 0o777))
	if err := CheckPaths(settings.Options{CSV: "two", Trace: "dir/two", Record: "dir/Twos"}, nil); err != nil {
		t.Error(err)
	}
}

func TestEachSystemHasItsClosedPipe(t *testing.T) {
	for _, c := range []struct {
		system string
		errno  syscall.Errno
		closed bool
	}{
		{"linux", syscall.EPIPE, true}, {"linux", syscall.ENOSPC, false}, {"linux", 109, false},
		{"windows", 109, true}, {"windows", 232, true}, {"windows", 233, true}, {"windows", 112, false}, // a full disk
	} {
		if got := closedPipeOn(c.system, &os.PathError{Op: "write", Err: c.errno}); got != c.closed {
			t.Errorf("error %d on %s: got %v", c.errno, c.system, got)
		}
	}
}

func TestDiscardingLeavesOlderFilesAndNoDraft(t *testing.T) {
	t.Chdir(t.TempDir())
	putOlder("a.csv")
	must(Open(settings.Options{CSV: "a.csv", Trace: "a.json"}, nil, nil)).Discard()
	if got := folder(); len(got) != 1 || got["a.csv"] != "older" {
		t.Errorf("got %q", got)
	}
}

func TestStandardOutputsFileIsNotReplaced(t *testing.T) {
	r := newRig(t, "")
	stdout := must(os.Create("out"))
	defer stdout.Close()
	if _, err := Open(settings.Options{Trace: "out"}, r, stdout); err == nil {
		t.Error("no refusal")
	}
}

func TestAFailedWriteStopsTheRigAndTheOtherFilesAreFinished(t *testing.T) {
	for _, cause := range []error{syscall.EPIPE, syscall.ENOSPC} {
		r := newRig(t, "smoothness")
		stdout := writerFunc(func([]byte) (int, error) { return 0, cause })
		files := must(Open(settings.Options{CSV: "-", Trace: "a.json", Record: "a.rec"}, r, stdout))
		runFrames(r, files, 100_000)
		err := files.Close()
		if r.Wait() || err == nil || !strings.Contains(err.Error(), cause.Error()) || errors.Is(err, syscall.EPIPE) != errors.Is(cause, syscall.EPIPE) {
			t.Errorf("got %v; want a stopped rig and %v", err, cause)
		}
		if !json.Valid(must(os.ReadFile("a.json"))) {
			t.Error("the trace is unfinished")
		}
		wantReplay(t, "a.rec", r.Sums().Steps, r.Sums().Hash)
	}
}

func TestAClosedPipeDoesNotHideAFullDisk(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/full")
	}
	for _, o := range []settings.Options{{CSV: "-", Trace: "/dev/full"}, {CSV: "-", Record: "/dev/full"}} {
		r := newRig(t, "")
		files := must(Open(o, r, writerFunc(func([]byte) (int, error) { return 0, syscall.EPIPE })))
		runFrames(r, files, 10)
		if err := files.Close(); err == nil || errors.Is(err, syscall.EPIPE) || !strings.Contains(err.Error(), "/dev/full") {
			t.Errorf("got %v", err)
		}
	}
}

func TestTheWindowsRowsArriveAtOnceAndAStuckReaderHoldsUpNoFrame(t *testing.T) {
	r := newRig(t, "")
	pipe, stdout := io.Pipe()
	files := must(Open(settings.Options{CSV: "-", Window: true}, r, stdout))
	runFrames(r, files, 1)
	lines := bufio.NewScanner(pipe)
	lines.Scan() // the header
	if !lines.Scan() || !strings.HasPrefix(lines.Text(), "1,") {
		t.Fatalf("got %q", lines.Text())
	}

	const unread = 20_000 // several batches
	runFrames(r, files, unread)
	go func() { stdout.CloseWithError(files.Close()) }()
	rows := 0
	for ; lines.Scan(); rows++ {
	}
	if rows != unread || lines.Err() != nil {
		t.Errorf("%d rows of %d, and %v", rows, unread, lines.Err())
	}
}

func TestTheWindowsMarksAreInTheRowsThatTheyFollow(t *testing.T) {
	r := newRig(t, "")
	files := must(Open(settings.Options{CSV: "a.csv", Window: true}, r, nil))
	files.Language("")
	for _, mark := range []string{"first", "", "last"} {
		runFrames(r, files, 1)
		files.Mark(mark)
	}
	must(0, files.Close())
	var marks []string
	for row := range strings.FieldsSeq(folder()["a.csv"]) {
		marks = append(marks, row[strings.LastIndex(row, ",")+1:])
	}
	if got := strings.Join(marks, ","); got != `mark,"first",,"last"` {
		t.Errorf("the column is %s", got)
	}
}

func TestARecordingCanBeReplayedWithoutBeingClosed(t *testing.T) {
	r := newRig(t, "spring")
	files := must(Open(settings.Options{Record: "a.rec"}, r, nil))
	defer files.Close()
	runFrames(r, files, 40)
	for start := time.Now(); time.Since(start) < 30*time.Second; runtime.Gosched() {
		if rec, err := recording.ReadFile("a.rec"); err == nil && rec.Steps == 40 && rec.CutShort {
			return
		}
	}
	t.Error("the frames never reached the file")
}

func TestFeedingTheWindowsFilesDoesNotAllocate(t *testing.T) {
	r := newRig(t, "")
	files := must(Open(settings.Options{CSV: "a.csv", Trace: "a.json", Record: "a.rec", Window: true}, r, nil))
	defer files.Close()
	// The count is the whole process's. Enough runs round away the two dozen
	// allocations with which the writing goroutines start, whenever that is.
	if got := testing.AllocsPerRun(100, func() { runFrames(r, files, 100) }); got > 0 {
		t.Errorf("%v allocations in 100 frames", got)
	}
}

func TestAScreenshotIsSavedOnceAndOnlyByTheWindow(t *testing.T) {
	r := newRig(t, "")
	if must(Open(settings.Options{Screenshot: "no/such.png"}, r, nil)).WantsScreenshot() {
		t.Error("a headless run wants a screenshot")
	}
	o := settings.Options{Screenshot: "a.png", Window: true}
	must(0, must(Open(o, r, nil)).Close())
	if got := folder(); len(got) != 0 {
		t.Errorf("a screenshot never taken left %q", got)
	}

	files := must(Open(o, r, nil))
	wanted := files.WantsScreenshot()
	must(0, files.Screenshot(image.NewRGBA(image.Rect(0, 0, 3, 2))))
	if !wanted || files.WantsScreenshot() || files.Close() != nil || must(png.DecodeConfig(bytes.NewReader(must(os.ReadFile("a.png"))))).Width != 3 {
		t.Error("the screenshot was not saved exactly once")
	}
}

func TestTheOverlayRecordsFromStepZeroBesideTheFlag(t *testing.T) {
	r := newRig(t, "spring")
	putOlder("stepscope-recording.rec")
	files := must(Open(settings.Options{Record: "all.rec", Window: true}, r, nil))
	runFrames(r, files, 25)
	rec := must(StartRecording(r, must(rig.Build("spring", r.Settings().World)), "."))
	runFrames(r, files, 30)
	must(0, errors.Join(rec.Stop(), rec.Stop()))
	wantReplay(t, rec.Path(), 30, r.Sums().Hash)
	runFrames(r, files, 5)
	must(0, files.Close())
	wantReplay(t, "all.rec", 60, r.Sums().Hash)
	if got := folder(); got["stepscope-recording.rec"] != "older" || got["stepscope-recording-2.rec"] == "" {
		t.Errorf("it went to %s", rec.Path())
	}

	running := r.World()
	if _, err := StartRecording(r, must(rig.Build("spring", r.Settings().World)), "no/such"); err == nil || r.World() != running {
		t.Errorf("got %v; want an error and no restart", err)
	}
}

func writes(text string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		fmt.Fprint(w, strings.Repeat(text, 50_000))
		return err
	}
}

func TestSavesAtTheSameTimeEachGetTheirOwnFile(t *testing.T) {
	t.Chdir(t.TempDir())
	putOlder("a.csv")
	var group sync.WaitGroup
	for i := range 8 {
		group.Go(func() {
			text := fmt.Sprint(i, ",")
			if path := must(Save(".", "a", "csv", writes(text, nil))); string(must(os.ReadFile(path))) != strings.Repeat(text, 50_000) {
				t.Errorf("%s is not save %d", path, i)
			}
		})
	}
	group.Wait()
	if got := folder(); len(got) != 9 || got["a.csv"] != "older" || got["a-2.csv"] == "" || got["a-9.csv"] == "" {
		t.Errorf("%d files", len(got))
	}
}

func TestAFailedSaveOrReplaceLeavesNoTrace(t *testing.T) {
	t.Chdir(t.TempDir())
	putOlder("a.toml")
	broken := errors.New("broken")
	_, saveErr := Save(".", "a", ".toml", writes("new", broken))
	replaceErr := Replace("a.toml", writes("new", broken))
	if !errors.Is(saveErr, broken) || !errors.Is(replaceErr, broken) || !maps.Equal(folder(), map[string]string{"a.toml": "older"}) {
		t.Errorf("got %v and %v, and %d files", saveErr, replaceErr, len(folder()))
	}
}

func TestReplaceKeepsALinkAndTheFilesMode(t *testing.T) {
	t.Chdir(t.TempDir())
	putOlder("real")
	must(0, os.Chmod("real", 0o660))
	if runtime.GOOS == "windows" || os.Symlink("real", "link") != nil {
		t.Skip("this file system has no links or no modes")
	}
	must(0, Replace("link", writes("x", nil)))
	if info := must(os.Stat("real")); info.Size() != 50_000 || info.Mode().Perm() != 0o660 || must(os.Readlink("link")) != "real" {
		t.Errorf("%d bytes with mode %v", info.Size(), info.Mode())
	}
}

func BenchmarkFrame(b *testing.B) {
	for name, o := range map[string]settings.Options{
		"no files":  {},
		"all three": {CSV: os.DevNull, Trace: os.DevNull, Record: os.DevNull, Window: true},
	} {
		b.Run(name, func(b *testing.B) {
			r := newRig(b, "swarm")
			files := must(Open(o, r, nil))
			defer files.Close()
			for b.Loop() {
				runFrames(r, files, 1)
			}
		})
	}
}
