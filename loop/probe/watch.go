package probe

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Watch gives the scope a value of the game's, such as the player's height, to
// graph or for stepsim verify to judge. Call it wherever the value is known. The
// last call in a frame counts. A game may have 100 names, of up to 120 bytes.
func Watch(name string, value float64) {
	p := acquire()
	if p == nil {
		return
	}
	defer p.Unlock()
	if v := p.values.find(name); v != nil {
		v.value, v.fresh = value, true
		p.late = p.late && !p.inFrame
	}
}

const maxNames, maxName = 100, 120

// named is a watched value, or a key of the keyboard.
type named struct {
	name  string
	value float64
	fresh bool // the scope has yet to be told
}

type names []named

// find adds a name that is new, and returns nil if there is no room.
func (n *names) find(name string) *named {
	name = name[:min(len(name), maxName)]
	i := slices.IndexFunc(*n, func(e named) bool { return e.name == name })
	if i < 0 {
		if i = len(*n); i == maxNames {
			return nil
		}
		*n = append(*n, named{name: strings.Clone(name), fresh: true}) // cloned, so that the caller's need not escape
	}
	return &(*n)[i]
}

// watches holds the values until their frame's line has been written.
type watches struct {
	values  names
	inFrame bool // between a frame's first call and its Frame
	// late is whether the game watches after Frame, as it draws. A frame with no
	// step may make no other call, and then only this tells whose its values are.
	late bool
}

// beginFrame writes the values that came while the last frame was drawn.
func (p *probe) beginFrame() {
	if !p.inFrame && p.driver == nil && p.writeValues() {
		p.late = true
	}
	p.inFrame = true
}

func (p *probe) endFrame() {
	if p.inFrame = false; p.driver == nil {
		p.writeValues()
	}
}

// writeValues reports whether there were any.
func (p *probe) writeValues() (some bool) {
	for i := range p.values {
		v := &p.values[i]
		if v.fresh && p.open && len(p.out) < full {
			p.out = append(appendValue(append(p.out, "watch "...), v.value), ' ')
			p.endLine(v.name)
		}
		some, v.fresh = some || v.fresh, false
	}
	return some
}

func appendValue(line []byte, value float64) []byte {
	switch {
	case math.IsNaN(value):
		return append(line, "nan"...)
	case math.IsInf(value, 1):
		return append(line, "inf"...)
	case math.IsInf(value, -1):
		return append(line, "-inf"...)
	}
	return strconv.AppendFloat(line, value, 'g', -1, 64)
}
