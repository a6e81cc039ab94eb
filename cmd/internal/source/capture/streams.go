package capture

import (
	"math"
	"slices"
	"strconv"
	"time"
)

// A tableStream is a Stream while its rows are being read.
type tableStream struct {
	Stream
	firstRow, lastRow string

	// Where frames are generated, MsBetweenPresents runs from the generated frame
	// and leaves out the game's hitches. The game's own times then replace it.
	generated bool
	own       []time.Duration
	sinceOwn  time.Duration // in the generated frames after the game's last
}

// isGenerated reads PresentMon's FrameType. Generated frames carry a product's
// name, such as "AMD AFMF", so the list here is of the other kinds.
func isGenerated(frameType string) bool {
	return frameType != "" && !isOneOf(frameType, "Application", "NotSet", "Repeated", "Unspecified", "Unknown") &&
		!isMissing(frameType) && !isNumber(frameType)
}

func (s *tableStream) seeGenerated(present time.Duration) {
	s.generated, s.sinceOwn = true, min(s.sinceOwn+max(present, 0), MaxFrameTime)
}

// seeOwn takes MsBetweenAppStart, or without it all the presents since the game's last.
func (s *tableStream) seeOwn(present time.Duration, appStart string) {
	own := min(s.sinceOwn+present, MaxFrameTime)
	if n, ok := parseNumber(appStart); ok && n.value > 0 && n.duration(time.Millisecond) <= MaxFrameTime {
		own = n.duration(time.Millisecond)
	}
	s.own, s.sinceOwn = append(s.own, own), 0
}

// finishStream settles the stream's frames, and checks them against the times in its rows.
func (t *table) finishStream(s *tableStream) {
	if s.generated && s.own != nil {
		s.Frames = s.own
	}
	if s.lastRow == "" || t.fraps != nil {
		return
	}
	first, _ := t.split(s.firstRow)
	first = slices.Clone(first)
	last, _ := t.split(s.lastRow)
	t.out.checkSampling(s.Frames, t.names, first, last)
}

// A streamIndex sorts a table's rows into streams.
type streamIndex struct {
	columns [3]int // of the application, the process and the swap chain, or -1
	all     []*tableStream
	byName  map[[3]string]*tableStream // as cleaned, and also as written to spare each row the cleaning
}

func newStreamIndex(h *header) streamIndex {
	return streamIndex{
		columns: [3]int{h.column("application"), h.column("processid"), h.column("swapchainaddress")},
		byName:  map[[3]string]*tableStream{},
	}
}

func (x *streamIndex) lastColumn() int { return slices.Max(x.columns[:]) }

func (x *streamIndex) name(cells []string) [3]string {
	return [3]string{cell(cells, x.columns[0]), cell(cells, x.columns[1]), cell(cells, x.columns[2])}
}

func (x *streamIndex) find(cells []string) *tableStream {
	if len(x.all) > 0 && x.lastColumn() < 0 {
		return x.all[0]
	}
	written := x.name(cells)
	if s := x.byName[written]; s != nil {
		return s
	}
	id, ok := parseCount(written[1])
	if !ok || id > math.MaxInt32 {
		id = 0
	}
	clean := [3]string{cleanName(written[0]), strconv.Itoa(int(id)), cleanName(written[2])}
	if x.byName[clean] == nil {
		x.byName[clean] = &tableStream{Stream: Stream{Application: clean[0], ProcessID: int(id), SwapChain: clean[2]}}
		x.all = append(x.all, x.byName[clean])
	}
	if len(x.byName) < 2*maxStreams {
		x.byName[written] = x.byName[clean]
	}
	return x.byName[clean]
}
