//go:build !windows

package cli

import "github.com/spf13/cobra"

// MainWindow is [Main] for a command that opens a window. They differ only on Windows.
func MainWindow(root *cobra.Command) { Main(root) }
