package loop_test

import (
	"fmt"
	"log"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// A whole loop, on made-up times: steps of 20 ms under frames of 15 ms. The
// key is tapped in a frame that runs no step, and the next step still sees it.
// Steps come unevenly, yet the drawn position moves evenly.
func Example() {
	config := loop.Default()
	config.Step = loop.Hz(50)
	clock, err := loop.New(config)
	if err != nil {
		log.Fatal(err)
	}
	var (
		walk  loop.Latch
		x     loop.Value[float64]
		speed float64
	)

	for n := range 6 {
		walk.Set(n == 0)
		frame := clock.Advance(time.Duration(n+1) * 15 * time.Millisecond)
		for range frame.Steps {
			if walk.Take().Pressed > 0 {
				speed = 1000
			}
			x.Set(x.Current + speed*frame.Step.Seconds())
		}
		fmt.Printf("steps %d, alpha %.2f, simulated x %2.0f, drawn x %2.0f\n",
			frame.Steps, frame.Alpha, x.Current, x.At(frame.Alpha))
	}
	// Output:
	// steps 0, alpha 0.75, simulated x  0, drawn x  0
	// steps 1, alpha 0.50, simulated x 20, drawn x 10
	// steps 1, alpha 0.25, simulated x 40, drawn x 25
	// steps 1, alpha 0.00, simulated x 60, drawn x 40
	// steps 0, alpha 0.75, simulated x 60, drawn x 55
	// steps 1, alpha 0.50, simulated x 80, drawn x 70
}

// A stall of one second meets the default guards. MaxFrame drops all but
// 250 ms, and MaxSteps spreads the rest over two frames.
func ExampleClock() {
	clock, err := loop.New(loop.Default())
	if err != nil {
		log.Fatal(err)
	}
	var now time.Duration
	for _, ms := range []time.Duration{17, 1000, 17, 17} {
		now += ms * time.Millisecond
		frame := clock.Advance(now)
		fmt.Printf("%4v: steps %d, backlog %d, dropped %v\n", frame.Real, frame.Steps, frame.Backlog, frame.Dropped.MaxFrame)
	}
	// Output:
	// 17ms: steps 1, backlog 0, dropped 0s
	//   1s: steps 8, backlog 7, dropped 750ms
	// 17ms: steps 8, backlog 0, dropped 0s
	// 17ms: steps 1, backlog 0, dropped 0s
}

// Slow motion runs fewer steps of the same length, so the physics do not
// change. A refused setting leaves the old ones in force.
func ExampleClock_Configure() {
	clock, err := loop.New(loop.Default())
	if err != nil {
		log.Fatal(err)
	}
	config := clock.Config()
	for n, speed := range []float64{1, 0.5, 0} {
		config.Speed = speed
		if err := clock.Configure(config); err != nil {
			fmt.Println(err)
		}
		frame := clock.Advance(time.Duration(n+1) * 100 * time.Millisecond)
		fmt.Println(frame.Steps, "steps of", frame.Step)
	}
	// Output:
	// 6 steps of 16.666666ms
	// 3 steps of 16.666666ms
	// loop: Speed is 0; want 0.01 to 100
	// 3 steps of 16.666666ms
}

// Two presses arrive before a frame that runs two steps. The first step gets
// both, and the second sees only that the key is still down.
func ExampleLatch() {
	var fire loop.Latch
	fire.Set(true)
	fire.Set(false)
	fire.Set(true)

	for range 2 {
		fmt.Printf("%+v\n", fire.Take())
	}
	// Output:
	// {Held:true Pressed:2 Released:1}
	// {Held:true Pressed:0 Released:0}
}

// Set leaves a path to draw along, and Teleport leaves none.
func ExampleValue() {
	var x loop.Value[float32]
	x.Teleport(100)
	x.Set(110)
	fmt.Println(x.At(0), x.At(0.25), x.At(1))

	x.Teleport(500)
	fmt.Println(x.At(0), x.At(0.25), x.At(1))
	// Output:
	// 100 102.5 110
	// 500 500 500
}

// Frames are paced to 10 ms. One of them runs long, and those after it keep
// their spacing rather than hurry.
func ExamplePacer() {
	var (
		pacer loop.Pacer
		now   time.Duration
	)
	for _, work := range []time.Duration{3, 7, 25, 3, 3} {
		now += work * time.Millisecond
		due := pacer.Next(now, loop.Hz(100))
		fmt.Printf("done at %v, wait %v, next frame at %v\n", now, due-now, due)
		now = due
	}
	// Output:
	// done at 3ms, wait 7ms, next frame at 10ms
	// done at 17ms, wait 3ms, next frame at 20ms
	// done at 45ms, wait 0s, next frame at 45ms
	// done at 48ms, wait 7ms, next frame at 55ms
	// done at 58ms, wait 7ms, next frame at 65ms
}

// Taps made in a menu must not fire when the game resumes.
func ExampleLatch_Clear() {
	var fire loop.Latch
	for _, down := range []bool{true, false, true, false, true} { // while paused
		fire.Set(down)
	}
	fire.Clear() // on resuming
	fmt.Printf("%+v\n", fire.Take())
	// Output:
	// {Held:true Pressed:0 Released:0}
}

// The mouse moves twice before a frame that runs two steps. Between them, the
// steps see all of the movement, once.
func ExampleAmount() {
	var look loop.Amount[float64]
	look.Add(10)
	look.Add(8)
	fmt.Println(look.Take(), look.Take())
	// Output:
	// 18 0
}

// One frame of 50 ms holds two taps. Each reaches the step in which it fell.
// Events after the last step stay in the queue for the next frame.
func ExampleClock_StepEnd() {
	const ms = time.Millisecond
	clock, err := loop.New(loop.Config{Step: 10 * ms, Speed: 1})
	if err != nil {
		log.Fatal(err)
	}
	type event struct {
		at   time.Duration // on the same clock as the readings
		down bool
	}
	queue := []event{{5 * ms, true}, {8 * ms, false}, {35 * ms, true}, {38 * ms, false}}

	var fire loop.Latch
	for i := range clock.Advance(50 * ms).Steps {
		for ; len(queue) > 0 && queue[0].at < clock.StepEnd(i); queue = queue[1:] {
			fire.Set(queue[0].down)
		}
		fmt.Print(fire.Take().Pressed, " ")
	}
	// Output:
	// 1 0 0 1 0
}

// A server sleeps until each step is due. After a stall it catches up, and is
// back on its old beat at once.
func ExampleClock_UntilStep() {
	const ms = time.Millisecond
	clock, err := loop.New(loop.Config{Step: 10 * ms, Speed: 1})
	if err != nil {
		log.Fatal(err)
	}
	var now time.Duration
	for _, work := range []time.Duration{2 * ms, 37 * ms, 2 * ms, 2 * ms, 2 * ms} {
		now += clock.UntilStep(now) // time.Sleep
		fmt.Printf("wake at %v, steps %d\n", now, clock.Advance(now).Steps)
		now += work
	}
	// Output:
	// wake at 10ms, steps 1
	// wake at 20ms, steps 1
	// wake at 57ms, steps 3
	// wake at 60ms, steps 1
	// wake at 70ms, steps 1
}

// Physics runs at 120 Hz, and AI on every twelfth of its steps. At 10 frames a
// second the step cap slows the game, and both slow down together.
func Example_twoRates() {
	config := loop.Default()
	config.Step = loop.Hz(120)
	clock, err := loop.New(config)
	if err != nil {
		log.Fatal(err)
	}
	var physics, ai int
	for n := range 90 {
		for range clock.Advance(time.Duration(n+1) * 100 * time.Millisecond).Steps {
			if physics++; physics%12 == 0 {
				ai++
			}
		}
	}
	fmt.Printf("physics %.1f s, AI %.1f s\n", float64(physics)/120, float64(ai)/10)
	// Output:
	// physics 6.0 s, AI 6.0 s
}

// The value moves 1 a step, and wraps by 100 in its third. It is drawn moving
// evenly, where Teleport would hold it at 103 for a step.
func ExampleValue_Shift() {
	x := loop.Value[float64]{Previous: 1, Current: 2}
	x.Set(x.Current + 1)
	x.Shift(100)
	fmt.Println(x.At(0), x.At(0.25), x.At(0.5), x.At(0.75))
	// Output:
	// 102 102.25 102.5 102.75
}

type Vec2 struct{ X, Y float64 }

func (v Vec2) Lerp(to Vec2, alpha float64) Vec2 {
	return Vec2{loop.Lerp(v.X, to.X, alpha), loop.Lerp(v.Y, to.Y, alpha)}
}

// Vec2 is the game's own type, with a Lerp method of its own.
func ExamplePair() {
	var position loop.Pair[Vec2]
	position.Teleport(Vec2{10, 10})
	position.Set(Vec2{14, 2})
	fmt.Println(position.At(0.25, Vec2.Lerp))
	// Output:
	// {11 8}
}
