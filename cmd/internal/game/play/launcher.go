// Package play is what verify and the engines' launchers share: the [Script]
// that a game is to play, the [Run] that comes back, and the names of keys.
package play

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// Variable is set in a game's environment under verify, so that it may skip its waits.
const Variable = "STEPSCOPE_VERIFY"

// Game is a game with no edits, as the user named it.
type Game struct {
	Path   string   // a folder, a file or a URL
	Engine string   // the engine's program. A launcher is given one that exists
	Watch  []string // paths of values, in the engine's own spelling
	Online bool     // a page may reach hosts other than its own

	// Status tells the user of slow work, such as an import. A launcher is never
	// given nil, and may call it from any goroutine.
	Status func(text string)
}

// Launcher runs one engine's games, with a shim that it brings in from outside.
type Launcher struct {
	Name     string   // "LÖVE"
	Takes    string   // "a folder with main.lua, or a .love file"
	Programs []string // the engine's usual names, and full paths where it is not on PATH

	// Matches reports whether a folder, file or URL is this engine's.
	Matches func(path string) bool

	// Verify does once what all of a game's runs need.
	Verify func(ctx context.Context, game Game) (Player, error)

	// Attach runs the game in real time, with a probe that connects to address and
	// the game's streams going to output. It returns when the game has ended, with
	// an error if that was a failure, or soon after ctx is done. It leaves no
	// process or temporary file.
	Attach func(ctx context.Context, game Game, address string, output io.Writer) error
}

// Player plays scripts on one game.
type Player interface {
	Traits() Traits

	// Play starts the game afresh, with empty saves, and writes its shim's lines to
	// run as they come: a run that falls silent is taken to hang, and its ctx is
	// cancelled. Several calls may be under way at once. An error says how the
	// game ended, as in "exited with status 1".
	Play(ctx context.Context, script *Script, run *Run) error

	// Close leaves no process or temporary file.
	Close()
}

// Traits are the ways in which one player differs from another.
type Traits struct {
	// ConstantRate is set if all of a run's frames must be of one length. There
	// is then no uneven run, and a warm-up is played at the run's own rate.
	ConstantRate bool
	// NoMouse is set if the game cannot be given clicks.
	NoMouse bool
	// Serial is set if two runs at once might disturb each other.
	Serial bool
	// Actions are the game's own names for input, which may stand for keys.
	Actions []string
	// Hint says what to try when there is nothing to judge or to suggest.
	Hint string
}

// FindEngine returns the full path of the program that --engine named, or if
// that is "", of the first usual one that is installed.
func (l Launcher) FindEngine(named string) (string, error) {
	if named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return "", fmt.Errorf("--engine %s: no such program; want %s's own", phrase.Path(named), l.Name)
		}
		return filepath.Abs(path)
	}
	for _, name := range l.Programs {
		if path, err := exec.LookPath(name); err == nil {
			return filepath.Abs(path)
		}
	}
	return "", fmt.Errorf("cannot find %s: tried %s; install it, or name its program with --engine PATH", l.Name, strings.Join(l.Programs, ", "))
}

// Holds reports whether path is a folder with a file of that name in it.
func Holds(path, name string) bool {
	info, err := os.Stat(filepath.Join(path, name))
	return err == nil && !info.IsDir()
}

// HasDisplay reports whether a game could open a window.
func HasDisplay() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
}

// EmptySaves returns the environment variables that move a program's saves,
// settings and caches into a folder, on Linux, Windows and macOS.
func EmptySaves(folder string) []string {
	env := []string{"XDG_DATA_HOME=" + folder, "XDG_CONFIG_HOME=" + folder, "XDG_CACHE_HOME=" + folder, "APPDATA=" + folder, "HOME=" + folder}
	if home, err := os.UserHomeDir(); err == nil && os.Getenv("XAUTHORITY") == "" {
		env = append(env, "XAUTHORITY="+filepath.Join(home, ".Xauthority")) // X11 would look in the new HOME
	}
	return env
}
