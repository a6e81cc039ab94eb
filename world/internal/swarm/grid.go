package swarm

// bandRows is small enough for a band to stay in cache, and large enough that
// seams are a small part of the work. Changing it changes every hash.
const bandRows = 16

// span is a half-open range of rows or of bodies.
type span struct{ from, to int }

// grid indexes the previous positions by cell. A cell is one diameter high and
// two wide, so all that a body can touch in a row lies in two adjacent cells.
// The first row and the last column stay empty, to spare checks at the edges.
type grid struct {
	columns, rows int
	start         []uint32 // the first body of each cell, and of some spare ones below the box
}

// band is the rows that one task works on.
type band struct {
	rows    span
	source  span    // the bodies that may have moved into these rows
	fastest float32 // no bounce here has ever left a greater vertical speed
	bounces int     // in the latest step
	ahead   lookahead
	_       [cacheLine]byte // keeps workers off each other's cache lines
}

func newGrid(width, height float32, bodies int) grid {
	g := grid{columns: int(width)/2 + 3}
	g.rows = (int(height) + 1 + bandRows) / bandRows * bandRows
	g.start = make([]uint32, (g.rows+1)*g.columns+1)
	for c := g.rows * g.columns; c < len(g.start); c++ {
		g.start[c] = uint32(bodies)
	}
	return g
}

func (g *grid) bands() []band {
	bands := make([]band, g.rows/bandRows)
	for i := range bands {
		bands[i] = band{rows: span{i * bandRows, (i + 1) * bandRows}, fastest: speed}
	}
	return bands
}

func (g *grid) cellAt(p point) uint32 {
	return uint32((int(p.Y)+1)*g.columns + (int(p.X)+1)>>1)
}

// bodies returns the bodies in a range of rows, which may overhang the grid.
func (g *grid) bodies(fromRow, toRow int) span {
	return span{int(g.start[max(fromRow, 0)*g.columns]), int(g.start[min(toRow, g.rows)*g.columns])}
}

// partners returns the bodies after body i that it might touch: those in its
// own row, and those in the row below.
func (g *grid) partners(i, row int, x float32) (beside, below span) {
	left := row*g.columns + int(x)>>1
	under := left + g.columns
	return span{i + 1, int(g.start[left+2])}, span{int(g.start[under]), int(g.start[under+2])}
}

// findSources works out where each band must look for its bodies, from how far
// the latest step can have moved any.
func (s *swarm) findSources() {
	var fastest float32
	for i := range s.bands {
		fastest = max(fastest, s.bands[i].fastest)
	}
	const rounding = 0.01
	reach := int(min(float32(fastest*s.dt), s.height)+rounding) + 1
	for i := range s.bands {
		b := &s.bands[i]
		b.source = s.grid.bodies(b.rows.from-reach, b.rows.to+reach)
	}
}

// sort fills some rows of the grid by a stable counting sort. Every body before
// source must belong above those rows, and every body after it below them.
// It returns the previous positions as far as the end of the rows.
func (s *swarm) sort(rows, source span) []point {
	first := uint32(rows.from * s.grid.columns)
	start := s.grid.start[first : rows.to*s.grid.columns]
	cells := s.unsorted.cell[source.from:source.to]

	above := uint32(source.from) + count(start, cells, first)
	end := accumulate(start, above)
	s.place(start, first, source)
	return s.previous[:end]
}

// count tallies the cells from first on, and returns how many lie before it.
func count(tally, cells []uint32, first uint32) (before uint32) {
	clear(tally)
	for _, cell := range cells {
		if c := uint(cell - first); c < uint(len(tally)) {
			tally[c]++
		} else if cell < first {
			before++
		}
	}
	return before
}

// accumulate turns each cell's tally into the index at which the cell ends,
// and returns the last of them.
func accumulate(tally []uint32, sum uint32) uint32 {
	for c, n := range tally {
		sum += n
		tally[c] = sum
	}
	return sum
}

// place fills each cell from its end, which leaves ends holding the starts.
func (s *swarm) place(ends []uint32, first uint32, source span) {
	// Equal lengths let one bounds check serve three arrays.
	cells := s.unsorted.cell[source.from:source.to]
	fromPosition := s.unsorted.current[source.from:][:len(cells)]
	fromVelocity := s.unsorted.velocity[source.from:][:len(cells)]
	fromTint := s.unsorted.tint[source.from:][:len(cells)]
	position := s.previous
	velocity, tint := s.velocity[:len(position)], s.tint[:len(position)]

	for i := len(cells) - 1; i >= 0; i-- {
		if c := uint(cells[i] - first); c < uint(len(ends)) {
			to := ends[c] - 1
			ends[c] = to
			position[to], velocity[to], tint[to] = fromPosition[i], fromVelocity[i], fromTint[i]
		}
	}
}
