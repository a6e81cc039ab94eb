package capture

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
)

// maxBytesBeforeRuns makes the refusal of other JSON quick. CapFrameX writes
// about a kilobyte there.
const maxBytesBeforeRuns = 1 << 20

// capFrameX reads Runs[].CaptureData.MsBetweenPresents, a stream to a run.
type capFrameX struct {
	in            jsonScanner
	out           *collector
	process, game string
	runs          int
	sawRuns       bool
	other         error // what the file is if it has no runs
}

func readJSON(text *bufio.Reader, c *collector) error {
	c.Format = formatCapFrameXJSON
	x := capFrameX{in: jsonScanner{source: text, line: 1}, out: c, other: errOtherJSON}
	x.in.giveUpAt = maxBytesBeforeRuns
	err := x.in.object(x.readMember)
	if err == nil && x.sawRuns {
		err = x.in.end()
	}
	ended := errors.Is(err, io.EOF)
	switch {
	case !x.sawRuns && (err == nil || ended || errors.Is(err, errGaveUp)):
		return x.other
	case ended:
		c.warnf("the file is cut short on line %d; the frames before that were read", x.in.line)
	case err != nil:
		return fmt.Errorf("line %d: %w", x.in.line, err)
	}
	if x.runs > 0 && c.frames == 0 && !ended && c.skipped[skipMissing].rows == 0 {
		return errors.New("no frames: no run has values in CaptureData.MsBetweenPresents")
	}
	for i := range c.Streams {
		c.Streams[i].Application = cmp.Or(x.process, x.game)
	}
	return nil
}

func (x *capFrameX) readMember(key string) error {
	switch key {
	case "runs":
		if first, _ := x.in.peek(); first == '[' {
			x.sawRuns, x.in.giveUpAt = true, 0
			return x.in.array(x.readRun)
		}
	case "info":
		if first, _ := x.in.peek(); first == '{' {
			return x.in.object(x.readInfo)
		}
	case "traceevents":
		x.other = errTrace
	case "verdict", "result", "totalms":
		x.other = errResult
	}
	return x.in.skip()
}

func (x *capFrameX) readInfo(key string) (err error) {
	switch key {
	case "processname":
		x.process, err = x.in.text()
	case "gamename":
		x.game, err = x.in.text()
	default:
		err = x.in.skip()
	}
	return err
}

func (x *capFrameX) readRun() error {
	x.runs++
	seen := false
	return x.in.object(func(key string) error {
		if key != "capturedata" {
			return x.in.skip()
		}
		return x.in.object(func(key string) error {
			if key != "msbetweenpresents" {
				return x.in.skip()
			}
			if seen {
				return fmt.Errorf("run %d is ambiguous: it has MsBetweenPresents twice", x.runs)
			}
			seen = true
			return x.in.array(x.readFrame)
		})
	})
}

func (x *capFrameX) readFrame() error {
	text, err := x.in.scalar()
	if err != nil {
		return err
	}
	n, ok := parseNumber(text)
	if !ok {
		reason, err := whyNoNumber(text)
		x.out.skip(reason, x.in.line)
		return err
	}
	if n.mark == ',' {
		return fmt.Errorf("frame time %s is ambiguous: JSON numbers have a decimal point and no commas", quote(text))
	}
	frame, err := frameTime(n, text, milliseconds, MaxFrameTime)
	if err != nil {
		return err
	}
	stream := len(x.out.Streams) - 1
	if stream < 0 || x.out.Streams[stream].run != x.runs {
		if stream, err = x.out.addStream(Stream{run: x.runs}); err != nil {
			return err
		}
	}
	return x.out.addFrame(stream, frame)
}
