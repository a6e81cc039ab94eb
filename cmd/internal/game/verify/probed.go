package verify

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/process"
)

// undrivenFrames is how many frames a loading screen may report before the game
// is taken never to call delta.
const undrivenFrames = 120

const callDelta = "Start each frame with dt = delta(dt), from a probe that has that call"

// Probed is the command of a game with a probe, whose time it drives through
// the protocol in docs/probes.md.
type Probed []string

// Traits implements [play.Player].
func (Probed) Traits() play.Traits {
	return play.Traits{NoMouse: true, Serial: true, Hint: "Call the probe's watch with each value that matters, such as the player's position."}
}

// Close implements [play.Player].
func (Probed) Close() {}

// Play implements [play.Player].
func (p Probed) Play(ctx context.Context, script *play.Script, run *play.Run) error {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return err
	}
	defer listener.Close()
	saves, err := os.MkdirTemp("", "stepscope-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(saves)

	cmd := exec.Command(p[0], p[1:]...)
	// HOME stays as it is, since the command may be cargo or go, which need it.
	cmd.Env = append(os.Environ(), attach.Variable+"="+listener.Addr().String(), play.Variable+"=1", "XDG_DATA_HOME="+saves, "APPDATA="+saves)
	cmd.Stdout, cmd.Stderr = run, run
	game, err := process.Start(cmd)
	if err != nil {
		return err
	}
	defer game.Kill()
	defer context.AfterFunc(ctx, game.Kill)()
	go func() {
		for <-game.Done(); game.Alive(); { // a script may have started it and left
			time.Sleep(pollPeriod)
		}
		_ = listener.SetDeadline(time.Now().Add(pollPeriod)) // a connection that it made is still to be had
	}()

	socket, err := listener.Accept()
	if err != nil {
		ending, _ := game.Ending()
		return fmt.Errorf("it %s, and no probe had connected; see stepsim probe --help", ending)
	}
	defer socket.Close()
	defer game.Kill() // before it sees the socket close, and plays on by itself
	defer context.AfterFunc(ctx, func() { socket.Close() })()
	go sendScript(socket, script)
	if follow(socket, run) {
		return nil
	}
	ending, failed := game.Ending()
	if run.Frames() == 0 && (ctx.Err() != nil || !failed) {
		run.Tell("fail its probe connected, but it played no frame of made-up time. " + callDelta)
	} else if failed {
		return errors.New("it " + ending)
	}
	return nil
}

// sendScript sends it all, as the probe reads only a frame at a time.
func sendScript(socket io.Writer, script *play.Script) {
	w, next := bufio.NewWriter(socket), 0
	for frame := range script.Frames {
		fmt.Fprintf(w, "delta %d\n", script.Delta(frame))
		if checkpoint := script.Checkpoints[next]; checkpoint.Frame == frame {
			for _, input := range checkpoint.Input {
				down := 0
				if input.Down {
					down = 1
				}
				fmt.Fprintf(w, "key %s %d\n", input.Key.Name, down)
			}
			next++
		}
	}
	_ = w.Flush() // if the game has gone, its reader will say
}

// follower turns a probe's lines into a run's.
type follower struct {
	run        *play.Run
	frame      int // being played, or -1 before the first
	checkpoint int // the next
	values     []string
	latest     map[string]string // a value stands until it is watched again
	keysRead   map[string]bool
}

// follow reports whether the run came to an end, rather than the stream.
func follow(socket io.Reader, run *play.Run) bool {
	f := follower{run: run, frame: -1, latest: map[string]string{}, keysRead: map[string]bool{}}
	undriven := 0
	for lines := bufio.NewScanner(socket); lines.Scan(); {
		verb, rest, _ := strings.Cut(lines.Text(), " ")
		switch verb {
		case "watch":
			number, name, _ := strings.Cut(rest, " ")
			if _, known := f.latest[name]; !known {
				f.values = append(f.values, name)
			}
			f.latest[name] = number
		case "reads":
			f.keysRead[rest] = true
		case "frame":
			if undriven++; f.frame < 0 && undriven > undrivenFrames {
				run.Tell("fail it runs on its own clock. " + callDelta)
				return true
			}
		case "ready":
			if f.endFrame(); f.frame == len(run.Script.Frames) {
				f.finish()
				return true
			}
		}
	}
	return false
}

func (f *follower) endFrame() {
	if f.frame >= 0 {
		f.run.Tell("frame %d", f.frame)
	}
	f.tellValues()
	if script := f.run.Script; script.Checkpoints[f.checkpoint].Frame == f.frame {
		f.run.Tell("checkpoint %d 0", f.checkpoint)
		f.tellValues()
		f.checkpoint++
	}
	f.frame++
}

func (f *follower) tellValues() {
	script := f.run.Script
	for _, name := range f.values {
		if script.Survey {
			f.run.Tell("candidate %s %s", f.latest[name], name)
		} else if len(script.Watch) == 0 || slices.Contains(script.Watch, name) {
			f.run.Tell("value %s %s", f.latest[name], name)
		}
	}
}

// finish refuses input that cannot have reached the game, which would pass untested.
func (f *follower) finish() {
	for _, checkpoint := range f.run.Script.Checkpoints {
		for _, input := range checkpoint.Input {
			if name := input.Key.Name; !f.keysRead[name] && f.run.Script.Rate == play.Base {
				reads := "It reads none"
				if len(f.keysRead) > 0 {
					reads = "It reads " + some(slices.Sorted(maps.Keys(f.keysRead)))
				}
				f.run.Tell("fail it never read the key %s, as down = key(%q, down) would. %s", name, name, reads)
			}
		}
	}
	f.run.Tell("end")
}
