package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// warnOfRepeats names each flag that a later one of the same name replaced.
// Someone who gives two settings files to compare expects a row for each.
func warnOfRepeats(cmd *cobra.Command, _ []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		unused, used := settings.Overridden(flag)
		for _, e := range unused {
			hint := ""
			if setting, _ := settings.Find(e.Name); setting.Group == settings.Clock && cmd.Flags().Lookup("try") != nil {
				hint = "; to give it a row of its own, write --try '" + e.Source + "'"
			}
			Warnf(cmd, "warning: %s is unused, because %s comes after it%s", e.Source, used.Source, hint)
		}
	})
}
