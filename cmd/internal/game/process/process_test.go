//go:build unix

package process

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

// start runs a script. Its output ends once all its processes have.
func start(t *testing.T, cmd *exec.Cmd) (*Process, *bufio.Reader) {
	t.Helper()
	output, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	t.Cleanup(func() { output.Close() })
	if err := output.SetDeadline(time.Now().Add(time.Minute)); err != nil {
		t.Fatal(err)
	}
	cmd.Stdout = w
	p, err := Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Kill)
	return p, bufio.NewReader(output)
}

func TestAGameEndsWithAScopeThatIsKilled(t *testing.T) {
	const role = "STEPSCOPE_TEST_SCOPE"
	if os.Getenv(role) != "" {
		game := exec.Command("sh", "-c", "sleep 600 & sleep 0.1; echo ready; wait")
		game.Stdout = os.Stdout
		p, err := Start(game)
		if err != nil {
			t.Fatal(err)
		}
		defer p.Kill()
		<-p.Done()
		return
	}
	scope := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	scope.Env = append(os.Environ(), role+"=1")
	p, output := start(t, scope)
	if line, err := output.ReadString('\n'); line != "ready\n" {
		t.Fatal(line, err)
	}
	p.Kill()
	if _, err := io.ReadAll(output); err != nil {
		t.Errorf("the game's child lives on: %v", err)
	}
}

func TestTheTerminalDoesNotStopAGame(t *testing.T) {
	p, output := start(t, exec.Command("sh", "-c", "kill -TTOU $$; kill -TTIN $$; echo runs; exit 3"))
	if line, err := output.ReadString('\n'); line != "runs\n" {
		t.Fatal(line, err)
	}
	if text, failed := p.Ending(); text != "exited with status 3" || !failed {
		t.Error(text, failed)
	}
}
