package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/compare"
)

// try is one --try: its flags, laid over the command's.
type try struct {
	text    string
	options settings.Options
	ownPlan bool // it changes the frames, their costs or the end
}

const tryExample = "flags in quotes, such as --try '--max-steps 3'"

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
	words, err := splitWords(text)
	if err != nil {
		return try{}, err
	}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	flags := settings.Bind(set, base, runFlags...)
	err = set.Parse(words)
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name := unknown.GetSpecifiedName()
		if _, found := settings.Find(name); found {
			return try{}, fmt.Errorf("--%s is no setting of one row; want flags that change a run, such as --max-steps", name)
		}
		return try{}, fmt.Errorf("%w; the nearest is --%s", err, phrase.Nearest(name, runFlags))
	}
	switch {
	case err != nil:
		return try{}, fmt.Errorf("%s; want %s", err.Error(), tryExample) // not wrapped, or cobra would answer a --help
	case set.NArg() > 0:
		return try{}, fmt.Errorf("%s is not a flag; want %s", phrase.Echo(set.Arg(0)), tryExample)
	case set.NFlag() == 0:
		return try{}, errors.New("it sets nothing; want " + tryExample)
	}

	o, err := flags.Options()
	if err != nil {
		return try{}, err
	}
	added := settings.Options{Given: o.Given[len(base.Given):]}
	if base.Has("vsync") && !added.Has("vsync") {
		o.VSync = base.VSync // --fps turns it off only where nobody asked for it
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
	if _, _, err := cli.LoadFrames(cmd, &o, cli.ToCompare); err != nil {
		return compare.Candidate{}, fmt.Errorf("--try %s: %w", phrase.Echo(t.text), err)
	}
	return compare.Candidate{Name: t.text, Settings: o.Settings, Plan: &o.Plan}, nil
}

// inputs returns the files that it reads, which no output may replace.
func (t try) inputs() []string {
	return slices.DeleteFunc([]string{t.options.ConfigFile, t.options.Capture, t.options.Workload}, func(path string) bool { return path == "" })
}

// splitWords splits at spaces outside quotes. Unlike in a shell, a backslash is
// an ordinary character, so that a Windows path can be typed as it is.
func splitWords(text string) (words []string, err error) {
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range text + " " {
		switch {
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			quote, inWord = r, true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words, inWord = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, fmt.Errorf("a %c is not closed; want quotes in pairs", quote)
	}
	return words, nil
}
