package sandbox

import (
	"runtime/debug"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/world"
)

// manyBodies take too long to build between two frames.
const manyBodies = 10_000

// worlds builds worlds: large ones in the background, one at a time, while
// frames and every other command go on.
type worlds struct {
	build    func(scene string, options world.Options) (rig.Built, error)
	building bool
	built    *outcome // for this frame to take

	// Each wants a new world, even if the settings name the same.
	reset, record bool

	running *world.World
	large   bool // running has many bodies
}

type outcome struct {
	rig.Built
	err error
}

// updateWorld starts the world that the settings name, if it is ready.
func (s *Sandbox) updateWorld() {
	w, wanted, running := &s.worlds, s.Settings(), s.rig.Settings()
	if !w.reset && !w.record && wanted.SameWorld(running) {
		return
	}
	built, ready, err := s.buildWorld(wanted.Scene, wanted.World)
	if err == nil && !ready {
		return
	}
	reset, record := w.reset, w.record
	w.reset, w.record = false, false
	if reset && err == nil {
		s.clearGraphs()
	}
	switch {
	case err != nil:
		s.user = s.source.edit(s.user, wanted.WithWorldOf(running))
		s.warn(err.Error())
	case record:
		s.startRecording(built)
	case reset:
		s.rig.Restart(built)
	default:
		s.rig.StartWorld(built)
	}
}

// buildWorld is asked again in each frame until the world is ready.
func (s *Sandbox) buildWorld(scene string, options world.Options) (_ rig.Built, ready bool, _ error) {
	w := &s.worlds
	if b := w.built; b != nil && b.Scene == scene && b.Options == options {
		w.built = nil
		return b.Built, true, b.err
	}
	if options.Bodies < manyBodies {
		built, err := w.build(scene, options)
		return built, true, err
	}
	if !w.building {
		w.building = true
		background(&s.jobs, func() (rig.Built, error) { return w.build(scene, options) }, func(built rig.Built, err error) {
			built.Scene, built.Options = scene, options // which a panic leaves out
			s.later(func() { w.building, w.built = false, &outcome{built, err} })
		})
	}
	return rig.Built{}, false, nil
}

// release closes a world that is no longer wanted, and gives a large one's memory
// back. Frames allocate so little that the collector would leave it for minutes.
func (w *worlds) release(r *rig.Rig) {
	freed := w.large && r.World() != w.running
	w.running, w.large = r.World(), r.Settings().World.Bodies >= manyBodies
	if w.built != nil && w.built.World != nil {
		w.built.World.Close()
		freed = true
	}
	if w.built = nil; freed {
		go debug.FreeOSMemory()
	}
}
