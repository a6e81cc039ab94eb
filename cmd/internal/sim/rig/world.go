package rig

import "github.com/stepscope/stepscope/world"

// Built is a new world, with what it was built from. A running rig never builds
// one itself, since a large one takes longer than many frames.
type Built struct {
	Scene   string
	Options world.Options
	World   *world.World // nil with no scene
}

// Build makes a world. Any goroutine may call it.
func Build(scene string, options world.Options) (b Built, err error) {
	b = Built{Scene: scene, Options: options}
	if scene != "" {
		b.World, err = world.New(scene, options)
	}
	return b, err
}

// World returns the running world, or nil when there is no scene.
func (r *Rig) World() *world.World { return r.world }

// StartWorld replaces the world. The clock goes on as it was.
func (r *Rig) StartWorld(b Built) {
	r.Close()
	r.world, r.settings.Scene, r.settings.World = b.World, b.Scene, b.Options
	r.pending.edited, r.pending.newWorld = true, true
	r.input.clear()
	for _, w := range r.watchers {
		w.Started(b.Scene, b.Options)
	}
}

// Restart is StartWorld for a fresh run: it also gives up any backlog, and
// starts the press counts and the throttle again.
func (r *Rig) Restart(b Built) {
	r.StartWorld(b)
	r.input.presses = Presses{}
	r.throttleSince = r.History.Totals().Real
	r.pending.dropBacklog = true
}

// Close releases the world.
func (r *Rig) Close() {
	if r.world != nil {
		for _, w := range r.watchers {
			w.Closing()
		}
		r.world.Close()
		r.world = nil
	}
}
