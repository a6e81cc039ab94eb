package godot

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/process"
)

type player struct {
	engine  string
	actions []string
	copied  projectCopy
	travel  travel
}

func newPlayer(ctx context.Context, game play.Game) (play.Player, error) {
	p, copied, err := prepare(ctx, game)
	if err != nil {
		return nil, err
	}
	return &player{engine: game.Engine, actions: p.actions, copied: copied}, nil
}

func (p *player) Traits() play.Traits {
	return play.Traits{
		ConstantRate: true,
		Actions:      p.actions,
		Hint:         "Get past any menu with --press or --click, or name a node's property, as in --watch Player:position:y",
	}
}

func (p *player) Close() { p.copied.release() }

func (p *player) Play(ctx context.Context, script *play.Script, run *play.Run) error {
	home, err := os.MkdirTemp("", "stepscope-godot-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	text, err := json.Marshal(struct {
		*play.Script
		MostValues int `json:"most_values"`
	}{script, play.MostValues})
	if err != nil {
		return err
	}
	file := filepath.Join(home, "script.json")
	if err := os.WriteFile(file, text, 0o600); err != nil {
		return err
	}

	running, stop := context.WithCancel(ctx)
	defer stop()
	watcher := runWatcher{run: run, travel: &p.travel, stop: stop}
	cmd := headless(p.engine, home, &lineWriter{each: watcher.read}, "--no-header", "--path", p.copied.dir, "--fixed-fps", script.Rate.String())
	cmd.Env = append(cmd.Env, "STEPSCOPE_VERIFY=1", "STEPSCOPE_SCRIPT="+file, fmt.Sprint("STEPSCOPE_SEED=", script.Seed))
	err = process.Run(running, cmd)
	if running.Err() != nil {
		return ctx.Err()
	}
	return err
}

// runWatcher passes Godot's output to a run, and stops the game at the script's end or at an
// error. Godot itself goes on without a script that has failed, and bodies that merely fall would
// then play the same at every rate.
type runWatcher struct {
	travel  *travel
	run     *play.Run
	stop    func()
	failure string // until the next line says where it was
	over    bool
}

var (
	fatalError = regexp.MustCompile(`^SCRIPT ERROR: (.*)|^ERROR: ((?:Failed loading scene|Failed to instantiate an autoload|No loader found for resource: \S+\.cs\b|System\.\w*Exception).*)`)
	errorPlace = regexp.MustCompile(`\((res://.*:\d+)\)$`)
)

func (w *runWatcher) read(line string) {
	if w.over {
		return
	}
	if w.failure != "" {
		if m := errorPlace.FindStringSubmatch(line); m != nil {
			w.failure = m[1] + ": " + w.failure
		}
		w.run.Tell("fail %s", w.failure)
	} else if m := fatalError.FindStringSubmatch(line); m != nil {
		w.failure = m[1] + m[2]
		return
	} else if rest, ok := strings.CutPrefix(line, play.Prefix+"travel "); ok {
		w.travel.compare(w.run, rest)
	} else {
		_, _ = io.WriteString(w.run, line+"\n") // it never fails
	}
	if w.over = w.failure != "" || strings.HasSuffix(line, play.Prefix+"end"); w.over {
		w.stop()
	}
}

// lineWriter calls a function with each line that is written to it, without colours.
type lineWriter struct {
	each    func(line string)
	partial []byte
}

// longestLine bounds the memory that a game's output takes. The rest of a line is dropped.
const longestLine = 4096

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

func (w *lineWriter) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		w.partial = append(w.partial, piece[:min(len(piece), longestLine-len(w.partial))]...)
		if piece[len(piece)-1] == '\n' {
			w.each(colourCode.ReplaceAllString(strings.TrimRight(string(w.partial), "\r\n"), ""))
			w.partial = w.partial[:0]
		}
	}
	return len(data), nil
}
