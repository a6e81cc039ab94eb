package swarm

import "math/bits"

const (
	// window is how many partners in each of two rows a scan tries at once.
	window = 4
	// batch is how many bodies are scanned before their contacts are bounced.
	batch = 256
)

// contact is a body that may touch others. Nine bodies in ten touch nothing, so
// a scan without branches picks out the rest.
type contact struct {
	body uint32
	hits uint32 // a bit for each place in the window beside, then in the one below, then crowded
}

// crowded marks a body with more partners than a window holds.
const crowded = 1 << (2 * window)

// collide bounces a row's bodies off those later in the row or in the next.
func (s *swarm) collide(b *band, row int) {
	s.eachPair(row, func(i, j int) { s.bounce(b, i, j) })
}

// eachPair visits, in order, the touching pairs whose first body is in a row.
func (s *swarm) eachPair(row int, visit func(i, j int)) {
	var contacts [batch]contact
	bodies := s.grid.bodies(row, row+1)
	for from := bodies.from; from < bodies.to; from += batch {
		found := s.scan(&contacts, row, span{from, min(from+batch, bodies.to)})
		for _, c := range contacts[:found] {
			i := int(c.body)
			beside, below := s.grid.partners(i, row, s.previous[i].X)
			if c.hits&crowded != 0 {
				s.eachTouching(i, beside, visit)
				s.eachTouching(i, below, visit)
				continue
			}
			for hits := c.hits; hits != 0; hits &= hits - 1 {
				place := bits.TrailingZeros32(hits)
				partners := [2]span{beside, below}[place/window&1]
				// A window may run on past the partners.
				if j := partners.from + place%window; j < partners.to {
					visit(i, j)
				}
			}
		}
	}
}

func (s *swarm) eachTouching(i int, partners span, visit func(i, j int)) {
	for j := partners.from; j < partners.to; j++ {
		if touching(s.previous[i], s.previous[j]) {
			visit(i, j)
		}
	}
}

// scanPortable lists the contacts among some bodies of one row, and returns how
// many there are.
func (s *swarm) scanPortable(contacts *[batch]contact, row int, bodies span) (found int) {
	position := s.previous[:cap(s.previous)]
	for i := bodies.from; i < bodies.to; i++ {
		p := position[i]
		beside, below := s.grid.partners(i, row, p.X)
		hits := hitsIn((*[window]point)(position[beside.from:]), p) |
			hitsIn((*[window]point)(position[below.from:]), p)<<window |
			bit(max(beside.to-beside.from, below.to-below.from) > window)*crowded
		contacts[found] = contact{uint32(i), hits}
		found += int(bit(hits != 0))
	}
	return found
}

func hitsIn(w *[window]point, p point) uint32 {
	return bit(touching(p, w[0])) | bit(touching(p, w[1]))<<1 | bit(touching(p, w[2]))<<2 | bit(touching(p, w[3]))<<3
}

func bit(set bool) uint32 {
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
