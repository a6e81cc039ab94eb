// Package loop runs a game's simulation in fixed steps, whatever its frame rate.
//
// Each frame pours its real time into an accumulator. The game takes out as
// many whole steps as fit, then draws between its last two states by the
// fraction of a step that is left, called alpha:
//
//	clock, _ := loop.New(loop.Default())
//	start := time.Now()
//	for running {
//		jump.Set(spaceIsDown()) // a Latch
//		frame := clock.Advance(time.Since(start))
//		for range frame.Steps {
//			x.Set(simulate(x.Current, jump.Take(), frame.Step)) // a Value
//		}
//		draw(x.At(frame.Alpha))
//	}
//
// If a step costs more time than it simulates, each frame owes more steps than
// the last: the spiral of death. Three guards in [Config] turn that into slow
// motion, and each [Frame] says what they did.
//
// A [Latch] gives each press to exactly one step, as an [Amount] does mouse
// movement. A [Value] or a [Pair] keeps the two states to draw between. A [Pacer]
// spaces frames where vsync does not, and [Clock.UntilStep] wakes a server. Package
// [github.com/stepscope/stepscope/loop/history] says in words how a loop is
// doing, and writes its frames as CSV.
//
// The package never reads the wall clock, sleeps or allocates in a frame, so a
// test can drive it with any times it likes.
package loop
