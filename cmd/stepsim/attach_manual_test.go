//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
)

// manualsGame has a place for each loop of docs/probes.md, and runs the one that it is told to.
const manualsGame = `package main

import (
	"os"
	"time"

	"` + ownModule + `/loop"
	"` + ownModule + `/loop/probe"
)

var step, limit, accumulator = time.Second / 60, time.Hour, time.Duration(0)
var start, y = time.Now(), 0.0

func simulate(dt time.Duration) { y += dt.Seconds() }
func draw()                     { time.Sleep(7 * time.Millisecond) }

// everyFrame calls a frame's code with its delta time.
func everyFrame(frame func(dt time.Duration)) {
	for last := time.Now(); ; draw() {
		now := time.Now()
		frame(now.Sub(last))
		last = now
	}
}

type engine struct{ tps int }

func (e *engine) TPS() int       { return e.tps }
func (e *engine) SetTPS(tps int) { e.tps = tps }

var ebiten = &engine{60}

type game struct{}

func main() {
	switch clock, _ := loop.New(loop.Default()); os.Args[1] {
	case "accumulator":
		everyFrame(func(dt time.Duration) {%s})
	case "clock":
		everyFrame(func(time.Duration) {%s})
	case "deadline":
		%s
	case "server":
		%s
	case "variable":
		everyFrame(func(dt time.Duration) {%s})
	case "ebitengine":
		everyFrame(func(dt time.Duration) {
			for accumulator += dt; accumulator >= loop.Hz(float64(ebiten.tps)); accumulator -= loop.Hz(float64(ebiten.tps)) {
				new(game).Update()
			}
			new(game).Draw(nil)
		})
	}
}

%s`

func TestTheManualsLoopsAttach(t *testing.T) {
	t.Parallel()
	manual := contents(t, "../../docs/probes.md")
	under := func(heading, opening, closing string) string {
		_, section, _ := strings.Cut(manual, "### "+heading+"\n")
		_, code, found := strings.Cut(section, opening)
		if !found {
			t.Fatalf("the manual has no code under %q", heading)
		}
		code, _, _ = strings.Cut(code, closing)
		return code
	}
	block := func(heading string) string { return under(heading, "```go", "```") }
	deadline := block("A deadline loop")
	server := strings.Replace(deadline, "draw()", "time.Sleep"+under("A server that sleeps until its tick", "`time.Sleep", "`"), 1)
	source := fmt.Sprintf(manualsGame, block("An accumulator"), block("A loop.Clock"), deadline, server, block("A variable step"),
		strings.ReplaceAll(block("Ebitengine"), "*ebiten.Image", "*int"))

	folder := t.TempDir()
	game, file := filepath.Join(folder, "game"), filepath.Join(folder, "main.go")
	if err := os.WriteFile(file, []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", game, file).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}

	// None has a guard within reach but the clock, so even a busy machine drops nothing.
	const balanced = "--hz 100 --expect dropped_ms=0 --expect adjusted_ms=0"
	for loop, c := range map[string]struct{ flags, want string }{
		"accumulator": {balanced, "step 10 ms"},
		"clock":       {"--hz 100 --expect adjusted_ms=0", "step 10 ms"},
		"deadline":    {balanced, "step 10 ms"},
		"server":      {balanced, "step 10 ms"},
		"variable":    {"--expect effective_speed>0.9", "a variable step"},
		"ebitengine":  {"--hz 99.7", "step 10 ms"},
	} {
		t.Run(loop, func(t *testing.T) {
			t.Parallel()
			got := attached(t.Context(), t, attachtest.Patience, "--duration 1s --expect steps>0 "+c.flags, game, loop)
			if wantIn(t, got.stdout, c.want); got.code != 0 {
				t.Errorf("%+v", got)
			}
		})
	}
}
