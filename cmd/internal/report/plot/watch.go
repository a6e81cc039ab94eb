package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	gonum "gonum.org/v1/plot"
)

// plain is the unit of a game's own values, which may have any sign and size.
const plain unit = -1

// A watched value's spans hold these in place of a frame's quantities.
const (
	level    quantity = iota
	movement          // since the frame before
)

// largest keeps a range, and the sums over it, finite.
const largest = 1e150

// watched is one of a game's values, in a fixed amount of memory.
type watched struct {
	name  string
	spans []span

	// The latest frame's, which a later call may replace.
	pending       span
	frame         int64
	value, before float64
}

// Watch gives one of the game's values in the latest frame.
func (s *Series) Watch(name string, value float64) {
	if s == nil || math.IsNaN(value) || s.frames == 0 {
		return
	}
	i := slices.IndexFunc(s.values, func(w *watched) bool { return w.name == name })
	if i < 0 {
		i, s.values = len(s.values), append(s.values, &watched{name: name})
	}
	w, value := s.values[i], min(max(value, -largest), largest)
	if w.frame == 0 {
		w.value = value
	}
	if w.frame != s.frames {
		w.keepPending(s)
		w.frame, w.before = s.frames, w.value
	}
	w.value, w.pending = value, span{start: s.end() - s.latest.Real, end: s.end(), frames: 1}
	moved := value - w.before
	w.pending.values[level], w.pending.values[movement] = spread{value, value, value}, spread{moved, moved, moved}
}

func (w *watched) keepPending(s *Series) {
	if w.pending.frames == 0 {
		return
	}
	if w.spans = appendSpan(w.spans, &w.pending, s.grain); len(w.spans) >= mostSpans {
		w.spans = merge(w.spans[:0], w.spans, s.end()/columns)
	}
	w.pending = span{}
}

// addValues adds two graphs for each watched value. Judder shows in the second.
func (p *page) addValues(s *Series) {
	for _, w := range s.values {
		w.keepPending(s)
		spans := merge(nil, w.spans, p.length/columns)
		p.addValue(w.name, trace{level, "", violet}, spans)
		p.addValue("Its movement in each frame", trace{movement, "", pink}, spans)
	}
}

func (p *page) addValue(title string, t trace, spans []span) {
	least, most := math.Inf(1), math.Inf(-1)
	for i := range spans {
		least, most = min(least, t.low(&spans[i])), max(most, t.high(&spans[i]))
	}
	p.addGraph(graph{title: title, unit: plain}, plainScale(least, most), 0.7*graphHeight, func(f field) {
		if merged(spans) {
			fill(f.Canvas, tint(t.color, 0.35), f.band(spans, t.low, t.high)...)
		}
		stroke(f.Canvas, solid(t.color, 1.1), f.line(spans, t.mean)...)
		f.notes().add(plainText, 0, fmt.Sprintf("From %.6g to %.6g", least, most))
	})
}

func plainScale(least, most float64) scale {
	// A value that never moves, or only by its rounding, is a line across the middle.
	room := (most - least) * (headroom - 1) / 2
	if size := max(-least, most); room <= 1e-7*size || room < 1/largest {
		room = max(size/10, 1)
	}
	return scale{bottom: least - room, top: most + room, unit: plain}
}

func (s scale) plainTicks() (ticks gonum.ConstantTicks) {
	interval := roundUp((s.top - s.bottom) / 5)
	for n := math.Ceil(s.bottom / interval); n*interval <= s.top; n++ {
		value := cmp.Or(n*interval, 0) // never -0
		ticks = append(ticks, gonum.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', 8, 64)})
	}
	return ticks
}
