package main

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/experiment"
	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

const messageLasts = 8 * time.Second

// hint is the two lines under the toolbar: news, or else what to try.
type hint struct {
	message    overlay.Text
	until      time.Duration
	experiment string
}

func (s *sandbox) say(text string) { s.announce(overlay.Good, text) }

// warn also prints, since the overlay may be hidden.
func (s *sandbox) warn(text string) {
	s.announce(overlay.Bad, text)
	cli.Warnf(s.cmd, "%s", text)
}

func (s *sandbox) announce(tone overlay.Tone, text string) {
	s.hint.message, s.hint.until = overlay.Text{Text: text, Tone: tone}, s.clock.Now()+messageLasts
}

func (s *sandbox) hintRows() []overlay.Row {
	if s.clock.Now() < s.hint.until {
		return []overlay.Row{s.hint.message}
	}
	if e, ok := experiment.Find(s.hint.experiment); ok {
		return []overlay.Row{overlay.Text{Text: e.Watch, Tone: overlay.Plain}}
	}
	return []overlay.Row{s.suggestion(), overlay.Text{Text: describeKeys()}}
}

// suggestion leads a newcomer from a healthy loop to a held one, to a spiral and back.
func (s *sandbox) suggestion() overlay.Row {
	settings := s.rig.Settings()
	for _, scene := range world.Scenes()[1:] {
		if scene.Name == settings.Scene {
			return overlay.Text{Text: scene.About, Tone: overlay.Plain}
		}
	}
	suggest := func(lead string, action overlay.Button, outcome string) overlay.Row {
		return overlay.Line{overlay.Text{Text: lead, Tone: overlay.Plain}, action, overlay.Text{Text: outcome, Tone: overlay.Plain}}
	}
	switch c := settings.Config(); {
	case settings.Load.StepCost == 0:
		return suggest("Try this:", button("step-cost", "20ms", "make steps cost 20 ms", ""), "and watch the guards hold the loop.")
	case c.MaxFrame > 0 || c.MaxAccum > 0 || c.MaxSteps > 0:
		return suggest("Now", button("preset", "unguarded", "switch every guard off", ""), "and watch what they were holding back.")
	}
	return suggest("Seen enough?", button(rescueID, "", "Rescue the loop", ""), "or press Esc, which works even in the middle of a frame.")
}
