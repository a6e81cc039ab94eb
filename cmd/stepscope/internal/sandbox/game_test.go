package sandbox

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
	"github.com/stepscope/stepscope/cmd/internal/report/export"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop/history"
)

const gameFrame = "frame 20000000 2 0 1000000"

var pong = []string{"stepscope-probe 1 pong", "has step 10000000", "has max-accum 100000000", "has max-steps 5"}

// scripted is a harness whose source is a game played from a script.
type scripted struct {
	*harness
	game  *Game
	probe *attachtest.Probe
}

func attachTo(t *testing.T, command []string, flags ...string) *scripted {
	t.Helper()
	h := newHarness(t, flags...)
	h.must(h.Attach(attach.Target{Command: command}))
	return &scripted{harness: h, game: h.Source().(*Game)}
}

func attachPong(t *testing.T, flags ...string) *scripted {
	t.Helper()
	s := attachTo(t, nil, flags...)
	s.connect()
	return s
}

func (s *scripted) connect(more ...string) {
	s.t.Helper()
	s.probe = attachtest.Dial(s.t, s.game.Address(), slices.Concat(pong, more)...)
	s.play(gameFrame)
}

// play sends lines, and waits for the last frame among them.
func (s *scripted) play(lines ...string) {
	s.t.Helper()
	want := s.History().Totals().Frames + int64(strings.Count("\n"+strings.Join(lines, "\n"), "\nframe "))
	s.probe.Send(lines...)
	s.await("the frames", func() bool { return s.History().Totals().Frames == want })
}

// await holds virtual time still while the sockets do their work.
func (s *scripted) await(what string, met func() bool) {
	s.t.Helper()
	deadline := time.Now().Add(attachtest.Patience)
	for s.Update(); !met(); s.Update() {
		if runtime.Gosched(); time.Now().After(deadline) {
			s.t.Fatalf("waited for %s: %s", what, &s.messages)
		}
	}
}

func (s *scripted) wantStatus(want string) {
	s.t.Helper()
	if got := s.Progress().Status.Text; got != want {
		s.t.Errorf("the status is %q, want %q", got, want)
	}
}

func (s *scripted) editable() (names []string) {
	for _, setting := range settings.All() {
		if s.Source().Locked(setting.Name) == "" {
			names = append(names, setting.Name)
		}
	}
	return names
}

func TestAGameOffersJustItsOwnSettingsAsItConfirmsThem(t *testing.T) {
	s := attachTo(t, nil)
	user := s.user
	if s.wantStatus("Waiting for a game at " + s.game.Address()); s.editable() != nil {
		t.Errorf("with no game, %q can be edited", s.editable())
	}
	s.connect()
	want := slices.Concat([]string{"hz", "step", "max-accum", "max-steps"}, attach.LoadSettings)
	if s.wantStatus(""); !slices.Equal(s.editable(), want) || s.Source().Name() != "Game pong" {
		t.Errorf("%s offers %q, want %q", s.Source().Name(), s.editable(), want)
	}
	if err := s.trySet("max-frame", "1s"); err == nil || err.Error() != "pong has no max-frame setting" {
		t.Error(err)
	}

	s.set("max-steps", "3")
	s.probe.Want("set max-steps 3")
	if s.play(gameFrame); s.Options().Clock.MaxSteps != 5 || s.game.Awaited() != "max-steps 3" {
		t.Errorf("%+v is shown before the game has taken it", s.Options().Clock)
	}
	if s.play("has max-steps 3", gameFrame); s.Options().Clock.MaxSteps != 3 || s.Latest().Config.MaxSteps != 3 {
		t.Errorf("%+v is shown after it has", s.Options().Clock)
	}
	if marks := s.Marks(); len(marks) != 1 || marks[0].Text != "Step cap 5 → 3" {
		t.Errorf("marks: %+v", marks)
	}

	s.set("max-steps", "off")
	s.probe.Want("set max-steps 0")
	s.play(append([]string{"has max-steps 3"}, slices.Repeat([]string{gameFrame}, 30)...)...)
	if s.wantNotice("pong refused max-steps off, and kept 3"); s.Settings().Clock.MaxSteps != 3 || s.user != user {
		t.Errorf("in force: %+v\nthe user's: %+v", s.Settings(), s.user)
	}
}

