package probe

import (
	"bufio"
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

var allLanguages = flag.Bool("all-languages", false, "test the Lua, Rust and C probes too, which needs love, $RUSTC and $CC")

// patience is how long a test waits for something that should take no time. It
// is well under the minute of load that tests expect a probe to cut short.
const patience = 20 * time.Second

var (
	languages = []string{"go", "love", "rust", "c"}
	buildDir  string
	builds    sync.Map
)

func TestMain(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "probes"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(buildDir)
	m.Run()
}

// program builds the program in a folder, once, and returns the command that runs it.
func program(t testing.TB, language, folder string) []string {
	t.Helper()
	if language != "go" && !*allLanguages {
		t.Skip("scripts/probes runs this")
	}
	out := filepath.Join(buildDir, strings.NewReplacer("/", "-", ".", "").Replace(folder)+".exe")
	var compile []string
	switch language {
	case "love":
		return []string{"love", folder, "--headless"}
	case "go":
		compile = []string{"go", "build", "-buildvcs=false", "-o", out, "./" + folder}
	case "rust":
		compile = []string{cmp.Or(os.Getenv("RUSTC"), "rustc"), "--edition=2021", "-O", "-o", out, folder + "/main.rs"}
	case "c":
		compile = append(strings.Fields(cmp.Or(os.Getenv("CC"), "cc")), "-O2", "-o", out, folder+"/main.c")
	}
	build, _ := builds.LoadOrStore(folder, sync.OnceValues(exec.Command(compile[0], compile[1:]...).CombinedOutput))
	if output, err := build.(func() ([]byte, error))(); err != nil {
		t.Fatalf("%s: %v\n%s", compile, err, output)
	}
	return []string{out}
}

// command returns a game that is killed when the test ends.
func command(t testing.TB, words []string, address string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
	cmd.Env = append(os.Environ(), "STEPSCOPE="+address, "XDG_DATA_HOME="+buildDir)
	t.Cleanup(func() { _ = cmd.Wait() })
	return cmd
}

// A puppet is a game that makes the calls that a test names. There is one for
// each language in testdata. It answers each of these lines with a number:
//
//	tune KEY VALUE      the value that tune returned
//	step                0
//	frame DT LEFT       0
//	mark TEXT           0; a | in the text stands for a line feed
//	watch VALUE NAME    0; the same
//	delta DT            the time that delta returned
//	key NAME DOWN       1 or 0
//	fork SECONDS        in C and Lua, the ID of a child that inherits the socket, and lives so long
//	play FRAMES REST    the seconds spent in the probe by so many frames of five
//	                    settings and one step, with REST seconds after each.
//	                    Frame n leaves n nanoseconds in the accumulator
type puppet struct {
	t        testing.TB
	language string
	cmd      *exec.Cmd
	calls    io.WriteCloser
	results  chan string
	stderr   bytes.Buffer
}

func startPuppet(t testing.TB, language, address string, variables ...string) *puppet {
	t.Helper()
	p := &puppet{t: t, language: language, results: make(chan string, 1)}
	p.cmd = command(t, program(t, language, "testdata/"+language), address)
	p.cmd.Env = append(p.cmd.Env, variables...)
	p.cmd.Stderr = &p.stderr
	p.calls, _ = p.cmd.StdinPipe()
	results, _ := p.cmd.StdoutPipe()
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		defer close(p.results)
		for lines := bufio.NewScanner(results); lines.Scan(); {
			p.results <- lines.Text()
		}
	}()
	return p
}

// begin makes a call, and finish waits for it to return.
func (p *puppet) begin(call string) { fmt.Fprintln(p.calls, call) }

func (p *puppet) finish() float64 {
	p.t.Helper()
	select {
	case text, alive := <-p.results:
		if !alive {
			p.t.Fatalf("the game ended: %v\n%s", p.cmd.Wait(), &p.stderr)
		}
		result, err := strconv.ParseFloat(text, 64)
		if err != nil {
			p.t.Fatalf("the game printed %q", text)
		}
		return result
	case <-time.After(patience):
		p.t.Fatal("the game is stuck in a call")
		return 0
	}
}

// do makes calls, and returns the result of the last.
func (p *puppet) do(calls ...string) (result float64) {
	p.t.Helper()
	for _, call := range calls {
		p.begin(call)
		result = p.finish()
	}
	return result
}

func (p *puppet) tunes(key string, passed, want float64) {
	p.t.Helper()
	if got := p.do(fmt.Sprint("tune ", key, " ", passed)); got != want {
		p.t.Fatalf("tune(%q, %v) = %v, want %v", key, passed, got, want)
	}
}

// quit ends the game in its usual way, and returns what it wrote to standard error.
func (p *puppet) quit() string {
	p.t.Helper()
	p.calls.Close()
	if err := p.cmd.Wait(); err != nil {
		p.t.Fatalf("the game ended with %v\n%s", err, &p.stderr)
	}
	return p.stderr.String()
}

func eachLanguage(t *testing.T, test func(t *testing.T, language string)) {
	t.Parallel()
	for _, language := range languages {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			test(t, language)
		})
	}
}
