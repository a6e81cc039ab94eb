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

	Source   string // where the frames come from
	Status   Text   // of the frame in progress: shown after the diagnosis, or in place of a healthy one
	Underway Underway
	Marks    []Mark // oldest first

	NoWorld  bool              // the graphs get the world's space, from the next Layout on
	Finished bool              // no more frames will come, so the history is shown whole
	Keys     map[Action]string // the names of the actions' keys, for tooltips

	// Finding follows the verdict if it has a Label, and keeps the status from
	// being green. A click on the status then sends its ID.
	Finding Control

	// What a game does not tell its probe is shown as unknown, and not as zero.
	StepsUnknown, AnimationUnknown bool

	Toolbar []Row    // beside the status
	Lesson  Lesson   // under it, unless it has no Title
	Tabs    []Button // under the columns; the open one is Chosen
	Hint    []Row    // beside the tabs
	Columns [][]Row

	// LargePanel gives the columns the world's space too, from the next Layout on.
	LargePanel bool

	// Sides, if there are two, take the place of the world and the graphs from the
	// next Layout on. History is then that of the side that is being edited.
	Sides []Side

	Graphs  Graphs
	Curves  []Curve // for CompareGraphs
	Watches []Watch
	Labels  []Label
}

// Side is one of two loops that run beside each other. Its Label is its title,
// and a click on that or on its world sends its ID.
type Side struct {
	Control
	Edited bool // it is the one that the controls change

	History  *history.History
	Underway Underway
	Status   Text
	Finding  string        // follows the verdict, and keeps it from being green
	Dropped  time.Duration // in total
	Behind   time.Duration // real time, less the simulated time that its world shows
}

// Lesson is one step of a guided tour. A button with no ID is left out.
type Lesson struct {
	Title       string
	Step, Steps int // "2 of 4"
	Text        string

	Next, Back, Close Button // Next is the bright one
}

// Watch is one of a game's own values.
type Watch struct {
	Name string
	At   func(frame int64) float64 // by a record's Number; NaN where it has none
}

// Underway is the time since the latest frame began, in a repaint during a long
// one. It will be the next record's Real. The zero value shows nothing.
type Underway struct {
	Elapsed time.Duration
	Stalled time.Duration // the last part of Elapsed

	// Record is that frame as its clock began it, or nil if it is already the
	// latest in the history. It has no Number or Time yet.
	Record *history.Record
	Ran    int // of its steps, so far
}

// Mark is a label on the history's time axis: what an edit changed, or a game's own.
type Mark = history.Mark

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
	// LoopGraphs are the accumulator, steps per frame and alpha. With no world, frame time follows.
	LoopGraphs Graphs = iota
	// StutterGraphs add animation error, frame time and its histogram.
	StutterGraphs
	// CompareGraphs are the view's curves, laid over the frames in view, which they hold still.
	CompareGraphs
	// TimingGraphs add frame time, lag, and where the window's own time goes.
	TimingGraphs
)

// Curve is one compared run. Row i of a Table takes the colour of curve i.
type Curve struct {
	Name string

	// History is the whole run, which must not change once it has been shown.
	// Without it, Time and Level give the accumulator alone, frame by frame.
	History     *history.History
	Time, Level []time.Duration

	Start time.Duration // when the run begins, on the time axis of the view's history
	Color int           // from 1; with 0 it is grey if Muted, or else follows the curve's place in the list
	Muted bool          // drawn only while its row is pointed at
}

// Label is text over the world, in window points and centred on Y. Align is
// the part of it that lies at X: 0 for its left end, 1 for its right.
type Label struct {
	X, Y, Align float32
	Color       color.NRGBA
	Text        string
}