func TestAGamesRoundedStepReadsAsAWholeRateAndIsLeftAlone(t *testing.T) {
	s := attachPong(t)
	s.play("has step 16666667", gameFrame)
	if line := export.CommandLine(s.Exportable()); strings.Contains(line, "--step") {
		t.Errorf("60 Hz is exported as %s", line)
	}
	s.set("max-steps", "3")
	s.probe.Want("set max-steps 3")
}

func TestFlagsGoToTheGame(t *testing.T) {
	s := attachPong(t, "step-cost=20ms", "hz=50", "max-frame=1s")
	s.probe.Want("set step-cost 20000000", "set step 20000000")
	s.wantNotice("pong has no max-frame setting")

	for _, name := range []string{"record", "capture", "jitter"} {
		o, err := settings.Resolve(settings.Windowed(), []settings.Entry{{Name: name, Text: "1ms", Source: "--" + name}})
		if s.must(err); !strings.HasPrefix(fmt.Sprint(CheckGame(o)), "--"+name+": ") {
			t.Errorf("%s: %v", name, CheckGame(o))
		}
	}
}

func TestRescueGivesAGameItsOwnGuardsBackAndCanBeUndone(t *testing.T) {
	s := attachPong(t)
	s.set("max-accum", "off")
	s.set("step-cost", "20ms")
	s.set("stall", "8s")
	s.Stall()
	s.probe.Want("set max-accum 0", "set step-cost 20000000", "stall 8000000000")
	s.probe.Send("has max-accum 0", gameFrame)
	s.await("the last frame before the stall", func() bool { return s.game.Latest().Frames == 2 })
	s.clock.pass(1200 * ms)
	s.wantStatus("Stalled: 1.2 s of 8 s")

	s.Rescue()
	s.probe.Want("stall 0", "set max-accum 100000000", "set step-cost 0")
	s.wantNotice("MAX_ACCUM off → 100ms", "Step cost 20ms → 0ms")
	s.Undo()
	s.probe.Want("set max-accum 0", "set step-cost 20000000")
}

func TestAGamePausesIfItHasASpeed(t *testing.T) {
	s := attachPong(t)
	s.TogglePause()
	s.frame()
	s.wantNotice("pong has no speed setting")

	s.play("has speed 0.5", gameFrame)
	for _, want := range []string{"0", "0.5"} {
		s.TogglePause()
		s.frame()
		if s.probe.Want("set speed " + want); s.Paused() != (want == "0") {
			t.Errorf("paused is %v at speed %s", s.Paused(), want)
		}
	}
}

func TestAQuietGameIsShownSoWhileTheScopePaints(t *testing.T) {
	s := attachPong(t)
	s.runFor(3 * time.Second)
	if s.wantStatus("Quiet for 3.0 s: a long frame, or a breakpoint"); len(s.paints) < 175 || s.Progress().Elapsed < 3*time.Second {
		t.Errorf("%d paints, and %+v", len(s.paints), s.Progress())
	}
	s.play("frame 3000000000 5 50000000 0")
	if s.wantStatus(""); s.Dropped() != 2900*ms {
		t.Errorf("dropped %v", s.Dropped())
	}
}

func TestAGamesFramesOutlastItToBeSavedAndAddedTo(t *testing.T) {
	inFolder(t)
	s := attachPong(t)
	s.play("mark 100% ##boss", gameFrame, gameFrame)
	s.probe.Close()
	s.await("the game to go", func() bool { return !s.game.Attached() })
	s.wantStatus("pong closed its connection")

	s.SaveCSV()
	s.SaveTrace()
	s.SaveSettings("pong.toml")
	s.jobs.wait()
	for name, want := range map[string]string{
		"stepscope-frames.csv": "\n3,20.000000,2,",
		"stepscope-trace.json": "100% ##boss",
		"pong.toml":            `max-accum = "100ms"`,
	} {
		if text, err := os.ReadFile(name); !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %q: %s, %v", name, want, text, err)
		}
	}

	s.connect("has max-steps 9")
	want := []history.Mark{{Time: 20 * ms, Text: "100% ##boss"}, {Time: 60 * ms, Text: "pong attached"}}
	if s.History().Len() != 4 || !slices.Equal(s.Marks(), want) {
		t.Errorf("%d frames, marked %+v", s.History().Len(), s.Marks())
	}
	s.LoadSettings("pong.toml")
	s.finishJob()
	s.probe.Want("set max-steps 5")
}

