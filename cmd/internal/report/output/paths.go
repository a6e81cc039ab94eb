package output

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

const standardOutput = "-"

type flagged struct{ flag, path string }

func (f flagged) String() string { return f.flag + " " + phrase.Path(f.path) }

// CheckPaths refuses an output that would destroy another, or an input: one of
// those given, or one that the options name.
func CheckPaths(o settings.Options, stdout io.Writer, inputs ...string) error {
	if !o.Window {
		o.Screenshot, o.Replay = "", "" // a settings file may hold them
	}
	taken := []flagged{{"--capture", o.Capture}, {"--workload", o.Workload}, {"--config", o.ConfigFile}, {"--replay", o.Replay}}
	for _, path := range inputs {
		taken = append(taken, flagged{"the input", path})
	}
	for _, out := range []flagged{{"--csv", o.CSV}, {"--trace", o.Trace}, {"--record", o.Record}, {"--screenshot", o.Screenshot}, {"--plot", o.Plot}} {
		switch {
		case out.path == "", out == flagged{"--csv", standardOutput}:
			continue
		case out.path == standardOutput:
			return fmt.Errorf("%v: only --csv can go to standard output; want a file's name", out)
		case isRedirectedTo(stdout, out.path):
			return fmt.Errorf("%v: standard output goes to the same file; give each its own", out)
		}
		for _, other := range taken {
			switch {
			case other.path == "":
			case sameFile(out.path, other.path):
				return fmt.Errorf("%v and %v are the same file; give each its own", other, out)
			case differInCase(out.path, other.path):
				return fmt.Errorf("%v and %v differ only in case, so on Windows and macOS they are the same file; give each its own", other, out)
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
	nameA, nameB, together := namesInOneFolder(a, b)
	return together && nameA == nameB
}

// differInCase finds what is one file on some disks and two on others. It is
// refused on all of them, so that a command does the same on every machine.
func differInCase(a, b string) bool {
	nameA, nameB, together := namesInOneFolder(a, b)
	return together && nameA != nameB && strings.EqualFold(nameA, nameB)
}

func namesInOneFolder(a, b string) (nameA, nameB string, together bool) {
	dirA, nameA := filepath.Split(followLinks(a))
	dirB, nameB := filepath.Split(followLinks(b))
	infoA, errA := os.Stat(dirA + ".")
	infoB, errB := os.Stat(dirB + ".")
	return nameA, nameB, errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// CheckWritable fails if [Replace] could not write the file, and leaves no trace.
func CheckWritable(path string) error {
	if info, err := os.Stat(path); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
		return nil // closing it would tell its reader that the file has ended
	}
	f, err := Create(path)
	if err == nil {
		f.Discard()
	}
	return err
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
