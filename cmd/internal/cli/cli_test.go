package cli_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
)

func TestEachEndingHasItsExitCodeAndOneLine(t *testing.T) {
	for _, c := range []struct {
		run  func() error
		code int
		says string
	}{
		{func() error { return cli.Failed(nil) }, 0, ""},
		{func() error { return cli.Failed(fmt.Errorf("write: %w", syscall.EPIPE)) }, 0, ""},
		{func() error { return fmt.Errorf("replay: %w", cli.Failed(errors.New("it differs"))) }, 1, "tool: replay: it differs\n"},
		{func() error { return cli.Failures(nil, syscall.EPIPE) }, 0, ""},
		{func() error { return cli.Failures(syscall.EPIPE, errors.New("it differs")) }, 1, "tool: it differs\n"},
		{func() error { return context.Canceled }, 1, "tool: interrupted\n"},
		{func() error { panic("oops") }, 1, "tool: internal error: oops; please report it, with the command that you ran\n"},
		{func() error { return errors.New("100% bad\r\x1b[2J") }, 2, "tool: 100% bad\uFFFD\uFFFD[2J\n"},
	} {
		var stdout, stderr strings.Builder
		root := &cobra.Command{Use: "tool", RunE: func(*cobra.Command, []string) error { return c.run() }}
		root.SetOut(&stdout)
		root.SetErr(&stderr)
		if code := cli.Run(t.Context(), root, nil); code != c.code || stderr.String() != c.says || stdout.Len() > 0 {
			t.Errorf("exit %d, stderr %q, stdout %q; want %d, %q and nothing", code, &stderr, &stdout, c.code, c.says)
		}
	}
}
