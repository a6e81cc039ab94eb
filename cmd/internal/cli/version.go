package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set with -ldflags by the scripts. Other builds take their
// version from the Go tool, which knows the module's tag or commit.
var release string

// Release returns the name of this version.
func Release() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}

func version() string {
	return fmt.Sprintf("%s, built with %s for %s/%s", Release(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
