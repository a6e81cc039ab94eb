package sandbox

import (
	"iter"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// side is one of two loops that run side by side. Its rig runs on virtual time,
// as stepsim's does, in a coroutine that pauses wherever that time has caught up
// with the window's. So a frame of a second spreads its steps over sixty paints.
type side struct {
	rig    *rig.Rig
	wall   rig.Time
	framed func(history.Record)

	now, until time.Duration // on virtual time
	deadline   time.Duration // on the wall clock

	settings rig.Settings // for the next frame
	queue    queue
	keys     []keyChange // that the rig has yet to be told of, in order
	found    found
	unshown  bool // the window has not yet seen the last frame that finished
	ended    bool

	frameStart time.Duration // of that frame
	behind     time.Duration // how far the game was behind real time at its start

	resume func() (struct{}, bool)
	yield  func(struct{}) bool
	finish func()
}

// keyChange is a key going down or up, at a moment of virtual time.
type keyChange struct {
	key  world.Key
	down bool
	at   time.Duration
}

// newSide may run on any goroutine.
func newSide(settings rig.Settings, plan rig.Plan, wall rig.Time) (d *side, err error) {
	d = &side{wall: wall, settings: settings}
	d.rig, err = rig.New(settings, plan, d, rememberedFrames)
	return d, err
}

// start must be called on the goroutine that will call advance.
func (d *side) start(framed func(history.Record)) {
	d.framed, d.rig.Between = framed, d.between
	d.resume, d.finish = iter.Pull(d.run)
}

// stop ends the frame in progress, and the coroutine.
func (d *side) stop() {
	d.rig.Stop()
	d.finish()
}

func (d *side) run(yield func(struct{}) bool) {
	d.yield = yield
	for d.rig.Wait() {
		d.queue.run()
		_ = d.rig.Apply(d.settings) // they were checked as they were set
		start := d.now
		record := d.rig.Frame()

		d.frameStart, d.unshown = start, true
		asked := record.Adjusted.Pause + record.Adjusted.Speed + record.Adjusted.SingleStep
		d.behind += record.Real - asked - record.Simulated()
		d.framed(record)
	}
	d.ended = true
}

// advance runs the loop up to a virtual time, or for as much real time as it is given.
func (d *side) advance(until, budget time.Duration) {
	d.until, d.deadline = until, d.wall.Now()+budget
	if d.queue.overdue(d.now, d.rig.Progress().Left) {
		d.rig.EndFrame(d.settings.Clock.MaxFrame)
	}
	d.resume()
}

// later runs a command before this loop's next frame.
func (d *side) later(command func(*rig.Rig)) {
	d.queue.add(d.now, func() { command(d.rig) })
}

// set leaves a long frame alone unless this loop's own settings have changed.
func (d *side) set(settings rig.Settings) {
	if settings != d.settings {
		d.settings = settings
		d.queue.noteWaiting(d.now)
	}
}

// Now is part of [rig.Time].
func (d *side) Now() time.Duration { return d.now }

// Wait is part of [rig.Time].
func (d *side) Wait(length time.Duration) {
	if d.now < d.until {
		d.now += min(length, d.until-d.now)
	} else {
		d.pause()
	}
	for ; len(d.keys) > 0 && d.keys[0].at <= d.now; d.keys = d.keys[1:] {
		d.rig.SetKey(d.keys[0].key, d.keys[0].down)
	}
}

// between pauses before a frame's first step if the frame will outlast this paint.
// That is the last chance to draw the frame before it, since steps change the world.
func (d *side) between() {
	if d.wall.Now() > d.deadline || d.unshown && d.beginsLongFrame() {
		d.pause()
	}
}

func (d *side) beginsLongFrame() bool {
	p := d.rig.Progress()
	return p.Phase != rig.Finished && p.Ran == 0 && d.now+p.Left > d.until
}

func (d *side) pause() {
	d.unshown = false
	d.yield(struct{}{})
}

// presentable reports whether the world is as the last finished frame left it.
func (d *side) presentable() bool {
	p := d.rig.Progress()
	return p.Phase == rig.Finished || p.Ran == 0
}
