package swarm

import (
	"syscall"
	"unsafe"
)

// useHugePages asks for 2 MB pages under the arrays, or takes that back before
// the heap reuses their memory. A step walks them all at once, and with small
// pages much of its time goes on finding addresses.
func (s *swarm) useHugePages(on bool) {
	advice := syscall.MADV_NOHUGEPAGE
	if on {
		advice = syscall.MADV_HUGEPAGE
	}
	for _, st := range []state{s.state, s.unsorted} {
		advise(st.current, advice)
		advise(st.velocity, advice)
		advise(st.cell, advice)
	}
	advise(s.previous, advice)
	advise(s.grid.start, advice)
}

func advise[T point | uint32](items []T, advice int) {
	const hugePage = 2 << 20
	if size := len(items) * int(unsafe.Sizeof(items[0])); size >= hugePage {
		// It is only advice, so a refusal changes nothing but the speed.
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), size), advice)
	}
}
