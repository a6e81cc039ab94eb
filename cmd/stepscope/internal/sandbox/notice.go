package sandbox

import (
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const noticeLasts = 8 * time.Second

// Notice is a line for the user to read.
type Notice struct {
	Text string
	Tone Tone
}

// Tone is what kind of news a [Notice] is.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Good
	Bad
)

type notice struct {
	Notice
	until time.Duration
}

// Notice returns the latest news, while it is fresh.
func (s *Sandbox) Notice() (Notice, bool) { return s.notice.Notice, s.time.Now() < s.notice.until }

// Say announces that something went well.
func (s *Sandbox) Say(text string) { s.tell(Good, text) }

// warn also prints, since the overlay may be hidden.
func (s *Sandbox) warn(text string) {
	s.tell(Bad, text)
	s.terminal.Warn(text)
}

func (s *Sandbox) warnOf(path string, warnings []string) {
	s.warn(phrase.Path(path) + ": " + strings.Join(warnings, "; "))
}

func (s *Sandbox) tell(tone Tone, text string) {
	s.notice = notice{Notice{text, tone}, s.time.Now() + noticeLasts}
}
