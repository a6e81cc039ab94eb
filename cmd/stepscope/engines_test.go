//go:build linux

package main

import "testing"

func TestTheLoopTabFollowsThePresetsEngine(t *testing.T) {
	w := newDesk(t).open()
	shown := func(name string) bool {
		_, found := w.Look(name + " field")
		return found
	}

	w.Choose("preset", "godot-default")
	w.Until("Godot's settings", func() bool { return shown("jitter-fix") && shown("hz") && !shown("step") })
	w.Enter("max-steps", "3")
	capped := w.Await(frame{}, "Godot's cap at 3", capIs(3))
	if !shown("jitter-fix") {
		t.Error("an edit left Godot")
	}

	w.Choose("preset", "matter-js")
	w.Until("the settings of matter-js", func() bool { return !shown("jitter-fix") && !shown("hz") && shown("step") })
	w.Await(capped, "its built-in cap", capIs(2))
}
