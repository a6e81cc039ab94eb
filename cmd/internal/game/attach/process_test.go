//go:build unix

package attach

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach/attachtest"
)

// connect opens descriptor 3 to the scope, and sends one frame.
const connect = `exec 3<>"/dev/tcp/${STEPSCOPE/://}"; printf '%s\n' "` + hello + `" "` + hasStep + `" "` + aFrame + `" >&3; `

// run runs a script as the game. Its output ends once all its processes have.
func (s *scope) run(script string) *bufio.Reader {
	s.t.Helper()
	output, w, err := os.Pipe()
	if err != nil {
		s.t.Fatal(err)
	}
	defer w.Close()
	s.t.Cleanup(func() { output.Close() })
	if err := output.SetDeadline(time.Now().Add(attachtest.Patience)); err != nil {
		s.t.Fatal(err)
	}
	if err := s.Start(Target{Command: []string{"bash", "-c", script}}, w); err != nil {
		s.t.Fatal(err)
	}
	return bufio.NewReader(output)
}

func TestAnExitIsToldAfterTheLastFrame(t *testing.T) {
	t.Parallel()
	for script, want := range map[string]Event{
		connect + "exit 0":             {Text: "pong exited with status 0"},
		connect + "exit 3":             {Text: "pong exited with status 3", Failed: true},
		connect + "kill -KILL $$":      {Text: "pong was ended by signal 9 (killed)", Failed: true},
		connect + "sleep 600 & exit 4": {Text: "pong exited with status 4", Failed: true},
	} {
		s := listen(t)
		s.run(script)
		s.want(Attached)
		s.want(Framed)
		s.want(Detached)
		if got := s.want(Exited); got.Text != want.Text || got.Failed != want.Failed {
			t.Errorf("%s: %+v, want %+v", script, got, want)
		}
	}
}

func TestAGameOutlivesItsLauncher(t *testing.T) {
	t.Parallel()
	s := listen(t)
	s.run(connect + `(read -r <&3; echo "frame 600000000 60 0 0" >&3) & exit 0`)
	s.want(Attached)
	s.want(Framed)
	s.until(func() bool { return !s.started.exitAt.IsZero() })
	s.EndStall()
	s.want(Framed)
	s.want(Detached)
	s.want(Exited, "status 0")
}

func TestAGameMayConnectLongAfterItsLauncherExits(t *testing.T) {
	t.Parallel()
	s := listen(t)
	s.run(fmt.Sprintf("(sleep %v; %s) & exit 0", 1.2*settleTime.Seconds(), connect))
	s.want(Attached)
}

func TestAGameThatNeverConnects(t *testing.T) {
	t.Parallel()
	s := listen(t)
	s.run("exit 0")
	s.want(Exited, "bash exited with status 0")
}

func TestAGameThatCannotStart(t *testing.T) {
	for command, want := range map[string]string{
		"no-such-game":                     "cannot start no-such-game: executable file not found",
		filepath.Join(t.TempDir(), "game"): "game: no such file or directory",
	} {
		if _, err := Open(0, &Target{Command: []string{command}}, io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

func TestAGameIsAskedToQuitAndThenKilledWithItsChildren(t *testing.T) {
	t.Parallel()
	s := listen(t)
	output := s.run(`trap 'echo saved; exit' TERM; (trap '' TERM; echo ready; sleep 600) & wait`)
	if text, err := output.ReadString('\n'); text != "ready\n" {
		t.Fatal(text, err)
	}
	s.Close()
	s.Join()
	if rest, err := io.ReadAll(output); string(rest) != "saved\n" || err != nil {
		t.Errorf("%q, %v; want it to save, and every process to end", rest, err)
	}
}

func TestAScriptsGameThatCrashesHasFailed(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells how an orphan ended")
	}
	t.Parallel()
	for _, helper := range []string{"", "sleep 600 & "} {
		s := listen(t)
		s.run(helper + "(" + connect + `read -r <&3; kill -SEGV $BASHPID) & exit 0`)
		s.want(Attached)
		s.want(Framed)
		s.until(func() bool { return !s.started.exitAt.IsZero() })
		s.EndStall()
		s.want(Detached)
		if e := s.want(Exited, "pong was ended by signal 11"); !e.Failed {
			t.Errorf("%+v", e)
		}
	}
}

func TestAHelperThatKeepsTheSocketDoesNotKeepTheGame(t *testing.T) {
	t.Parallel()
	s := listen(t)
	s.run(connect + `read -r <&3; sleep 600 & exit 0`)
	s.want(Attached)
	s.want(Framed)
	s.EndStall()
	s.want(Detached)
	if e := s.want(Exited, "status 0"); e.Failed {
		t.Errorf("%+v", e)
	}
}

func TestALaunchersErrorIsItsGamesFailure(t *testing.T) {
	t.Parallel()
	s := listen(t)
	_ = s.Start(Target{Command: []string{"pong"}, Run: func(_ context.Context, _ string, _ io.Writer, status func(string)) error {
		status("importing")
		return errors.New("no engine")
	}}, io.Discard)
	s.want(Preparing, "importing")
	if e := s.want(Exited, "pong failed before its first frame: no engine"); !e.Failed {
		t.Errorf("%+v", e)
	}
}
