package main

import (
	"image"
	"time"

	"github.com/spf13/cobra"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/output"
	"github.com/stepscope/stepscope/cmd/internal/rig"
	"github.com/stepscope/stepscope/cmd/internal/settings"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/render"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/screen"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay"
)

// rememberedFrames fills the graphs' 60 s at up to 1,000 fps.
const rememberedFrames = 60_000

// sandbox is the running window.
type sandbox struct {
	cmd     *cobra.Command
	options settings.Options // as given at the start; the rig has the live settings

	clock    screen.Clock
	rig      *rig.Rig
	files    *output.Files
	screen   *screen.Screen
	renderer *render.Renderer
	overlay  *overlay.Overlay

	frame     history.Record // the latest
	edits     []overlay.Edit // to apply before the next
	keys      heldKeys
	polled    time.Duration
	closing   bool
	watchdog  watchdog
	jobs      jobs
	sweeper   sweeper
	stopwatch stopwatch

	vsync              screen.VSync
	owesVSync          bool // given frame times switched it off, and live frames get it back
	pausedByMinimising bool
	pictureWidth       float32

	view           overlay.View
	tab            string
	hint           hint
	droppedAtReset time.Duration
	lastOpened     string // stays in its field if it fails to open, to be mended
	capture        capturePlayer
	replay         replayer
	comparison     comparison
	exports        exports
}

// open returns a sandbox that is ready to run, with its time at zero.
func open(cmd *cobra.Command, options settings.Options) (*sandbox, error) {
	file, stream, err := cli.LoadCapture(cmd, &options)
	if err != nil {
		return nil, err
	}
	s := &sandbox{cmd: cmd, options: options, tab: tabs()[0].name, pictureWidth: 1}
	s.capture = capturePlayer{chosen: chosen{file, stream}, path: options.Capture}
	s.owesVSync = len(options.Plan.Frames) > 0 && options.FPS == 0
	s.exports.settingsFile = options.ConfigFile
	s.stopwatch.now = s.clock.Now
	s.clock.Start()

	if s.rig, err = rig.New(options.Settings, options.Plan, &s.clock, rememberedFrames); err != nil {
		return nil, err
	}
	s.view.History = s.rig.History
	if err := s.begin(); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

// begin opens the outputs last, so that a lack of a display costs no older file.
func (s *sandbox) begin() (err error) {
	if err := s.replayFromFlag(); err != nil {
		return err
	}
	if err := s.show(); err != nil {
		return cli.Failed(err)
	}
	if s.files, err = output.Open(s.options, s.rig, s.cmd.OutOrStdout()); err != nil {
		return err
	}
	s.rig.Between = s.betweenSteps
	s.clock.Start()
	return nil
}

func (s *sandbox) show() (err error) {
	if s.screen, err = screen.Open("Stepscope", s.options.Size, settings.SmallestWindow); err != nil {
		return err
	}
	if s.renderer, err = render.New(); err != nil {
		return err
	}
	if s.overlay, err = overlay.New(s.options.UIScale); err != nil {
		return err
	}
	s.overlay.Hidden = s.options.NoOverlay

	// The first frames compile shaders and rasterise fonts, which the run
	// should not see as its first hitch.
	for range 2 {
		s.drawWorld()
		s.drawOverlay()
		s.screen.Present()
	}
	s.choosePacing()
	return nil
}

// finish completes every file, and reports on the run.
func (s *sandbox) finish() error {
	var err error
	if s.files.WantsScreenshot() {
		err = s.files.Screenshot(s.lastFrame())
	}
	s.jobs.wait()
	return cli.Failures(err, s.stopRecording(), s.files.Close(), s.printResult(), s.replay.verdict())
}

// lastFrame draws the frame again, since presenting it left the buffer undefined.
func (s *sandbox) lastFrame() image.Image {
	s.drawWorld()
	s.drawOverlay()
	return render.Screenshot(s.screen.Framebuffer())
}

func (s *sandbox) printResult() error {
	if !s.options.JSON {
		return nil
	}
	return cli.PrintJSON(s.cmd.OutOrStdout(), s.rig.Result())
}

func (s *sandbox) close() {
	if s.overlay != nil {
		s.overlay.Close()
	}
	if s.renderer != nil {
		s.renderer.Close()
	}
	if s.screen != nil {
		s.screen.Close()
	}
	s.rig.Close()
}
