// Package sandbox is what the window does, with no window: the user's settings,
// one [Source] of frames, the commands that act on them, and background work.
//
// A command is a method, and may be called at any time, even in the middle of a
// frame. Settings read back at once, and reach the loop between two frames. A
// long frame is ended early so that they need not wait for it.
//
// Use a Sandbox from one goroutine.
package sandbox

import (
	"context"
	"errors"
	"image"
	"io"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/output"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

// rememberedFrames is a minute at up to 1,000 fps.
const rememberedFrames = 60_000

// Window is what a sandbox calls on during a long frame.
type Window interface {
	// Poll turns waiting events into commands, and reports whether there were any.
	Poll() bool
	// Repaint shows the overlay afresh, over the world's last picture.
	Repaint()
	// Screenshot returns what Repaint would show.
	Screenshot() image.Image
}

// Terminal is what a sandbox has outside its window.
type Terminal struct {
	Out      io.Writer // for --csv -
	Err      io.Writer // for a game's own output
	Warn     func(text string)
	Progress source.Progress // of reading the file that a flag names
}

// Sandbox runs frames: call Wait and then Update until Wait returns false.
type Sandbox struct {
	ctx      context.Context // ends the run, and its background work
	terminal Terminal
	options  settings.Options // as given at the start
	time     rig.Time
	window   Window

	user   rig.Settings // never holds what a source lays over them
	undo   undoHistory
	source Source
	rig    *rig.Rig // runs every simulated source
	pair   *pair    // nil while one loop runs alone

	queue    queue
	jobs     jobs
	worlds   worlds
	repaints repaints
	watchdog watchdog
	stopped  bool

	displayRate  float64 // in Hz
	fallbackRate float64 // in fps, while a pacer stands in for vsync

	outputs    outputs
	timeline   timeline
	notice     notice
	comparison comparison
	found      found
	adviser    adviser
	lesson     lesson
	opens      opens
}

// New returns a sandbox on the source that the options name. Close it when done.
func New(ctx context.Context, given settings.Options, clock rig.Time, terminal Terminal) (*Sandbox, error) {
	frames, err := source.Load(given, source.ToPlay, terminal.Progress)
	if err != nil {
		return nil, err
	}
	for _, note := range frames.Notes {
		terminal.Warn(note)
	}
	options := frames.Options
	s := &Sandbox{ctx: ctx, terminal: terminal, options: options, time: clock, user: options.Settings, displayRate: rig.Defaults().FPS, worlds: worlds{build: rig.Build}}
	if s.rig, err = rig.New(options.Settings, options.Plan, clock, rememberedFrames); err != nil {
		return nil, err
	}
	s.source, s.outputs.run = s.live(), history.New(rig.VerdictFrames)

	switch {
	case options.Replay != "":
		err = s.replayFromFlags()
	case options.Plan.Workload != nil:
		s.workloadFromFlags(given.Settings)
	case len(options.Plan.Frames) > 0:
		s.captureFromFlags(frames.Capture, frames.Stream)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	s.offerFirstLesson()
	return s, nil
}

// Begin opens the outputs. It comes after the window has opened, so that the
// lack of a display costs no older file.
func (s *Sandbox) Begin(w Window) (err error) {
	s.window, s.rig.Between = w, s.between
	s.outputs.files, err = output.Open(s.options, s.rig, s.terminal.Out)
	return err
}

// begun is false while the files of the command line are read. The clock starts
// again from zero after that.
func (s *Sandbox) begun() bool { return s.window != nil }

// Wait lets time pass until the next frame is due, and reports whether there is one.
func (s *Sandbox) Wait() bool { return !s.stopped && s.loop().wait() }

// Update carries out the commands that wait, and then runs a frame.
func (s *Sandbox) Update() {
	s.jobs.collect()
	s.queue.run()
	if s.ctx.Err() != nil {
		s.Stop()
	}
	if !s.stopped {
		s.loop().update()
		s.markChanges()
		s.worlds.release(s.rig)
	}
}

// Stop ends the run, at once.
func (s *Sandbox) Stop() {
	s.stopped = true
	s.rig.Stop()
}

// Stopped reports whether the run has been told to end.
func (s *Sandbox) Stopped() bool { return s.stopped }

// Finish completes every file, and returns what went wrong in the run. A pipe
// that its reader has closed is no failure.
func (s *Sandbox) Finish() error {
	var screenshot error
	files := s.outputs.files
	if files.WantsScreenshot() {
		screenshot = files.Screenshot(s.window.Screenshot())
	}
	s.stopPair()
	s.jobs.wait()
	failures := []error{screenshot, s.stopRecording(), files.Close(), s.source.failure()}
	return errors.Join(slices.DeleteFunc(failures, output.ClosedPipe)...)
}

// Close releases the source and the world.
func (s *Sandbox) Close() {
	s.AdviseAgain() // which ends any search
	s.stopPair()
	s.source.close()
	s.jobs.wait()
	s.rig.Close()
}

// History returns the source's frames.
func (s *Sandbox) History() *history.History { return s.source.history() }

// Latest returns the last frame that has finished, or the zero record.
func (s *Sandbox) Latest() history.Record { return latest(s.History()) }

func latest(h *history.History) history.Record {
	if h.Len() > 0 {
		return *h.At(h.Len() - 1)
	}
	return history.Record{}
}

// World returns the world of the loop that is being edited. It is nil if the source
// has none, and while the first is being built.
func (s *Sandbox) World() (*world.World, world.View) {
	if !s.source.Simulated() {
		return nil, world.View{}
	}
	return worldOf(s.editedRig())
}

func worldOf(r *rig.Rig) (*world.World, world.View) {
	return r.World(), r.View(latest(r.History).Alpha)
}

// Presses counts the game's key presses, on their way to the steps.
func (s *Sandbox) Presses() rig.Presses { return s.editedRig().Presses() }

// Work returns where the latest Wait and Update spent their time.
func (s *Sandbox) Work() rig.Work {
	switch {
	case s.pair != nil:
		return s.pair.work
	case !s.source.Simulated():
		return rig.Work{}
	}
	return s.rig.Work()
}

// Latency returns how far the drawn state trailed the clock, over the last second.
func (s *Sandbox) Latency() (mean time.Duration) {
	h := s.History()
	if s.pair != nil {
		h = s.editedRig().History
	}
	first := h.IndexAfter(h.Totals().Real - time.Second)
	for i := first; i < h.Len(); i++ {
		mean += h.At(i).Latency / time.Duration(h.Len()-first)
	}
	return mean
}
