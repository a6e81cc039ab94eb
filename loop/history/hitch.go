package history

import "time"

// HitchOver returns the length beyond which a frame is a hitch: 1.5 times the
// median frame, so that one missed refresh counts on any display.
func HitchOver(median time.Duration) time.Duration { return median + median/2 }

// Hitch is one frame that is longer than [HitchOver].
type Hitch struct {
	Frame  int64         // counted from 1
	At     time.Duration // when it began
	Length time.Duration
}
