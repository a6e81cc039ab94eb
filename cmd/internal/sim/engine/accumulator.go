package engine

import "time"

// SetAccumulator replaces the time that the rule holds, between two frames. All
// else that an engine's timer has learnt stays.
func (s *Stepper) SetAccumulator(owed time.Duration) {
	s.frame.Accumulator = owed
	if t, ok := s.rule.(*timed); ok {
		t.frame.Accumulator, t.borrowed = owed, 0
		t.handBack()
		return
	}
	s.restart(s.reading, owed)
}
