package capture

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

const maxJSONDepth = 100

var errGaveUp = errors.New("gave up on the JSON")

// A jsonScanner walks JSON in constant memory. encoding/json's tokens would
// hold a string of any length whole, and allocate for every number.
//
// The end of the file inside a value is io.EOF.
type jsonScanner struct {
	source *bufio.Reader
	window []byte // the unread part of what source has buffered
	filled int64  // bytes that have been in the window
	line   int
	depth  int
	token  []byte

	giveUpAt int64 // the bytes after which reading fails with errGaveUp, if not 0
}

func (s *jsonScanner) fill() error {
	if s.giveUpAt > 0 && s.filled >= s.giveUpAt {
		return errGaveUp
	}
	if _, err := s.source.Peek(1); err != nil {
		return err
	}
	// Neither fails within what is buffered, and the bytes stay until the next Peek.
	s.window, _ = s.source.Peek(s.source.Buffered())
	_, _ = s.source.Discard(len(s.window))
	s.filled += int64(len(s.window))
	return nil
}

// peek passes over spaces and shows the next byte.
func (s *jsonScanner) peek() (byte, error) {
	for {
		for i, b := range s.window {
			if b == '\n' {
				s.line++
			} else if b != ' ' && b != '\t' {
				s.window = s.window[i:]
				return b, nil
			}
		}
		s.window = nil
		if err := s.fill(); err != nil {
			return 0, err
		}
	}
}

// accept takes the next byte if it is want.
func (s *jsonScanner) accept(want byte) (bool, error) {
	b, err := s.peek()
	if err != nil || b != want {
		return false, err
	}
	s.window = s.window[1:]
	return true, nil
}

func (s *jsonScanner) expect(want byte) error {
	ok, err := s.accept(want)
	if err == nil && !ok {
		return fmt.Errorf("bad JSON: found %s where %q belongs", quote(s.window[:1]), want)
	}
	return err
}

// each calls item for every element between a pair of brackets.
func (s *jsonScanner) each(opening, closing byte, item func() error) error {
	if s.depth++; s.depth > maxJSONDepth {
		return fmt.Errorf("the JSON nests deeper than the limit of %d", maxJSONDepth)
	}
	defer func() { s.depth-- }()
	err := s.expect(opening)
	for first := true; err == nil; first = false {
		var done bool
		if done, err = s.accept(closing); done || err != nil {
			break
		}
		if !first {
			if err = s.expect(','); err != nil {
				break
			}
			if done, err = s.accept(closing); done || err != nil { // a trailing comma
				break
			}
		}
		err = item()
	}
	return err
}

// array calls item at the start of each element. Null is an empty array.
func (s *jsonScanner) array(item func() error) error {
	if b, _ := s.peek(); b == 'n' {
		return s.skip()
	}
	return s.each('[', ']', item)
}

// object calls member at the start of each value, with its name as a key. Null
// is an empty object.
func (s *jsonScanner) object(member func(key string) error) error {
	if b, _ := s.peek(); b == 'n' {
		return s.skip()
	}
	return s.each('{', '}', func() error {
		name, err := s.string()
		if err != nil {
			return err
		}
		k := key(name)
		if err := s.expect(':'); err != nil {
			return err
		}
		return member(k)
	})
}

// string returns the start of a string, still escaped, valid until the next value.
func (s *jsonScanner) string() ([]byte, error) {
	s.token = s.token[:0]
	err := s.expect('"')
	for escaped := false; err == nil; err = s.fill() {
		for i, b := range s.window {
			if b == '"' && !escaped {
				s.window = s.window[i+1:]
				return s.token, nil
			}
			if escaped = b == '\\' && !escaped; len(s.token) < headBytes {
				s.token = append(s.token, b)
			}
		}
		s.window = nil
	}
	return nil, err
}

// scalar returns a string, number or literal, valid until the next value.
func (s *jsonScanner) scalar() ([]byte, error) {
	first, err := s.peek()
	if first == '"' {
		return s.string()
	}
	for s.token = s.token[:0]; err == nil; err = s.fill() {
		end := 0
		for end < len(s.window) && isBareByte(s.window[end]) {
			end++
		}
		s.token, s.window = append(s.token, s.window[:end]...), s.window[end:]
		switch {
		case len(s.token) == 0:
			return nil, fmt.Errorf("bad JSON: found %s where a value belongs", quote(s.window[:1]))
		case len(s.token) >= headBytes:
			return nil, fmt.Errorf("bad JSON: the value %s is over the limit of %d bytes", quote(s.token), headBytes)
		case len(s.window) > 0:
			return s.token, nil
		}
	}
	return nil, err
}

func isBareByte(b byte) bool {
	return isDigit(b) || b == '.' || b == '-' || b == '+' || ('a' <= b|0x20 && b|0x20 <= 'z')
}

// text returns a scalar as a name.
func (s *jsonScanner) text() (string, error) {
	token, err := s.scalar()
	if err != nil || string(token) == "null" {
		return "", err
	}
	var text string
	if json.Unmarshal([]byte(`"`+string(token)+`"`), &text) == nil {
		token = []byte(text)
	}
	return cleanName(token), nil
}

func (s *jsonScanner) skip() error {
	first, err := s.peek()
	switch {
	case err != nil:
	case first == '[':
		err = s.array(s.skip)
	case first == '{':
		err = s.object(func(string) error { return s.skip() })
	default:
		_, err = s.scalar()
	}
	return err
}

// end checks that nothing follows the last value.
func (s *jsonScanner) end() error {
	_, err := s.peek()
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err == nil:
		return errors.New("bad JSON: more follows its closing brace; keep one capture to a file")
	}
	return err
}
