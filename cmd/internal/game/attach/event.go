package attach

import "github.com/stepscope/stepscope/loop/history"

// Event is something that a [Session] has to tell.
type Event struct {
	Kind   Kind
	Record history.Record // for Framed
	Text   string         // the mark, the value's name, or a message fit to show
	Value  float64        // for Watched; NaN if it is not finite
	Failed bool           // for Exited: it crashed, or its status was not 0
}

// Kind is a kind of [Event].
type Kind uint8

// The kinds of event.
const (
	Attached Kind = iota // a game's first frame comes next
	Framed
	Marked
	Watched   // a value as of the latest frame
	Preparing // a launcher is at some slow work, such as an import
	Warned    // a connection was closed or turned away
	Refused   // the game lacks a setting that was asked for, or would not take its value
	Detached  // the game closed its connection
	Exited    // the game that was started has ended, and all its frames have been told
)
