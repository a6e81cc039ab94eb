package main

import (
	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/panels"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/screen"
	"github.com/stepscope/stepscope/world"
)

// Poll turns the last paint's edits and the waiting events into commands, and
// reports whether there were any events.
func (w *window) Poll() (busy bool) {
	for len(w.edits) > 0 { // a screenshot paints, and so may add more
		edit := w.edits[0]
		w.edits = w.edits[1:]
		w.panels.Apply(edit)
	}
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		busy = true
		if e, ok := event.(*sdl.KeyboardEvent); ok {
			e.Keysym.Sym = screen.Latin(e.Keysym)
		}
		w.overlay.Feed(event)
		switch e := event.(type) {
		case *sdl.QuitEvent:
			w.sandbox.Stop()
		case *sdl.KeyboardEvent:
			w.onKey(e)
		case *sdl.DropEvent:
			if e.Type == sdl.DROPFILE {
				w.sandbox.Open(e.File)
			}
		case *sdl.WindowEvent:
			w.onWindow(e)
		}
	}
	screen.SetTyping(w.overlay.Typing())
	if w.screen.Err() != nil {
		w.sandbox.Stop()
	}
	return busy
}

func (w *window) onWindow(e *sdl.WindowEvent) {
	switch e.Event {
	case sdl.WINDOWEVENT_CLOSE:
		w.sandbox.Stop()
	case sdl.WINDOWEVENT_FOCUS_LOST:
		for i := range w.keys {
			w.holdKey(i, false)
		}
	case sdl.WINDOWEVENT_FOCUS_GAINED, sdl.WINDOWEVENT_EXPOSED, sdl.WINDOWEVENT_RESTORED, sdl.WINDOWEVENT_DISPLAY_CHANGED:
		w.screen.RetryVSync()
	}
}

// gameKeys go by position, so that they lie together on any keyboard layout.
var gameKeys = [...]struct {
	code sdl.Scancode
	key  world.Key
}{
	{sdl.SCANCODE_LEFT, world.Left}, {sdl.SCANCODE_A, world.Left},
	{sdl.SCANCODE_RIGHT, world.Right}, {sdl.SCANCODE_D, world.Right},
	{sdl.SCANCODE_SPACE, world.Jump}, {sdl.SCANCODE_UP, world.Jump}, {sdl.SCANCODE_W, world.Jump},
}

type heldKeys [len(gameKeys)]bool

func (w *window) onKey(e *sdl.KeyboardEvent) {
	down, modifiers := e.State == sdl.PRESSED, e.Keysym.Mod
	if down && (w.overlay.Typing() || modifiers&sdl.KMOD_ALT != 0) {
		return // it is a text field's, or the desktop's
	}
	key := panels.Key{Code: e.Keysym.Sym, Ctrl: modifiers&(sdl.KMOD_CTRL|sdl.KMOD_GUI) != 0, Shift: modifiers&sdl.KMOD_SHIFT != 0}
	if down && (w.panels.Press(key, e.Repeat != 0) || key.Ctrl) {
		return
	}
	for i, k := range gameKeys {
		if k.code == e.Keysym.Scancode && e.Repeat == 0 {
			w.holdKey(i, down)
		}
	}
}

// holdKey keeps a game's key down while any of the keys that stand for it is.
func (w *window) holdKey(index int, down bool) {
	w.keys[index] = down
	key := gameKeys[index].key
	for i, k := range gameKeys {
		down = down || k.key == key && w.keys[i]
	}
	w.sandbox.SetKey(key, down)
}