func TestAFloodOfFramesAndMarksIsBounded(t *testing.T) {
	const frames = rememberedFrames + 1000
	s := attachPong(t)
	go fmt.Fprint(s.probe, strings.Repeat("mark x\n"+gameFrame+"\n", frames))
	var before int64
	s.await("the flood", func() bool {
		now := s.History().Totals().Frames
		if now-before > 2048 {
			t.Fatalf("%d frames in one of the window's", now-before)
		}
		before = now
		return now > frames
	})
	if s.History().Len() != rememberedFrames || len(s.Marks()) != mostMarks {
		t.Errorf("%d frames and %d marks are kept", s.History().Len(), len(s.Marks()))
	}
}

func TestADurationCountsTheGamesFrames(t *testing.T) {
	s := attachPong(t, "duration=100ms")
	s.runFor(time.Second)
	s.probe.Send(slices.Repeat([]string{gameFrame}, 10)...)
	s.await("the end", func() bool { return !s.Wait() })
	if got := s.source.result(); got.RealMs != 100 {
		t.Errorf("%+v", got)
	}
}

func TestTheButtonListensUntilTheUserGoesLive(t *testing.T) {
	taken, err := net.Listen("tcp4", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &scripted{harness: newHarness(t, "step-cost=1ms", fmt.Sprint("listen=", taken.Addr().(*net.TCPAddr).Port))}
	s.Listen()
	s.frame()
	s.wantNotice("cannot listen on " + taken.Addr().String())
	taken.Close()

	for range 2 {
		s.Listen()
		s.frame()
		s.game = s.Source().(*Game)
		s.connect()
		s.runFor(time.Second)
		s.GoLive()
		if r := s.frame(); r.Real > 50*ms || s.Settings().Load.StepCost != ms {
			t.Errorf("back on %+v, with a frame of %v", s.Settings(), r.Real)
		}
		s.probe.WantHangUp() // with none of the live loop's load before it
	}
}

func TestAStartedGameIsReportedWhenItDiesAndCanBeRunAgain(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || runtime.GOOS == "windows" {
		t.Skip("the game is a bash script")
	}
	inFolder(t)
	script := `trap 'touch saved; exit' TERM; exec 3<>"/dev/tcp/${STEPSCOPE/://}"; printf '%s\n' "$@" >&3
		[ -e crashed ] || { touch crashed; exit 3; }
		while :; do sleep 0.01; done 2>&-`
	s := attachTo(t, slices.Concat([]string{"bash", "-c", script, "game"}, pong, []string{gameFrame}))
	s.wantStatus("Starting bash")
	s.await("the crash", s.game.Finished)
	if s.wantStatus("pong exited with status 3"); s.History().Len() != 1 || s.source.failure() == nil {
		t.Errorf("%d frames, and the failure is %v", s.History().Len(), s.source.failure())
	}

	s.game.Restart()
	s.await("its return", s.game.Attached)
	s.must(s.Finish())
	s.GoLive()
	s.frame()
	s.jobs.wait()
	if _, err := os.Stat("saved"); err != nil {
		t.Errorf("the game was not asked to quit: %v", err)
	}
}

func TestNothingKeepsAClosedGamesFrames(t *testing.T) {
	s := attachPong(t)
	frames := weak.Make(s.History())
	s.Compare(s.History().AppendFrom(nil, 0))
	s.set("max-steps", "3")
	s.GoLive()
	s.frame()
	s.jobs.wait()
	s.game = nil
	s.await("the frames to be freed", func() bool {
		runtime.GC()
		return frames.Value() == nil
	})
}
