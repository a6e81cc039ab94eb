package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// release is set with -ldflags by the scripts. Other builds take their
// version from the Go tool, which knows the module's tag or commit.
var release string

func version() string {
	name := release
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	return fmt.Sprintf("%s, built with %s for %s/%s", name, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
