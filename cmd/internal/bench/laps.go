package bench

import (
	"context"
	"slices"
	"time"
)

const (
	// mostLaps is how many equal parts the timed steps are split into. The median
	// lap stands for the run, so that an interruption from outside does not.
	mostLaps = 30

	// A lap shorter than this runs on into the next. The clock of Windows ticks
	// every half millisecond at best, so it would read a short lap as 0.
	shortestLap = 10 * time.Millisecond
)

// timeLaps runs the steps, and returns the nanoseconds that one took in the median lap.
func timeLaps(ctx context.Context, steps int64, step func(), now func() time.Duration, progress Progress) (float64, error) {
	var costs []float64
	var done, lapStart int64
	parts, started := min(mostLaps, steps), now()
	for part := range parts {
		for end := (part + 1) * steps / parts; done < end; done++ {
			if err := ctx.Err(); err != nil {
				return 0, err
			}
			step()
		}
		if lap := now() - started; lap >= shortestLap || done == steps && len(costs) == 0 {
			costs = append(costs, float64(lap)/float64(done-lapStart))
			progress(done, steps)
			lapStart, started = done, now()
		}
	}
	progress(steps, steps)
	slices.Sort(costs)
	return costs[len(costs)/2], nil
}
