package output

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/stepscope/stepscope/cmd/internal/phrase"
	"github.com/stepscope/stepscope/cmd/internal/settings"
)

const standardOutput = "-"

type flagged struct{ flag, path string }

func (f flagged) String() string { return f.flag + " " + phrase.Path(f.path) }

// checkPaths refuses an output that would destroy an input or another output.
func checkPaths(o settings.Options, stdout io.Writer) error {
	taken := []flagged{{"--capture", o.Capture}, {"--config", o.ConfigFile}, {"--replay", o.Replay}}
	for _, out := range []flagged{{"--csv", o.CSV}, {"--trace", o.Trace}, {"--record", o.Record}, {"--screenshot", o.Screenshot}} {
		switch {
		case out.path == "", out == flagged{"--csv", standardOutput}:
			continue
		case out.path == standardOutput:
			return fmt.Errorf("%v: only --csv can go to standard output; want a file's name", out)
		case isRedirectedTo(stdout, out.path):
			return fmt.Errorf("%v: standard output goes to the same file; give each its own", out)
		}
		for _, other := range taken {
			if other.path != "" && sameFile(out.path, other.path) {
				return fmt.Errorf("%v and %v are the same file; give each its own", other, out)
			}
		}
		taken = append(taken, out)
	}
	return nil
}

// sameFile sees through links and other spellings, whether or not the file
// exists yet. A device such as /dev/null can be shared.
func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB) && infoA.Mode()&os.ModeDevice == 0
	}
	dirA, nameA := filepath.Split(followLinks(a))
	dirB, nameB := filepath.Split(followLinks(b))
	infoA, errA = os.Stat(dirA + ".")
	infoB, errB = os.Stat(dirB + ".")
	return nameA == nameB && errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func isRedirectedTo(stdout io.Writer, path string) bool {
	file, ok := stdout.(*os.File)
	if !ok {
		return false
	}
	open, errOpen := file.Stat()
	named, errNamed := os.Stat(path)
	return errOpen == nil && errNamed == nil && open.Mode().IsRegular() && os.SameFile(open, named)
}
