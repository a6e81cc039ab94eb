package rig

import "github.com/stepscope/stepscope/world"

// spare is a world that was built ahead of need.
type spare struct {
	settings Settings
	world    *world.World
}

// KeepSpare hands over a new world built from s. The next restart uses it if
// it is the one wanted, and closes it otherwise.
func (r *Rig) KeepSpare(s Settings, w *world.World) {
	r.dropSpare()
	r.spare = spare{s, w}
}

// HasSpare reports whether the world of s is ready to start.
func (r *Rig) HasSpare(s Settings) bool { return r.spare.world != nil && r.spare.settings.SameWorld(s) }

func (r *Rig) newWorld(s Settings) (w *world.World, err error) {
	switch {
	case r.HasSpare(s):
		w, r.spare = r.spare.world, spare{}
	case s.Scene != "":
		w, err = world.New(s.Scene, s.World)
	}
	return w, err
}

func (r *Rig) dropSpare() {
	if r.spare.world != nil {
		r.spare.world.Close()
	}
	r.spare = spare{}
}
