package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/report/export"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// Game is the user's own game, through its probe. It waits for one, and outlasts
// it: a game that connects later adds to the same history.
type Game struct {
	watched
	attach.Target // starts the game, unless the scope only listens

	session *attach.Session
	load    rig.Load
	tracker model.Tracker
	model   model.Model // the tracker's, as of the latest update
	values  attach.Watches

	heard     time.Duration // when the latest frame came, on the sandbox's clock
	sent      int64         // how many frames this connection had sent by then
	ending    Notice        // how the game left, until another comes
	preparing string        // what its launcher is at
	running   bool          // the command has started, and not yet exited
	err       error
}

// CheckGame refuses options that cannot go with an attached game.
func CheckGame(o settings.Options) error {
	for _, e := range o.Given {
		if slices.Contains([]string{"frames", "capture", "workload", "replay", "record", "steps"}, e.Name) {
			return fmt.Errorf("%s: this is for the scope's own loop, and cannot go with an attached game", e.Source)
		}
	}
	_, err := attach.Requests(o)
	return err
}

// Attach starts a game, or with no target waits for one, and gives it the clock
// and load settings of the command line. Call it right after Begin. On an error
// the run is over, and older files stay as they were.
func (s *Sandbox) Attach(target attach.Target) error {
	requests, err := attach.Requests(s.options)
	if err != nil {
		return err
	}
	g, err := s.openGame(s.options.Listen, target)
	if err != nil {
		s.outputs.files.Discard()
		return err
	}
	g.session.Request(requests)
	g.setLoad(s.options.Load)
	return nil
}

// Listen waits for a game, and leaves its settings as they are.
func (s *Sandbox) Listen() {
	s.opens.abandon()
	s.later(func() {
		if _, listening := s.source.(*Game); listening {
			return
		}
		if _, err := s.openGame(cmp.Or(s.options.Listen, settings.DefaultPort), attach.Target{}); err != nil {
			s.warn(err.Error())
		}
	})
}

func (s *Sandbox) openGame(port int, target attach.Target) (*Game, error) {
	session, err := attach.Open(port, &target, s.terminal.Err)
	if err != nil {
		return nil, err
	}
	g := &Game{watched: s.watch(history.New(rememberedFrames)), Target: target, session: session, running: target.Starts()}
	g.values.Frames = rememberedFrames
	session.SetInterp(s.options)
	g.heard = g.since
	s.use(g)
	return g, nil
}

// Name implements [Source].
func (g *Game) Name() string {
	if game := g.session.Game(); game != nil {
		return "Game " + game.Name
	}
	return "Your game"
}

// Address returns what the game's STEPSCOPE must be.
func (g *Game) Address() string { return g.session.Address() }

// Attached reports whether a game is connected, and has sent a frame.
func (g *Game) Attached() bool { return g.session.Attached() }

// Latest returns what the last game to attach has said of itself, or nil if none has.
func (g *Game) Latest() *attach.Game { return g.session.Game() }

// Watches returns the game's watched values, by the numbers of the history's frames.
func (g *Game) Watches() []*attach.Watch { return g.values.All }

// Awaited lists the edits that the game has yet to confirm, or returns "".
func (g *Game) Awaited() string { return g.session.Awaited() }

// Finished reports whether the command has run to its end.
func (g *Game) Finished() bool { return g.Starts() && !g.running && !g.Attached() }

// Restart runs the command again, once it has finished.
func (g *Game) Restart() {
	if !g.Finished() {
		return
	}
	if err := g.session.Start(g.Target, g.s.terminal.Err); err != nil {
		g.s.warn(err.Error())
		return
	}
	g.running, g.ending, g.err, g.heard = true, Notice{}, nil, g.s.time.Now()
}

// Locked implements [Source].
func (g *Game) Locked(setting string) string {
	key, isKey := attach.FindKey(setting)
	switch {
	case !g.Attached():
		return "no game is attached"
	case isKey && !g.Latest().Has(key):
		return fmt.Sprintf("%s has no %s setting", g.Latest().Name, key)
	case !isKey && !slices.Contains(attach.LoadSettings, setting):
		return "a probe cannot change this"
	}
	return ""
}

// settings counts an edit from when it is made, so that it can be undone before
// the game has answered.
func (g *Game) settings(user rig.Settings) rig.Settings {
	asked, _ := g.session.Asked()
	return g.over(user, asked)
}

func (g *Game) applied() rig.Settings {
	if game := g.Latest(); game != nil {
		return g.over(g.s.user, game.Config)
	}
	return g.s.Settings()
}

func (g *Game) over(user rig.Settings, clock loop.Config) rig.Settings {
	preset, variable := engine.Default, false
	if game := g.Latest(); game != nil {
		preset, variable = cmp.Or(game.About.Engine, preset), game.Variable()
	}
	user.UsePreset(preset)
	user.Clock, user.AutoAccum, user.Variable, user.Load = g.declared(clock), false, variable, g.load
	return user
}

func (g *Game) edit(user, next rig.Settings) rig.Settings {
	g.session.Set(next.Config())
	g.setLoad(next.Load)
	return user
}

func (g *Game) setLoad(l rig.Load) {
	g.load = rig.Load{StepCost: l.StepCost, DrawCost: l.DrawCost, Stall: l.Stall, StallEvery: l.StallEvery, Throttle: l.Throttle}
	g.session.SetLoad(g.load)
}

