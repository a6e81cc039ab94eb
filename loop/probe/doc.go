// Package probe shows a game's own loop in Stepscope, which can then tune its
// guards and put it under load while it runs:
//
//	stepscope -- go run .
//
// A game on a [loop.Clock] adds two lines, and gets every setting:
//
//	frame := clock.Advance(time.Since(start))
//	for range frame.Steps {
//		probe.Step()
//		simulate(frame.Step)
//	}
//	probe.Clock(clock, frame)
//
// A hand-written loop calls [Tune] for each setting that it has, then [Step]
// and [Frame]:
//
//	step = probe.Tune("step", step)
//	limit = probe.Tune("max-accum", limit)
//	accumulator = min(accumulator+dt, limit)
//	for accumulator >= step {
//		probe.Step()
//		simulate(step)
//		accumulator -= step
//	}
//	probe.Frame(dt, accumulator)
//
// [Watch] adds a graph of one of the game's values. With [Delta] or [Now], and
// [Key], stepsim verify can check that those are the same at every frame rate.
//
// The calls do nothing unless the environment variable STEPSCOPE holds the
// scope's address, as 127.0.0.1:PORT. Outside stepsim verify they never wait for
// the scope. They allocate only for a name that is new.
//
// A scope that goes away takes its load and its pause with it, and is found again
// when it returns. Frames go out every 10 ms, so a game that exits may lose the
// last 10 ms of them.
//
// Mark and Watch may be called from any goroutine.
package probe
