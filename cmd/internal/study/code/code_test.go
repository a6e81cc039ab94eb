package code_test

import (
	"cmp"
	"flag"
	"fmt"
	"go/format"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/study/code"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/probe"
)

var allLanguages = flag.Bool("all-languages", false, "lint and run the Lua, Rust, C and JavaScript loops too, with the tools that scripts/probes installs")

const ms = time.Millisecond

// Between them, these take every branch of a template both ways.
var configs = map[string]loop.Config{
	"default":                            loop.Default(),
	"unguarded":                          {Step: loop.Hz(144), Speed: 1},
	"drop":                               {Step: loop.Hz(30), MaxFrame: 210 * ms, MaxSteps: 3, Overflow: loop.Drop, Speed: 1},
	"slow, with a limit under two steps": {Step: loop.Hz(59.94), MaxFrame: 100 * ms, MaxAccum: 20 * ms, Speed: 0.7},
	"snap":                               {Step: loop.Hz(60), MaxFrame: 250 * ms, MaxAccum: 250 * ms, MaxSteps: 3, Speed: 1, Snap: 60},
}

// A game reads delta times in nanoseconds, and prints each frame's steps and alpha.
type game struct {
	file, before, after string // the loop is pasted between these two
	probe, probeFile    string
	commands            [][]string // the last one runs it
}

func games() map[string]game {
	rustc := cmp.Or(os.Getenv("RUSTC"), "rustc")
	return map[string]game{
		"go": {file: "main.go", commands: [][]string{{"go", "run", "DIR/main.go"}}, after: `
func main() {
	for {
		var ns int64
		if _, err := fmt.Scan(&ns); err != nil {
			return
		}
		steps := 0
		alpha := advance(time.Duration(ns), func(time.Duration) { steps++ })
		fmt.Println(steps, alpha)
	}
}
`},
		"lua": {file: "main.lua", probe: "love", probeFile: "stepscope.lua", after: `
for ns in io.lines() do
  local steps = 0
  local alpha = advance(ns / 1e9, function() steps = steps + 1 end)
  print(steps, alpha)
end
`, commands: [][]string{{"luacheck", "--quiet", "DIR/main.lua"}, {"lua5.1", "-e", "package.path=[[DIR/?.lua]]", "DIR/main.lua"}}},
		"rust": {file: "main.rs", probe: "rust", probeFile: "stepscope.rs", after: `
fn main() {
    let mut accumulator = 0.0;
    for line in std::io::stdin().lines() {
        let (ns, mut steps): (f64, u32) = (line.unwrap().parse().unwrap(), 0);
        let alpha = advance(&mut accumulator, ns / 1e9, |_| steps += 1);
        println!("{} {}", steps, alpha);
    }
}
`, commands: [][]string{{rustc, "--edition=2021", "-D", "warnings", "-o", "DIR/game", "DIR/main.rs"}, {"DIR/game"}}},
		"c": {file: "main.c", probe: "c", probeFile: "stepscope.h", before: "#define STEPSCOPE_IMPLEMENTATION\n", after: `
#include <stdio.h>
static int ran;
static void count(double step) { ran += step > 0; }
int main(void) {
    for (double ns; scanf("%lf", &ns) == 1; ran = 0) {
        double alpha = advance(ns / 1e9, count);
        printf("%d %.9f\n", ran, alpha);
    }
}
`, commands: [][]string{{"cc", "-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-Werror", "-o", "DIR/game", "DIR/main.c", "-lm"}, {"DIR/game"}}},
		"js": {file: "main.js", before: "'use strict';\nconst window = {};\n", after: `
for (const ns of require("fs").readFileSync(0, "utf8").trim().split("\n")) {
  let steps = 0;
  const alpha = advance(ns / 1e9, () => steps++);
  console.log(steps, alpha);
}
`, commands: [][]string{{"node", "DIR/main.js"}}},
	}
}

// play builds a game around a loop, and returns a line of output for each frame.
func (g game) play(t *testing.T, listing string, frames []time.Duration) []string {
	dir := t.TempDir()
	// Go wants its imports before the loop's own code.
	files := map[string]string{g.file: g.before + strings.Replace(listing, "import (", `import ("fmt"`, 1) + g.after}
	if g.probe != "" {
		files[g.probeFile], _ = probe.Source(g.probe)
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var input strings.Builder
	for _, frame := range frames {
		fmt.Fprintln(&input, frame.Nanoseconds())
	}
	var output []byte
	for _, words := range g.commands {
		words = slices.Clone(words)
		for i := range words {
			words[i] = strings.ReplaceAll(words[i], "DIR", dir)
		}
		cmd := exec.CommandContext(t.Context(), words[0], words[1:]...)
		cmd.Stdin = strings.NewReader(input.String())
		var err error
		if output, err = cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s\n%s", words, err, output, listing)
		}
	}
	return strings.Split(strings.TrimSpace(string(output)), "\n")
}

