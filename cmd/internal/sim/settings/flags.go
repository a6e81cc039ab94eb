package settings

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// GroupAnnotation is the pflag annotation that holds a flag's Group.
const GroupAnnotation = "group"

// Flags gathers a command's settings as they are parsed. They are checked
// afterwards, by Options, because their precedence is not their order.
type Flags struct {
	defaults Options
	entries  []Entry
}

// Bind adds the named settings to a flag set.
func Bind(set *pflag.FlagSet, defaults Options, names ...string) *Flags {
	f := &Flags{defaults: defaults}
	for _, s := range table {
		if !slices.Contains(names, s.Name) {
			continue
		}
		flag := set.VarPF(flagValue{f, s}, s.Name, "", usage(s))
		flag.Annotations = map[string][]string{GroupAnnotation: {string(s.Group)}}
		if flag.NoOptDefVal = s.Bare; s.IsSwitch() {
			flag.NoOptDefVal = "true"
		}
	}
	return f
}

// Options returns the parsed flags laid over the defaults.
func (f *Flags) Options() (Options, error) { return Resolve(f.defaults, f.entries) }

// Overridden returns the values of a flag that a later one replaced, and that
// later one.
func Overridden(flag *pflag.Flag) (unused []Entry, used Entry) {
	v, isSetting := flag.Value.(flagValue)
	if !isSetting || flag.Name == "expect" { // whose values all count
		return nil, Entry{}
	}
	used, _ = last(v.flags.entries, flag.Name)
	for _, e := range v.flags.entries {
		if e.Name == used.Name && e != used {
			unused = append(unused, e)
		}
	}
	return unused, used
}

func usage(s Setting) string {
	if s.Arg != "NAME" || len(s.Choices) == 0 {
		return s.Help
	}
	names := make([]string, len(s.Choices))
	for i, c := range s.Choices {
		names[i] = c.Name
	}
	return s.Help + ": " + strings.Join(names, ", ")
}

type flagValue struct {
	flags   *Flags
	setting Setting
}

// String returns the default for the help, or nothing where that is plain.
func (v flagValue) String() string {
	switch text := v.setting.Get(&v.flags.defaults); text {
	case "false", "0", "0ms", Off, "none":
		return ""
	default:
		return text
	}
}

func (v flagValue) Type() string { return v.setting.Arg }

func (v flagValue) Set(text string) error {
	name := v.setting.Name
	source := "--" + name + " " + phrase.Echo(text)
	if v.setting.IsSwitch() {
		source = "--" + name + "=" + phrase.Echo(text)
	}
	v.flags.entries = append(v.flags.entries, Entry{name, text, source, FromFlag})
	return nil
}
