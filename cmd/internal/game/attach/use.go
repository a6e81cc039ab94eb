package attach

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/source/ledger"
	"github.com/stepscope/stepscope/loop/history"
)

// convincingFrames must go against a setting before a run is stopped for it.
const convincingFrames = 10

// use is the evidence of whether a game runs on a value that it has confirmed. A
// probe cannot tell: the game may pass tune a constant, and ignore the answer.
type use struct {
	follow, against int // frames
	told            bool
}

// doubtful needs a clear majority, since a frame may fit the old value by chance.
func (u use) doubtful() bool { return u.against > 2*u.follow }

// checkUse weighs a frame for each setting that the scope has changed.
func (s *Session) checkUse(r *history.Record, before time.Duration) {
	g := s.game
	if r.Edited || r.Adjusted.Pause > 0 || !g.Has(Step) || g.About.Engine != "" {
		return // an edit may take a frame to act, and an engine's probe sets the value itself
	}
	for key := range Key(len(keys)) {
		q, own := &s.tuning.asked[key], keys[key].get(g.Own)
		if !q.sent || q.open || !nearlyEqual(q.value, g.value(key)) || nearlyEqual(q.value, own) {
			continue
		}
		switch follows, against := g.weigh(key, r, before); {
		case follows:
			q.use.follow++
		case against:
			q.use.against++
		}
		if q.use.against >= convincingFrames && q.use.doubtful() && !q.use.told {
			q.use.told = true
			s.report(s.disuse(key))
		}
	}
}

// weigh says whether a frame shows that a key's old value has gone, or that it is
// still in use. A guard is seen to be ignored only when a frame passes it.
func (g *Game) weigh(key Key, r *history.Record, before time.Duration) (follows, against bool) {
	slack := ledger.Rounding + g.About.borrows
	balances := func(step time.Duration, speed float64) bool {
		return (scale(r.Real, speed) - time.Duration(r.Steps)*step - (r.Accumulator - before)).Abs() < ledger.Rounding
	}
	compare := func(oldStep time.Duration, oldSpeed float64) (follows, against bool) {
		old := balances(oldStep, oldSpeed)
		return !old, old && !balances(r.Config.Step, r.Config.Speed)
	}
	switch c := r.Config; key {
	case Step:
		return compare(g.Own.Step, c.Speed)
	case Speed:
		return compare(c.Step, g.Own.Speed)
	case MaxFrame:
		return false, c.MaxFrame > 0 && r.Simulated()+r.Accumulator-before > scale(c.MaxFrame, max(c.Speed, 1))+slack
	case MaxAccum:
		held := r.Accumulator // a loop with a step cap may clamp after its steps
		if c.MaxSteps == 0 {
			held += r.Simulated()
		}
		return false, c.MaxAccum > 0 && held > c.AccumLimit()+slack
	default:
		return false, c.MaxSteps > 0 && r.Steps > c.MaxSteps+1 // a loop that tests its cap after the step runs one more
	}
}

func (s *Session) disuse(key Key) Event {
	return Event{Kind: Refused, Text: fmt.Sprintf("%s did not use the new %s, %s: its frames do not follow it. Have it use the value that tune returns",
		s.latest.Name, key, key.describe(s.tuning.asked[key].value))}
}
