// Package godot runs Godot 4 projects with no edits. A project runs from a cached copy, whose
// override.cfg adds the scripts in shim as autoloads.
package godot

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/process"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// Launcher is Godot's row in the table of launchers.
var Launcher = play.Launcher{
	Name:     "Godot",
	Takes:    "a folder with project.godot",
	Programs: []string{"godot", "godot4", "godot-mono", "/Applications/Godot.app/Contents/MacOS/Godot"},
	Matches: func(path string) bool {
		return play.Holds(path, projectFile) || filepath.Base(path) == projectFile && play.Holds(filepath.Dir(path), projectFile)
	},
	Verify: newPlayer,
	Attach: runAttached,
}

const (
	// A program that is not Godot may open a window in answer to --version, and never end.
	versionLimit = 30 * time.Second
	// importSilence is how long an import may say nothing. One large model can take minutes.
	importSilence = 10 * time.Minute
)

func runAttached(ctx context.Context, game play.Game, address string, output io.Writer) error {
	_, copied, err := prepare(ctx, game)
	if err != nil {
		return err
	}
	defer copied.release()
	cmd := exec.Command(game.Engine, "--path", copied.dir)
	if !play.HasDisplay() {
		game.Status("There is no display, so Godot runs with --headless and draws nothing")
		cmd.Args = append(cmd.Args, "--headless")
	}
	cmd.Env = append(os.Environ(), attach.Variable+"="+address, "STEPSCOPE_WATCH="+strings.Join(game.Watch, "\n"))
	cmd.Stdout, cmd.Stderr = output, output
	return process.Run(ctx, cmd)
}

// prepare returns a project, and a copy that is ready to run.
func prepare(ctx context.Context, game play.Game) (project, projectCopy, error) {
	p, err := readProject(game.Path)
	if err != nil {
		return p, projectCopy{}, err
	}
	home, err := os.MkdirTemp("", "stepscope-godot-")
	if err != nil {
		return p, projectCopy{}, err
	}
	defer os.RemoveAll(home)

	var printed strings.Builder
	brief, cancel := context.WithTimeout(ctx, versionLimit)
	defer cancel()
	// Godot 3 has exited with 255 here, so only what it prints counts.
	if err := process.Run(brief, headless(game.Engine, home, &printed, "--version")); ctx.Err() != nil {
		return p, projectCopy{}, ctx.Err()
	} else if err != nil && printed.Len() == 0 {
		return p, projectCopy{}, fmt.Errorf("%s --version: %w", phrase.Path(game.Engine), err)
	}
	version, err := p.check(game.Engine, printed.String())
	if err != nil {
		return p, projectCopy{}, err
	}
	c, err := userCache()
	if err != nil {
		return p, projectCopy{}, err
	}
	copied, err := c.open(ctx, p.dir, version, game.Status, func(dir string) error { return runImport(ctx, game, dir, home) })
	return p, copied, err
}

// headless returns a run of Godot that writes its saves and settings under home.
func headless(program, home string, output io.Writer, args ...string) *exec.Cmd {
	cmd := exec.Command(program, append([]string{"--headless"}, args...)...)
	// With a display, a fatal error would wait in a dialog even so.
	cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", attach.Variable+"=", "LOCALAPPDATA="+home)
	cmd.Env = append(cmd.Env, play.EmptySaves(home)...)
	cmd.Stdout, cmd.Stderr = output, output
	return cmd
}

// importProgress matches "[  42% ] reimport | hero.png", and not the quick passes before and after.
var importProgress = regexp.MustCompile(`^\[ *(\d+)% \] reimport \| .*\.\w+$`)

func runImport(ctx context.Context, game play.Game, dir, home string) error {
	const doing = "Importing the project"
	game.Status(doing)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(importSilence, func() { cancel(fmt.Errorf("said nothing for %s", phrase.Time(importSilence))) })
	defer watchdog.Stop()

	last, tens := "", ""
	output := &lineWriter{each: func(line string) {
		watchdog.Reset(importSilence)
		if m := importProgress.FindStringSubmatch(line); m != nil && m[1][:len(m[1])-1] != tens {
			tens = m[1][:len(m[1])-1]
			game.Status(doing + ": " + m[1] + "%")
		} else if strings.Contains(strings.ToUpper(line), "ERROR") {
			last = ", after " + phrase.Echo(line)
		}
	}}
	err := process.Run(ctx, headless(game.Engine, home, output, "--path", dir, "--import"))
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		return fmt.Errorf("cannot import %s: Godot %w%s", phrase.Path(game.Path), err, last)
	}
	return nil
}
