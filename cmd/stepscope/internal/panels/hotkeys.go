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

// hotkey is a command with a key. The Keys menu, the buttons and --help all read this table.
type hotkey struct {
	keys    []Key
	keyName string
	repeats bool
	label   string
	button  bool // on the first tab, while it is of use

	// It is a command of the sandbox's, or else of the overlay's, or else one of the graphs' actions.
	command func(*sandbox.Sandbox)
	view    func(*overlay.Overlay)
	action  overlay.Action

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

// oneLoop rules out what only one loop's graphs can do.
func oneLoop(s *sandbox.Sandbox) bool { return s.Sides() == nil }

const pauseLabel = "Pause"

var hotkeys = []hotkey{{
	keys: plain(sdl.K_x), keyName: "X", label: "Stall", button: true, command: (*sandbox.Sandbox).Stall,
	tip: "Stalls once, for the stall length.", usable: unlocked("stall"),
}, {
	keys: plain(sdl.K_ESCAPE), keyName: "Esc", label: "Rescue", button: true, command: (*sandbox.Sandbox).Rescue,
	tip: "Clears the load and restores the default guards, even in the middle of a frame. One undo brings yours back.", usable: unlocked("stall"),
}, {
	keys: plain(sdl.K_p), keyName: "P", label: pauseLabel, button: true, command: (*sandbox.Sandbox).TogglePause,
	tip: "Stops the steps. The accumulator and alpha stay as they are.", usable: unlocked("speed"),
}, {
	keys: plain(sdl.K_PERIOD), keyName: ".", repeats: true, label: "Single step", command: (*sandbox.Sandbox).SingleStep,
	tip: "Pauses, and runs one step without touching the accumulator.", usable: simulated,
}, {
	keys: plain(sdl.K_r), keyName: "R", label: "Reset", command: (*sandbox.Sandbox).Reset,
	tip: "Restarts the world and clears the graphs. The settings stay.", usable: simulated,
}, {
	keys: []Key{{Code: sdl.K_z, Ctrl: true}}, keyName: "Ctrl+Z", repeats: true, label: "Undo", command: (*sandbox.Sandbox).Undo,
	tip: "Takes back the last change of settings.", usable: editable,
}, {
	keys: []Key{{Code: sdl.K_y, Ctrl: true}, {Code: sdl.K_z, Ctrl: true, Shift: true}}, keyName: "Ctrl+Y", repeats: true, label: "Redo", command: (*sandbox.Sandbox).Redo,
	tip: "Makes an undone change again.", usable: editable,
},
	{keys: plain(sdl.K_g), keyName: "G", label: "Large graphs", action: overlay.ToggleFullGraphs},
	{keys: plain(sdl.K_F1), keyName: "F1", label: "Hide the overlay", view: func(o *overlay.Overlay) { o.Hidden = !o.Hidden }},
	{keys: plain(sdl.K_f), keyName: "F", label: "Freeze the graphs", action: overlay.ToggleFreeze},
	{keys: plain(sdl.K_t), keyName: "T", label: "Arm the trigger", action: overlay.ArmTrigger, usable: oneLoop},
	{keys: plain(sdl.K_c), keyName: "C", label: "Close-up", action: overlay.ToggleCloseUp},
	{keys: plain(sdl.K_HOME), keyName: "Home", label: "Whole history", action: overlay.ShowAll},
	{keys: plain(sdl.K_EQUALS, sdl.K_PLUS, sdl.K_KP_PLUS), keyName: "+", repeats: true, label: "Zoom in", action: overlay.ZoomIn},
	{keys: plain(sdl.K_MINUS, sdl.K_KP_MINUS), keyName: "-", repeats: true, label: "Zoom out", action: overlay.ZoomOut},
	{keys: plain(sdl.K_j), keyName: "J", repeats: true, label: "Previous frame", action: overlay.PreviousFrame, usable: oneLoop},
	{keys: plain(sdl.K_k), keyName: "K", repeats: true, label: "Next frame", action: overlay.NextFrame, usable: oneLoop},
	{keys: plain(sdl.K_b), keyName: "B", repeats: true, label: "Previous event", action: overlay.PreviousEvent, usable: oneLoop},
	{keys: plain(sdl.K_n), keyName: "N", repeats: true, label: "Next event", action: overlay.NextEvent, usable: oneLoop},
}

// Press carries out a key's command, and reports whether it has one.
func (p *Panels) Press(key Key, repeat bool) bool {
	key.Shift = key.Shift && key.Ctrl // some layouts need Shift for a plain key
	i := slices.IndexFunc(hotkeys, func(h hotkey) bool { return slices.Contains(h.keys, key) })
	if i < 0 {
		return false
	}
	if h := hotkeys[i]; !repeat || h.repeats {
		p.carryOut(h)
	}
	return true
}

func (p *Panels) carryOut(h hotkey) {
	switch {
	case !p.canUse(h):
	case h.command != nil:
		h.command(p.sandbox)
	case h.view != nil:
		h.view(p.overlay)
	default:
		p.overlay.Do(h.action)
	}
}

func (p *Panels) canUse(h hotkey) bool { return h.usable == nil || h.usable(p.sandbox) }

func (p *Panels) hotkeyButtons() (buttons overlay.Line) {
	for _, h := range hotkeys {
		if h.button && p.canUse(h) {
			b := p.button(h.label, h.tip, func() { p.carryOut(h) })
			b.Label += "  (" + h.keyName + ")"
			b.Chosen = h.label == pauseLabel && p.sandbox.Paused()
			buttons = append(buttons, b)
		}
	}
	return buttons
}

// keysMenu lists every key that is of use now, and does its work for a click.
func (p *Panels) keysMenu() overlay.Menu {
	const name = "Keys"
	usable := slices.DeleteFunc(slices.Clone(hotkeys), func(h hotkey) bool { return !p.canUse(h) })
	items := make([]overlay.Item, len(usable))
	for i, h := range usable {
		items[i] = overlay.Item{Name: h.label, Detail: h.keyName, Tip: h.tip}
	}
	menu := p.menu(name, "Every command, with its key.", name, items, func(i int) { p.carryOut(usable[i]) })
	menu.Label = ""
	return menu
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
