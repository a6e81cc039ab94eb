package recording

import (
	"cmp"
	"math"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/world"
)

const (
	// One Update works for this long, or for so many steps where time is virtual.
	sliceTime  = 20 * time.Millisecond
	sliceSteps = 1 << 16
)

// Player drives a rig from a recording. The rig's own clock still turns frames
// into steps; the player says what each step sees and checks the hashes.
//
// The scene, seed, body count, step and timestep are the recording's, and are
// put back if anyone changes them. Restarting the rig rewinds. Guards follow
// the recording's changes, but the user may change them too.
type Player struct {
	rec           *Recording
	rig           *rig.Rig
	build         Builder
	fallback      rig.Settings // its world is shown where the recording has none
	recordedTimes bool

	step     int64 // the steps played
	event    int   // the next to happen
	edit     int   // no edit lies between event and this
	frame    int   // the next recorded frame
	behind   bool  // the last frame had more steps than it was allowed
	worked   bool  // this frame's time went on seeking, and is not to be simulated
	seeking  bool
	target   int64
	stale    bool         // the seek cannot go on from the world as it is
	world    *world.World // the one that the player started
	settings rig.Settings // as they were when it started that world

	deadline time.Duration // when this Update must stop working
	yield    bool          // this Update has found the first mismatch, where a caller may want to stop

	clock clock
	keys  world.Input
	dt    time.Duration

	checks Checks
	err    error
}

// Builder makes the worlds that a recording starts. It may work in the
// background, and is then asked again in each frame until the world is ready.
type Builder func(scene string, options world.Options) (b rig.Built, ready bool, err error)

func buildNow(scene string, options world.Options) (rig.Built, bool, error) {
	b, err := rig.Build(scene, options)
	return b, true, err
}

// NewPlayer starts to play, on the recorded frame times. Close it when done.
func NewPlayer(rec *Recording, r *rig.Rig, build Builder) (*Player, error) {
	p := &Player{rec: rec, rig: r, build: build, fallback: r.Settings(), recordedTimes: true}
	p.jumpTo(rec.starts[0])
	if p.makeEdit(); p.err != nil {
		return nil, p.err
	}
	r.Follow(script{p})
	r.Watch(script{p})
	return p, nil
}

// Close gives the rig back to live input, with the world as it is.
func (p *Player) Close() {
	p.rig.Follow(nil)
	p.rig.Unwatch(script{p})
}

// Position returns the steps played, and those in the recording.
func (p *Player) Position() (step, total int64) { return p.step, p.rec.Steps }

// Done reports whether all has been played. The rig then holds the last state.
func (p *Player) Done() bool {
	framesLeft := p.recordedTimes && p.frame < len(p.rec.frames)
	return p.err != nil || !p.seeking && !framesLeft && p.step == p.rec.Steps && p.event == len(p.rec.events)
}

// SeekTo asks for the state after so many steps. Each Update works towards it.
func (p *Player) SeekTo(step int64) { p.seeking, p.target = true, min(max(step, 0), p.rec.Steps) }

// UseRecordedTimes chooses between the recorded frame times and live ones.
// Going back to the recorded ones undoes any drift.
func (p *Player) UseRecordedTimes(on bool) {
	p.recordedTimes = on
	if on && p.checks.Drifted {
		p.rebuild()
	}
}

// rebuild has the next Updates play up to the same place again.
func (p *Player) rebuild() {
	if !p.seeking {
		p.SeekTo(p.step)
	}
	p.stale = true
}

// Update makes the edits that are due and goes on with any seek. Call it once
// a frame, between the rig's Wait and Frame.
func (p *Player) Update() {
	if p.err != nil {
		return
	}
	p.deadline, p.yield = p.rig.Now()+sliceTime, false
	p.noticeRestart()
	p.setClock(p.clock)
	if p.worked = p.seeking; p.seeking {
		p.seek()
		return
	}
	for p.editIsNext() && p.editIsDue() {
		if p.worked = p.sliceIsOver() || !p.makeEdit(); p.worked {
			return
		}
	}
}

func (p *Player) sliceIsOver() bool { return p.yield || p.rig.Now() >= p.deadline }

func (p *Player) noticeRestart() {
	switch s := p.rig.Settings(); {
	case p.rig.World() == p.world:
	case s.Scene == p.settings.Scene && s.World == p.settings.World:
		p.SeekTo(0)
		p.rebuild()
	default:
		p.rebuild()
	}
}

