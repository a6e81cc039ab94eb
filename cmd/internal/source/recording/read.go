package recording

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const (
	sizeLimit     = "a recording may have 20000000 lines and 1 GiB at most"
	byteOrderMark = "\ufeff"

	// A file over this size is checked before any of it is kept, so that a
	// refusal takes little memory.
	checkFirstBytes = 4 << 20
)

// Begins reports whether these are the first bytes of a recording.
func Begins(head []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(head, []byte(byteOrderMark)), []byte(magic))
}

// ReadFile reads a recording. One that was cut short is read up to its last
// whole entry, with a warning. Errors and warnings name the file.
func ReadFile(path string) (*Recording, error) {
	rec, err := readFile(path)
	if err != nil {
		return nil, phrase.FileError(path, err)
	}
	for i, warning := range rec.Warnings {
		rec.Warnings[i] = phrase.Path(path) + ": " + warning
	}
	return rec, nil
}

func readFile(path string) (*Recording, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() > maxBytes {
		return nil, fmt.Errorf("the file has %d bytes; %s", info.Size(), sizeLimit)
	}
	if info.Mode().IsRegular() && info.Size() > checkFirstBytes {
		checker := parser{onlyCheck: true}
		if err := checker.read(io.NewSectionReader(file, 0, maxBytes)); err != nil {
			return nil, err
		}
	}
	return Read(file)
}

// Read is [ReadFile] for a stream.
func Read(r io.Reader) (*Recording, error) {
	var p parser
	if err := p.read(r); err != nil {
		return nil, err
	}
	return &p.rec, nil
}

func (p *parser) read(r io.Reader) error {
	in := bufio.NewReaderSize(r, 64<<10)
	for size := 0; ; {
		line, err := in.ReadSlice('\n')
		if err != nil && err != io.EOF && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
		if len(line) == 0 {
			return p.finish()
		}
		if p.line, size = p.line+1, size+len(line); p.line > maxLines || size > maxBytes {
			return errors.New("the file is too long; " + sizeLimit)
		}
		line = bytes.TrimRight(line, " \r\n")
		if p.line == 1 {
			line = bytes.TrimPrefix(line, []byte(byteOrderMark))
			if err := p.header(line); err != nil {
				return err
			}
			p.addToSum(line)
			continue
		}
		// After a power cut, a file may end in zeros where its last lines were.
		if unfinished := err == io.EOF || err != nil && bytes.HasSuffix(line, []byte{0}); unfinished && !isWholeEnd(line) {
			return p.finish()
		}
		if err := p.entry(line); err != nil {
			return fmt.Errorf("line %d: %w", p.line, err)
		}
	}
}

func (p *parser) header(line []byte) error {
	text, found := bytes.CutPrefix(line, []byte(magic+" "))
	n, err := strconv.ParseUint(string(text), 10, 64)
	switch {
	case !found || err != nil || n == 0:
		return fmt.Errorf("not a recording: its first line is %s; want \"%s %d\", as --record writes", phrase.Echo(string(line)), magic, plainVersion)
	case n > newestVersion:
		return fmt.Errorf("the recording has format version %d, and this program reads up to version %d; it needs a newer Stepscope", n, newestVersion)
	}
	p.version = max(p.version, n)
	return nil
}

// isWholeEnd reports whether a line is an end line that lacks at most its newline.
func isWholeEnd(line []byte) bool {
	f := fields{rest: line}
	return f.skip("end") && len(f.next()) > 0 && len(f.next()) == sumDigits
}

func (p *parser) finish() error {
	switch {
	case p.line == 0:
		return errors.New("the file is empty; want a recording, as --record writes")
	case !p.started:
		return errors.New("the recording is cut short before its world starts, so there is nothing to replay")
	case !p.ended:
		p.rec.CutShort = true
		p.warn("the recording is cut short; replaying up to its last whole entry, at step %d", p.rec.Steps)
	}
	return nil
}
