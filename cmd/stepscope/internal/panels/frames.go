package panels

import (
	"path/filepath"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/stepscope/internal/sandbox"
	"github.com/stepscope/stepscope/overlay"
)

type framesTab struct {
	file    *capture.Capture
	streams []overlay.Item // of that file, made once since it may have thousands
}

func (p *Panels) framesColumns() [][]overlay.Row {
	if !p.sandbox.Source().Simulated() {
		return [][]overlay.Row{p.sourceRows()}
	}
	pacing := [][]overlay.Row{
		p.column("Pacing", "vsync", "fps"),
		append(p.column("What disturbs it", "jitter", "throttle"),
			p.button("Stop at a breakpoint for 60 s", "Makes the time jump by a minute, with no waiting.", p.sandbox.Breakpoint)),
	}
	if _, live := p.sandbox.Source().(*sandbox.Live); live && !p.opener.noDialog {
		return append(pacing, p.sourceRows())
	}
	// The user came for the file, and a small window shows only the first rows.
	return append([][]overlay.Row{p.sourceRows()}, pacing...)
}

func (p *Panels) sourceRows() (rows []overlay.Row) {
	switch source := p.sandbox.Source().(type) {
	case *sandbox.Live:
		p.frames = framesTab{}
		return append(p.openRows(), p.listenButton())
	case *sandbox.Game:
		return p.gameRows(source)
	case *sandbox.Capture:
		buttons := overlay.Line(append(p.showWholeRows(source), p.playLogRows(source.Path, source.Stream.Log)...))
		if rows = p.captureRows(source); len(buttons) > 0 {
			rows = append(rows, buttons)
		}
	case *sandbox.Log:
		rows = p.logRows(source)
	case *sandbox.Workload:
		rows = p.workloadRows(source)
	case *sandbox.Replay:
		rows = p.replayRows(source)
	}
	if p.opener.typed = ""; p.opener.noDialog && p.tab == framesName {
		rows = append(rows, p.pathField())
	}
	return append(rows, p.button("Close it and go back to live frames", "", p.sandbox.GoLive))
}

func (p *Panels) captureRows(c *sandbox.Capture) []overlay.Row {
	place := p.position("Frame", "How far the frames have got. Drag to move.",
		int64(c.Position()), int64(len(c.Stream.Frames)), func(frame int64) { c.SeekTo(int(frame)) })
	if c.File == nil {
		return []overlay.Row{overlay.Heading(c.Name()), place}
	}

	t := &p.frames
	if t.file != c.File {
		t.file, t.streams = c.File, nil
		for i := range c.File.Streams {
			stream := &c.File.Streams[i]
			t.streams = append(t.streams, overlay.Item{Name: stream.Name(), Detail: phrase.Count(len(stream.Frames), "frame")})
		}
	}
	return []overlay.Row{
		overlay.Heading("Capture"),
		overlay.Reading{Label: "File", Value: filepath.Base(c.Path) + " (" + c.File.Format + ")", Tip: c.Path},
		p.menu("Stream", "A capture holds every process that drew. Pick your game's.", c.Stream.Name(), t.streams,
			func(i int) { c.Choose(&c.File.Streams[i]) }),
		place,
	}
}

func (p *Panels) replayRows(r *sandbox.Replay) []overlay.Row {
	step, total := r.Position()
	return []overlay.Row{
		overlay.Heading("Recording"),
		overlay.Reading{Label: "File", Value: filepath.Base(r.Path), Tip: r.Path},
		p.position("Position", "The step that the recording has got to. Drag to move; pause and single step work too.", step, total, r.SeekTo),
		p.checkbox("Recorded frame times", "Off, the same steps run on this display's frames.", r.RecordedTimes(), r.UseRecordedTimes),
		text(r.Status()),
	}
}
