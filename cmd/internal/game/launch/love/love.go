// Package love runs LÖVE games with no edits. LÖVE takes code from nowhere but
// the game's own folder, so a copy is run, in which conf.lua starts the shim.
package love

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/process"
)

// Launcher is LÖVE's row in the table.
var Launcher = play.Launcher{
	Name:     "LÖVE",
	Takes:    "a folder with main.lua, or a .love file",
	Programs: []string{"love", "love2d", "/Applications/love.app/Contents/MacOS/love", `C:\Program Files\LOVE\love.exe`},
	Matches: func(path string) bool {
		info, err := os.Stat(path)
		return play.Holds(path, "main.lua") || err == nil && !info.IsDir() && strings.EqualFold(filepath.Ext(path), ".love")
	},
	Verify: func(_ context.Context, game play.Game) (play.Player, error) {
		files, err := openFiles(game.Path)
		if err != nil {
			return nil, err
		}
		return &player{game.Engine, files}, nil
	},
	Attach: attachTo,
}

type player struct {
	engine string
	files  *files
}

func (p *player) Traits() play.Traits { return play.Traits{} }

func (p *player) Close() { p.files.close() }

// Play gives each run a copy of its own, since a game may write beside its code.
func (p *player) Play(ctx context.Context, script *play.Script, run *play.Run) error {
	temporary, err := os.MkdirTemp("", temporaryPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(temporary)
	folder, err := p.files.install(ctx, filepath.Join(temporary, "game"), verifyPlan(script))
	if err != nil {
		return err
	}
	cmd := exec.Command(p.engine, folder)
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, run, run
	cmd.Env = append(os.Environ(), attach.Variable+"=", play.Variable+"=1", "ALSOFT_DRIVERS=null")
	cmd.Env = append(cmd.Env, play.EmptySaves(temporary)...)

	// The shim hears no request to quit, and there is nothing to save.
	game, err := process.Start(cmd)
	if err != nil {
		return err
	}
	defer game.Kill()
	defer context.AfterFunc(ctx, game.Kill)()
	if ending, failed := game.Ending(); failed {
		return fmt.Errorf("LÖVE %s", ending)
	}
	return nil
}

func attachTo(ctx context.Context, game play.Game, address string, output io.Writer) error {
	files, err := openFiles(game.Path)
	if err != nil {
		return err
	}
	defer files.close()
	temporary, err := os.MkdirTemp("", temporaryPrefix)
	if err != nil {
		return err
	}
	defer os.RemoveAll(temporary)
	folder, err := files.install(ctx, temporary, attachPlan(game.Watch))
	if err != nil {
		return err
	}
	cmd := exec.Command(game.Engine, folder)
	cmd.Dir, cmd.Stdout, cmd.Stderr = folder, output, output
	if files.archive == nil {
		cmd.Dir = game.Path // as under love .
	}
	cmd.Env = append(os.Environ(), attach.Variable+"="+address, play.Variable+"=")
	return process.Run(ctx, cmd)
}
