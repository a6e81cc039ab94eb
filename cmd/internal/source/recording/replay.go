package recording

import (
	"context"
	"fmt"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
)

// maxLiveFrames is about a minute's work on virtual time.
const maxLiveFrames = 200_000_000

// Outcome is the end of a [Replay].
type Outcome struct {
	rig.Sums
	Checks
}

// Replay plays a recording on virtual time, to its end or to the first hash
// that differs. An fps of 0 uses the recorded frame times.
func Replay(ctx context.Context, rec *Recording, fps float64, workers int, progress func(done, total int64)) (Outcome, error) {
	settings := rig.Defaults()
	settings.World.Workers = workers
	if fps > 0 {
		settings.FPS = fps
		if frames := rec.framesAt(loop.Hz(fps)); frames > maxLiveFrames {
			return Outcome{}, fmt.Errorf("--fps %v: the recording's %d steps would take %.3g frames; want %d at most, or leave --fps out",
				fps, rec.Steps, frames, maxLiveFrames)
		}
	}
	r, err := rig.New(settings, rig.Plan{}, &rig.Virtual{}, rig.VerdictFrames)
	if err != nil {
		return Outcome{}, err
	}
	defer r.Close()
	p, err := NewPlayer(rec, r, buildNow)
	if err != nil {
		return Outcome{}, err
	}
	p.UseRecordedTimes(fps == 0)

	stopped := func() bool { return p.Mismatch() || ctx.Err() != nil }
	r.Between = func() {
		if stopped() {
			r.Stop()
		}
	}
	for !p.Done() && !stopped() && (fps > 0 || p.frame < len(rec.frames)) && r.Wait() {
		if p.Update(); !p.Done() && !stopped() {
			r.Frame()
		}
		progress(p.Position())
	}
	// Steps that no recorded frame accounts for, as when a crash came in mid-frame.
	for p.SeekTo(rec.Steps); !p.Done() && !stopped(); {
		p.Update()
		progress(p.Position())
	}
	if p.err != nil {
		return Outcome{}, p.err
	}
	outcome := Outcome{r.Sums(), p.checks}
	outcome.Steps = p.step
	return outcome, ctx.Err()
}
