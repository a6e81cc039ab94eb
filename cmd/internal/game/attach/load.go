package attach

import (
	"strconv"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

const (
	firstStall     = time.Second // when a stall that was set from the start comes
	throttlePeriod = 100 * time.Millisecond
	// stallDelay is how long, in the game's time, a stall may take to show.
	stallDelay = 5 * time.Second
	// mostHeld is how many marks and values wait behind a held frame. More are told out of turn.
	mostHeld = 128
	// shortestStall is the least that a stall which was ended early can be told from a frame's own wait.
	shortestStall = 50 * time.Millisecond
	// twoRefreshes is that long at 60 Hz.
	twoRefreshes = 34 * time.Millisecond
)

// LoadSettings names the kinds of load that a probe can spend.
var LoadSettings = []string{"step-cost", "draw-cost", "stall", "stall-every", "throttle"}

// load is the injected load. A probe knows only of costs and single stalls, so
// the rest is scheduled here, on the game's time.
type load struct {
	rig.Load
	stepCost, drawCost time.Duration // as last sent
	throttleSince      time.Duration
	stallOnce          bool

	// A stall belongs to the frame that it follows, but shows only in the next
	// one's length. So while one is expected, each frame waits for the next.
	stall       time.Duration
	stallAt     time.Duration // the game's time when it was sent
	stallFrames int64         // and its count of frames
	stallEnded  bool          // early, so the next frame holds only the part that ran
	held        []Event       // that frame, and the marks and values after it
}

// stallCount counts the stalls of a whole session.
type stallCount struct{ seen, unseen int }

// SetLoad changes the injected load, for this game and later ones. A Stall that
// is set before a game connects, without StallEvery, stalls it once, a second in.
func (s *Session) SetLoad(l rig.Load) {
	old := s.load.Load
	s.load.Load = l
	if s.game == nil {
		s.load.stallOnce = l.Stall > 0 && l.StallEvery == 0 && s.latest == nil
		return
	}
	if l.Throttle != old.Throttle {
		s.load.throttleSince = s.game.time
	}
	s.load.stallOnce = s.load.stallOnce && l.Stall > 0
	s.game.edited = s.game.edited || l != old
	s.sendCosts()
}

// Stall makes the game wait once, after its next steps.
func (s *Session) Stall() {
	if s.Attached() {
		l := &s.load
		if s.stallOverdue() {
			s.stalls.unseen++
		}
		l.stall, l.stallAt, l.stallFrames, l.stallEnded = l.StallLength(), s.game.time, s.game.Frames, false
		s.send("stall", formatNanoseconds(l.stall))
	}
}

// EndStall ends any stall at once.
func (s *Session) EndStall() {
	if s.load.stallEnded = true; len(s.load.held) == 0 {
		s.load.stall = 0 // it had not begun
	}
	s.send("stall", formatNanoseconds(0))
}

// Stalling returns the length of a stall that has been sent and is not over, or 0.
func (s *Session) Stalling() time.Duration {
	if s.load.stallEnded {
		return 0
	}
	return s.load.stall
}

// UnseenStalls returns how many injected stalls showed in no frame. A load whose
// stalls never came at all has one.
func (s *Session) UnseenStalls() int {
	unseen := s.stalls.unseen
	if s.stallOverdue() {
		unseen++
	}
	if s.stalls.seen == 0 && (s.load.Stall > 0 || s.load.StallEvery > 0) {
		return max(unseen, 1)
	}
	return unseen
}

// stallOverdue reports whether the game has had time to show the stall that was sent.
func (s *Session) stallOverdue() bool {
	return s.Stalling() > 0 && s.latest.answerDue(s.load.stallAt, s.load.stallFrames)
}

// restartLoad is for a new connection, whose probe has no load.
func (s *Session) restartLoad() {
	s.load = load{Load: s.load.Load, stallOnce: s.load.stallOnce}
	s.sendCosts()
}

// scheduleLoad sends what fell due in the game's latest frame.
func (s *Session) scheduleLoad(real time.Duration) {
	l, now := &s.load, s.game.time
	crossed := func(period time.Duration) bool { return period > 0 && now/period > (now-real)/period }
	if crossed(l.StallEvery) || l.stallOnce && now >= firstStall {
		l.stallOnce = false
		s.Stall()
	}
	if l.Throttle > 0 && crossed(throttlePeriod) {
		s.sendCosts()
	}
}

func (s *Session) sendCosts() {
	l := &s.load
	throttled := float64(l.Throttle) * (s.game.time - l.throttleSince).Seconds()
	if cost := time.Duration(min(float64(l.StepCost)+throttled, float64(rig.MaxDelay))); cost != l.stepCost {
		l.stepCost = cost
		s.send("set step-cost", formatNanoseconds(cost))
	}
	if l.DrawCost != l.drawCost {
		l.drawCost = l.DrawCost
		s.send("set draw-cost", formatNanoseconds(l.DrawCost))
	}
}

// stallSlack is how much shorter than a stall the frame that shows it may be.
func (s *Session) stallSlack(before *history.Record) time.Duration {
	slack := s.load.stall / 20 // the game's clock and its probe's may disagree a little
	if s.game.About.Language == "js" {
		// A page's frame is timed by the refresh that asked for it, which may have
		// come during the stall. Part of that is then in the frame before.
		return max(slack, min(twoRefreshes+before.Real+before.StepCost, s.load.stall/2))
	}
	return slack
}

func (s *Session) reportFrame(r history.Record) {
	l := &s.load
	if l.stall > 0 && len(l.held) > 0 {
		before := &l.held[0].Record
		switch idle := r.Real - before.StepCost; {
		case idle >= l.stall-s.stallSlack(before):
			before.Stall, l.stall = l.stall, 0
			s.stalls.seen++
		case l.stallEnded:
			if l.stall = 0; idle-l.drawCost >= shortestStall {
				before.Stall = idle - l.drawCost
			}
		case s.game.time > l.stallAt+stallDelay:
			l.stall = 0
			s.stalls.unseen++
		}
	}
	s.releaseHeld()
	if e := (Event{Kind: Framed, Record: r}); l.stall > 0 {
		l.held = append(l.held, e)
	} else {
		s.report(e)
	}
}

// reportInTurn keeps a mark or a value behind a held frame, or a game's first.
func (s *Session) reportInTurn(e Event) {
	if held := len(s.load.held); (held > 0 || !s.Attached()) && held <= mostHeld {
		s.load.held = append(s.load.held, e)
	} else if s.Attached() {
		s.report(e)
	}
}

func (s *Session) releaseHeld() {
	s.events = append(s.events, s.load.held...)
	s.load.held = s.load.held[:0]
}

func formatNanoseconds(d time.Duration) string { return strconv.FormatInt(int64(d), 10) }