// rescue goes back to the guards that the game ships with, rather than the scope's.
func (g *Game) rescue() rig.Settings {
	g.session.EndStall()
	next := g.s.Settings()
	if next.Load = (rig.Load{}); g.Attached() {
		own := g.Latest().Own
		next.Clock.MaxFrame, next.Clock.MaxAccum, next.Clock.MaxSteps = own.MaxFrame, own.MaxAccum, own.MaxSteps
	}
	return next
}

func (g *Game) stall() { g.session.Stall() }

func (g *Game) paused() bool {
	_, paused := g.session.Asked()
	return paused && g.Attached()
}

func (g *Game) setPaused(paused bool) {
	if reason := g.Locked(attach.Speed.String()); reason != "" {
		g.s.tell(Plain, "Cannot pause: "+reason+".")
		return
	}
	g.session.SetPaused(paused)
}

// wait ends a run with a duration by the game's frames, or by the clock if no
// more of those are on their way.
func (g *Game) wait() bool {
	inTime := g.watched.wait()
	limit := g.s.options.Plan.Duration
	return limit == 0 || g.frames.Totals().Real < limit && !g.Finished() && (inTime || g.Attached() || g.starting())
}

func (g *Game) starting() bool { return g.running && g.silence() < g.WaitLimit() }

func (g *Game) silence() time.Duration { return g.s.time.Now() - g.heard }

func (g *Game) update() {
	limit := g.s.options.Plan.Duration
	for _, e := range g.session.Poll() {
		if limit == 0 || g.frames.Totals().Real < limit {
			g.handle(e)
		}
	}
	// The session holds a frame back during a stall, but counts it at once.
	if game := g.Latest(); game != nil && game.Frames != g.sent {
		g.sent, g.heard = game.Frames, g.s.time.Now()
	}
	g.nameLoop()
}

func (g *Game) handle(e attach.Event) {
	switch s := g.s; e.Kind {
	case attach.Attached:
		g.sent, g.ending, g.preparing, s.timeline.started = 0, Notice{}, "", false
		s.outputs.files.Language(g.Latest().About.Language)
		if g.frames.Len() > 0 {
			g.mark(g.Latest().Name + " attached")
		}
	case attach.Framed:
		g.judge(e.Record)
		if s.write(e.Record); e.Record.Edited { // a log has what the game declared, and no more
			s.markChanges() // here, rather than after the frames that came with it
		}
	case attach.Marked:
		g.mark(e.Text)
	case attach.Watched:
		g.values.Set(g.frames.Totals().Frames, e.Text, e.Value)
		s.outputs.files.Watch(e.Text, e.Value)
	case attach.Preparing:
		g.preparing = e.Text
	case attach.Warned, attach.Refused:
		s.warn(e.Text)
	case attach.Detached:
		g.ending, g.heard = Notice{g.Latest().Name + " closed its connection", Plain}, s.time.Now()
	case attach.Exited:
		g.running, g.ending = false, Notice{e.Text, Plain}
		if e.Failed || g.Latest() == nil {
			g.ending.Tone, g.err = Bad, errors.New(g.ending.Text)
		}
	}
}

func (g *Game) mark(text string) {
	g.s.timeline.add(history.Mark{Time: g.frames.Totals().Real, Text: text})
	g.s.outputs.files.Mark(text)
}

func (g *Game) progress() Progress {
	const quiet = 500 * time.Millisecond
	silence, stall := g.silence(), g.session.Stalling()
	switch {
	case !g.Attached():
		return Progress{Status: g.absence()}
	case g.Latest().Hidden:
		return Progress{Status: Notice{"Hidden: the page sends no frames until it is in view", Plain}}
	case stall >= longFrame && silence > longFrame/2 && silence <= stall:
		return Progress{Status: Notice{fmt.Sprintf("Stalled: %.1f s of %s", silence.Seconds(), phrase.Time(stall)), Bad}, Elapsed: silence, Stalled: silence}
	case silence >= quiet:
		return Progress{Status: Notice{fmt.Sprintf("Quiet for %.1f s: a long frame, or a breakpoint", silence.Seconds()), Bad}, Elapsed: silence}
	case g.Latest().PausedItself:
		return Progress{Status: Notice{"The game has paused itself", Plain}}
	}
	return Progress{}
}

func (g *Game) absence() Notice {
	switch greeted := g.session.Greeted(); {
	case greeted != "":
		return Notice{greeted + " is connected, and has sent no frame yet", Plain}
	case g.ending.Text != "":
		return g.ending
	case g.starting() && g.preparing != "":
		return Notice{g.preparing, Plain}
	case g.starting() && g.silence() < attach.Patience:
		return Notice{"Starting " + phrase.Path(g.Command[0]), Plain}
	case g.starting():
		return Notice{phrase.Path(g.Command[0]) + " is running, but no probe has connected yet", Plain}
	case g.running:
		return Notice{phrase.Path(g.Command[0]) + " is running, but no probe has connected", Bad}
	}
	return Notice{"Waiting for a game at " + g.Address(), Plain}
}

func (g *Game) result() rig.Sums { return attach.Measure(g.frames) }

// notes copies what the game has said, for another goroutine to write.
func (g *Game) notes() (n export.Notes) {
	if game := g.Latest(); game != nil {
		n.Language = game.About.Language
	}
	n.Values = g.values.Clone().Each
	return n
}

func (g *Game) failure() error { return g.err }

// close gives a game that was started its time to quit, in the background. By
// then nothing shows its frames, and their memory can go back.
func (g *Game) close() {
	session := g.session
	g.watched.close()
	session.Close()
	mustFinish(&g.s.jobs, func() (struct{}, error) {
		session.Join()
		return struct{}{}, nil
	}, func(struct{}, error) { go debug.FreeOSMemory() })
}
