// A ball bounces along a line of the terminal, in a hand-written loop with a
// probe in it. Try: stepscope -- go run ./loop/probe/examples/go
package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/stepscope/stepscope/loop/probe"
)

const width = 40

var x, velocity = 0.0, 15.0

func simulate(dt time.Duration) {
	x += velocity * dt.Seconds()
	if x < 0 || x > width {
		x, velocity = min(max(x, 0), width), -velocity
		probe.Mark("bounce")
	}
}

func draw() {
	fmt.Printf("|%so%s|\n", strings.Repeat(" ", int(x)), strings.Repeat(" ", width-int(x)))
}

func main() {
	step, maxFrame, maxAccum := time.Second/60, 250*time.Millisecond, 250*time.Millisecond
	maxSteps, speed := 8, 1.0

	var accumulator time.Duration
	for frames, last := 0, time.Now(); ; frames++ {
		now := time.Now()
		dt := now.Sub(last)
		last = now

		step = probe.Tune("step", step)
		maxFrame = probe.Tune("max-frame", maxFrame)
		maxAccum = probe.Tune("max-accum", maxAccum)
		maxSteps = probe.Tune("max-steps", maxSteps)
		speed = probe.Tune("speed", speed)

		accumulator += time.Duration(float64(min(dt, maxFrame)) * speed)
		accumulator = min(accumulator, max(maxAccum, 2*step))
		for steps := 0; accumulator >= step && steps < maxSteps; steps++ {
			probe.Step()
			simulate(step)
			accumulator -= step
		}
		probe.Frame(dt, accumulator)

		if frames%15 == 0 {
			draw()
		}
		time.Sleep(time.Second/60 - time.Since(now)) // in place of vsync
	}
}
