package swarm

func (s *swarm) scan(contacts *[batch]contact, row int, bodies span) int {
	return s.scanPortable(contacts, row, bodies)
}

func (s *swarm) move(bodies span) { s.movePortable(bodies) }
