package swarm

import (
	"os"
	"syscall"
	"unsafe"
)

// allocate is make, with a request for huge pages. A large swarm streams through
// a dozen arrays at once, and every small page costs a fault and then TLB misses.
func allocate[T point | uint32 | uint8](n int) []T {
	const hugePage = 2 << 20
	items := make([]T, n)
	if size := n * int(unsafe.Sizeof(items[0])); size >= hugePage {
		memory := unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), size)
		_ = syscall.Madvise(memory[:size-size%os.Getpagesize()], syscall.MADV_HUGEPAGE) // only a hint
	}
	return items
}
