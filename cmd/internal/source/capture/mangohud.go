package capture

import (
	"fmt"
	"slices"
	"time"
)

// mangoHud works out the unit of a log's frame times, which 0.6.0 to 0.6.8 wrote
// in microseconds. Until finish, they are held as milliseconds.
type mangoHud struct {
	fpsColumn int
	products  []float64 // fps × frametime, of the first rows
	longest   time.Duration
	where     sighting // the longest
}

func (m *mangoHud) see(frame time.Duration, text string, cells []string, line int) {
	if len(m.products) < 1001 {
		if fps, ok := parseNumber(cell(cells, m.fpsColumn)); ok && fps.value > 0 && frame > 0 {
			m.products = append(m.products, fps.value*float64(frame)/1e6)
		}
	}
	if frame > m.longest {
		m.longest, m.where = frame, sighting{line, text}
	}
}

func (m *mangoHud) finish(c *collector) (err error) {
	slices.Sort(m.products)
	divisor := time.Duration(1)
	if len(m.products) == 0 {
		err = c.checkScale(c.streams[0].Frames)
	} else if median := m.products[len(m.products)/2]; median > 1e5 && median < 1e7 {
		divisor = 1000
	} else if median <= 1e2 || median >= 1e4 {
		err = fmt.Errorf("the unit is ambiguous: fps × frametime is typically %.4g, where milliseconds give 1000 and microseconds 1000000", median)
	}
	if err != nil {
		return err
	}
	for _, s := range c.streams {
		for i, frame := range s.Frames {
			s.Frames[i] = (frame + divisor/2) / divisor
		}
	}
	return atLine(m.where.line, checkRange(m.longest/divisor, m.where.text))
}
