package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

const helpWidth = 100

// printUsage is cobra's usage with the flags under their groups' headings.
func printUsage(cmd *cobra.Command) error {
	var text strings.Builder
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "Usage:\n  %s COMMAND [flags]\n\nCommands:\n", cmd.CommandPath())
		for _, sub := range cmd.Commands() {
			if sub.IsAvailableCommand() {
				fmt.Fprintf(&text, "  %-12s %s\n", sub.Name(), sub.Short)
			}
		}
	} else {
		fmt.Fprintf(&text, "Usage:\n  %s\n", cmd.UseLine())
	}
	if cmd.HasExample() {
		fmt.Fprintf(&text, "\nExamples:\n%s\n", cmd.Example)
	}

	var headings []string
	groups := map[string]*pflag.FlagSet{}
	add := func(heading string, flag *pflag.Flag) {
		if groups[heading] == nil {
			headings = append(headings, heading)
			groups[heading] = &pflag.FlagSet{}
		}
		groups[heading].AddFlag(flag)
	}
	for _, s := range settings.All() {
		if flag := cmd.Flags().Lookup(s.Name); flag != nil && flag.Annotations[settings.GroupAnnotation] != nil {
			add(string(s.Group), flag)
		}
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if flag.Annotations[settings.GroupAnnotation] == nil {
			add("Other", flag)
		}
	})
	for _, heading := range headings {
		usages := groups[heading].FlagUsagesWrapped(helpWidth)
		usages = strings.NewReplacer("[=true]", "       ", " (default default)", "").Replace(usages) // that preset's name says it
		fmt.Fprintf(&text, "\n%s:\n%s", heading, usages)
	}

	_, err := fmt.Fprint(cmd.OutOrStderr(), text.String())
	return err
}
