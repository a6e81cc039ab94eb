package sandbox

import (
	"runtime/debug"

	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/world"
)

// manyBodies take too long to build between two frames.
const manyBodies = 10_000

// worlds builds worlds: large ones in the background, one at a time, while
// frames and every other command go on.
type worlds struct {
	build    func(scene string, options world.Options) (rig.Built, error)
	building bool
	built    *outcome        // for this frame to take
	restart  func(rig.Built) // wants a new world, even if the settings name the same

	running *world.World
	large   bool // that one is
}

type outcome struct {
	rig.Built
	err error
}

// withFreshWorld hands use a new world of the settings in force, between two
// frames, once there is one.
func (s *Sandbox) withFreshWorld(use func(rig.Built)) { s.worlds.restart = use }

// updateWorld starts the world that the settings name, if it is ready.
func (s *Sandbox) updateWorld() {
	w, wanted, running := &s.worlds, s.Settings(), s.rig.Settings()
	if w.restart == nil && wanted.SameWorld(running) {
		return
	}
	built, ready, err := s.buildWorld(wanted.Scene, wanted.World)
	switch start := w.restart; {
	case err != nil:
		wanted.Scene, wanted.World, w.restart = running.Scene, running.World, nil
		s.user = s.source.edit(s.user, wanted)
		s.warn(err.Error())
	case !ready:
	case start != nil:
		w.restart = nil
		start(built)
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
		start(&s.jobs, func() (rig.Built, error) { return w.build(scene, options) }, func(built rig.Built, err error) {
			built.Scene, built.Options = scene, options // which a panic leaves out
			s.later(func() { w.building, w.built = false, &outcome{built, err} })
		})
	}
	return rig.Built{}, false, nil
}

// tidy closes a world that is no longer wanted, and gives a large one's memory
// back. Frames allocate so little that the collector would leave it for minutes.
func (w *worlds) tidy(r *rig.Rig) {
	release := w.large && r.World() != w.running
	w.running, w.large = r.World(), r.Settings().World.Bodies >= manyBodies
	if w.built != nil && w.built.World != nil {
		w.built.World.Close()
		release = true
	}
	if w.built = nil; release {
		go debug.FreeOSMemory()
	}
}
