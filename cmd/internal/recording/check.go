package recording

import (
	"context"
	"fmt"

	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/loop"
)

// maxLiveFrames is about a minute's work on virtual time.
const maxLiveFrames = 200_000_000

// Checks is what the hashes have shown since playing last started over.
type Checks struct {
	Matched int  // hashes, up to the first that differs
	Differs bool // one has
	Drifted bool // before that, a variable step had another length than was recorded

	// The first hash that differs, or else the latest.
	Step          int64
	Recorded, Got uint64
}

func (p *Player) check(recorded uint64) {
	c := &p.checks
	if c.Differs || p.err != nil {
		return
	}
	c.Step, c.Recorded, c.Got = p.step, recorded, p.rig.World().Hash()
	if c.Got == recorded {
		c.Matched++
	} else {
		c.Differs, p.yield = true, true
	}
}

// Mismatch reports whether a hash has differed from the recorded one.
func (p *Player) Mismatch() bool { return p.checks.Differs }

// Status says in one line how the playing goes.
func (p *Player) Status() string {
	c, state := p.checks, "Playing"
	switch {
	case p.err != nil:
		return "Stopped: " + p.err.Error()
	case c.Differs && c.Drifted:
		return fmt.Sprintf("Drifted by step %d: a variable timestep drifts on live frames", c.Step)
	case c.Differs:
		return fmt.Sprintf("Mismatch: step %d is the first checked step that differs", c.Step)
	case p.seeking:
		return fmt.Sprintf("Seeking step %d", p.target)
	case p.Done():
		state = "Finished"
	case p.rig.Paused():
		state = "Paused"
	case p.clock.variable && !p.recordedTimes:
		return "Playing: a variable timestep drifts on live frames"
	}
	switch {
	case p.rec.Hashes == 0:
		return state + ": the recording has no hashes to check"
	case c.Matched == 1:
		return state + ": 1 hash matched"
	}
	return fmt.Sprintf("%s: %d hashes matched", state, c.Matched)
}

// Outcome is the end of a [Replay].
type Outcome struct {
	rig.Result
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
	const remember = 1024
	r, err := rig.New(settings, rig.Plan{}, &rig.Virtual{}, remember)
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
	outcome := Outcome{r.Result(), p.checks}
	outcome.Steps = p.step
	return outcome, ctx.Err()
}
