package plot

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"time"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

const (
	badgeRadius = 6.5
	// More rows than this are a crowd, which gets taller graphs and calmer curves.
	fewRows = 4
)

// addComparison lays several runs over each other. Curves that agree hide one
// another, so each run also gets a lane of its own, which serves as the legend.
func (p *page) addComparison(all []*Series, results []rig.Sums) {
	grain, height := p.length/columns, vg.Length(graphHeight)
	if len(all) > fewRows {
		// The sawtooth of each rate that is not the display's would bury the other curves.
		grain, height = 10*grain, 1.5*height
	}
	rows := make([][]span, len(all))
	for i, s := range all {
		rows[i] = merge(nil, s.spans, grain)
	}
	if slices.ContainsFunc(rows, merged) {
		p.addText(noteText, "A curve shows the highest value in each "+phrase.Time(grain)+", or for alpha the mean.")
	}
	for _, g := range graphs {
		p.addGraph(g, g.scale(all), height, func(f field) {
			g.drawRows(f, rows)
			g.drawPeaks(f, all)
		})
	}
	p.addLanes(all, results)
}

func (p *page) addLanes(all []*Series, results []rig.Sums) {
	p.skip(8)
	p.add(20, func(f field) {
		y := f.Center().Y
		x := write(f.Canvas, headingText, fieldLeft, y, fieldRight, "Each loop's frame time, and its guards") + 14
		for _, key := range []trace{{name: "time dropped", color: red}, {name: "steps held back", color: amber}} {
			f.StrokeLine2(solid(key.color, 4), x, y, x+18, y)
			x = write(f.Canvas, noteText, x+24, y, notesWidth, key.name) + 10
		}
	})
	frameScale := frameTimeGraph.scale(all)
	for i, s := range all {
		p.skip(3)
		p.add(lineHeight, func(f field) {
			y := f.Center().Y
			drawBadge(f.Canvas, vg.Point{X: fieldLeft - 2*badgeRadius, Y: y}, i)
			x := write(f.Canvas, bold(textStyle(10.5, rowColor(i))), fieldLeft, y, 360, s.name) + 8
			write(f.Canvas, noteText, x, y, fieldRight-x, s.settings())
		})
		p.add(24, func(f field) {
			f.scale = frameScale
			drawLane(f, p.visible(s), i, results[i])
		})
	}
}

func (g graph) drawRows(f field, rows [][]span) {
	read := g.main.high
	if g.unit == fraction {
		read = g.main.mean
	}
	const width = 1.2
	// The first row, which is the user's own if there is one, goes on top.
	for i, spans := range slices.Backward(rows) {
		beside := f
		if len(rows) <= fewRows { // a few curves that agree can run side by side
			shift := width * (vg.Length(len(rows)-1)/2 - vg.Length(i))
			beside.Rectangle = f.Add(vg.Point{X: shift, Y: shift})
		}
		if g.unit == fraction {
			fill(f.Canvas, rowColor(i), beside.dashes(spans, read, width))
		} else {
			stroke(f.Canvas, solid(rowColor(i), width), beside.line(spans, read)...)
		}
	}
	for i, at := range f.placeBadges(rows, read) {
		drawBadge(f.Canvas, at, i)
	}
}

// placeBadges finds for each curve a level stretch where it stands far from the
// other curves, and clear of their badges.
func (f field) placeBadges(rows [][]span, read reading) []vg.Point {
	const places, farEnough = 160, 2 * badgeRadius
	timeOf := func(place int) time.Duration { return f.length / places * time.Duration(place) }
	// A run that is over has no height, and so is far from every other.
	heights := make([][places]float64, len(rows))
	for i, spans := range rows {
		for place := range places {
			heights[i][place] = math.Inf(1)
			if n := sort.Search(len(spans), func(n int) bool { return spans[n].end >= timeOf(place) }); n < len(spans) {
				heights[i][place] = f.y(read(&spans[n])).Points()
			}
		}
	}

	badges := make([]vg.Point, len(rows))
	for i, own := range heights {
		best := math.Inf(-1)
		badges[i] = f.Min
		for place := 2; place < places-2 && !math.IsInf(own[place], 0); place++ {
			point := vg.Point{X: f.x(timeOf(place)), Y: vg.Length(own[place])}
			// Other things being equal, the badges spread out in order.
			score := -math.Abs(float64(place)/places - (float64(i)+0.5)/float64(len(rows)))
			for near := place - 2; near <= place+2; near++ {
				for j := range heights {
					distance := math.Floor(min(math.Abs(heights[j][near]-own[place]), farEnough) / 2)
					if j == i {
						distance *= -2
					}
					score += distance
				}
			}
			for _, other := range badges[:i] {
				if math.Hypot((other.X-point.X).Points(), (other.Y-point.Y).Points()) < farEnough+2 {
					score -= 5 * farEnough * float64(len(rows))
				}
			}
			if score > best {
				best, badges[i] = score, point
			}
		}
	}
	return badges
}

func drawBadge(c draw.Canvas, at vg.Point, row int) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: paper, Radius: badgeRadius + 1, Shape: draw.CircleGlyph{}}, at)
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: rowColor(row), Radius: badgeRadius, Shape: draw.CircleGlyph{}}, at)
	style, number := bold(textStyle(8, paper)), strconv.Itoa(row+1)
	write(c, style, at.X-style.Width(number)/2, at.Y, notesWidth, number)
}

// drawPeaks lists the rows by their peaks: all, or the highest and the lowest.
func (g graph) drawPeaks(f field, all []*Series) {
	if g.unit == fraction {
		return
	}
	lines := int(f.Size().Y / lineHeight)
	peak := func(row int) float64 { return all[row].peaks[g.main.quantity].value }
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(peak(b), peak(a)) })

	n := f.notes()
	n.y += lineHeight
	n.add(noteText, 0, "Peaks")
	for rank, row := range order {
		if hidden := len(order) - lines + 1; hidden > 1 && rank >= lines/2 && rank < lines/2+hidden {
			if rank == lines/2 {
				n.add(noteText, 3*badgeRadius, fmt.Sprintf("%d between", hidden))
			}
			continue
		}
		const nameIndent = 72
		n.add(noteText, nameIndent, all[row].name)
		write(f.Canvas, textStyle(10, ink), notesLeft+3*badgeRadius, n.y, nameIndent-3*badgeRadius, g.unit.format(peak(row)))
		drawBadge(f.Canvas, vg.Point{X: notesLeft + badgeRadius, Y: n.y}, row)
	}
}

func drawLane(f field, spans []span, row int, result rig.Sums) {
	const guardHeight = 4
	fill(f.Canvas, well, f.Path())
	curve, guards := f, f
	curve.Min.Y, guards.Max.Y = f.Min.Y+guardHeight+1, f.Min.Y+guardHeight
	fill(f.Canvas, tint(rowColor(row), 0.25), curve.area(spans, frameTime.high)...)
	stroke(f.Canvas, solid(rowColor(row), 0.8), curve.line(spans, frameTime.high)...)
	for i, e := range events {
		if e.guard {
			fill(f.Canvas, e.color, guards.bars(spans, i))
		}
	}
	write(f.Canvas, textStyle(10, ink), notesLeft, f.Max.Y-5, notesWidth,
		fmt.Sprintf("%s speed, %s dropped", phrase.Percent(result.EffectiveSpeed), phrase.Ms(result.DroppedMs)))
	write(f.Canvas, noteText, notesLeft, f.Min.Y+5, notesWidth, fmt.Sprintf("%s, frames to %s", result.WorstVerdict, phrase.Ms(result.LongestFrameMs)))
}
