package sandbox

import (
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
)

// simulated is the base of a source whose frames the sandbox's rig runs. By
// itself it lays nothing over the user's settings.
type simulated struct{ s *Sandbox }

func (simulated) Simulated() bool      { return true }
func (simulated) Finished() bool       { return false }
func (simulated) Locked(string) string { return "" }

func (simulated) settings(user rig.Settings) rig.Settings { return user }
func (simulated) edit(_, next rig.Settings) rig.Settings  { return next }
func (simulated) failure() error                          { return nil }
func (simulated) close()                                  {}

func (b simulated) history() *history.History { return b.s.rig.History }
func (b simulated) result() rig.Sums          { return b.s.rig.Sums() }
func (b simulated) progress() Progress        { return describeProgress(b.s.rig.Progress()) }
func (b simulated) applied() rig.Settings     { return b.s.rig.Settings() }
func (b simulated) wait() bool                { return b.s.rig.Wait() }
func (b simulated) paused() bool              { return b.s.rig.Paused() }
func (b simulated) setPaused(paused bool)     { b.s.rig.SetPaused(paused) }
func (b simulated) singleStep()               { b.s.rig.SingleStep() }

func (b simulated) update() {
	b.apply()
	b.frame()
}

// apply gives the rig the settings in force. Only a new world may come later.
func (b simulated) apply() {
	b.s.updateWorld()
	if err := b.s.rig.Apply(b.s.Settings()); err != nil {
		b.s.warn(err.Error())
	}
}

func (b simulated) frame() {
	b.s.watchdog.reset()
	b.s.write(b.s.rig.Frame())
}

func (b simulated) stall() { stallSoon(b.s.rig, b.s.Settings()) }

// stallSoon ends a long frame's steps so as to begin at once. It cannot wait in the
// queue like other commands, since those also end a stall.
func stallSoon(r *rig.Rig, settings rig.Settings) {
	if p := r.Progress(); p.Left > longestDelay && p.Phase != rig.Stalled {
		r.EndFrame(settings.Clock.MaxFrame)
	}
	r.Stall()
}

func (b simulated) rescue() rig.Settings {
	interrupt(b.s.rig)
	b.s.later(b.s.rig.DropBacklog)
	return b.s.Settings().Rescued()
}

func interrupt(r *rig.Rig) {
	if r.Progress().Phase != rig.Finished {
		r.Interrupt()
	}
}

func (b simulated) reset() { b.s.worlds.reset = true }
