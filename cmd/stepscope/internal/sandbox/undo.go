package sandbox

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

const (
	deepestUndo = 200

	// Edits of one setting that come this close together are one drag.
	dragGap = 700 * time.Millisecond
)

// state is the settings at one moment.
type state struct {
	user, inForce rig.Settings
	second        rig.Settings // of a pair
	source, pair  int          // numbers, since a pointer would keep a closed source's frames alive
}

func (s *Sandbox) state() state {
	now := state{user: s.user, inForce: s.firstSettings(), source: s.undo.source, pair: s.undo.pair}
	if s.pair != nil {
		now.second = s.pair.share(s.pair.second, now.inForce)
	}
	return now
}

type undoHistory struct {
	past, future []state
	source       int // how many sources have been closed
	pair         int // how many pairs have been opened

	setting string // that the latest edit changed, or "" if it changed many
	at      time.Duration
}

// remember notes the state before an edit of the named setting, or of many.
func (u *undoHistory) remember(before state, setting string, now time.Duration) {
	if setting == "" || setting != u.setting || now-u.at > dragGap {
		u.past = append(u.past[max(len(u.past)-deepestUndo+1, 0):], before)
	}
	u.future, u.setting, u.at = nil, setting, now
}

// Undo takes back the latest change of settings.
func (s *Sandbox) Undo() { s.restore(&s.undo.past, &s.undo.future, "Undone", "Nothing to undo.") }

// Redo makes the latest undone change again.
func (s *Sandbox) Redo() { s.restore(&s.undo.future, &s.undo.past, "Redone", "Nothing to redo.") }

// restore goes to the nearest state that differs from the present one.
func (s *Sandbox) restore(from, to *[]state, done, nothing string) {
	now := s.state()
	s.undo.setting = ""
	for len(*from) > 0 {
		then := (*from)[len(*from)-1]
		*from = (*from)[:len(*from)-1]

		target, shown := then.user, now.user
		if then.source == now.source {
			target, shown = then.inForce, now.inForce
			s.changeFirst(target)
		}
		s.user = then.user
		if s.pair != nil && then.pair == now.pair {
			if s.pair.second = then.second; shown == target {
				target, shown = then.second, now.second
			}
		}
		if shown != target {
			*to = append(*to, now)
			s.queue.noteWaiting(s.time.Now())
			s.tell(Plain, done+": "+settings.Changed(shown, target).String())
			return
		}
	}
	s.tell(Plain, nothing)
}
