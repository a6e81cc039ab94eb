// A ball bounces along a line of the terminal, on a loop.Clock with a probe on
// it. Try: stepscope -- go run ./loop/probe/examples/clock
package main

import (
	"fmt"
	"log"
	"math"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/probe"
)

func main() {
	clock, err := loop.New(loop.Default())
	if err != nil {
		log.Fatal(err)
	}
	const width, velocity = 40, 15
	var distance float64

	start := time.Now()
	for frames := 0; ; frames++ {
		now := time.Since(start)
		frame := clock.Advance(now)
		for range frame.Steps {
			probe.Step()
			distance += velocity * frame.Step.Seconds()
		}
		probe.Clock(clock, frame)

		if frames%15 == 0 {
			x := int(math.Abs(math.Remainder(distance, 2*width)))
			fmt.Printf("|%*s%*s\n", x+1, "o", width-x+1, "|")
		}
		time.Sleep(now + loop.Hz(60) - time.Since(start)) // in place of vsync
	}
}
