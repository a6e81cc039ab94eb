package sandbox

// Suspend runs no frames for as long as hidden returns true, and keeps that time
// out of the next one, so that the graphs are as the user left them. hidden is
// expected to take some time.
//
// An attached game is still followed. A run that ends by itself is not
// suspended, since a script may be waiting for it.
func (s *Sandbox) Suspend(hidden func() bool) {
	for !s.options.Plan.Ends() && !s.stopped && s.ctx.Err() == nil {
		before := s.time.Now()
		stillHidden := hidden()
		switch away := s.time.Now() - before; {
		case s.pair != nil:
			s.pair.updated += away
		case s.source.Simulated():
			s.rig.Exclude(away)
		default:
			s.Update()
		}
		if !stillHidden {
			return
		}
	}
}
