package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stepscope/stepscope/cmd/internal/phrase"
)

const maxFileBytes = 1 << 20

// ReadFile returns the entries of a settings file. It checks their keys; their
// values are checked when they are set.
func ReadFile(path string) ([]Entry, error) {
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("--config %w", phrase.FileError(path, err))
	}
	return parseFile(phrase.Path(path), text)
}

// readText returns UTF-8, whichever byte-order mark the file has.
func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxFileBytes {
		return nil, refuse("too large", "a settings file of 1 MiB at most")
	}
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	switch {
	case err != nil || bytes.IndexByte(text, 0) >= 0:
		return nil, refuse("not a text file", exampleFile)
	case len(bytes.TrimSpace(text)) == 0:
		return nil, refuse("the file is empty", exampleFile)
	}
	return text, nil
}

const exampleFile = `TOML lines such as hz = 120 or max-frame = "100ms"`

// parseFile reads go-toml's syntax tree, since its decoder keeps no line numbers.
func parseFile(name string, text []byte) ([]Entry, error) {
	var parser unstable.Parser
	parser.Reset(text)
	where := func(at unstable.Range) string {
		return fmt.Sprintf("%s, line %d", name, parser.Shape(at).Start.Line)
	}

	var entries []Entry
	for parser.NextExpression() {
		node := parser.Expression()
		key, at := keyOf(node)
		if node.Kind != unstable.KeyValue {
			return nil, fmt.Errorf("%s: section %s: a settings file has no sections; delete this line", where(at), phrase.Echo(key))
		}
		e, err := entryOf(key, node.Value())
		if earlier, ok := last(entries, e.Name); ok && err == nil {
			err = fmt.Errorf("it is already set, at %s", earlier.Source)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", where(at), phrase.Echo(key), err)
		}
		e.Source = fmt.Sprintf("%s: %s = %s", where(at), key, phrase.Echo(e.Text))
		entries = append(entries, e)
	}

	if err, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		at := unstable.Range{Offset: uint32(len(text))}
		if len(err.Highlight) > 0 {
			at = parser.Range(err.Highlight)
		}
		line, _, _ := bytes.Cut(text[bytes.LastIndexByte(text[:at.Offset], '\n')+1:], []byte{'\n'})
		return nil, fmt.Errorf("%s: %s is not valid TOML; want %s, with text and durations in quotes and paths in 'single quotes'",
			where(at), phrase.Echo(string(bytes.TrimSpace(line))), exampleFile)
	}
	return entries, parser.Error()
}

func keyOf(node *unstable.Node) (key string, at unstable.Range) {
	var parts []string
	for it := node.Key(); it.Next(); {
		parts, at = append(parts, string(it.Node().Data)), it.Node().Raw
	}
	return strings.Join(parts, "."), at
}

func entryOf(key string, value *unstable.Node) (Entry, error) {
	name := strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(key, "--"), "_", "-"))
	setting, found := Find(name)
	switch {
	case name == "config":
		return Entry{}, errors.New("one settings file cannot load another")
	case !found:
		return Entry{}, fmt.Errorf("no such setting; the nearest is %s", phrase.Nearest(name, fileKeys()))
	case setting.Arg == "FILE" && value.Kind != unstable.String:
		return Entry{}, refuse("not a file's name", "a path in quotes")
	case name != "frames" || value.Kind != unstable.Array:
		text, err := textOf(value)
		return Entry{Name: name, Text: text}, err
	}
	var items []string
	for it := value.Children(); it.Next(); {
		item, err := textOf(it.Node())
		if err != nil {
			return Entry{}, err
		}
		items = append(items, item)
	}
	return Entry{Name: name, Text: strings.Join(items, ",")}, nil
}

func fileKeys() (keys []string) {
	for _, s := range table {
		keys = append(keys, s.Name)
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == "config" })
}

// textOf returns a TOML value as it would be given to the flag.
func textOf(value *unstable.Node) (string, error) {
	text := string(value.Data)
	switch value.Kind {
	case unstable.String, unstable.Bool:
		return text, nil
	case unstable.Integer, unstable.Float:
		text = strings.ReplaceAll(strings.TrimPrefix(text, "+"), "_", "")
		if n, err := strconv.ParseUint(text, 0, 64); err == nil {
			return strconv.FormatUint(n, 10), nil // it may have been hexadecimal
		}
		return text, nil
	}
	return "", refuse("a list, a table or a date", "one number, true, false, or text in quotes")
}
