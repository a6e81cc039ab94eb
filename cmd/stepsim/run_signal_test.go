//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

func TestClosingTheTerminalFinishesTheFiles(t *testing.T) {
	const argsVariable = "STEPSIM_TEST_ARGS"
	if args := os.Getenv(argsVariable); args != "" {
		os.Args = strings.Fields(args)
		main()
	}
	// A child inherits an ignored signal, as under nohup, but not a caught one.
	caught := make(chan os.Signal, 1)
	signal.Notify(caught, syscall.SIGHUP)
	defer signal.Stop(caught)

	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	child := exec.CommandContext(t.Context(), self, "-test.run", t.Name())
	child.Env = append(os.Environ(), argsVariable+"=stepsim run --duration 1h --csv - --trace a.json --plot a.svg")
	rows, _ := child.StdoutPipe()
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	// The run has begun once it prints, and cannot end until the rest is read.
	_, _ = bufio.NewReader(rows).ReadString('\n')
	_ = child.Process.Signal(syscall.SIGHUP)
	_, _ = io.Copy(io.Discard, rows)
	_ = child.Wait()

	left, _ := os.ReadDir(".")
	trace, _ := os.ReadFile("a.json")
	if code := child.ProcessState.ExitCode(); code != 1 || len(left) != 2 || left[1].Name() != "a.svg" || !json.Valid(trace) {
		t.Errorf("exit %d, leaving %v; want exit 1, a whole trace and the picture", code, left)
	}
}
