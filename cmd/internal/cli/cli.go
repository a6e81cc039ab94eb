// Package cli is what both commands share at the terminal: exit codes,
// signals, help, and the look of results.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/report/output"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// Failed marks an error as a failed run or check, which exits 1. Any other
// error is bad usage or input, and exits 2. Failed(nil) is nil.
func Failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

// Failures is [Failed] for several errors. It leaves out a closed pipe, which
// ends a command quietly and would take the others with it.
func Failures(errs ...error) error {
	return Failed(errors.Join(slices.DeleteFunc(errs, output.ClosedPipe)...))
}

// Main runs a command and exits. Ctrl-C, or closing the terminal, cancels the
// command's context so that it can finish its files; a second signal kills it.
func Main(root *cobra.Command) { os.Exit(runProcess(root)) }

func runProcess(root *cobra.Command) int {
	cobra.MousetrapHelpText = "" // or cobra refuses to start from Windows Explorer
	// A closed pipe must come back as an error, or other files would go unfinished.
	// Ignoring the signal would do that too, but a game that we start would inherit it.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT}
	if !signal.Ignored(syscall.SIGHUP) { // catching it would undo nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	// timeout(1) and some shells send one interrupt twice, so a second counts only after a pause.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return Run(ctx, root, os.Args[1:])
}

// Run runs a command on arguments, reports any error and returns the exit code.
func Run(ctx context.Context, root *cobra.Command, args []string) (code int) {
	report := func(message string) { Warnf(root, "%s", message) }
	defer func() {
		if cause := recover(); cause != nil {
			report(fmt.Sprintf("internal error: %v; please report it, with the command that you ran", cause))
			code = exitFailed
		}
	}()

	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.CompletionOptions.HiddenDefaultCmd = true
	root.SetFlagErrorFunc(explainFlagError)
	root.SetHelpFunc(printHelp)
	root.PersistentPreRun = warnOfRepeats
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args

	err := root.ExecuteContext(ctx)
	if err == nil || output.ClosedPipe(err) {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = Failed(errors.New("interrupted"))
	}
	if !errors.As(err, new(failure)) {
		report(err.Error())
		return exitUsage
	}
	for line := range strings.SplitSeq(err.Error(), "\n") {
		report(line)
	}
	return exitFailed
}

// Warnf prints a message that does not end the command.
func Warnf(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintf(cmd.ErrOrStderr(), "%s: %s\n", cmd.Root().Name(), strings.Map(replaceControl, fmt.Sprintf(format, args...)))
}

// replaceControl replaces what would move the cursor, since libraries repeat a user's
// text in their errors as it came.
func replaceControl(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return unicode.ReplacementChar
	}
	return r
}

// NoArgs refuses anything but flags.
func NoArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unexpected argument %s; %s takes only flags (a switch is turned off as --vsync=false)",
			phrase.Echo(args[0]), cmd.CommandPath())
	}
	return nil
}

func explainFlagError(cmd *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	if !errors.As(err, &unknown) {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	}
	var names []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	typed := unknown.GetSpecifiedName()
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		typed = short
	} else if setting, ok := settings.Find(typed); ok {
		return fmt.Errorf("--%s does not apply to %s, whose --help lists the flags that do", setting.Name, cmd.CommandPath())
	}
	return fmt.Errorf("%w; the nearest is --%s, and %s --help lists them all", err, phrase.Nearest(typed, names), cmd.CommandPath())
}
