package capture

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// The reasons why a row gives no frame.
const (
	skipMissing   = "with no frame time"
	skipText      = "with text in place of a frame time"
	skipCut       = "cut short"
	skipTotal     = "of totals"
	skipGenerated = "of generated frames, for which the game's loop did not run"
	skipGap       = "after a gap in the frame numbers"
)

type skipped struct {
	reason          string
	rows, firstLine int
}

var (
	errTooManyFrames  = errors.New("over the limit of 20,000,000 frames; record a shorter capture")
	errTooManyStreams = errors.New("over the limit of 10,000 streams; record one process only")
	errMostlyText     = errors.New("not a capture: most rows are text, such as this one")
)

// A collector builds a Capture within the limits, for any format.
type collector struct {
	format   string
	streams  []*Stream // that have a frame
	frames   int
	skips    []skipped
	warnings []string
}

func (c *collector) add(s *Stream, frame time.Duration) error {
	switch {
	case c.frames == MaxFrames:
		return errTooManyFrames
	case s.Frames == nil && len(c.streams) == maxStreams:
		return errTooManyStreams
	case s.Frames == nil:
		c.streams = append(c.streams, s)
	}
	c.frames++
	s.Frames = append(s.Frames, frame)
	return nil
}

// skip counts a row, and gives up on a file that only began like a capture.
func (c *collector) skip(reason string, line int) error {
	i := slices.IndexFunc(c.skips, func(s skipped) bool { return s.reason == reason })
	if i < 0 {
		i, c.skips = len(c.skips), append(c.skips, skipped{reason: reason, firstLine: line})
	}
	if c.skips[i].rows++; reason == skipText && c.skips[i].rows > 100+c.frames {
		return errMostlyText
	}
	return nil
}

func (c *collector) warnf(format string, args ...any) {
	c.warnings = append(c.warnings, fmt.Sprintf(format, args...))
}

func (c *collector) finish() (*Capture, error) {
	capture := &Capture{Format: c.format}
	for _, s := range c.skips {
		where := "line"
		if s.rows > 1 {
			where = "first on line"
		}
		capture.Warnings = append(capture.Warnings, fmt.Sprintf("skipped %s %s (%s %d)", phrase.Count(s.rows, "row"), s.reason, where, s.firstLine))
	}
	switch {
	case c.frames == 0 && len(c.skips) > 0:
		return nil, fmt.Errorf("no frames in this %s file: %s", c.format, strings.Join(capture.Warnings, ", "))
	case c.frames == 0:
		return nil, fmt.Errorf("no frames in this %s file; check that the game was drawing while it was recorded", c.format)
	}
	c.checkZeros()
	c.checkPairs()
	for _, s := range c.streams {
		if total(s.Frames) == math.MaxInt64 {
			return nil, errors.New("the frames add up to over 292 years, the most that a clock can count")
		}
		capture.Streams = append(capture.Streams, *s)
	}
	nameStreams(capture.Streams)
	capture.Warnings = append(capture.Warnings, c.warnings...)
	return capture, nil
}

// checkRange checks a frame time, which was written as text.
func checkRange(frame time.Duration, text string) error {
	if frame >= 0 && frame <= MaxFrameTime {
		return nil
	}
	cause := "too long"
	if strings.HasPrefix(text, "-") {
		cause = "negative"
	}
	return fmt.Errorf("frame time %s is %s; a frame takes from 0 to a week (604800000 ms)", quote(text), cause)
}

// skipNonNumber skips a row whose frame time is not a number. A damaged number
// is an error, since it may be the very hitch that is sought.
func (c *collector) skipNonNumber(text string, line int) error {
	switch {
	case isMissing(text):
		return c.skip(skipMissing, line)
	case isInfinite(text):
		return checkRange(math.MaxInt64, text)
	case hasDigit(text):
		return fmt.Errorf("frame time %s is not a number such as 16.7, 16,7 or 16.7ms", quote(text))
	}
	return c.skip(skipText, line)
}