// roughFrames has noise around several frame rates, hitches, and an overload.
func roughFrames() (frames []time.Duration) {
	r := rand.New(rand.NewPCG(1, 0))
	for _, fps := range []float64{60, 144, 30, 6, 60, 500, 2, 44} {
		for range 100 {
			frame := loop.Hz(fps) + time.Duration(r.NormFloat64()*0.4e6)
			if r.IntN(40) == 0 {
				frame = time.Duration(r.Int64N(int64(time.Second)))
			}
			frames = append(frames, max(frame, 0))
		}
	}
	return frames
}

func TestEachLanguagesLoopTakesTheStepsOfAClock(t *testing.T) {
	frames := roughFrames()
	for _, l := range code.Languages() {
		for name, config := range configs {
			t.Run(l.Name+"/"+name, func(t *testing.T) {
				if l.Name != "go" && !*allLanguages {
					t.Skip("scripts/probes runs this")
				}
				t.Parallel()
				lines := games()[l.Name].play(t, code.Write(l, engine.Settings{Config: config}).String(), frames)
				if len(lines) != len(frames) {
					t.Fatalf("%d lines for %d frames", len(lines), len(frames))
				}
				clock, _ := loop.New(config)
				var now time.Duration
				for i, frame := range frames {
					now += frame
					want := clock.Advance(now)
					var steps int
					var alpha float64
					// A clock's step is cut to whole nanoseconds, so alpha drifts a little.
					if _, err := fmt.Sscan(lines[i], &steps, &alpha); err != nil || steps != want.Steps || math.Abs(alpha-want.Alpha) > 0.002 {
						t.Fatalf("frame %d, of %v, gives steps and alpha %q, want %d and %v", i+1, frame, lines[i], want.Steps, want.Alpha)
					}
				}
			})
		}
	}
}

func TestTheGoLoopIsFormatted(t *testing.T) {
	for name, config := range configs {
		text := code.Write(code.Offered("go"), engine.Settings{Config: config}).String()
		if formatted, err := format.Source([]byte(text)); err != nil || string(formatted) != text {
			t.Errorf("%s: %v\n%s\ngofmt makes it\n%s", name, err, text, formatted)
		}
	}
}

func guardsIn(listing code.Listing) (keys []string) {
	for _, line := range listing {
		if line.Guard != "" {
			keys = append(keys, line.Guard)
		}
	}
	return keys
}

func TestEachGuardThatIsOnHasOneLine(t *testing.T) {
	for _, l := range code.Languages() {
		for name, want := range map[string][]string{"default": {"max-frame", "max-accum", "max-steps"}, "drop": {"max-frame", "max-steps"}, "unguarded": nil} {
			if got := guardsIn(code.Write(l, engine.Settings{Config: configs[name]})); !slices.Equal(got, want) {
				t.Errorf("%s, %s: lines for %q, want %q", l.Name, name, got, want)
			}
		}
	}
}

func TestConstantsAreWrittenAsProgrammersWriteThem(t *testing.T) {
	for language, wants := range map[string][]string{
		"go":   {"step = time.Second / 60 ", "maxAccum = 250 * time.Millisecond ", "maxSteps = 8 "},
		"lua":  {"STEP = 1 / 60 ", "MAX_ACCUM = 0.25 ", "MAX_STEPS = 8 "},
		"rust": {"STEP: f64 = 1.0 / 60.0;"},
	} {
		text := code.Write(code.Offered(language), engine.Settings{Config: loop.Default()}).String()
		for _, want := range wants {
			if !strings.Contains(text, want) {
				t.Errorf("no %q in\n%s", want, text)
			}
		}
	}
}

func TestAnEngineKeepsItsOwnSettings(t *testing.T) {
	unity, _ := engine.Find("unity")
	want := code.Listing{{Text: "Fixed Timestep = 0.02"}, {Text: "Maximum Allowed Timestep = 0.3333333", Guard: "max-frame"}}
	if got := code.Write(code.Offered("lua"), unity.Settings()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnknownLanguageIsRefusedByNameOrElseOfferedC(t *testing.T) {
	if _, err := code.Find("zig"); err == nil || !strings.Contains(err.Error(), "zig") || !strings.Contains(err.Error(), "go|lua|rust|c|js") {
		t.Errorf("got %v", err)
	}
	if l := code.Offered("gdscript"); l.Name != "c" {
		t.Errorf("offered %s", l.Name)
	}
}
