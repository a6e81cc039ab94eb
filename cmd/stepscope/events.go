package main

import (
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

const (
	pollEvery = 4 * time.Millisecond

	// In frames this slow, Esc rescues even from inside a text field.
	sluggish = 100 * time.Millisecond
)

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

// betweenSteps keeps the window listening through long frames.
func (s *sandbox) betweenSteps() {
	gap := s.clock.Now() - s.polled
	if gap < pollEvery {
		return
	}
	s.pollEvents()
	var stepping time.Duration
	if p := s.rig.Progress(); p.Phase == rig.Stepping {
		stepping = p.Elapsed
	}
	if plan := s.options.Plan; s.watchdog.bites(stepping, gap) && plan.Duration == 0 && plan.Steps == 0 {
		s.edits = append(s.edits, overlay.Edit{ID: rescueID, Value: unasked})
	}
	for _, edit := range s.edits {
		if edit.ID == rescueID {
			s.rig.Interrupt()
		}
	}
}

// pollEvents may run in the middle of a frame, so it only queues edits.
func (s *sandbox) pollEvents() {
	s.polled = s.clock.Now()
	if s.cmd.Context().Err() != nil {
		s.stop()
	}
	for event := sdl.PollEvent(); event != nil; event = sdl.PollEvent() {
		s.overlay.Feed(event)
		switch e := event.(type) {
		case *sdl.QuitEvent:
			s.stop()
		case *sdl.KeyboardEvent:
			s.onKey(e)
		case *sdl.DropEvent:
			if e.Type == sdl.DROPFILE {
				s.edits = append(s.edits, overlay.Edit{ID: openID, Value: e.File})
			}
		case *sdl.WindowEvent:
			switch e.Event {
			case sdl.WINDOWEVENT_CLOSE:
				s.stop()
			case sdl.WINDOWEVENT_FOCUS_LOST:
				for i := range s.keys {
					s.holdKey(i, false)
				}
			case sdl.WINDOWEVENT_DISPLAY_CHANGED:
				s.screen.ProbeVSync()
			}
		}
	}
}

func (s *sandbox) stop() {
	s.closing = true
	s.rig.Stop()
}

func (s *sandbox) onKey(e *sdl.KeyboardEvent) {
	down := e.State == sdl.PRESSED
	if down && !s.ownsKey(e.Keysym) {
		return
	}
	for i, k := range gameKeys {
		if k.code == e.Keysym.Scancode && e.Repeat == 0 {
			s.holdKey(i, down)
		}
	}
	for _, a := range hotkeys() {
		if down && a.key == e.Keysym.Sym && (e.Repeat == 0 || a.repeats) {
			s.edits = append(s.edits, overlay.Edit{ID: a.id})
		}
	}
}

// ownsKey reports whether a press is the sandbox's, not a text field's or the desktop's.
func (s *sandbox) ownsKey(key sdl.Keysym) bool {
	if key.Sym == sdl.K_ESCAPE && (s.frame.Real > sluggish || s.clock.Now()-s.stopwatch.last > sluggish) {
		return true
	}
	return !s.overlay.Typing() && key.Mod&(sdl.KMOD_CTRL|sdl.KMOD_ALT|sdl.KMOD_GUI) == 0
}

// holdKey keeps a game's key down while any of the keys that stand for it is.
func (s *sandbox) holdKey(index int, down bool) {
	s.keys[index] = down
	key := gameKeys[index].key
	for i, k := range gameKeys {
		down = down || k.key == key && s.keys[i]
	}
	s.rig.SetKey(key, down)
}
