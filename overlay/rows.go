package overlay

// Row is one line of a panel: one of the types in this file.
type Row interface {
	draw(p *panel, width float32)
}

// Control is what every editable row has.
type Control struct {
	ID, Label, Tip string
	Note           string // a warning, shown at the foot of its column
	Guard          string // the Key of a [history.Guard]: the row lights while that acts
}

// Number is a value to drag or type.
type Number struct {
	Control
	Text      string  // the value as shown
	Value     float64 // the same, in the slider's unit
	Min, Max  float64 // the slider's ends; a typed value may pass them
	Unit      string  // added to a bare number
	Whole     bool    // the slider gives whole numbers
	OnRelease bool    // too costly to change all along a drag

	// On gives the row a checkbox, and is the value that switching it on sends.
	// Switching it off sends "off".
	On string
}

// Field is text to type.
type Field struct {
	Control
	Text string
}

// Switch is a checkbox. Its edits are "true" and "false".
type Switch struct {
	Control
	On bool
}

// Menu is a choice from a list. Its edits are the Name of an item.
type Menu struct {
	Control
	Shown string
	Items []Item
}

// Item is one entry of a Menu.
type Item struct{ Name, Detail, Tip string }

// Position is a bar to scrub along. Its edits are whole numbers from 0 to End.
type Position struct {
	Control
	At, End int64
}

// Button sends its ID and Value when clicked.
type Button struct {
	Control
	Value  string
	Chosen bool // lit, as the open tab is
}

// Line is rows side by side, wrapped if they do not fit.
type Line []Row

// Heading names a column.
type Heading string

// Text is wrapped prose.
type Text struct {
	Text string
	Tone Tone
}

// Tone is how much attention a Text asks for.
type Tone uint8

// The tones.
const (
	Quiet Tone = iota
	Plain
	Good
	Bad
)

// Reading is a measured value.
type Reading struct{ Label, Value, Tip string }

// Code is lines in a monospaced font.
type Code []CodeLine

// CodeLine lights while the [history.Guard] with that Key acts, if it names one.
type CodeLine struct{ Text, Guard string }

// Table is cells under a header. Its rows take the colours of the view's curves.
type Table struct {
	Header []string
	Rows   [][]string
}
