package settings

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/source/textfile"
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

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := textfile.ReadAll(file, maxFileBytes)
	switch {
	case errors.Is(err, textfile.ErrTooLarge):
		return nil, refuse("too large", "a settings file of 1 MiB at most")
	case err != nil:
		return nil, err
	case bytes.IndexByte(text, 0) >= 0:
		return nil, refuse("not a text file", exampleFile)
	case len(bytes.TrimSpace(text)) == 0:
		return nil, refuse("the file is empty", exampleFile)
	}
	return text, nil
}

const exampleFile = `TOML lines such as hz = 120 or max-frame = "100ms"`

func parseFile(name string, text []byte) ([]Entry, error) {
	where := func(at *toml.DecodeError) (place, line string) {
		row, _ := at.Position()
		return fmt.Sprintf("%s, line %d", name, row), string(bytes.TrimSpace(bytes.Split(text, []byte("\n"))[row-1]))
	}
	count := 0
	for line := range Keys(text) {
		if count++; count > MaxKeys {
			return nil, fmt.Errorf("%s, line %d: over %d keys, which is more than there are settings; want %s", name, line, MaxKeys, exampleFile)
		}
	}

	var values map[string]any
	err := toml.Unmarshal(text, &values)
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		place, line := where(bad)
		if strings.Contains(bad.Error(), "already") {
			return nil, fmt.Errorf("%s: %s: it is already set, on an earlier line", place, phrase.Echo(line))
		}
		return nil, fmt.Errorf("%s: %s is not valid TOML; want %s, with text, durations and numbers of over 18 digits in quotes, "+
			"and paths in 'single quotes'", place, phrase.Echo(line), exampleFile)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}

	// A map has no order and no lines, but a struct with no fields reports every key with both.
	keys := &toml.StrictMissingError{}
	errors.As(toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&struct{}{}), &keys)
	var entries []Entry
	for _, at := range keys.Errors {
		key := strings.Join(at.Key(), ".")
		place, line := where(&at)
		if strings.HasPrefix(line, "[") {
			return nil, fmt.Errorf("%s: section %s: a settings file has no sections; delete this line", place, phrase.Echo(key))
		}
		e, err := entryOf(key, values[key])
		if earlier, ok := last(entries, e.Name); ok && err == nil {
			err = fmt.Errorf("it is already set, at %s", earlier.Source)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", place, phrase.Echo(key), err)
		}
		e.Source, e.Origin = fmt.Sprintf("%s: %s = %s", place, key, phrase.Echo(e.Text)), FromFile
		entries = append(entries, e)
	}
	return entries, nil
}

func entryOf(key string, value any) (Entry, error) {
	name := strings.ToLower(strings.ReplaceAll(strings.TrimPrefix(key, "--"), "_", "-"))
	setting, found := Find(name)
	_, isText := value.(string)
	list, isList := value.([]any)
	switch {
	case name == "config":
		return Entry{}, errors.New("one settings file cannot load another")
	case !found:
		return Entry{}, fmt.Errorf("no such setting; the nearest is %s", phrase.Nearest(name, fileKeys()))
	case setting.Arg == "FILE" && !isText:
		return Entry{}, refuse("not a file's name", "a path in quotes")
	case name != "frames" || !isList:
		text, err := textOf(value)
		return Entry{Name: name, Text: text}, err
	}
	var items []string
	for _, value := range list {
		item, err := textOf(value)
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
func textOf(value any) (string, error) {
	switch value := value.(type) {
	case string, bool, int64:
		return fmt.Sprint(value), nil
	case float64:
		return strings.ToLower(strconv.FormatFloat(value, 'f', -1, 64)), nil
	}
	return "", refuse("a list, a table or a date", "one number, true, false, or text in quotes")
}
