package timeline

import (
	"slices"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

// medianFrames is about two seconds' worth: a burst of long frames does not move
// their median, and a new frame rate soon does.
const medianFrames = 127

// median is the usual length of a frame, which a hitch is measured against. That
// of a finished run is the whole run's, as in its report.
type median struct {
	value  time.Duration
	whole  bool
	recent []time.Duration // oldest first
	sorted []time.Duration
}

func medianOf(h *history.History) median {
	lengths := make([]time.Duration, h.Len())
	for i := range lengths {
		lengths[i] = h.Real(i)
	}
	// Halving the range of lengths takes a fraction of the time that sorting them would.
	rank, low, high := history.Rank(int64(len(lengths)), 50), slices.Min(lengths), slices.Max(lengths)
	for low < high {
		middle, within := low+(high-low)/2, int64(0)
		for _, length := range lengths {
			if length <= middle {
				within++
			}
		}
		if within >= rank {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return median{value: low, whole: true}
}

func (m *median) add(length time.Duration) {
	if m.whole {
		return
	}
	if len(m.recent) == medianFrames {
		i, _ := slices.BinarySearch(m.sorted, m.recent[0])
		m.recent, m.sorted = slices.Delete(m.recent, 0, 1), slices.Delete(m.sorted, i, i+1)
	}
	i, _ := slices.BinarySearch(m.sorted, length)
	m.recent, m.sorted = append(m.recent, length), slices.Insert(m.sorted, i, length)
	m.value = history.Percentile(m.sorted, 50)
}
