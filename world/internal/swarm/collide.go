package swarm

import "math/bits"

const (
	// window is how many partners in each of two rows a scan tries at once.
	window = 4
	// batch is how many bodies are scanned at once, each with a bit in a word.
	batch = 64
)

// hits is what a scan found near one body: a bit for each place in the window
// beside it, then for each in the window below it, then crowded.
type hits uint16

// crowded marks a body whose partners do not fit the windows, or whose windows
// do not fit what has been sorted.
const crowded hits = 1 << (2 * window)

// eachPair visits, in order, the touching pairs whose first body is in a row.
// Nine bodies in ten touch nothing, so a scan without branches picks out the rest.
func (s *swarm) eachPair(sorted []point, row int, ahead *lookahead, visit func(i, j int)) {
	var found [batch]hits
	bodies := s.grid.bodies(row, row+1)
	for from := bodies.from; from < bodies.to; from += batch {
		to := min(from+batch, bodies.to)
		for busy := s.grid.scan(&found, sorted, row, span{from, to}, ahead.take(to-from)); busy != 0; busy &= busy - 1 {
			k := bits.TrailingZeros64(busy)
			i := from + k
			beside, below := s.grid.partners(i, row, sorted[i].X)
			if found[k]&crowded != 0 {
				eachTouching(sorted, i, beside, visit)
				eachTouching(sorted, i, below, visit)
				continue
			}
			for h := found[k]; h != 0; h &= h - 1 {
				place := bits.TrailingZeros16(uint16(h))
				partners := [2]span{beside, below}[place/window]
				// A window may run on past the partners.
				if j := partners.from + place%window; j < partners.to {
					visit(i, j)
				}
			}
		}
	}
}

func eachTouching(sorted []point, i int, partners span, visit func(i, j int)) {
	for j := partners.from; j < partners.to; j++ {
		if touching(sorted[i], sorted[j]) {
			visit(i, j)
		}
	}
}

// scanPortable finds the hits of up to a batch of bodies in one row, and returns
// a bit for each body that has any.
func (g *grid) scanPortable(found *[batch]hits, sorted []point, row int, bodies span) (busy uint64) {
	for i := bodies.to - 1; i >= bodies.from; i-- {
		p := sorted[i]
		beside, below := g.partners(i, row, p.X)
		h := crowded
		if beside.to <= beside.from+window && below.to <= below.from+window && below.from+window <= len(sorted) {
			h = hitsIn((*[window]point)(sorted[beside.from:]), p) | hitsIn((*[window]point)(sorted[below.from:]), p)<<window
		}
		found[i-bodies.from] = h
		busy = busy<<1 | uint64(bit(h != 0))
	}
	return busy
}

func hitsIn(w *[window]point, p point) hits {
	return bit(touching(p, w[0])) | bit(touching(p, w[1]))<<1 | bit(touching(p, w[2]))<<2 | bit(touching(p, w[3]))<<3
}

func bit(set bool) hits {
	if set {
		return 1
	}
	return 0
}

// bounce swaps two touching bodies' speeds along the line between them, if they
// are closing. Nothing pushes them apart, so no energy is made or lost.
func (s *swarm) bounce(b *band, i, j int) {
	gap := sub(s.previous[j], s.previous[i])
	u, v := s.velocity[i], s.velocity[j]
	closing := dot(sub(u, v), gap)
	if closing <= 0 {
		return
	}
	impulse := closing / dot(gap, gap)
	u, v = along(u, gap, -impulse), along(v, gap, impulse)
	s.velocity[i], s.velocity[j] = u, v

	b.bounces++
	if limit := b.fastest * b.fastest; u.Y*u.Y > limit || v.Y*v.Y > limit {
		b.fastest = max(u.Y, -u.Y, v.Y, -v.Y)
	}
}
