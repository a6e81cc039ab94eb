//go:build !linux

package swarm

func (*swarm) useHugePages(bool) {}
