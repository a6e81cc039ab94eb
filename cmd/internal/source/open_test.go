package source

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

const (
	phases = "[[phase]]\nfor = \"1s\"\n"
	played = "stepscope-recording 1\nclock 0 fixed 16666666 0 0 0 carry 1 0\nstart 0 none 0 1\n"
	times  = "16.7\n16.6\n16.8\n"
)

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func (f File) isWhole() bool {
	return (f.Capture != nil) == (f.Kind == Capture) && (f.Phases != nil) == (f.Kind == Phases) && (f.Recording != nil) == (f.Kind == Recording)
}

func TestAFilesContentComesBeforeItsName(t *testing.T) {
	for _, c := range []struct {
		name, text string
		wanted     []Kind
		want       Kind
	}{
		{"a.toml", "hz = 30\n", nil, Settings},
		{"A.TOML", "", nil, Settings},
		{"a.toml", phases, nil, Phases},
		{"a.csv", "\ufeff" + phases, nil, Phases},
		{"a.toml", played, nil, Recording},
		{"a.rec", times, nil, Capture},
		{"a.toml", times, []Kind{Capture}, Capture},
	} {
		if got, err := Open(write(t, c.name, c.text), nil, c.wanted...); err != nil || got.Kind != c.want || !got.isWhole() {
			t.Errorf("%+v: got %+v, %v", c, got, err)
		}
	}
}

func TestAFileOfTheWrongKindIsNamedForWhatItIs(t *testing.T) {
	for _, c := range []struct {
		name, text string
		wanted     []Kind
		want       string
	}{
		{"a.toml", phases, []Kind{Capture}, "give it as --workload"},
		{"a.toml", phases, []Kind{Recording}, "give it as --workload"},
		{"a.rec", played, []Kind{Phases, Capture}, "run it with stepsim replay"},
		{"a.toml", "hz = 30\n", []Kind{Phases, Capture}, "given as --config"},
		{"a.csv", times, []Kind{Recording}, "not a recording"},
	} {
		path := write(t, c.name, c.text)
		if _, err := Open(path, nil, c.wanted...); err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestAPipeIsReadOnceWhateverItHolds(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a pipe has no path there")
	}
	for text, want := range map[string]Kind{phases: Phases, played: Recording, times: Capture} {
		out, in, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(in, text)
		in.Close()
		if got, err := Open(fmt.Sprint("/dev/fd/", out.Fd()), nil); err != nil || got.Kind != want || !got.isWhole() {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
		out.Close()
	}
}

func TestALogIsPlayedAsFramesAndComparedAsAWorkload(t *testing.T) {
	given := settings.Headless()
	given.Capture = write(t, "log.csv", "real_ms,steps,accumulator_ms,dropped_ms,step_ms,step_cost_ms\n"+strings.Repeat("20,2,0,0,10,3\n", 9))

	if f, err := Load(given, ToPlay, nil); err != nil || len(f.Options.Plan.Frames) != 9 || f.Workload != nil || f.Notes != nil {
		t.Errorf("to play: %+v, %v", f, err)
	}
	f, err := Load(given, ToCompare, nil)
	if o := f.Options; err != nil || o.Plan.Workload == nil || o.Workload != given.Capture || o.Capture != "" || o.FPS != 50 || len(f.Notes) != 1 {
		t.Errorf("to compare: %+v, %v", f, err)
	}
}
