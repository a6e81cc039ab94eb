package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

const (
	helpWidth        = 100
	commonAnnotation = "common"
)

// WithCommon names the flags that lead a command's help, in that order.
func WithCommon(cmd *cobra.Command, flags ...string) *cobra.Command {
	cmd.Annotations = map[string]string{commonAnnotation: strings.Join(flags, " ")}
	return cmd
}

// printHelp leads with what most people need: the description's first paragraph,
// examples and the common flags. The rest follows, with flags under their groups.
func printHelp(cmd *cobra.Command, _ []string) {
	var text strings.Builder
	summary, details, _ := strings.Cut(cmd.Long, "\n\n")
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "%s\n\nUsage:\n  %s COMMAND [flags]\n", summary, cmd.CommandPath())
		writeCommands(&text, cmd)
	} else {
		fmt.Fprintf(&text, "%s\n\nUsage:\n  %s\n", summary, cmd.UseLine())
	}
	if cmd.HasExample() {
		fmt.Fprintf(&text, "\nExamples:\n%s\n", cmd.Example)
	}

	common, rest := groupFlags(cmd)
	common.write(&text)
	if details != "" {
		fmt.Fprintf(&text, "\n%s\n", strings.TrimRight(details, "\n"))
	}
	for _, group := range rest {
		group.write(&text)
	}
	fmt.Fprint(cmd.OutOrStdout(), text.String())
}

func writeCommands(text *strings.Builder, root *cobra.Command) {
	for _, group := range root.Groups() {
		fmt.Fprintf(text, "\n%s:\n", group.Title)
		for _, sub := range root.Commands() {
			if sub.GroupID == group.ID {
				fmt.Fprintf(text, "  %-12s %s\n", sub.Name(), sub.Short)
			}
		}
	}
}

type flagGroup struct {
	heading string
	flags   pflag.FlagSet // in the order added
}

func groupFlags(cmd *cobra.Command) (common *flagGroup, rest []*flagGroup) {
	common = &flagGroup{heading: "Common flags"}
	for name := range strings.FieldsSeq(cmd.Annotations[commonAnnotation]) {
		common.flags.AddFlag(cmd.Flags().Lookup(name))
	}
	add := func(heading string, flag *pflag.Flag) {
		if common.flags.Lookup(flag.Name) != nil {
			return
		}
		i := slices.IndexFunc(rest, func(g *flagGroup) bool { return g.heading == heading })
		if i < 0 {
			i, rest = len(rest), append(rest, &flagGroup{heading: heading})
		}
		rest[i].flags.AddFlag(flag)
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
	return common, rest
}

func (g *flagGroup) write(text *strings.Builder) {
	if g.flags.HasFlags() {
		usages := strings.NewReplacer("[=true]", "       ", " (default default)", "") // that preset's name says it
		fmt.Fprintf(text, "\n%s:\n%s", g.heading, usages.Replace(g.flags.FlagUsagesWrapped(helpWidth)))
	}
}
