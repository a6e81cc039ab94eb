package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// TargetFlags are those with which both commands start a game to attach to.
type TargetFlags struct {
	game play.Game
	wait string
}

// BindTarget adds the flags to a set.
func BindTarget(set *pflag.FlagSet) *TargetFlags {
	var f TargetFlags
	set.StringArrayVar(&f.game.Watch, "watch", nil, "graph the GAME's value at this `PATH`: player.x, or in Godot Player:position:x; may be repeated")
	set.StringVar(&f.game.Engine, "engine", "", "the `PATH` of the engine's program or the browser, if it is not found by its usual names")
	set.StringVar(&f.wait, "wait", "", "wait this time `D` for a started game's first frame, as while it builds (default 10m)")
	for _, name := range []string{"watch", "engine", "wait"} {
		set.Lookup(name).Annotations = map[string][]string{settings.GroupAnnotation: {string(settings.Game)}}
	}
	return &f
}

// Target returns what starts a game with no edits, at path, or else a command.
// Both may be empty.
func (f *TargetFlags) Target(path string, command []string) (attach.Target, error) {
	target := attach.Target{Command: command}
	if f.wait != "" {
		var err error
		if target.Wait, err = time.ParseDuration(f.wait); err != nil || target.Wait < time.Millisecond || target.Wait > 24*time.Hour {
			return target, fmt.Errorf("--wait %s: want a time from 1ms to 24h, such as 90s", phrase.Echo(f.wait))
		}
	}
	if path == "" {
		if len(f.game.Watch) > 0 || f.game.Engine != "" {
			return target, errors.New("--watch and --engine are for a GAME with no edits; a game with a probe calls its watch")
		}
		return target, nil
	}

	f.game.Path = path
	launcher, game, err := Find(f.game)
	target.Command = []string{path}
	target.Run = func(ctx context.Context, address string, output io.Writer, status func(string)) error {
		game.Status = status
		return launcher.Attach(ctx, game, address, output)
	}
	return target, err
}
