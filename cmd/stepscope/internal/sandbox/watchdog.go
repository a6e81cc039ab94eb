package sandbox

import "time"

const (
	// A frame that steps for this long is rescued without being asked.
	longestStepping = 5 * time.Second
	// A longer gap between two checks means that the process was suspended.
	longestGap = time.Second
)

// watchdog tells a frame that steps for too long from one that was suspended.
type watchdog struct {
	suspended time.Duration
	fired     bool
}

// reset starts a frame.
func (w *watchdog) reset() { *w = watchdog{} }

// expired is true once in a frame, given how long that has been stepping and the
// gap since the last check.
func (w *watchdog) expired(stepping, gap time.Duration) bool {
	w.suspended += max(min(gap, stepping)-longestGap, 0)
	if w.fired || stepping-w.suspended <= longestStepping {
		return false
	}
	w.fired = true
	return true
}
