//go:build !linux

package swarm

func allocate[T point | uint32 | uint8](n int) []T { return make([]T, n) }
