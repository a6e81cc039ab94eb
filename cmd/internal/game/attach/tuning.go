package attach

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// Another value counts as a refusal once it has stood for this much of the game's
// time, and this many frames. Sooner, it may be the answer to an earlier command.
const (
	answerDelay  = 500 * time.Millisecond
	answerFrames = 3
)

// tuning is the settings that have been asked of the game.
type tuning struct {
	requests []Request
	asked    [len(keys)]question
}

// question is the value that a key was last asked to take.
type question struct {
	sent     bool
	value    float64
	open     bool          // the game has yet to confirm it
	answered bool          // the game has answered with another value
	at       time.Duration // the game's time at that answer
	frames   int64         // and its count of frames
	use      use           // whether its frames follow the value, once confirmed
}

func (t *tuning) restart() { *t = tuning{requests: t.requests} }

// Request has every game from now on asked for these settings.
func (s *Session) Request(requests []Request) { s.tuning.requests = requests }

// Set asks the game for those of these settings that it has, and that differ from
// [Session.Asked]. [Game.Config] shows each once the game has confirmed it.
func (s *Session) Set(config loop.Config) {
	asked, _ := s.Asked()
	for _, key := range Keys() {
		if value := keys[key].get(config); !nearlyEqual(value, keys[key].get(asked)) {
			s.ask(key, value)
		}
	}
}

// Asked returns the latest game's settings as they will be if it takes all
// that it has been asked to.
func (s *Session) Asked() (config loop.Config, paused bool) {
	if s.latest == nil {
		return loop.Default(), false
	}
	g := *s.latest
	for key, q := range s.tuning.asked {
		if q.open && s.Attached() {
			g.confirm(Key(key), q.value)
		}
	}
	return g.Config, g.Paused
}

// Awaited lists what the game has yet to confirm, as "max-steps 3", or returns "".
func (s *Session) Awaited() string {
	var parts []string
	for _, key := range Keys() {
		if q := s.tuning.asked[key]; q.open && s.Attached() {
			parts = append(parts, key.String()+" "+key.describe(q.value))
		}
	}
	return strings.Join(parts, ", ")
}

// SetPaused pauses or resumes a game that has a [Speed].
func (s *Session) SetPaused(paused bool) {
	if paused {
		s.ask(Speed, 0)
	} else if s.game != nil {
		s.ask(Speed, s.game.Config.Speed)
	}
}

func (s *Session) ask(key Key, value float64) {
	if s.game == nil || !s.game.Has(key) {
		return
	}
	if key == Step && s.game.About.wholeHz {
		value = float64(loop.Hz(max(math.Round(float64(time.Second)/value), 1)))
	}
	s.tuning.asked[key] = question{sent: true, open: true, value: value}
	s.send("set "+key.String(), formatValue(value))
}

// askIfNew expects no answer where the game has the value already.
func (s *Session) askIfNew(key Key, value float64) {
	s.ask(key, value)
	q := &s.tuning.asked[key]
	q.open = q.open && !nearlyEqual(q.value, s.game.value(key))
}

func (s *Session) confirm(key Key, value float64) {
	known := s.game.Has(key)
	s.game.confirm(key, value)

	switch q := &s.tuning.asked[key]; {
	case !known:
		for _, r := range s.tuning.requests {
			if r.key == key && !r.follows {
				s.askIfNew(key, r.value)
			}
		}
	case nearlyEqual(q.value, value):
		q.open, q.answered = false, false
	case q.open && !q.answered:
		q.answered, q.at, q.frames = true, s.game.time, s.game.Frames
	}
}

// finishRequests is for the first frame, before which a game names all its settings.
func (s *Session) finishRequests() {
	var has []string
	for _, key := range Keys() {
		if s.game.Has(key) {
			has = append(has, key.String())
		}
	}
	for _, r := range s.tuning.requests {
		if !s.game.Has(r.key) && !r.optional {
			s.report(Event{Kind: Refused, Text: fmt.Sprintf("%s: %s has no %s setting; it has %s", r.source, s.game.Name, r.key, cmp.Or(strings.Join(has, ", "), "none"))})
		} else if r.follows {
			s.askIfNew(MaxAccum, s.game.value(MaxFrame))
		}
	}
}

// answerDue reports whether the game has surely heard what was sent at a time and a frame.
func (g *Game) answerDue(at time.Duration, frames int64) bool {
	return g.time-at >= answerDelay && g.Frames-frames >= answerFrames
}

func (s *Session) refuseOverdue() {
	for key := range s.tuning.asked {
		if q := &s.tuning.asked[key]; q.answered && s.game.answerDue(q.at, q.frames) {
			s.report(s.refusal(Key(key)))
			*q = question{}
		}
	}
}

// Unconfirmed is for the end of a run. It returns an event for each setting
// that the game has refused only lately, has not answered for, or took and then
// changed by itself.
func (s *Session) Unconfirmed() (events []Event) {
	if s.latest == nil || s.game != nil && !s.Attached() {
		return nil
	}
	for _, key := range Keys() {
		switch q, now := s.tuning.asked[key], s.latest.value(key); {
		case q.answered:
			events = append(events, s.refusal(key))
		case q.use.doubtful() && !q.use.told:
			events = append(events, s.disuse(key))
		case q.open:
			events = append(events, Event{Kind: Warned, Text: fmt.Sprintf("the run ended before %s confirmed %s %s", s.latest.Name, key, key.describe(q.value))})
		case q.sent && !nearlyEqual(q.value, now):
			events = append(events, Event{Kind: Warned, Text: fmt.Sprintf("%s took %s %s, and then changed it to %s", s.latest.Name, key, key.describe(q.value), key.describe(now))})
		}
	}
	return events
}

func (s *Session) refusal(key Key) Event {
	return Event{Kind: Refused, Text: fmt.Sprintf("%s refused %s %s, and kept %s",
		s.latest.Name, key, key.describe(s.tuning.asked[key].value), key.describe(s.latest.value(key)))}
}
