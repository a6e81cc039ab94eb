package capture

import (
	"fmt"
	"time"
)

// fraps turns a running total into frame times. N rows give N-1 frames.
type fraps struct {
	numberColumn int
	started      bool
	number       int64
	total        time.Duration
}

// frame gives the time since the row before, if that was the frame before.
func (f *fraps) frame(total time.Duration, text string, cells []string, line int, c *collector) (_ time.Duration, ok bool, _ error) {
	before := *f
	f.started, f.total = true, total
	if f.number, ok = parseCount(cell(cells, f.numberColumn)); !ok {
		f.number = before.number + 1
	}
	frame := total - before.total
	switch {
	case !before.started:
		if total != 0 {
			c.warnf("line %d: the times were read as a running total, as Fraps writes them, though they start at %s and not 0", line, quote(text))
		}
		return 0, false, nil
	case f.number != before.number+1:
		return 0, false, c.skip(skipGap, line)
	case frame <= 0:
		return 0, false, fmt.Errorf(`time %s is not after the one before, as in a Fraps file it must be; `+
			`if these are the times of single frames, name the column "frametime"`, quote(text))
	}
	return frame, true, checkRange(frame, text)
}
