package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
)

// try is one --try: its flags, laid over the command's.
type try struct {
	text    string
	options settings.Options
	ownPlan bool // it changes the frames, their costs or the end
}

func parseTries(texts []string, base settings.Options) (tries []try, err error) {
	for _, text := range texts {
		t, err := parseTry(text, base)
		if err != nil {
			return nil, fmt.Errorf("--try %s: %w", phrase.Echo(text), err)
		}
		tries = append(tries, t)
	}
	return tries, nil
}

func parseTry(text string, base settings.Options) (try, error) {
	o, added, err := settings.Try(text, base, runFlags, "is no setting of one row; want flags that change a run, such as --max-steps")
	if err != nil {
		return try{}, err
	}
	return try{text: text, options: o, ownPlan: o.FreeSteps() != base.FreeSteps() || added.Has(settings.In(settings.Frames, settings.End)...)}, nil
}

// candidate shares the frames that the command has loaded, unless it has its own.
func (t try) candidate(cmd *cobra.Command, loaded settings.Options) (compare.Candidate, error) {
	o := t.options
	if !t.ownPlan {
		o.FPS, o.VSync = loaded.FPS, loaded.VSync // which a log or a capture may have set
		return compare.Candidate{Name: t.text, Settings: o.Settings}, nil
	}
	frames, err := loadFrames(cmd, o, source.ToCompare)
	if err != nil {
		return compare.Candidate{}, fmt.Errorf("--try %s: %w", phrase.Echo(t.text), err)
	}
	return compare.Candidate{Name: t.text, Settings: frames.Options.Settings, Plan: &frames.Options.Plan}, nil
}

// inputs returns the files that it reads, which no output may replace.
func (t try) inputs() []string {
	return slices.DeleteFunc([]string{t.options.ConfigFile, t.options.Capture, t.options.Workload}, func(path string) bool { return path == "" })
}
