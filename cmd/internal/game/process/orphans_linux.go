package process

import "golang.org/x/sys/unix"

// adoptOrphans makes this program the parent of any descendant whose own parent
// exits, so that it learns how a game that a script left running has ended.
func adoptOrphans() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }
