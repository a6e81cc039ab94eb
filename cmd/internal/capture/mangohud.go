package capture

import (
	"fmt"
	"slices"
	"time"
)

// mangoHud works out what a log does not say: the unit of its frame times, and
// whether it has every frame. Until finish, frames are held as milliseconds.
type mangoHud struct {
	fpsColumn, elapsedColumn int

	products []float64 // fps × frametime, of the first rows
	longest  time.Duration
	where    int // the line of the longest
	text     []byte

	timed      int // rows with an elapsed time
	start, end time.Duration
}

func (m *mangoHud) see(frame time.Duration, text []byte, cells [][]byte, line int) {
	if len(m.products) < 1001 {
		if fps, ok := parseNumber(cell(cells, m.fpsColumn)); ok && fps.digits > 0 && frame > 0 {
			m.products = append(m.products, fps.duration(seconds).Seconds()*float64(frame)/1e6)
		}
	}
	if frame > m.longest {
		m.longest, m.where, m.text = frame, line, append(m.text[:0], text...)
	}
	if elapsed, ok := parseCount(cell(cells, m.elapsedColumn)); ok {
		if m.timed++; m.timed == 1 {
			m.start = time.Duration(elapsed)
		}
		m.end = max(m.end, time.Duration(elapsed))
	}
}

func (m *mangoHud) finish(c *collector) error {
	if c.frames == 0 {
		return nil
	}
	divisor, err := m.divisor(c)
	if err != nil {
		return err
	}
	if m.longest/divisor > MaxFrameTime {
		return fmt.Errorf("line %d: %w", m.where, outOfRange(m.text))
	}
	for _, s := range c.Streams {
		for i, frame := range s.Frames {
			s.Frames[i] = (frame + divisor/2) / divisor
		}
	}
	// The clock is read at one end of each frame, and the last reading may be cut.
	frames := c.Streams[0].Frames
	total, span := sumOf(frames).duration(), m.end-m.start
	slack := span/20 + frames[0] + 2*frames[len(frames)-1]
	if m.timed >= 2 && (total-span).Abs() > slack {
		c.warnf("the frame times add up to %v but the log spans %v: it was sampled at an interval, so hitches may be missing; record with log_interval=0",
			total.Round(time.Millisecond), span.Round(time.Millisecond))
	}
	return nil
}

// divisor is 1000 for the microseconds of MangoHud 0.6.0 to 0.6.8, else 1.
func (m *mangoHud) divisor(c *collector) (time.Duration, error) {
	if len(m.products) == 0 {
		return 1, checkScale(c)
	}
	slices.Sort(m.products)
	median := m.products[len(m.products)/2]
	switch {
	case median > 1e2 && median < 1e4:
		return 1, nil
	case median > 1e5 && median < 1e7:
		return 1000, nil
	}
	return 0, fmt.Errorf("the unit is ambiguous: fps × frametime is typically %.4g, "+
		"where milliseconds give 1000 and microseconds 1000000", median)
}
