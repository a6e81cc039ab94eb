package swarm

import "math"

// movePortable advances bodies from their previous positions to new current
// ones, and notes the cells that they end in.
func (s *swarm) movePortable(bodies span) {
	previous := s.previous[bodies.from:bodies.to]
	current := s.current[bodies.from:][:len(previous)]
	velocity := s.velocity[bodies.from:][:len(previous)]
	cell := s.cell[bodies.from:][:len(previous)]
	dt, right, bottom := s.dt, s.width-radius, s.height-radius

	for i, from := range previous {
		v := &velocity[i]
		p := along(from, *v, dt)
		if p.X < radius || p.X > right {
			p.X, v.X = rebound(from.X, v.X, dt, right)
		}
		if p.Y < radius || p.Y > bottom {
			p.Y, v.Y = rebound(from.Y, v.Y, dt, bottom)
		}
		current[i], cell[i] = p, s.grid.cellAt(p)
	}
}

// rebound moves along one axis between radius and limit, off the walls as many
// times as it takes, and returns the new position and velocity.
func rebound(from, velocity, dt, limit float32) (float32, float32) {
	room := float64(limit) - radius
	travel := float64(from) - radius + float64(float64(velocity)*float64(dt))
	crossings := math.Floor(travel / room)
	rest := travel - float64(crossings*room)
	if int64(crossings)&1 != 0 {
		rest, velocity = room-rest, -velocity
	}
	return min(max(float32(radius+rest), radius), limit), velocity
}
