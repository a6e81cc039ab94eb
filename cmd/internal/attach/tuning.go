package attach

import (
	"fmt"
	"strings"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// answerDelay is how long, in the game's time, another value must stand before
// it counts as a refusal. Sooner, it may be the answer to an earlier command.
const answerDelay = 500 * time.Millisecond

// Request is a setting to give to every game that connects.
type Request struct {
	Key      Key
	Config   loop.Config // holds the value
	Source   string      // names it in a message: "--max-steps 3"
	Optional bool        // a game may lack it
}

// tuning is the settings that have been asked of the game.
type tuning struct {
	requests []Request
	asked    [len(keys)]question
}

// question is a value that the game has yet to confirm.
type question struct {
	open     bool
	value    float64
	answered bool          // with another value...
	at       time.Duration // ...at this time
}

func (t *tuning) restart() { *t = tuning{requests: t.requests} }

// Request has every game from now on asked for these settings.
func (s *Session) Request(requests []Request) { s.tuning.requests = requests }

// Set asks the game to take one of these settings. [Game.Config] shows it once
// the game has confirmed it.
func (s *Session) Set(key Key, config loop.Config) { s.ask(key, keys[key].get(config)) }

// SetPaused pauses or resumes a game that has a [Speed].
func (s *Session) SetPaused(paused bool) {
	if paused {
		s.ask(Speed, 0)
	} else if s.game != nil {
		s.Set(Speed, s.game.Config)
	}
}

func (s *Session) ask(key Key, value float64) {
	if s.game == nil || !s.game.Has(key) {
		return
	}
	s.tuning.asked[key] = question{open: true, value: value}
	s.send("set "+key.String(), formatValue(value))
}

func (s *Session) confirm(key Key, value float64) {
	known := s.game.Has(key)
	s.game.confirm(key, value)

	switch q := &s.tuning.asked[key]; {
	case !known:
		for _, r := range s.tuning.requests {
			if r.Key == key {
				s.Set(key, r.Config)
				q.open = !nearlyEqual(q.value, value)
			}
		}
	case nearlyEqual(q.value, value):
		*q = question{}
	case q.open && !q.answered:
		q.answered, q.at = true, s.game.time
	}
}

// refuseMissing is for the first frame, before which a game names all its settings.
func (s *Session) refuseMissing() {
	var has []string
	for _, key := range Keys() {
		if s.game.Has(key) {
			has = append(has, key.String())
		}
	}
	for _, r := range s.tuning.requests {
		if !s.game.Has(r.Key) && !r.Optional {
			s.tell(Event{Kind: Refused, Text: fmt.Sprintf("%s: %s has no %s setting; it has %s", r.Source, s.game.Name, r.Key, strings.Join(has, ", "))})
		}
	}
}

func (s *Session) refuseOverdue() {
	for key := range s.tuning.asked {
		if q := &s.tuning.asked[key]; q.answered && s.game.time-q.at >= answerDelay {
			s.tell(s.refusal(Key(key)))
			*q = question{}
		}
	}
}

// Unconfirmed is for the end of a run. It returns an event for each setting
// that the game has refused only lately, or has not answered for.
func (s *Session) Unconfirmed() (events []Event) {
	if s.latest == nil || s.game != nil && !s.Attached() {
		return nil
	}
	for _, key := range Keys() {
		if q := s.tuning.asked[key]; q.answered {
			events = append(events, s.refusal(key))
		} else if q.open {
			events = append(events, Event{Kind: Warned, Text: fmt.Sprintf("the run ended before %s confirmed %s %s", s.latest.Name, key, key.describe(q.value))})
		}
	}
	return events
}

func (s *Session) refusal(key Key) Event {
	return Event{Kind: Refused, Text: fmt.Sprintf("%s refused %s %s, and kept %s",
		s.latest.Name, key, key.describe(s.tuning.asked[key].value), key.describe(s.latest.value(key)))}
}
