package capture

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"
)

// capFrameX is what is read of CapFrameX's JSON. Each run is a stream.
type capFrameX struct {
	Info struct{ ProcessName, GameName string }
	Runs []struct {
		CaptureData struct{ MsBetweenPresents, TimeInSeconds numbers }
	}
}

// numbers is the text between an array's brackets. As with a CSV's cells, a value
// may be missing or quoted, and a message needs its spelling and its line.
type numbers string

func (n *numbers) UnmarshalJSON(text []byte) error {
	if *n != "" {
		return errors.New("a run is ambiguous: it has the same array twice")
	} else if text[0] == '[' {
		*n = numbers(bytes.TrimRight(text[1:len(text)-1], " \t\n"))
	}
	return nil
}

// bareNaN is not JSON, but is how Python writes a missing number.
var bareNaN = regexp.MustCompile(`([\[,:]\s*)NaN\b`)

func readJSON(text io.Reader, c *collector) error {
	c.format = formatCapFrameXJSON
	data, err := io.ReadAll(io.MultiReader(text, strings.NewReader(" ")))
	if err != nil {
		return err
	}
	if bytes.Contains(data, []byte("NaN")) {
		data = bareNaN.ReplaceAll(data, []byte("${1}null"))
	}
	var file capFrameX
	err = json.Unmarshal(data, &file)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(data[:bad.Offset-1], []byte("\n"))
		if bad.Offset < int64(len(data)) { // so before the space that marks the end
			return atLine(line, fmt.Errorf("bad JSON: %w", err))
		}
		c.warnf("the file is cut short on line %d; the frames before that were read", line)
		err = json.Unmarshal(closeBrackets(data), &file)
	}
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(bad.Field, "Runs") || err == nil && file.Runs == nil {
		return errOtherJSON
	} else if !ok && err != nil {
		return err
	}

	line, name := 1, cmp.Or(cleanName(file.Info.ProcessName), cleanName(file.Info.GameName))
	for i, run := range file.Runs {
		frames, times := string(run.CaptureData.MsBetweenPresents), string(run.CaptureData.TimeInSeconds)
		if frames == "" {
			continue
		}
		start := max(bytes.Index(data, []byte("["+frames)), 0)
		line, data = line+bytes.Count(data[:start], []byte("\n")), data[start:]
		s := &Stream{Application: name, run: i + 1}
		if err := readRun(s, frames, line, c); err != nil {
			return err
		}
		if first, _, _ := strings.Cut(times, ","); s.Frames != nil {
			last := times[strings.LastIndexByte(times, ',')+1:]
			c.checkSampling(s.Frames, []string{"TimeInSeconds"}, []string{jsonValue(first)}, []string{jsonValue(last)})
		}
	}
	if c.frames == 0 && c.skips == nil {
		return errors.New("no frames: no run has values in CaptureData.MsBetweenPresents")
	}
	return nil
}

func readRun(s *Stream, frames string, line int, c *collector) (err error) {
	for text := range strings.SplitSeq(frames, ",") {
		line += strings.Count(text, "\n")
		if strings.Count(text, `"`) == 1 {
			return atLine(line, errors.New("a frame time in quotes is ambiguous: JSON numbers have a decimal point and no commas"))
		}
		text = jsonValue(text)
		if n, ok := parseNumber(text); !ok {
			err = c.skipNonNumber(text, line)
		} else if err = checkRange(n.duration(time.Millisecond), text); err == nil {
			err = c.add(s, n.duration(time.Millisecond))
		}
		if err != nil {
			return atLine(line, err)
		}
	}
	return nil
}

func jsonValue(text string) string { return strings.Trim(text, "\" \t\n") }

// closeBrackets ends JSON that is cut short after its last whole value, since
// encoding/json gives nothing of such a file.
func closeBrackets(data []byte) []byte {
	end, closers, inString := 0, "", false
	for i := 0; i < len(data); i++ {
		switch b := data[i]; {
		case b == '"':
			inString = !inString
		case inString && b == '\\':
			i++
		case inString:
		case b == '{':
			end, closers = i+1, "}"+closers
		case b == '[':
			end, closers = i+1, "]"+closers
		case b == '}' || b == ']':
			end, closers = i+1, closers[1:]
		case b == ',':
			end = i
		}
	}
	return append(data[:end], closers...)
}
