package settings

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const tryExample = "flags in quotes, such as --try '--max-steps 3'"

// Try lays the flags in the text of a --try over base, and also returns those that it
// added. It takes the named settings only; refusal ends the message for any other.
func Try(text string, base Options, names []string, refusal string) (o, added Options, err error) {
	words, err := splitWords(text)
	if err != nil {
		return o, added, err
	}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	flags := Bind(set, base, names...)
	err = set.Parse(words)
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		name := unknown.GetSpecifiedName()
		if _, found := Find(name); found {
			return o, added, fmt.Errorf("--%s %s", name, refusal)
		}
		return o, added, fmt.Errorf("%w; the nearest is --%s", err, phrase.Nearest(name, names))
	}
	switch {
	case err != nil:
		return o, added, fmt.Errorf("%s; want %s", err.Error(), tryExample) // not wrapped, or cobra would answer a --help
	case set.NArg() > 0:
		return o, added, fmt.Errorf("%s is not a flag; want %s", phrase.Echo(set.Arg(0)), tryExample)
	case set.NFlag() == 0:
		return o, added, errors.New("it sets nothing; want " + tryExample)
	}

	if o, err = flags.Options(); err != nil {
		return o, added, err
	}
	added.Given = o.Given[len(base.Given):]
	if base.Has("vsync") && !added.Has("vsync") {
		o.VSync = base.VSync // --fps turns it off only where nobody asked for it
	}
	return o, added, nil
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
