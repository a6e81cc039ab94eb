package sandbox

import (
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/source/recording"
)

func TestTheOutputsCoverOneRunAcrossSources(t *testing.T) {
	inFolder(t)
	h := newHarness(t, "csv=run.csv", "json=true")
	h.runFor(time.Second)

	h.must(h.Attach(attach.Target{}))
	game := &scripted{harness: h, game: h.Source().(*Game)}
	game.connect()
	game.play(strings.Split(strings.Repeat(gameFrame+"\n", 99)+gameFrame, "\n")...)
	h.GoLive()
	h.runFor(time.Second)
	h.must(h.Finish())

	file, err := capture.ReadFile("run.csv", nil)
	h.must(err)
	h.must(file.Streams[0].LogErr)
	result := h.Result()
	want := h.rig.History.Totals().Frames + 101
	if rows := int64(file.Streams[0].Log.Len()); rows != want || result.Frames != want || result.Hash == "" {
		t.Errorf("the CSV has %d frames and the result is %+v, want %d in both", rows, result, want)
	}
}

func TestARecordingOfSeveralSourcesReplays(t *testing.T) {
	text, _ := bossLog(t)
	inFolder(t, "boss.csv", text, "game.csv", "MsBetweenPresents\n30\n300\n")
	other := newHarness(t, "scene=tunnel", "hz=50", "record=other.rec")
	other.runFor(time.Second)
	other.must(other.Finish())

	h := newHarness(t, "record=run.rec")
	for _, path := range []string{"other.rec", "boss.csv", "game.csv", "other.rec"} {
		h.runFor(300 * ms)
		h.Open(path)
		h.finishJob()
	}
	h.Source().(*Replay).SeekTo(30)
	h.runFor(100 * ms)
	h.GoLive()
	h.runFor(300 * ms)
	h.must(h.Finish())

	rec, err := recording.ReadFile("run.rec")
	h.must(err)
	outcome, err := recording.Replay(t.Context(), rec, 0, 1, func(_, _ int64) {})
	if h.must(err); outcome.Differs || outcome.Hash != h.rig.Sums().Hash {
		t.Errorf("the replay ends on %+v, want the hash %s", outcome, h.rig.Sums().Hash)
	}
}

func TestASlowFileDoesNotReplaceALaterChoice(t *testing.T) {
	inFolder(t, "slow.csv", "MsBetweenPresents\n30\n", "quick.csv", "MsBetweenPresents\n20\n")
	for want, choose := range map[string]func(*harness){
		"Capture quick.csv": func(h *harness) { h.Open("quick.csv"); h.finishJob() },
		"Live":              func(h *harness) { h.StartLesson(experiment.All()[0]) },
	} {
		h := newHarness(t)
		h.Open("slow.csv")
		arrive := <-h.jobs.finished
		choose(h)
		h.frame()
		arrive()
		if h.frame(); h.Source().Name() != want {
			t.Errorf("the source is %s, want %s", h.Source().Name(), want)
		}
	}
}

func TestReadingALogAtTheStartIsNoHitchLater(t *testing.T) {
	text, _ := bossLog(t)
	inFolder(t, "boss.csv", text)
	h := newHarness(t)
	h.window = nil
	h.clock.pass(3 * time.Second)
	h.must(h.OpenNow("boss.csv"))
	h.window, h.clock = h, virtualClock{} // the run's time starts with its first frame

	h.runFor(5 * time.Second)
	h.GoLive()
	if r := h.frame(); r.Real > 20*ms {
		t.Errorf("the first live frame takes %v", r.Real)
	}
}

func TestARestingRigReportsNoWork(t *testing.T) {
	text, _ := bossLog(t)
	inFolder(t, "boss.csv", text)
	h := newHarness(t, "step-cost=5ms")
	h.runFor(time.Second)
	h.openLog("boss.csv")
	if h.frame(); h.Work() != (rig.Work{}) {
		t.Errorf("while a log is shown, each frame reports %+v", h.Work())
	}
}

func TestARecordingThatWaitsForItsWorld(t *testing.T) {
	for name, c := range map[string]struct {
		then    func(*Sandbox)
		records bool
	}{
		"outlasts a reset": {(*Sandbox).Reset, true},
		"can be cancelled": {(*Sandbox).ToggleRecording, false},
	} {
		inFolder(t)
		h := newHarness(t, "bodies="+many)
		build := h.holdBuilds()
		h.ToggleRecording()
		h.frame()
		c.then(h.Sandbox)
		h.frame()
		build <- nil
		if h.finishJob(); h.Recording() != c.records {
			t.Errorf("%s: recording: %t", name, h.Recording())
		}
		h.must(h.Finish())
	}
}
