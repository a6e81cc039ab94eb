package capture

import (
	"math"
	"strings"
)

// A streamIndex sorts a table's rows into streams.
type streamIndex struct {
	application, process, swapChain int // columns, or -1

	key     []byte
	byCells map[string]int // spares each row the cleaning of its names
	byNames map[streamID]int
}

type streamID struct {
	application, swapChain string
	process                int
}

func newStreamIndex(h *header) streamIndex {
	return streamIndex{
		application: h.column("application"), process: h.column("processid"), swapChain: h.column("swapchainaddress"),
		byCells: map[string]int{}, byNames: map[streamID]int{},
	}
}

func (x *streamIndex) lastColumn() int { return max(x.application, x.process, x.swapChain) }

func (x *streamIndex) lookUp(cells [][]byte) (stream int, ok bool) {
	x.key = x.key[:0]
	for _, column := range [...]int{x.application, x.process, x.swapChain} {
		x.key = append(append(x.key, clip(cell(cells, column), maxNameBytes)...), '\n')
	}
	stream, ok = x.byCells[string(x.key)]
	return stream, ok
}

func (x *streamIndex) knows(cells [][]byte) bool {
	_, ok := x.lookUp(cells)
	return ok
}

// find gives the row's stream, and adds it to c if it is new.
func (x *streamIndex) find(cells [][]byte, c *collector) (stream int, err error) {
	if x.lastColumn() < 0 {
		return 0, nil
	}
	stream, ok := x.lookUp(cells)
	if ok {
		return stream, nil
	}
	id := streamID{
		application: strings.ReplaceAll(cleanName(cell(cells, x.application)), `""`, `"`),
		swapChain:   cleanName(cell(cells, x.swapChain)),
		process:     processID(cell(cells, x.process)),
	}
	if stream, ok = x.byNames[id]; !ok {
		stream, err = c.addStream(Stream{Application: id.application, ProcessID: id.process, SwapChain: id.swapChain})
		if err != nil {
			return 0, err
		}
		x.byNames[id] = stream
	}
	if len(x.byCells) < maxStreams {
		x.byCells[string(x.key)] = stream
	}
	return stream, nil
}

func processID(text []byte) int {
	id, ok := parseCount(text)
	if !ok || id > math.MaxInt32 {
		return 0
	}
	return int(id)
}
