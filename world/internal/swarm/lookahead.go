package swarm

import "unsafe"

const cacheLine = 64

// lookahead walks round the memory that another band will use. A large swarm's
// sort waits on memory while its scan waits on arithmetic, so the scan asks for
// one of these cache lines with each body. The addresses are never read.
type lookahead struct {
	regions [10]region
	at      int
	taken   uintptr // bytes, of the region at hand
}

type region struct{ address, size uintptr }

func regionOf[T point | uint32 | uint8](items []T, part span) region {
	items = items[part.from:part.to]
	return region{uintptr(unsafe.Pointer(unsafe.SliceData(items))), uintptr(len(items)) * unsafe.Sizeof(items[0])}
}

func (s *swarm) lookAheadTo(b *band) lookahead {
	cells := span{b.rows.from * s.grid.columns, b.rows.to * s.grid.columns}
	return lookahead{regions: [...]region{
		regionOf(s.unsorted.cell, b.source), regionOf(s.grid.start, cells),
		regionOf(s.unsorted.current, b.source), regionOf(s.previous, b.source),
		regionOf(s.unsorted.velocity, b.source), regionOf(s.velocity, b.source),
		regionOf(s.unsorted.tint, b.source), regionOf(s.tint, b.source),
		regionOf(s.cell, b.source), regionOf(s.current, b.source),
	}}
}

// take returns the address of the next few lines to ask for.
func (l *lookahead) take(lines int) uintptr {
	r := l.regions[l.at]
	address := r.address + l.taken
	if l.taken += uintptr(lines) * cacheLine; l.taken >= r.size {
		l.at, l.taken = (l.at+1)%len(l.regions), 0
	}
	return address
}
