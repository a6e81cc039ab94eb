package panels

import (
	"fmt"
	"slices"
	"strings"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

// Key is a key as a hotkey names it.
type Key struct {
	Code        sdl.Keycode
	Ctrl, Shift bool
}

// hotkey is a command with a key. The toolbar, the hint and --help all read this table.
type hotkey struct {
	keys    []Key
	keyName string
	repeats bool
	label   string
	hinted  bool // under the toolbar
	browses bool // and there once a run has ended

	// It is a command of the sandbox's, or else of the overlay's, or else one of the graphs' actions.
	command func(*sandbox.Sandbox)
	view    func(*overlay.Overlay)
	action  overlay.Action

	// With a tip it has a button, while it is of use.
	tip    string
	usable func(*sandbox.Sandbox) bool
}

func plain(codes ...sdl.Keycode) (keys []Key) {
	for _, code := range codes {
		keys = append(keys, Key{Code: code})
	}
	return keys
}

func simulated(s *sandbox.Sandbox) bool { return s.Source().Simulated() }

func unlocked(setting string) func(*sandbox.Sandbox) bool {
	return func(s *sandbox.Sandbox) bool { return s.Source().Locked(setting) == "" }
}

func editable(s *sandbox.Sandbox) bool { return unlocked("stall")(s) || unlocked("max-frame")(s) }

const pauseLabel = "Pause"

var hotkeys = []hotkey{{
	keys: plain(sdl.K_x), keyName: "X", label: "Stall", hinted: true, command: (*sandbox.Sandbox).Stall,
	tip: "Stalls once, for the stall length.", usable: unlocked("stall"),
}, {
	keys: plain(sdl.K_ESCAPE), keyName: "Esc", label: "Rescue", hinted: true, command: (*sandbox.Sandbox).Rescue,
	tip: "Clears the load and restores the default guards, even in the middle of a frame. One undo brings yours back.", usable: unlocked("stall"),
}, {
	keys: plain(sdl.K_p), keyName: "P", label: pauseLabel, hinted: true, command: (*sandbox.Sandbox).TogglePause,
	tip: "Stops the steps. The accumulator and alpha stay as they are.", usable: unlocked("speed"),
}, {
	keys: plain(sdl.K_PERIOD), keyName: ".", repeats: true, label: "Step", hinted: true, command: (*sandbox.Sandbox).SingleStep,
	tip: "Pauses, and runs one step without touching the accumulator.", usable: simulated,
}, {
	keys: plain(sdl.K_r), keyName: "R", label: "Reset", hinted: true, command: (*sandbox.Sandbox).Reset,
	tip: "Restarts the world and clears the graphs. The settings stay.", usable: simulated,
}, {
	keys: []Key{{Code: sdl.K_z, Ctrl: true}}, keyName: "Ctrl+Z", repeats: true, label: "Undo", command: (*sandbox.Sandbox).Undo,
	tip: "Takes back the last change of settings.", usable: editable,
}, {
	keys: []Key{{Code: sdl.K_y, Ctrl: true}, {Code: sdl.K_z, Ctrl: true, Shift: true}}, keyName: "Ctrl+Y", repeats: true, label: "Redo", command: (*sandbox.Sandbox).Redo,
	tip: "Makes an undone change again.", usable: editable,
},
	{keys: plain(sdl.K_g), keyName: "G", label: "Large graphs", hinted: true, action: overlay.ToggleFullGraphs},
	{keys: plain(sdl.K_F1), keyName: "F1", label: "Hide the overlay", hinted: true, view: func(o *overlay.Overlay) { o.Hidden = !o.Hidden }},
	{keys: plain(sdl.K_f), keyName: "F", label: "Freeze the graphs", action: overlay.ToggleFreeze},
	{keys: plain(sdl.K_t), keyName: "T", label: "Arm the trigger", action: overlay.ArmTrigger},
	{keys: plain(sdl.K_c), keyName: "C", label: "Close-up", browses: true, action: overlay.ToggleCloseUp},
	{keys: plain(sdl.K_HOME), keyName: "Home", label: "Whole history", action: overlay.ShowAll},
	{keys: plain(sdl.K_EQUALS, sdl.K_PLUS, sdl.K_KP_PLUS), keyName: "+", repeats: true, label: "Zoom in", action: overlay.ZoomIn},
	{keys: plain(sdl.K_MINUS, sdl.K_KP_MINUS), keyName: "-", repeats: true, label: "Zoom out", action: overlay.ZoomOut},
	{keys: plain(sdl.K_j), keyName: "J", repeats: true, label: "Previous frame", browses: true, action: overlay.PreviousFrame},
	{keys: plain(sdl.K_k), keyName: "K", repeats: true, label: "Next frame", browses: true, action: overlay.NextFrame},
	{keys: plain(sdl.K_b), keyName: "B", repeats: true, label: "Previous event", browses: true, action: overlay.PreviousEvent},
	{keys: plain(sdl.K_n), keyName: "N", repeats: true, label: "Next event", browses: true, action: overlay.NextEvent},
}

// Press carries out a key's command, and reports whether it has one.
func (p *Panels) Press(key Key, repeat bool) bool {
	key.Shift = key.Shift && key.Ctrl // some layouts need Shift for a plain key
	i := slices.IndexFunc(hotkeys, func(h hotkey) bool { return slices.Contains(h.keys, key) })
	if i < 0 {
		return false
	}
	switch h := hotkeys[i]; {
	case repeat && !h.repeats:
	case h.command != nil:
		if h.usable(p.sandbox) {
			h.command(p.sandbox)
		}
	case h.view != nil:
		h.view(p.overlay)
	default:
		p.overlay.Do(h.action)
	}
	return true
}

func (p *Panels) hotkeyButtons() (buttons overlay.Line) {
	for _, h := range hotkeys {
		if h.command != nil && h.usable(p.sandbox) {
			b := p.button(h.label, h.tip+" Key: "+h.keyName, func() { h.command(p.sandbox) })
			b.Chosen = h.label == pauseLabel && p.sandbox.Paused()
			buttons = append(buttons, b)
		}
	}
	return buttons
}

// KeyHelp returns a table of the keys, for --help.
func KeyHelp() string {
	const columns = 3
	help := "Keys:"
	for row := range slices.Chunk(hotkeys, columns) {
		var line string
		for _, h := range row {
			line += fmt.Sprintf("  %-7s%-18s", h.keyName, strings.ToLower(h.label))
		}
		help += "\n" + strings.TrimRight(line, " ")
	}
	return help
}

// keyHint lists the keys that are of most use now.
func (p *Panels) keyHint() string {
	hint, finished := "Keys:", p.sandbox.Source().Finished()
	for _, h := range hotkeys {
		if h.hinted && (h.usable == nil || h.usable(p.sandbox)) && (h.view == nil || !finished) || h.browses && finished {
			hint += "   [" + h.keyName + "] " + strings.ToLower(h.label)
		}
	}
	return hint
}

var actionKeys = nameActionKeys()

func nameActionKeys() map[overlay.Action]string {
	names := map[overlay.Action]string{}
	for _, h := range hotkeys {
		if h.command == nil && h.view == nil {
			names[h.action] = h.keyName
		}
	}
	return names
}
