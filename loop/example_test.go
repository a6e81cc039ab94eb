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
