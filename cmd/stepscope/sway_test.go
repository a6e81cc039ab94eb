//go:build linux

package main

import (
	"flag"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
	"github.com/stepscope/stepscope/loop"
)

var useSway = flag.Bool("sway", false, "run the window under sway; scripts/platforms installs it")

// swayPoints is small, so that software GL can keep up with 144 Hz.
var swayPoints = image.Pt(640, 400)

// sway is a Wayland compositor with no screen, whose frame callbacks are a working vsync.
type sway struct {
	*desk
	process *exec.Cmd
	socket  string // for swaymsg
}

// newSway's tests run one at a time, since they need the processor.
func newSway(t *testing.T, hz, scale int) *sway {
	if !*useSway {
		t.Skip("scripts/platforms runs this")
	}
	s := &sway{desk: &desk{T: t, folder: t.TempDir()}}
	s.must(build())
	runtime, err := os.MkdirTemp("", "sway-") //nolint:usetesting // another user has to reach it
	s.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(runtime) })
	config := filepath.Join(runtime, "config")
	s.must(os.WriteFile(config, fmt.Appendf(nil, "xwayland disable\nswaybg_command -\ndefault_border none\noutput * %s scale %d\n", mode(hz, scale), scale), 0o644))

	s.process = exec.Command("sway", "--config", config)
	s.process.Env = []string{"XDG_RUNTIME_DIR=" + runtime, "WLR_BACKENDS=headless", "WLR_RENDERER=pixman", "WLR_LIBINPUT_NO_DEVICES=1"}
	s.process.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	if os.Geteuid() == 0 { // which sway will not run as
		const nobody = 65534
		s.must(os.Chown(runtime, nobody, nobody))
		s.process.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	}
	s.must(s.process.Start())
	t.Cleanup(s.kill)

	s.until("sway to start", func() bool {
		sockets, _ := filepath.Glob(filepath.Join(runtime, "sway-ipc.*"))
		s.socket = strings.Join(sockets, "")
		return s.socket != ""
	})
	s.tell("nop")
	s.env = []string{"SDL_VIDEODRIVER=wayland", "WAYLAND_DISPLAY=wayland-1", "XDG_RUNTIME_DIR=" + runtime}
	return s
}

func mode(hz, scale int) string {
	return fmt.Sprintf("mode --custom %dx%d@%dHz", swayPoints.X*scale, swayPoints.Y*scale, hz)
}

func (s *sway) kill() {
	_ = s.process.Process.Kill()
	_ = s.process.Wait()
}

func (s *sway) tell(command string) {
	if out, err := exec.Command("swaymsg", "--socket", s.socket, "--", command).CombinedOutput(); err != nil {
		s.Fatalf("swaymsg %s: %v: %s", command, err, out)
	}
}

// syncedAt allows a measured rate to be off, since sway's timer is only good to a millisecond.
func syncedAt(hz int) func(drive.Paint) bool {
	return func(p drive.Paint) bool {
		var measured int
		_, _ = fmt.Sscanf(p.Pacing, "Vsync is on, at about %d Hz", &measured)
		return p.Pacing == fmt.Sprintf("Vsync is on, at %d Hz", hz) || measured > hz*2/3 && measured < hz*6/5
	}
}

func medianTime(frames []frame) time.Duration {
	var times []time.Duration
	for _, f := range frames {
		times = append(times, f.Real)
	}
	slices.Sort(times)
	return times[len(times)/2]
}

func eachSway(t *testing.T, test func(s *sway, hz, scale int)) {
	for _, hz := range []int{60, 144} {
		for _, scale := range []int{1, 2} {
			t.Run(fmt.Sprintf("%d Hz at scale %d", hz, scale), func(t *testing.T) { test(newSway(t, hz, scale), hz, scale) })
		}
	}
}

// A busy machine can spoil any frame, so these wait for frames that are right.

func TestUnderSwayTheDisplayPacesFramesAndItsWaitIsIdle(t *testing.T) {
	eachSway(t, func(s *sway, hz, scale int) {
		const injected = time.Millisecond
		period := loop.Hz(float64(hz))
		w := s.start("--draw-cost", injected.String(), "--screenshot=last.png")
		w.AwaitPaint("vsync, a healthy loop, and a split that adds up to the frame", func(p drive.Paint) bool {
			frames := w.Frames()
			if len(frames) < 60 || !syncedAt(hz)(p) || !strings.HasPrefix(p.Verdict, "Keeping up") || p.Status != "" {
				return false
			}
			usual, split := medianTime(frames[len(frames)-30:]), p.Split
			whole := split.Step + split.Draw + split.Overlay + split.Injected + split.Idle
			return usual > period*8/10 && (whole-usual).Abs() < usual/10 && split.Injected == injected && split.Idle > split.Draw
		})
		w.Quit()
		s.wantPicture("last.png", swayPoints.Mul(scale))
	})
}

func TestUnderSwayTheGraphsDoNotOpenOnAHitch(t *testing.T) {
	eachSway(t, func(s *sway, hz, _ int) {
		s.until("a run that opens smoothly", func() bool {
			w := s.start()
			defer w.Close()
			frames := w.Next(frame{}, 30)
			longest := medianTime(frames) + loop.Hz(float64(hz))/2
			return !slices.ContainsFunc(frames[:5], func(f frame) bool { return f.Real > longest })
		})
	})
}

func TestUnderSwayRepaintsDoNotLengthenAStall(t *testing.T) {
	test := func(s *sway, hz, _ int) {
		const stall = 400 * time.Millisecond
		w := s.start("--stall", stall.String(), "--stall-every=800ms")
		var last frame
		w.Until("a stall that is repainted, and no longer for it", func() bool {
			last = w.Await(last, "a stall", stalled)
			took, usual := w.Next(last, 1)[0].Real, medianTime(w.Frames())
			var repaints int
			for _, p := range w.Paints() {
				if p.Time > last.Time && p.Time < last.Time+stall {
					repaints++
				}
			}
			return repaints >= 8 && took >= stall && took < stall+usual+loop.Hz(float64(hz))/4
		})
	}
	eachSway(t, test)
	// Only a display slower than the repaints shows whether they wait for it.
	t.Run("15 Hz", func(t *testing.T) { test(newSway(t, 15, 1), 15, 1) })
}

func TestUnderSwayAHiddenWindowAddsNothingToTheGraphs(t *testing.T) {
	for _, hz := range []int{60, 144} {
		t.Run(fmt.Sprint(hz), func(t *testing.T) {
			s := newSway(t, hz, 1)
			w := s.start()
			w.Next(frame{}, 10)
			s.wantRest(w, func() { s.tell("workspace 2") }, func() { s.tell("workspace 1") })
			w.AwaitPaint("vsync", syncedAt(hz))
		})
	}
}

func TestUnderSwayVSyncFollowsAChangeOfRate(t *testing.T) {
	s := newSway(t, 30, 1)
	w := s.start()
	for _, hz := range []int{30, 60, 20} {
		s.tell("output * " + mode(hz, 1))
		w.AwaitPaint(fmt.Sprint(hz, " Hz"), syncedAt(hz))
	}
}

func TestUnderSwayFilesAreFinishedWhenItDies(t *testing.T) {
	s := newSway(t, 60, 1)
	w := s.start("--trace=run.json")
	w.Next(frame{}, 10)
	s.kill()
	w.Exit()
	s.wantTrace("run.json")
}
