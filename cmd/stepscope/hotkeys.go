package main

import (
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/overlay"
)

const (
	pauseID  = "pause"
	rescueID = "rescue"
	hideID   = "hide"

	unasked = "unasked" // the value of a rescue that the sandbox starts itself
)

// hotkey is a command with a key. The toolbar, the hint and --help all read this table.
type hotkey struct {
	id      string
	key     sdl.Keycode
	repeats bool
	keyName string
	label   string
	tip     string
	do      handler
}

func hotkeys() []hotkey {
	return []hotkey{{
		id: "stall-now", key: sdl.K_x, keyName: "X", label: "Stall", do: (*sandbox).stall,
		tip: "Stalls once, for the stall length.",
	}, {
		id: rescueID, key: sdl.K_ESCAPE, keyName: "Esc", label: "Rescue", do: (*sandbox).rescue,
		tip: "Clears the load and restores the default guards, even in the middle of a frame.",
	}, {
		id: pauseID, key: sdl.K_p, keyName: "P", label: "Pause", do: (*sandbox).togglePause,
		tip: "Stops the steps. The accumulator and alpha stay as they are.",
	}, {
		id: "single-step", key: sdl.K_PERIOD, repeats: true, keyName: ".", label: "Step", do: (*sandbox).singleStep,
		tip: "Pauses, and runs one step without touching the accumulator.",
	}, {
		id: "reset", key: sdl.K_r, keyName: "R", label: "Reset", do: (*sandbox).reset,
		tip: "Restarts the world and clears the graphs. The settings stay.",
	}, {
		id: hideID, key: sdl.K_F1, keyName: "F1", label: "Hide the overlay", do: (*sandbox).toggleOverlay,
	}}
}

func describeKeys() string {
	var keys []string
	for _, h := range hotkeys() {
		keys = append(keys, "["+h.keyName+"] "+strings.ToLower(h.label))
	}
	return "Keys:  " + strings.Join(keys, "   ")
}

func (s *sandbox) hotkeyButtons() (buttons overlay.Line) {
	for _, h := range hotkeys() {
		if h.id != hideID {
			control := overlay.Control{ID: h.id, Label: h.label, Tip: h.tip + " Key: " + h.keyName}
			buttons = append(buttons, overlay.Button{Control: control, Chosen: h.id == pauseID && s.rig.Paused()})
		}
	}
	return buttons
}

func (s *sandbox) stall(string) error {
	s.rig.Stall()
	return nil
}

func (s *sandbox) rescue(how string) error {
	if how == unasked {
		s.warn("One frame spent over 5 s stepping, so the load was cleared and the guards restored.")
	} else if before := s.rig.Settings(); before != before.Rescued() {
		s.say("Rescued: the load is cleared and the guards are restored.")
	}
	s.rig.DropBacklog()
	return s.rig.Apply(s.rig.Settings().Rescued())
}

func (s *sandbox) togglePause(string) error {
	s.rig.SetPaused(!s.rig.Paused())
	return nil
}

func (s *sandbox) singleStep(string) error {
	s.rig.SingleStep()
	return nil
}

func (s *sandbox) reset(string) error {
	fresh, err := rig.Build(s.rig.Settings().Scene, s.rig.Settings().World)
	if err != nil {
		return err
	}
	s.clearGraphs()
	if s.replay.playing() {
		return s.seekReplay("0")
	}
	s.rig.Restart(fresh)
	return nil
}

func (s *sandbox) clearGraphs() {
	s.rig.History.Forget()
	s.droppedAtReset = s.rig.History.Totals().Dropped
}

func (s *sandbox) toggleOverlay(string) error {
	s.overlay.Hidden = !s.overlay.Hidden
	return nil
}
