// Makes the calls that standard input names. See puppet_test.go.
package main

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/loop/probe"
)

func play(frames int, rest time.Duration) (spent time.Duration) {
	start := time.Now()
	for i := 1; i <= frames; i++ {
		began := time.Since(start)
		probe.Tune("step", 16*time.Millisecond)
		probe.Tune("max-frame", 250*time.Millisecond)
		probe.Tune("max-accum", 250*time.Millisecond)
		probe.Tune("max-steps", 8)
		probe.Tune("speed", 1.0)
		probe.Step()
		probe.Frame(16*time.Millisecond, time.Duration(i))
		spent += time.Since(start) - began
		time.Sleep(rest)
	}
	return spent
}

func duration(seconds float64) time.Duration { return time.Duration(math.Round(seconds * 1e9)) }

func main() {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		fields := append(strings.Split(lines.Text(), " "), "", "")
		x, _ := strconv.ParseFloat(fields[1], 64)
		y, _ := strconv.ParseFloat(fields[2], 64)
		var result float64
		switch fields[0] {
		case "tune":
			result = probe.Tune(fields[1], y)
		case "step":
			probe.Step()
		case "frame":
			probe.Frame(duration(x), duration(y))
		case "mark":
			probe.Mark(strings.ReplaceAll(lines.Text()[5:], "|", "\n"))
		case "watch":
			probe.Watch(strings.ReplaceAll(strings.SplitN(lines.Text(), " ", 3)[2], "|", "\n"), x)
		case "delta":
			result = probe.Delta(x)
		case "key":
			if probe.Key(fields[1], y != 0) {
				result = 1
			}
		case "play":
			result = play(int(x), duration(y)).Seconds()
		}
		fmt.Println(result)
	}
}
