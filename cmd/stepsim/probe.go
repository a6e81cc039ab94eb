package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/game/launch/godot"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/loop/probe"
)

const probeNames = "godot, love, rust or c (which is also C++); a Go game imports github.com/stepscope/stepscope/loop/probe"

func probeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "probe godot|love|rust|c",
		Short: "Print the one file that lets a game be attached",
		Long: "Print a probe: one source file, with a few calls to add to a game's loop, which its first comment shows.\n" +
			"Godot's is an autoload, and needs no calls. " +
			"A Go game imports github.com/stepscope/stepscope/loop/probe instead.",
		Example: `  stepsim probe love > stepscope.lua
  stepsim probe rust > src/stepscope.rs
  stepsim probe c > stepscope.h
  stepsim probe godot > stepscope.gd`,
		ValidArgs:             []string{"godot", "love", "rust", "c"},
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("name one probe: %s", probeNames)
			}
			source, ok := probe.Source(args[0])
			if args[0] == "godot" {
				source, ok = godot.Probe, true
			}
			if !ok {
				return fmt.Errorf("no probe's file is called %s; want %s", phrase.Echo(args[0]), probeNames)
			}
			_, err := io.WriteString(cmd.OutOrStdout(), source)
			return cli.Failed(err)
		},
	}
}
