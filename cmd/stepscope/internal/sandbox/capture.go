package sandbox

import (
	"path/filepath"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
)

// Capture paces the sandbox's loop to given frame times: another game's, or
// those of --frames.
type Capture struct {
	simulated
	Path   string
	File   *capture.Capture // nil for --frames
	Stream *capture.Stream

	loops bool // only frames given by flag end the run
	vsync bool // off unless asked for, since the times already hold whatever it did to them
}

func (s *Sandbox) captureFromFlags(file *capture.Capture, stream *capture.Stream) {
	if stream == nil {
		stream = &capture.Stream{Frames: s.options.Plan.Frames}
	}
	s.source = &Capture{simulated: simulated{s}, Path: s.options.Capture, File: file, Stream: stream, vsync: s.user.VSync}
	if !s.options.Has("vsync", "fps") {
		s.user.VSync = true // giving frames switched it off, which was not the user's choice
	}
}

func readCapture(opened source.File) (opening, error) {
	path, file := opened.Path, opened.Capture
	stream, err := opened.Stream("")
	if err == nil && stream.Log != nil {
		return readLog(path, file, stream), nil
	}
	return func(s *Sandbox) error {
		s.playCapture(path, file, stream)
		if len(file.Warnings) > 0 {
			s.warnOf(path, file.Warnings)
		} else {
			s.Say("Playing " + phrase.Count(len(stream.Frames), "frame") + " from " + path)
		}
		return nil
	}, err
}

func (s *Sandbox) playCapture(path string, file *capture.Capture, stream *capture.Stream) {
	c := &Capture{simulated: simulated{s}, Path: path, File: file, loops: true}
	s.use(c)
	c.play(stream)
}

// Name implements [Source].
func (c *Capture) Name() string {
	if c.File == nil {
		return "Listed frames"
	}
	return "Capture " + filepath.Base(c.Path)
}

// Position returns how many of the frames have been played.
func (c *Capture) Position() int { return c.s.rig.Position() }

// SeekTo goes on from a frame.
func (c *Capture) SeekTo(frame int) {
	c.s.laterOn(c, func() {
		c.s.eachRig(func(r *rig.Rig) { r.Play(c.Stream.Frames, min(max(frame, 0), len(c.Stream.Frames)-1)) })
	})
}

// Choose plays another of the file's streams.
func (c *Capture) Choose(stream *capture.Stream) { c.s.laterOn(c, func() { c.play(stream) }) }

func (c *Capture) play(stream *capture.Stream) {
	c.Stream = stream
	c.s.rig.Play(stream.Frames, 0)
	c.s.clearGraphs()
	if c.s.pair != nil {
		c.s.pair.reset()
	}
}

func (c *Capture) settings(user rig.Settings) rig.Settings {
	user.VSync = c.vsync
	return user
}

func (c *Capture) edit(user, next rig.Settings) rig.Settings {
	c.vsync, next.VSync = next.VSync, user.VSync
	return next
}

func (c *Capture) update() {
	c.simulated.update()
	c.repeat(c.s.rig)
}

func (c *Capture) plan() rig.Plan { return rig.Plan{Frames: c.Stream.Frames} }

func (c *Capture) repeat(r *rig.Rig) {
	if c.loops && r.Position() >= len(c.Stream.Frames) {
		r.Play(c.Stream.Frames, 0)
	}
}

func (c *Capture) close() { c.s.rig.Play(nil, 0) }
