package sandbox

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	// steppingBudget is the real time that each loop may take in one paint, so that
	// the window stays live under a world that is too heavy to run twice.
	steppingBudget = 8 * time.Millisecond

	// longestLead is how far virtual time may get ahead of a loop that ran out of budget.
	// Past that it slows for both, so that they stay at the same moment.
	longestLead = 100 * time.Millisecond

	// The pace of virtual time is measured over paceSpan, which is long enough
	// that one hitch of the window leaves it above slowestPace.
	paceSpan    = 2 * time.Second
	slowestPace = 0.8
)

// pair runs the source twice, side by side. The first loop is the sandbox's rig.
type pair struct {
	simulated
	second  rig.Settings // but for what the two share
	ownPace bool         // the second has a frame rate of its own
	editing int

	sides    []*side // nil until they have been built
	stale    bool    // they are to start again
	building bool
	isPaused bool

	now, owed time.Duration // virtual time, and real time that it has yet to follow
	updated   time.Duration // on the wall clock
	span      struct{ real, virtual time.Duration }
	pace      float64 // virtual over real time, in the last span

	pacer loop.Pacer
	work  rig.Work
}

// repeatable is a source whose frames any rig can run, and so two at once.
type repeatable interface {
	plan() rig.Plan
	// repeat is called after each frame, to go round again at the end.
	repeat(*rig.Rig)
}

func (*Live) plan() rig.Plan  { return rig.Plan{} }
func (*Live) repeat(*rig.Rig) {}

// plan returns the source's, which ends where the command line's run would.
func (s *Sandbox) plan() rig.Plan {
	plan, limit, done := s.source.(repeatable).plan(), s.options.Plan, s.outputs.run.Totals()
	if limit.Duration > 0 {
		plan.Duration = max(limit.Duration-done.Real, 1)
	}
	if limit.Steps > 0 {
		plan.Steps = max(limit.Steps-done.Steps, 1)
	}
	return plan
}

// openPair starts two loops afresh. Call it between frames.
func (s *Sandbox) openPair(second rig.Settings) {
	if _, ok := s.source.(repeatable); !ok {
		s.goLive()
	}
	if s.pair == nil {
		s.pair = &pair{simulated: simulated{s}, isPaused: s.rig.Paused()}
	}
	p, first := s.pair, s.firstSettings()
	p.second, p.ownPace, p.stale = second, second.FPS != first.FPS || second.VSync != first.VSync, true
	s.undo.pair++
}

// closePair goes on with the first loop alone, afresh and on real time.
func (s *Sandbox) closePair() {
	p := s.pair
	if p == nil {
		return
	}
	p.stop()
	worldless := s.firstSettings()
	worldless.Scene = "" // the next frame builds it, in the background if it is large
	alone, err := rig.New(worldless, s.plan(), s.time, rememberedFrames)
	if err != nil {
		s.warn(err.Error())
		p.stale = true
		return
	}
	alone.Between = s.between
	alone.Exclude(s.time.Now())
	alone.SetFallbackRate(s.fallbackRate)
	alone.SetPaused(p.isPaused)
	s.pair = nil
	s.replaceRig(alone)
}

func (s *Sandbox) replaceRig(next *rig.Rig) {
	s.outputs.follow(next)
	s.rig.Close()
	s.rig = next
	s.restartTimeline()
}

// stop leaves the first loop's rig between frames, for its owner to close.
func (p *pair) stop() {
	for _, d := range p.sides {
		if d.stop(); d.rig != p.s.rig {
			d.rig.Close()
		}
	}
	p.sides = nil
}

// share returns settings with what both loops have in common taken from other.
func (p *pair) share(settings, other rig.Settings) rig.Settings {
	settings.Load = other.Load
	if !p.ownPace {
		settings.FPS, settings.VSync = other.FPS, other.VSync
	}
	return settings.WithWorldOf(other)
}

// settings returns what each loop runs on. Virtual time has no display, so a
// frame rate stands in for it.
func (p *pair) settings() [2]rig.Settings {
	first := p.s.firstSettings()
	both := [2]rig.Settings{first, p.share(p.second, first)}
	for i := range both {
		if both[i].FPS == 0 {
			both[i].FPS, both[i].VSync = p.s.displayRate, false
		}
	}
	return both
}

// restart builds both loops, in the background if their worlds are large.
func (p *pair) restart() {
	s, both, plan := p.s, p.settings(), p.s.plan()
	build := func() (sides [2]*side, err error) {
		if sides[0], err = newSide(both[0], plan, s.time); err != nil {
			return sides, err
		}
		if sides[1], err = newSide(both[1], plan, s.time); err != nil {
			sides[0].rig.Close()
		}
		return sides, err
	}
	p.stale = false
	if both[0].World.Bodies < manyBodies {
		p.start(build())
		return
	}
	p.building = true
	background(&s.jobs, build, func(sides [2]*side, err error) { s.later(func() { p.start(sides, err) }) })
}

