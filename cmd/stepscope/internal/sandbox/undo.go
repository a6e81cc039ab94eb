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
	source        int // a number, since a pointer would keep a closed source's frames alive
}

func (s *Sandbox) state() state { return state{s.user, s.Settings(), s.undo.source} }

type undoHistory struct {
	past, future []state
	source       int // how many sources have been closed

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
			s.change(target)
		}
		s.user = then.user
		if shown != target {
			*to = append(*to, now)
			s.noteWaiting()
			s.tell(Plain, done+": "+settings.Changed(shown, target).String())
			return
		}
	}
	s.tell(Plain, nothing)
}
