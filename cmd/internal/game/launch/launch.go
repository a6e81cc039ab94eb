// Package launch is the table of engines whose games run with no edits. Each
// has a folder here, with its launcher and its shim.
package launch

import (
	"fmt"
	"os"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/game/launch/browser"
	"github.com/stepscope/stepscope/cmd/internal/game/launch/godot"
	"github.com/stepscope/stepscope/cmd/internal/game/launch/love"
	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// The first launcher that matches a game runs it.
var launchers = []play.Launcher{love.Launcher, godot.Launcher, browser.Launcher}

// IsGame reports whether some launcher takes a folder, file or URL.
func IsGame(path string) bool {
	_, ok := match(path)
	return ok
}

func match(path string) (play.Launcher, bool) {
	for _, l := range launchers {
		if l.Matches(path) {
			return l, true
		}
	}
	return play.Launcher{}, false
}

// Takes lists what a game may be, for help and for messages.
func Takes() string {
	var kinds []string
	for _, l := range launchers {
		kinds = append(kinds, l.Takes)
	}
	return strings.Join(kinds, "; ")
}

// Find returns a game's launcher, and the game as that launcher wants it.
func Find(game play.Game) (play.Launcher, play.Game, error) {
	l, ok := match(game.Path)
	if !ok {
		if _, err := os.Stat(game.Path); err != nil {
			return l, game, phrase.FileError(game.Path, err)
		}
		return l, game, fmt.Errorf("%s is not a game that can be run as it is; want %s. The command of a game with a probe goes after --", phrase.Path(game.Path), Takes())
	}
	if game.Status == nil {
		game.Status = func(string) {}
	}
	var err error
	game.Engine, err = l.FindEngine(game.Engine)
	return l, game, err
}