func (p *Player) seek() {
	from := p.rec.startBefore(p.target)
	if p.stale || p.target < p.step {
		p.checks, p.stale = Checks{}, false
		p.jumpTo(from)
	} else if from.event > p.event {
		p.jumpTo(from)
	}

	for range sliceSteps {
		switch {
		case p.editIsNext():
			if !p.makeEdit() {
				return
			}
		case p.step < p.target:
			dt := p.clock.Step
			if p.clock.variable && p.dt > 0 {
				dt = p.dt
			}
			p.rig.Step(int(min(p.target-p.step, p.stepsToEdit(), math.MaxInt)), dt, p.keys)
		default:
			p.seeking, p.behind, p.frame = false, false, p.rec.frameAfter(p.step)
			return
		}
		if p.sliceIsOver() {
			return
		}
	}
}

func (p *Player) jumpTo(s start) {
	p.event, p.edit, p.step = s.event, s.event, p.rec.events[s.event].step
	p.setClock(p.rec.clocks[s.clock])
	p.rig.EmptyAccumulator()
	p.world, p.settings = p.rig.World(), p.rig.Settings()
}

// editIsNext relies on absorb, which leaves nothing but an edit at this step.
func (p *Player) editIsNext() bool {
	return p.event < len(p.rec.events) && p.rec.events[p.event].step == p.step
}

// editIsDue keeps an edit for its own frame, unless steps are waiting on it.
func (p *Player) editIsDue() bool {
	return !p.recordedTimes || p.behind || p.rig.Paused() || p.frame >= int(p.rec.events[p.event].frame)
}

// stepsToEdit returns how many steps can run before an edit or the end.
func (p *Player) stepsToEdit() int64 {
	events := p.rec.events
	for p.edit = max(p.edit, p.event); p.edit < len(events); p.edit++ {
		if events[p.edit].isEdit() {
			return events[p.edit].step - p.step
		}
	}
	return p.rec.Steps - p.step
}

// makeEdit reports false while the edit waits for its world.
func (p *Player) makeEdit() bool {
	if e := p.rec.events[p.event]; e.kind == clockEvent {
		p.setClock(p.rec.clocks[e.value])
	} else if !p.startWorld(p.rec.starts[e.value]) {
		return false
	}
	p.event++
	p.absorb()
	return true
}

// absorb takes in the events at this step, up to the first edit.
func (p *Player) absorb() {
	for ; p.event < len(p.rec.events); p.event++ {
		switch e := p.rec.events[p.event]; {
		case e.step > p.step || e.isEdit():
			return
		case e.kind == keysEvent:
			p.keys = p.rec.inputs[e.value]
		case e.kind == dtEvent:
			p.dt = time.Duration(e.value)
		case e.kind == hashEvent:
			p.check(e.value)
		}
	}
}

func (p *Player) startWorld(s start) bool {
	scene, options := s.scene, world.Options{Bodies: s.bodies, Seed: s.seed}
	if scene == "" {
		scene, options = p.fallback.Scene, p.fallback.World
	}
	options.Workers = p.rig.Settings().World.Workers
	built, ready, err := p.build(scene, options)
	if p.fail(err); err != nil || !ready {
		return false
	}
	p.rig.StartWorld(built)
	p.world, p.settings = p.rig.World(), p.rig.Settings()
	p.keys, p.dt = world.Input{}, 0
	return true
}

// setClock imposes the step and timestep, and those guards that the recording
// changes here. The others stay as the user has them.
func (p *Player) setClock(c clock) {
	s, was := p.rig.Settings(), p.clock
	// Guards that were meant for one rule are not kept under another.
	first := was == clock{} || was.rule != c.rule
	if first {
		s.Preset = cmp.Or(c.rule, engine.Default)
	}
	if s.Preset == cmp.Or(c.rule, engine.Default) {
		follow(&s.Godot, was.godot, c.godot, first)
	}
	follow(&s.Clock.MaxFrame, was.MaxFrame, c.MaxFrame, first)
	follow(&s.Clock.MaxAccum, was.MaxAccum, c.MaxAccum, first)
	follow(&s.AutoAccum, was.autoAccum, c.autoAccum, first)
	follow(&s.Clock.MaxSteps, was.MaxSteps, c.MaxSteps, first)
	follow(&s.Clock.Overflow, was.Overflow, c.Overflow, first)
	follow(&s.Clock.Speed, was.Speed, c.Speed, first)
	follow(&s.Clock.Snap, was.Snap, c.Snap, first)
	s.Clock.Step, s.Variable = c.Step, c.variable
	p.clock = c
	p.fail(p.rig.Apply(s))
}

func follow[T comparable](setting *T, was, is T, always bool) {
	if always || was != is {
		*setting = is
	}
}

func (p *Player) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}
