// Package code writes loop settings as something to paste into a game: a short
// function that takes the steps of a [loop.Clock], with a probe's calls in it,
// or for an engine its own settings.
//
// Go counts in nanoseconds, as a clock does. The other languages count in
// floating-point seconds, so a step that is due exactly at the end of a frame may
// fall on the other side of it.
package code

import (
	"embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/template"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Listing is code, a line at a time.
type Listing []Line

// Line is one line of a [Listing].
type Line struct {
	Text  string
	Guard string // the key of the guard that it applies, or ""
}

func (l Listing) String() string {
	var text strings.Builder
	for _, line := range l {
		text.WriteString(line.Text + "\n")
	}
	return text.String()
}

// Write returns the settings as code. A loop that is no accumulator is written
// as the accumulator that should replace it, with the same step and guards.
func Write(l Language, s engine.Settings) Listing {
	if e := s.Engine(); e != nil && !s.Variable {
		return entries(e, s)
	}
	var text strings.Builder
	if err := loops.ExecuteTemplate(&text, l.Name+".tmpl", l.parts(s.Config)); err != nil {
		panic(err) // the templates are fixed, and the tests run every branch
	}
	var listing Listing
	for line := range strings.Lines(text.String()) {
		listing = append(listing, Line{strings.TrimRight(line, "\r\n"), guardIn(line)})
	}
	return listing
}

// entries returns an engine's settings as its users enter them.
func entries(e *engine.Engine, s engine.Settings) (listing Listing) {
	for _, knob := range e.Knobs {
		listing = append(listing, Line{knob.Entry(s), guardIn(strconv.Quote(knob.Setting))})
	}
	return listing
}

// guardIn returns the guard whose key a line gives to the probe.
func guardIn(line string) string {
	for _, g := range history.Guards() {
		if strings.Contains(line, strconv.Quote(g.Key)) {
			return g.Key
		}
	}
	return ""
}

//go:embed loops
var files embed.FS

var loops = template.Must(template.ParseFS(files, "loops/*.tmpl"))

// parts is what a template is told. A setting that is off has no line.
type parts struct {
	Constants, Usage                string
	Snap, Speed, MaxFrame, MaxAccum bool
	Carry, Drop                     bool // there is a step cap, of that kind
}

func (l Language) parts(c loop.Config) parts {
	p := parts{
		Usage: "Call each frame with its delta time" + l.unit + ". Interpolate by the result, alpha.",
		Snap:  c.Snap != 0, Speed: c.Speed != 1, MaxFrame: c.MaxFrame > 0, MaxAccum: c.MaxAccum > 0,
		Carry: c.MaxSteps > 0 && c.Overflow == loop.Carry, Drop: c.MaxSteps > 0 && c.Overflow == loop.Drop,
	}
	p.Constants = l.constants([]constant{
		{true, "step", l.time(c.Step), "the game time in one step"},
		{p.Snap, "snap", l.time(loop.Hz(c.Snap)), "the display's period; use it only under vsync"},
		{p.Speed, "speed", l.number(c.Speed), "game time over real time"},
		{p.MaxFrame, engine.MaxFrame, l.time(c.MaxFrame), "the most that one frame may add"},
		{p.MaxAccum, engine.MaxAccum, l.time(c.AccumLimit()), "the most that may be owed"},
		{p.Carry, engine.MaxSteps, l.number(float64(c.MaxSteps)), "in one frame; the rest wait"},
		{p.Drop, engine.MaxSteps, l.number(float64(c.MaxSteps)), "in one frame; the rest are dropped"},
	})
	return p
}

type constant struct {
	used             bool
	key, value, note string
}

// constants declares those that are used, with their notes in one column.
func (l Language) constants(all []constant) string {
	all = slices.DeleteFunc(all, func(c constant) bool { return !c.used })
	lines, width := make([]string, len(all)), 0
	for i, c := range all {
		lines[i] = fmt.Sprintf(l.declare, l.name(c.key), c.value)
		width = max(width, len(lines[i]))
	}
	for i, c := range all {
		lines[i] = fmt.Sprintf("%-*s %s %s", width, lines[i], l.comment, c.note)
	}
	return strings.Join(lines, "\n")
}
