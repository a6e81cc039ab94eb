package main

import (
	"strings"
	"testing"
)

func TestHelpGivesTheCommonFlagsWithinAScreen(t *testing.T) {
	const screen = 30
	for _, command := range rootCommand().Commands() {
		help := invoke(t.Context(), command.Name()+" --help").stdout
		before, after, found := strings.Cut(help, "\nCommon flags:\n")
		common, _, _ := strings.Cut(after, "\n\n")
		if lines := strings.Count(before+common, "\n") + 3; lines > screen || !found && strings.Count(help, "\n") > screen {
			t.Errorf("%s takes %d lines to give its common flags:\n%s", command.Name(), lines, help)
		}
	}
}

func TestHelpGroupsTheCommandsByJob(t *testing.T) {
	see, check, _ := strings.Cut(printed(t, "--help"), "Check your own game")
	wantIn(t, see, "See how a loop behaves", "run ", "compare ", "experiment ")
	wantIn(t, check, "verify ", "attach ", "advise ")
}
