package capture

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"time"
)

// blockRows is how many rows must be unpacked to reach any one of them.
const blockRows = 32

// A block is some rows of a log, in about 25 bytes each where a record takes over
// 200. A row is a mask of the cells that differ from the row before, and then a
// varint of each difference. The first row's are from zero.
type block struct {
	packed []byte

	// What the rows before it left.
	time, accumulator time.Duration
	paused            bool
}

// packer gathers rows into blocks.
type packer struct {
	blocks []block
	open   []byte // the last block's rows so far
	rows   int
	last   logRow
	next   block
}

func (p *packer) add(row *logRow) {
	if p.rows%blockRows == 0 {
		p.flush()
		p.blocks, p.open, p.last = append(p.blocks, p.next), p.open[:0], logRow{}
	}
	var changed uint64
	for i, value := range row {
		if value != p.last[i] && i != colFrame { // records are numbered afresh
			changed |= 1 << i
		}
	}
	p.open = binary.AppendUvarint(p.open, changed)
	for ; changed != 0; changed &= changed - 1 {
		i := bits.TrailingZeros64(changed)
		p.open = binary.AppendVarint(p.open, row[i]-p.last[i])
	}

	singleStep := p.next.paused && row[colAdjusted] == row[colReal]-row[colSteps]*row[colStep]
	p.next = block{time: p.next.time + row.time(colReal), accumulator: row.time(colAccumulator), paused: row.paused() && p.rows > 0 || singleStep}
	p.last, p.rows = *row, p.rows+1
}

// flush gives the last block the rows that it has so far.
func (p *packer) flush() {
	if n := len(p.blocks); n > 0 {
		p.blocks[n-1].packed = slices.Clone(p.open)
	}
}

// unpack turns a row into the next, and returns the rest of its block.
func (r *logRow) unpack(packed []byte) []byte {
	changed, size := binary.Uvarint(packed)
	for packed = packed[size:]; changed != 0; changed &= changed - 1 {
		change, size := binary.Varint(packed)
		r[bits.TrailingZeros64(changed)] += change
		packed = packed[size:]
	}
	return packed
}
