package plot

import (
	"slices"
	"strings"
	"time"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The page is a stack of strips, which share three columns: the scales' labels,
// the run's time, and notes. Lengths are in points.
const (
	pageWidth  = 1100
	margin     = 18
	fieldLeft  = 72
	fieldRight = 836
	notesLeft  = fieldRight + 22
	notesWidth = pageWidth - margin - notesLeft
	textWidth  = pageWidth - margin - fieldLeft
	lineHeight = 16

	graphHeight = 124
)

// page is a picture being laid out. Its height is known only at the end, so a
// strip keeps its drawing for later.
type page struct {
	length time.Duration // of the time axis
	height vg.Length
	strips []strip
}

type strip struct {
	top, height vg.Length
	draw        func(field)
}

func newPage(all []*Series) *page {
	p := &page{length: time.Millisecond, height: margin}
	for _, s := range all {
		p.length = max(p.length, s.end())
	}
	return p
}

func (p *page) add(height vg.Length, draw func(field)) {
	p.strips = append(p.strips, strip{p.height, height, draw})
	p.height += height
}

func (p *page) skip(height vg.Length) { p.height += height }

// addText adds a line across the page.
func (p *page) addText(style text.Style, line string) {
	if line != "" {
		p.add(style.Font.Size*1.55, func(f field) { write(f.Canvas, style, fieldLeft, f.Center().Y, textWidth, line) })
	}
}

// addWords adds as many lines as the words need.
func (p *page) addWords(style text.Style, words []string) {
	line := ""
	for _, word := range words {
		if widerFont*style.Width(line+" "+word) > textWidth {
			p.addText(style, line)
			line = ""
		}
		line = strings.TrimSpace(line + " " + word)
	}
	p.addText(style, line)
}

func (p *page) addTitle(title, product string) {
	p.add(26, func(f field) {
		right := pageWidth - margin - widerFont*noteText.Width(product)
		write(f.Canvas, titleText, fieldLeft, f.Center().Y, right-margin-fieldLeft, title)
		write(f.Canvas, noteText, right, f.Center().Y, textWidth, product)
	})
}

// addGraph adds a heading and axes, on which draw puts the curves.
func (p *page) addGraph(g graph, s scale, height vg.Length, draw func(field)) {
	p.skip(8)
	p.add(20, func(f field) {
		x := write(f.Canvas, headingText, fieldLeft, f.Center().Y, notesWidth, g.title)
		if s.knee > 0 {
			write(f.Canvas, noteText, x+6, f.Center().Y, notesWidth, "log scale")
		}
	})
	if g.unit == fraction {
		height *= 0.6
	}
	p.add(height, func(f field) {
		f.scale = s
		f.drawAxes()
		draw(f)
	})
	p.add(18, func(f field) { // the time's labels
		if g.main.quantity == frameTime {
			write(f.Canvas, noteText, notesLeft+lineHeight/2, f.Center().Y-1.5, notesWidth, "real time")
		}
	})
}

// visible returns a run's spans, merged down to what the time axis can show.
func (p *page) visible(s *Series) []span { return merge(nil, s.spans, p.length/columns) }

func merged(spans []span) bool {
	return slices.ContainsFunc(spans, func(s span) bool { return s.frames > 1 })
}

func (p *page) size() (width, height vg.Length) { return pageWidth, p.height + margin }

func (p *page) draw(canvas vg.CanvasSizer) {
	c := draw.New(canvas)
	fill(c, paper, c.Path())
	for _, s := range p.strips {
		f := field{Canvas: c, length: p.length}
		f.Min, f.Max = vg.Point{X: fieldLeft, Y: c.Max.Y - s.top - s.height}, vg.Point{X: fieldRight, Y: c.Max.Y - s.top}
		s.draw(f)
	}
}

// notes is the column beside a graph, which is filled from the top.
type notes struct {
	draw.Canvas
	y vg.Length
}

func (f field) notes() *notes { return &notes{f.Canvas, f.Max.Y + lineHeight/2} }

func (n *notes) add(style text.Style, indent vg.Length, line string) {
	n.y -= lineHeight
	write(n.Canvas, style, notesLeft+indent, n.y, notesWidth-indent, line)
}

// key explains a line.
func (n *notes) key(style draw.LineStyle, name string) {
	const sample = 21
	n.add(noteText, sample+7, name)
	n.StrokeLine2(style, notesLeft, n.y, notesLeft+sample, n.y)
}
