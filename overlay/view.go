package overlay

import (
	"image/color"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// View is everything that one frame of the overlay shows.
type View struct {
	History *history.History
	Dropped time.Duration // in total
	Split   Split
	Pacing  string // what spaces the frames

	Toolbar []Row
	Hint    []Row // under the toolbar
	Columns [][]Row

	Graphs Graphs
	Curves []Curve // for CompareGraphs
	Labels []Label
}

// Edit is one thing that the user did: the ID of a row, and its new value as
// text. A button's is the Value that it was given.
type Edit struct{ ID, Value string }

// Split is where a frame's real time goes.
type Split struct {
	Step, Draw, Overlay, Injected, Idle time.Duration
}

// Graphs is a set of graphs to show together.
type Graphs uint8

const (
	// LoopGraphs are the accumulator, steps per frame, alpha and frame time.
	LoopGraphs Graphs = iota
	// StutterGraphs are steps, animation error, frame time and its histogram.
	StutterGraphs
	// CompareGraphs are the view's curves, overlaid.
	CompareGraphs
)

// Curve is the accumulator of one compared run, frame by frame.
type Curve struct {
	Name        string
	Time, Level []time.Duration
}

// Label is text over the world, in window points and centred on Y. Align is
// the part of it that lies at X: 0 for its left end, 1 for its right.
type Label struct {
	X, Y, Align float32
	Color       color.NRGBA
	Text        string
}
