package sandbox

// Suspend runs no frames for as long as hidden returns true, and keeps that time
// out of the next one, so that the graphs are as the user left them. hidden is
// expected to take some time.
//
// An attached game is still followed. A run that ends by itself is not
// suspended, since a script may be waiting for it.
func (s *Sandbox) Suspend(hidden func() bool) {
	for !s.options.Plan.Ends() && !s.stopped && s.cmd.Context().Err() == nil {
		before := s.time.Now()
		stillHidden := hidden()
		if s.source.Simulated() {
			s.rig.Exclude(s.time.Now() - before)
		} else {
			s.Update()
		}
		if !stillHidden {
			return
		}
	}
}