func (p *pair) start(sides [2]*side, err error) {
	s := p.s
	p.building = false
	switch {
	case err != nil:
		s.warn(err.Error())
		s.closePair()
		return
	case s.pair != p || p.stale: // these are no longer wanted
		sides[0].rig.Close()
		sides[1].rig.Close()
		return
	}
	p.stop()
	s.replaceRig(sides[0].rig)
	source := s.source.(repeatable)
	for i, d := range sides {
		d.rig.SetPaused(p.isPaused)
		d.start(func(record history.Record) {
			if i == 0 {
				s.write(record)
			}
			source.repeat(d.rig)
		})
	}
	p.sides, p.updated = sides[:], s.time.Now()
	p.now, p.owed, p.pace, p.span.real, p.span.virtual = 0, 0, 1, 0, 0
	if s.worlds.record {
		s.worlds.record = false
		s.recordPair()
	}
}

func (p *pair) wait() bool {
	start := p.s.time.Now()
	p.s.waitForDisplay(&p.pacer)
	p.work = rig.Work{Idle: p.s.time.Now() - start}
	return p.sides == nil || !p.sides[0].ended
}

func (p *pair) update() {
	s, both := p.s, p.settings()
	if p.sides != nil && !both[0].SameWorld(s.rig.Settings()) && !p.building {
		p.stale = true
	}
	if p.stale && !p.building {
		p.restart()
	}
	if p.sides == nil {
		return
	}
	start := s.time.Now()
	p.followWall(start)
	for i, d := range p.sides {
		d.set(both[i])
		d.advance(p.now, steppingBudget)
	}
	p.work.Step = s.time.Now() - start
}

// followWall moves virtual time on by whole periods of the display, and by one if
// that is near. Otherwise the window's own timer noise would show as judder.
func (p *pair) followWall(wall time.Duration) {
	elapsed, period := wall-p.updated, loop.Hz(p.s.displayRate)
	p.updated, p.owed = wall, p.owed+elapsed
	due := p.owed.Round(period)
	if (p.owed - period).Abs() < period*3/4 {
		due = period
	}
	p.owed -= due

	next := p.now + max(due, 0)
	for _, d := range p.sides {
		if !d.ended {
			next = min(next, d.now+max(longestLead, 2*period))
		}
	}
	p.span.real, p.span.virtual, p.now = p.span.real+elapsed, p.span.virtual+next-p.now, next
	if p.span.real >= paceSpan {
		p.pace, p.span.real, p.span.virtual = p.span.virtual.Seconds()/p.span.real.Seconds(), 0, 0
	}
}

func (p *pair) stall() {
	for _, d := range p.sides {
		stallSoon(d.rig, d.settings)
	}
}

// rescue lifts the load, but leaves the guards, which are what is being compared.
func (p *pair) rescue() rig.Settings {
	for _, d := range p.sides {
		interrupt(d.rig)
		d.later((*rig.Rig).DropBacklog)
	}
	settings := p.s.Settings()
	settings.Load = rig.Load{}
	return settings
}

func (p *pair) paused() bool { return p.isPaused }
func (p *pair) reset()       { p.stale = true }

func (p *pair) setPaused(paused bool) {
	p.isPaused = paused
	p.s.eachRig(func(r *rig.Rig) { r.SetPaused(paused) })
}

func (p *pair) singleStep() {
	p.isPaused = true
	p.s.eachRig((*rig.Rig).SingleStep)
}

// loop returns what runs the frames: the source, or two loops on it.
func (s *Sandbox) loop() runner {
	if s.pair != nil {
		return s.pair
	}
	return s.source
}

// eachRig runs a command on every loop, between its frames. Call it from a queued command.
func (s *Sandbox) eachRig(command func(*rig.Rig)) {
	if s.pair == nil {
		command(s.rig)
		return
	}
	for _, d := range s.pair.sides {
		d.later(command)
	}
}

// editedRig returns the rig whose settings the controls show.
func (s *Sandbox) editedRig() *rig.Rig {
	if p := s.pair; p != nil && p.sides != nil {
		return p.sides[p.editing].rig
	}
	return s.rig
}

// stopPair ends the frames in progress, which must come before their files end.
func (s *Sandbox) stopPair() {
	if s.pair != nil {
		s.pair.stop()
	}
}
