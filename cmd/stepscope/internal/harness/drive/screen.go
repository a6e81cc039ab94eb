//go:build linux

package drive

import (
	"encoding/json"
	"image"
	"io"
	"maps"
	"slices"
	"time"
)

var (
	// Size is the window's default size.
	Size = image.Pt(1280, 720)
	// Nowhere is just over the status, where a click does nothing.
	Nowhere = image.Pt(400, 2)
)

// Paint is one picture that the window showed, from its screen log.
type Paint struct {
	Time                            time.Duration `json:"time_ns"`
	Source, Status, Verdict, Pacing string
	Sides                           []string // the title and the verdict of each
	Lesson                          string
	Split                           struct{ Step, Draw, Overlay, Injected, Idle time.Duration } `json:"split_ns"`
	Typing                          bool
}

func (w *Window) readPaints(log io.Reader) {
	for lines := json.NewDecoder(log); ; {
		var line struct {
			Paint
			Places map[string]image.Rectangle
		}
		if lines.Decode(&line) != nil {
			return
		}
		w.mu.Lock()
		if zero := time.Now().Add(-line.Time); len(w.paints) == 0 || zero.Before(w.zero) {
			w.zero = zero
		}
		if w.paints = append(w.paints, line.Paint); line.Places != nil {
			w.places = line.Places
		}
		w.mu.Unlock()
	}
}

// Paints returns the paints so far.
func (w *Window) Paints() []Paint {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.paints
}

// AwaitPaint returns the first paint from now on that meets a condition.
func (w *Window) AwaitPaint(what string, met func(Paint) bool) (found Paint) {
	next := len(w.Paints())
	w.Until(what, func() bool {
		for paints := w.Paints(); next < len(paints); next++ {
			if found = paints[next]; met(found) {
				return true
			}
		}
		return false
	})
	return found
}

// Painted waits until a click or a key sent before now has reached the sandbox,
// even in the middle of a frame. ImGui takes a press and a release in a paint each.
func (w *Window) Painted() {
	left, now := 4, w.Now()
	w.AwaitPaint("the window to paint", func(p Paint) bool {
		if p.Time > now {
			left--
		}
		return left == 0
	})
}

// Controls returns the names of the controls on screen, in order.
func (w *Window) Controls() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Sorted(maps.Keys(w.places))
}

// Look returns where a control is, if it is on screen. A setting goes by its
// flag, and any other control by its label. A part is named as in "max-steps
// field", "max-steps slider", "max-steps checkbox" or, in a menu, "scene tunnel".
func (w *Window) Look(name string) (image.Rectangle, bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	place, shown := w.places[name]
	return place, shown
}

// Find waits for a control, named as for Look, and returns its middle.
func (w *Window) Find(name string) image.Point {
	var place image.Rectangle
	w.Until("the control "+name, func() (shown bool) {
		place, shown = w.Look(name)
		return shown
	})
	return place.Min.Add(place.Size().Div(2))
}
