package play

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const (
	// Prefix starts each of a shim's lines, among whatever the game prints.
	Prefix = "@stepscope "

	// MostValues bounds the memory that a run takes. Each axis counts as one.
	MostValues     = 1024
	mostCandidates = 20000
	mostNotes      = 32
	outputLines    = 12
	longestLine    = 4096
)

// Run is what happened when a game played a script. It is written to as a
// stream, so it can be a process's output. After [Prefix], a line is one of:
//
//	frame N             frame N has ended, and the values that follow are its
//	checkpoint K DRAWS  checkpoint K is reached, after DRAWS random numbers in all
//	                    (0 if unknown), and the values that follow are its
//	value NUMBER NAME   a value to judge. One that is missing is left out
//	axis NUMBER NAME    the same, for an axis of a position: at checkpoints, names
//	                    that differ only after their last colon are one vector
//	candidate NUMBER PATH   in a survey, what --watch could name
//	note TEXT           a sentence on what the shim changed or blocked
//	doubt TEXT          a sentence on why this run must not count as a pass
//	change STEPS        after so many steps, something took effect that waits for
//	                    a frame's end, such as a change of scene
//	limited             it asked to wait longer than this run's frames last
//	fail TEXT           the game's error
//	end                 the script has been played
//
// A checkpoint's values are sent for their frame as well. A frame may be sent
// more than once, for values taken between its steps. NUMBER may be nan or inf.
//
// Read the fields only when the writing is over.
type Run struct {
	Script     *Script
	Values     []*Series
	Candidates map[string]*Candidate
	Draws      []int64 // for each checkpoint that was reached
	Changes    []Change
	Notes      []string
	Doubts     []string
	Failure    string
	Ended      bool
	Limited    bool
	Output     []string // the last lines that the game itself printed

	mutex      sync.Mutex
	partial    []byte
	byName     map[string]*Series
	frame      int // the latest, or -1
	checkpoint int // the one that values belong to, or -1 if they are the frame's
}

// Series is one value through a run.
type Series struct {
	Name        string
	Vector      string          // what it is an axis of, or ""
	Samples     []Sample        // in order
	Checkpoints map[int]float64 // without those at which it was missing
}

// Sample is a value as it stood in a frame.
type Sample struct {
	Frame int
	Value float64
}

// Change is something that the engine put off until a frame had ended.
type Change struct{ Frame, Steps int }

// Candidate is a number that a survey found in the game.
type Candidate struct {
	Moved bool
	first float64
}

// NewRun returns a run in which nothing has happened yet.
func NewRun(script *Script) *Run {
	return &Run{Script: script, Candidates: map[string]*Candidate{}, byName: map[string]*Series{}, frame: -1, checkpoint: -1}
}

// Frames returns how many frames have ended. It may be called at any time.
func (r *Run) Frames() int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.frame + 1
}

// Failed reports whether there is a Failure. It may be called at any time.
func (r *Run) Failed() bool {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return r.Failure != ""
}

// Series returns the value of that name, or nil if it was never there.
func (r *Run) Series(name string) *Series { return r.byName[name] }

// Tell adds one line, which is given without its prefix.
func (r *Run) Tell(format string, args ...any) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.obey(fmt.Sprintf(format, args...))
}

// Write never fails: a line that makes no sense sets Failure.
func (r *Run) Write(data []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for piece := range bytes.Lines(data) {
		r.partial = append(r.partial, piece[:min(len(piece), longestLine-len(r.partial))]...)
		if piece[len(piece)-1] != '\n' {
			break
		}
		printed, line, isShims := strings.Cut(strings.TrimRight(string(r.partial), "\r\n"), Prefix)
		r.partial = r.partial[:0]
		if strings.TrimSpace(printed) != "" {
			r.Output = append(r.Output[max(0, len(r.Output)+1-outputLines):], phrase.Sanitize(printed))
		}
		if isShims {
			r.obey(line)
		}
	}
	return len(data), nil
}

func (r *Run) obey(line string) {
	verb, rest, _ := strings.Cut(line, " ")
	first, name, _ := strings.Cut(rest, " ")
	understood := true
	switch verb {
	case "frame":
		n, err := strconv.Atoi(first)
		if first == "0" && r.frame > 0 {
			r.fail("it restarted its engine, which ends a run. Give a shorter --duration, or other input")
		}
		if understood = err == nil && n >= max(r.frame, 0) && n < len(r.Script.Frames); understood {
			r.frame, r.checkpoint = n, -1
		}
	case "checkpoint":
		k, err := strconv.Atoi(first)
		if understood = err == nil && k == len(r.Draws) && k < len(r.Script.Checkpoints); understood {
			draws, _ := strconv.ParseInt(name, 10, 64)
			r.checkpoint, r.Draws = k, append(r.Draws, draws)
		}
	case "value", "axis", "candidate":
		value, err := ParseNumber(first)
		if understood = err == nil && name != ""; understood {
			r.add(verb, phrase.Sanitize(name), value)
		}
	case "change":
		steps, err := strconv.Atoi(first)
		if understood = err == nil; understood {
			r.Changes = append(r.Changes, Change{max(r.frame, 0), steps})
		}
	case "note":
		r.Notes = addOnce(r.Notes, phrase.Sanitize(rest))
	case "doubt":
		r.Doubts = addOnce(r.Doubts, phrase.Sanitize(rest))
	case "fail":
		r.fail(phrase.Sanitize(rest))
	case "limited":
		r.Limited = true
	case "end":
		r.Ended = true
	}
	if !understood {
		r.fail("its shim sent a line that is out of place: " + phrase.Sanitize(line))
	}
}

func addOnce(notes []string, note string) []string {
	if len(notes) == mostNotes || slices.Contains(notes, note) {
		return notes
	}
	return append(notes, note)
}

func (r *Run) fail(text string) {
	if r.Failure == "" {
		r.Failure = text
	}
}

func (r *Run) add(verb, name string, value float64) {
	if verb == "candidate" {
		if c := r.Candidates[name]; c != nil {
			c.Moved = c.Moved || value != c.first
		} else if len(r.Candidates) < mostCandidates {
			r.Candidates[name] = &Candidate{first: value}
		}
		return
	}
	s := r.byName[name]
	if s == nil {
		if len(r.Values) == MostValues {
			r.fail(fmt.Sprintf("it has over %d values to judge; name fewer with --watch", MostValues))
			return
		}
		s = &Series{Name: name, Checkpoints: map[int]float64{}}
		if verb == "axis" {
			s.Vector = name[:max(strings.LastIndex(name, ":"), 0)]
		}
		r.byName[name], r.Values = s, append(r.Values, s)
	}
	if r.checkpoint >= 0 {
		s.Checkpoints[r.checkpoint] = value
	} else {
		s.Samples = append(s.Samples, Sample{max(r.frame, 0), value})
	}
}

// ParseNumber also reads C's ways to print a NaN, such as -nan and -nan(ind).
func ParseNumber(text string) (float64, error) {
	if strings.Contains(text, "nan") {
		text = "nan"
	}
	return strconv.ParseFloat(text, 64)
}
