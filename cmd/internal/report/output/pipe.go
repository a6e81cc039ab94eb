package output

import (
	"errors"
	"runtime"
	"syscall"
)

// ClosedPipe reports whether a write failed because its reader has gone, as
// head does once it has read enough.
func ClosedPipe(err error) bool { return closedPipeOn(runtime.GOOS, err) }

func closedPipeOn(system string, err error) bool {
	// Windows has errors of its own, which Go does not turn into EPIPE.
	const brokenPipe, noData, notConnected syscall.Errno = 109, 232, 233
	errno, _ := errors.AsType[syscall.Errno](err)
	return errno == syscall.EPIPE || system == "windows" && (errno == brokenPipe || errno == noData || errno == notConnected)
}
