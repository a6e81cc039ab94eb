package sandbox

import (
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// Source is where frames come from. Each embeds [simulated] or [watched].
type Source interface {
	// Name is a word or two for the screen.
	Name() string
	// Locked says why the user cannot change the named setting, or returns "".
	Locked(setting string) string

	// settings returns the user's settings with what the source needs laid over them.
	settings(user rig.Settings) rig.Settings
	// edit takes from next what is the source's own, and returns the user's
	// settings with the rest.
	edit(user, next rig.Settings) rig.Settings

	// failure is what makes the run end in an error, if anything does.
	failure() error
	close()

	runner
}

// runner is the loop behind a source. Its methods that change anything are
// called between frames, but for stall and rescue.
type runner interface {
	// Simulated reports whether the loop is the sandbox's own, with a world to draw.
	Simulated() bool
	// Finished reports whether no more frames will come.
	Finished() bool

	history() *history.History
	result() rig.Sums
	progress() Progress
	// applied returns the settings that the latest frame ran on.
	applied() rig.Settings

	// wait lets time pass until the window's next frame, and reports whether there is one.
	wait() bool
	// update adds the frames that are due to the history.
	update()

	stall()
	// rescue gives up the frame in progress, and returns the settings to go on with.
	rescue() rig.Settings
	paused() bool
	setPaused(bool)
	singleStep()
	reset()
}

// Source returns where frames come from now.
func (s *Sandbox) Source() Source { return s.source }

// Live is the sandbox's own loop, on the user's settings.
type Live struct{ simulated }

func (s *Sandbox) live() *Live { return &Live{simulated{s}} }

// Name implements [Source].
func (*Live) Name() string { return "Live" }

// GoLive closes whatever is open.
func (s *Sandbox) GoLive() {
	s.opens.abandon()
	s.later(s.goLive)
}

func (s *Sandbox) goLive() {
	if _, live := s.source.(*Live); !live {
		s.use(s.live())
	}
}

// use replaces the source, and starts the graphs afresh so that they and
// Compare hold only its frames. Call it between frames.
func (s *Sandbox) use(next Source) {
	if _, ok := next.(repeatable); ok && s.pair != nil {
		s.pair.stop()
		s.pair.stale = true
	} else {
		s.closePair()
	}
	s.source.close()
	s.undo.source++
	s.source, s.lesson = next, lesson{}
	s.worlds.reset, s.worlds.record = false, false
	s.rig.History.Forget()
	s.restartTimeline()
	s.Compare(nil)
}
