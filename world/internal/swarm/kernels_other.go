//go:build !amd64

package swarm

func (g *grid) scan(found *[batch]hits, sorted []point, row int, bodies span, _ uintptr) uint64 {
	return g.scanPortable(found, sorted, row, bodies)
}

func (s *swarm) move(bodies span) { s.movePortable(bodies) }
