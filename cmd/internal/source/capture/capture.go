// Package capture reads the frame times that PresentMon, MangoHud and their
// kin record, and summarises them.
//
// A file is recognised by its content and read as a stream. The reader does
// not guess in silence: a row that holds no frame time is counted in a
// warning, and a file that could mean two things is refused.
package capture

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// The limits of a capture. Past one, reading stops with an error that names it.
const (
	MaxBytes     = 1 << 30
	MaxFrames    = 20_000_000 // over all streams
	MaxFrameTime = 7 * 24 * time.Hour

	maxStreams   = 10_000
	maxLineBytes = 1 << 20
	maxNameBytes = 256 // longer names are clipped
)

// A Capture is the content of one file. It has at least one stream, and each
// stream has at least one frame.
type Capture struct {
	Format   string   // the tool that wrote it, such as "PresentMon"
	Streams  []Stream // in order of first appearance
	Warnings []string // rows skipped and doubts, for the user to see
}

// A Stream is the frames of one application, process and swap chain, or of one
// CapFrameX run. A field that the file does not give is zero.
type Stream struct {
	Application string // safe to print
	ProcessID   int
	SwapChain   string // safe to print
	Frames      []time.Duration

	// Log is nil unless the file is Stepscope's CSV of frames, with their steps.
	// If it has steps but they could not be read, LogErr says why.
	Log    *Log
	LogErr error

	run  int // from 1, in a file of runs
	name string
}

// LogWarning tells the user of LogErr.
func (s *Stream) LogWarning() string {
	return fmt.Sprintf("only the frame times are used, as the steps cannot be read: %v", s.LogErr)
}

// Name is unique within the capture, and [Capture.Select] accepts it. It is as
// short as that allows: "game.exe", "game.exe:4242" or "game.exe:4242:0x1F0".
func (s *Stream) Name() string {
	return cmp.Or(s.name, s.label(0))
}

// label describes the stream in rising detail, from 0 to 2.
func (s *Stream) label(detail int) string {
	label := cmp.Or(s.Application, "frames")
	if detail >= 1 && s.run > 0 {
		label += ":run" + strconv.Itoa(s.run)
	}
	if detail >= 1 && s.ProcessID != 0 {
		label += ":" + strconv.Itoa(s.ProcessID)
	}
	if detail >= 2 && s.SwapChain != "" {
		label += ":" + s.SwapChain
	}
	return label
}

// nameStreams gives each stream the shortest label that no other shares.
func nameStreams(streams []Stream) {
	taken := map[string]bool{}
	for detail := range 3 {
		uses := map[string]int{}
		for i := range streams {
			uses[strings.ToLower(streams[i].label(detail))]++
		}
		for i := range streams {
			s := &streams[i]
			label := s.label(detail)
			if s.name != "" || (detail < 2 && uses[strings.ToLower(label)] > 1) {
				continue
			}
			s.name = label
			for n := i + 1; taken[strings.ToLower(s.name)]; n++ {
				s.name = label + "#" + strconv.Itoa(n)
			}
			taken[strings.ToLower(s.name)] = true
		}
	}
}

// Select finds a stream by its full name, its application (in any letter case,
// with or without ".exe") or its process ID. Of several matches it takes the
// one with the most frames, and the first on a tie.
//
// The empty name gives the default: the stream with the most frames that is
// not the Windows compositor, unless there is nothing else.
func (c *Capture) Select(name string) (*Stream, error) {
	name = norm.NFC.String(strings.TrimSpace(name))
	matchers := []func(*Stream) bool{
		func(s *Stream) bool { return strings.EqualFold(s.Name(), name) },
		func(s *Stream) bool { return s.Application != "" && program(s.Application) == program(name) },
		func(s *Stream) bool { return s.ProcessID != 0 && strconv.Itoa(s.ProcessID) == name },
		func(s *Stream) bool {
			return strings.EqualFold(s.label(1), name) || strings.EqualFold(s.label(2), name)
		},
	}
	if name == "" {
		matchers = []func(*Stream) bool{
			func(s *Stream) bool { return program(s.Application) != "dwm" },
			func(*Stream) bool { return true },
		}
	}
	for _, matches := range matchers {
		var best *Stream
		for i := range c.Streams {
			if s := &c.Streams[i]; matches(s) && (best == nil || len(s.Frames) > len(best.Frames)) {
				best = s
			}
		}
		if best != nil {
			return best, nil
		}
	}
	return nil, fmt.Errorf("no stream is called %q; the choices are %s", name, c.choices())
}

func program(application string) string {
	return strings.TrimSuffix(strings.ToLower(application), ".exe")
}

// choices lists the streams, longest first.
func (c *Capture) choices() string {
	const most = 20
	streams := slices.Clone(c.Streams)
	slices.SortStableFunc(streams, func(a, b Stream) int { return len(b.Frames) - len(a.Frames) })
	var list []string
	for _, s := range streams[:min(most, len(streams))] {
		list = append(list, fmt.Sprintf("%s (%s)", s.Name(), phrase.Count(len(s.Frames), "frame")))
	}
	if len(streams) > most {
		list = append(list, fmt.Sprintf("and %d more", len(streams)-most))
	}
	return strings.Join(list, ", ")
}
