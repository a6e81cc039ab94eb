package attach

import (
	"fmt"
	"math"
	"slices"
)

// mostWatches is how many names a session tells of. More could not be read on a screen.
const mostWatches = 16

func (s *Session) reportValue(name string, value float64) {
	if !slices.Contains(s.watched, name) {
		if len(s.watched) == mostWatches {
			s.warn(fmt.Sprintf("%s watches over %d values, and only the first %[2]d are kept", s.game.Name, mostWatches))
			return
		}
		s.watched = append(s.watched, name)
	}
	if s.Attached() { // a value from before the first frame is of no frame
		s.reportInTurn(Event{Kind: Watched, Text: name, Value: value})
	}
}

// Watch is one of a game's values, in each of the latest frames.
type Watch struct {
	Name   string
	ring   []float64 // by frame number
	latest int64
}

// At returns the value in the frame of that number, or NaN if it had none.
func (w *Watch) At(frame int64) float64 {
	if frame < 1 || frame > w.latest || frame <= w.latest-int64(len(w.ring)) {
		return math.NaN()
	}
	return w.ring[frame%int64(len(w.ring))]
}

// Watches keeps a game's values beside a history of so many Frames.
type Watches struct {
	Frames int
	All    []*Watch // in the order in which they first came
}

// Set gives a value in the latest frame.
func (ws *Watches) Set(frame int64, name string, value float64) {
	i := slices.IndexFunc(ws.All, func(w *Watch) bool { return w.Name == name })
	if i < 0 {
		i, ws.All = len(ws.All), append(ws.All, &Watch{Name: name, ring: make([]float64, ws.Frames)})
	}
	w, size := ws.All[i], int64(ws.Frames)
	for missed := max(w.latest+1, frame-size); missed < frame; missed++ {
		w.ring[missed%size] = math.NaN()
	}
	w.ring[frame%size], w.latest = value, frame
}

// Each calls a function with every value that a frame had.
func (ws *Watches) Each(frame int64, each func(name string, value float64)) {
	for _, w := range ws.All {
		if value := w.At(frame); !math.IsNaN(value) {
			each(w.Name, value)
		}
	}
}

// Clone returns a copy for another goroutine to read.
func (ws *Watches) Clone() *Watches {
	clone := &Watches{Frames: ws.Frames}
	for _, w := range ws.All {
		clone.All = append(clone.All, &Watch{w.Name, slices.Clone(w.ring), w.latest})
	}
	return clone
}
