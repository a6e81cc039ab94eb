package bench

import (
	"context"
	"slices"
	"time"
)

// mostLaps is how many equal parts the timed steps are split into. The median
// lap stands for the run, so that an interruption from outside does not.
const mostLaps = 30

// stopwatch is a clock, and the shortest lap that it can time. One that is
// shorter runs on into the next.
type stopwatch struct {
	now         func() time.Duration
	shortestLap time.Duration
}

func newStopwatch(system string) stopwatch {
	start := time.Now()
	s := stopwatch{now: func() time.Duration { return time.Since(start) }}
	if system == "windows" { // its clock ticks every half millisecond at best
		s.shortestLap = 10 * time.Millisecond
	}
	return s
}

// timeLaps runs the steps, and returns the nanoseconds that one took in the median lap.
func (s stopwatch) timeLaps(ctx context.Context, steps int64, step func(), progress Progress) (float64, error) {
	var costs []float64
	var done, lapStart int64
	parts, started := min(mostLaps, steps), s.now()
	for part := range parts {
		for end := (part + 1) * steps / parts; done < end; done++ {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			step()
		}
		if lap := s.now() - started; lap >= s.shortestLap || done == steps && len(costs) == 0 {
			costs = append(costs, float64(lap)/float64(done-lapStart))
			progress(done, steps)
			lapStart, started = done, s.now()
		}
	}
	progress(steps, steps)
	slices.Sort(costs)
	return costs[len(costs)/2], nil
}
