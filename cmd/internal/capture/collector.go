package capture

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/phrase"
)

// A skipReason says why a row gave no frame.
type skipReason int

const (
	skipMissing skipReason = iota
	skipText
	skipCut
	skipTotal
	skipGenerated
	skipGap
	skipReasons
)

var skipWords = [skipReasons]string{
	skipMissing:   "with no frame time",
	skipText:      "with text in place of a frame time",
	skipCut:       "cut short",
	skipTotal:     "of totals",
	skipGenerated: "of generated frames, for which the game's loop did not run",
	skipGap:       "after a gap in the frame numbers",
}

var (
	errTooManyFrames  = errors.New("over the limit of 20,000,000 frames; record a shorter capture")
	errTooManyStreams = errors.New("over the limit of 10,000 streams; record one process only")
)

// A collector builds a Capture within the limits, for any format.
type collector struct {
	Capture
	frames  int
	skipped [skipReasons]struct{ rows, firstLine int }
}

func (c *collector) addStream(s Stream) (index int, err error) {
	if len(c.Streams) == maxStreams {
		return 0, errTooManyStreams
	}
	c.Streams = append(c.Streams, s)
	return len(c.Streams) - 1, nil
}

// addFrame adds to a stream. Stream 0 need not have been added.
func (c *collector) addFrame(stream int, frame time.Duration) error {
	if c.frames == MaxFrames {
		return errTooManyFrames
	}
	if len(c.Streams) == 0 {
		c.Streams = []Stream{{}}
	}
	c.frames++
	s := &c.Streams[stream]
	s.Frames = append(s.Frames, frame)
	return nil
}

func (c *collector) skip(reason skipReason, line int) {
	s := &c.skipped[reason]
	if s.rows++; s.rows == 1 {
		s.firstLine = line
	}
}

// mostlyText tells when to give up on a file that only began like a capture.
func (c *collector) mostlyText() bool {
	return c.skipped[skipText].rows > 100+c.frames
}

func (c *collector) warnf(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

func (c *collector) finish() (*Capture, error) {
	var skips []string
	for reason, s := range c.skipped {
		if s.rows == 0 {
			continue
		}
		where := "line"
		if s.rows > 1 {
			where = "first on line"
		}
		skips = append(skips, fmt.Sprintf("skipped %s %s (%s %d)", phrase.Count(s.rows, "row"), skipWords[reason], where, s.firstLine))
	}
	if c.frames == 0 {
		if len(skips) > 0 {
			return nil, fmt.Errorf("no frames in this %s file: %s", c.Format, skips[0])
		}
		return nil, fmt.Errorf("no frames in this %s file; check that the game was drawing while it was recorded", c.Format)
	}
	for _, s := range c.Streams {
		if sumOf(s.Frames).duration() == math.MaxInt64 {
			return nil, errors.New("the frames add up to over 292 years, the most that a clock can count")
		}
	}
	nameStreams(c.Streams)
	return &Capture{Format: c.Format, Streams: c.Streams, Warnings: slices.Concat(skips, c.Warnings)}, nil
}

// frameTime converts a number, which was written as text, and checks its range.
func frameTime(n number, text []byte, u unit, limit time.Duration) (time.Duration, error) {
	d := n.duration(u)
	if n.negative || d > limit {
		return 0, outOfRange(text)
	}
	return d, nil
}

func outOfRange(text []byte) error {
	cause := "too long"
	if text[0] == '-' {
		cause = "negative"
	}
	return fmt.Errorf("frame time %s is %s; a frame takes from 0 to a week (604800000 ms)", quote(text), cause)
}

// whyNoNumber sorts text that is not a number into a row to skip or an error.
// A damaged number is an error, since it may be the very hitch that is sought.
func whyNoNumber(text []byte) (skipReason, error) {
	switch {
	case isMissing(text):
		return skipMissing, nil
	case isInfinite(text):
		return 0, outOfRange(text)
	case hasDigit(text):
		return 0, fmt.Errorf("frame time %s is not a number such as 16.7, 16,7 or 16.7ms", quote(text))
	}
	return skipText, nil
}
