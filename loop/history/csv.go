package history

import (
	"bufio"
	"io"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

type column struct {
	name   string
	append func(row []byte, r *Record) []byte
}

// Readers rely on these names and their order: add columns at the end only.
// The mark follows these, and then in a game's log its language.
var columns = []column{
	{"frame", func(row []byte, r *Record) []byte { return strconv.AppendInt(row, r.Number, 10) }},
	millis("real_ms", func(r *Record) time.Duration { return r.Real }),
	count("steps", func(r *Record) int { return r.Steps }),
	millis("accumulator_ms", func(r *Record) time.Duration { return r.Accumulator }),
	{"alpha", func(row []byte, r *Record) []byte { return strconv.AppendFloat(row, r.Alpha, 'f', 6, 64) }},
	millis("dropped_ms", func(r *Record) time.Duration { return r.Dropped.Total() }),
	millis("time_ms", func(r *Record) time.Duration { return r.Time }),
	millis("step_ms", func(r *Record) time.Duration { return r.Step }),
	count("backlog", func(r *Record) int { return r.Backlog }),
	flag("capped", func(r *Record) bool { return r.Capped }),
	millis("adjusted_ms", func(r *Record) time.Duration { return r.Adjusted.Total() }),
	millis("max_frame_ms", func(r *Record) time.Duration { return r.Config.MaxFrame }),
	millis("max_accum_ms", func(r *Record) time.Duration { return r.Config.AccumLimit() }),
	count("max_steps", func(r *Record) int { return r.Config.MaxSteps }),
	millis("step_cost_ms", func(r *Record) time.Duration { return r.StepCost }),
	millis("stall_ms", func(r *Record) time.Duration { return r.Stall }),
	flag("edited", func(r *Record) bool { return r.Edited }),
	millis("animation_error_ms", func(r *Record) time.Duration { return r.AnimationError }),
}

// CSV writes a header and then one row per frame, with times in milliseconds,
// exact to the nanosecond. `stepsim inspect` and `--capture` read it.
type CSV struct {
	out      *bufio.Writer
	row      []byte
	latest   Record
	language string
}

// NewCSV returns a buffered writer of frames to w. Call Flush when done.
func NewCSV(w io.Writer) *CSV { return NewGameCSV(w, "") }

// NewGameCSV is NewCSV with one more column, for the language that a game is
// written in, unless that is "".
func NewGameCSV(w io.Writer, language string) *CSV {
	c := &CSV{out: bufio.NewWriter(w), language: language}
	for _, col := range columns {
		c.row = append(append(c.row, col.name...), ',')
	}
	if c.row = append(c.row, "mark,"...); language != "" {
		c.row = append(c.row, "language,"...)
	}
	_ = c.endRow() // the buffer keeps an error for the next Write or Flush
	return c
}

// Write adds a row. A record that did not come from a [History] is numbered
// and timed as the one after the last.
func (c *CSV) Write(r Record) error { return c.WriteMarked(r, "") }

// WriteMarked is Write, with a label for the frame's end.
func (c *CSV) WriteMarked(r Record, mark string) error {
	if r.Number == 0 {
		r.Number, r.Time = c.latest.Number+1, c.latest.Time+r.Real
	}
	c.latest = r
	for _, col := range columns {
		c.row = append(col.append(c.row, &c.latest), ',')
	}
	if c.row = append(appendText(c.row, mark), ','); c.language != "" {
		c.row = append(appendText(c.row, c.language), ',')
	}
	return c.endRow()
}

// appendText keeps a row to one line, and puts an apostrophe before text that a
// spreadsheet would take for a formula.
func appendText(row []byte, text string) []byte {
	if text == "" {
		return row
	}
	row = append(row, '"')
	if strings.ContainsAny(text[:1], "=+-@'") {
		row = append(row, '\'')
	}
	for _, r := range text {
		if row = utf8.AppendRune(row, max(r, ' ')); r == '"' {
			row = append(row, '"')
		}
	}
	return append(row, '"')
}

// Flush writes out what is buffered, and returns the first error of any write.
func (c *CSV) Flush() error { return c.out.Flush() }

func (c *CSV) endRow() error {
	c.row[len(c.row)-1] = '\n'
	_, err := c.out.Write(c.row)
	c.row = c.row[:0]
	return err
}

func millis(name string, value func(*Record) time.Duration) column {
	return column{name, func(row []byte, r *Record) []byte {
		d := value(r)
		if d < 0 {
			row, d = append(row, '-'), -d
		}
		row = strconv.AppendInt(row, int64(d/time.Millisecond), 10)
		// A leading 1 keeps the fraction's zeros, and then becomes the point.
		point := len(row)
		row = strconv.AppendInt(row, int64(time.Millisecond+d%time.Millisecond), 10)
		row[point] = '.'
		return row
	}}
}

func count(name string, value func(*Record) int) column {
	return column{name, func(row []byte, r *Record) []byte { return strconv.AppendInt(row, int64(value(r)), 10) }}
}

func flag(name string, value func(*Record) bool) column {
	return count(name, func(r *Record) int {
		if value(r) {
			return 1
		}
		return 0
	})
}
