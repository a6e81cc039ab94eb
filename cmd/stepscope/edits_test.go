package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/internal/settings"
)

// windowless returns a sandbox on virtual time, whose edits can be made with no
// display, in a folder of its own. What it prints goes to messages.
func windowless(t *testing.T, options settings.Options) (s *sandbox, messages *strings.Builder) {
	t.Helper()
	t.Chdir(t.TempDir())
	s, messages = &sandbox{cmd: &cobra.Command{}, options: options}, &strings.Builder{}
	s.cmd.SetErr(messages)
	s.clock.Start()
	var err error
	if s.rig, err = rig.New(options.Settings, options.Plan, new(rig.Virtual), 1); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.rig.Close)
	return s, messages
}

// awaitJob hands over the result of one job, as the next frame would.
func (s *sandbox) awaitJob() { (<-s.jobs.finished)() }

func TestARecordingsWarningNamesItOnce(t *testing.T) {
	s, messages := windowless(t, settings.Windowed())
	const cutShort = "stepscope-recording 1\nclock 0 fixed 16666666 0 0 0 carry 1 0\nstart 0 none 0 1\n"
	if err := os.WriteFile("crash.rec", []byte(cutShort), 0o666); err != nil {
		t.Fatal(err)
	}
	s.openRecording("crash.rec")
	if s.awaitJob(); !s.replay.playing() || strings.Count(messages.String(), "crash.rec") != 1 {
		t.Errorf("playing: %t, after the message %q", s.replay.playing(), messages)
	}
}
