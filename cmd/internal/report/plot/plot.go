// Package plot draws a whole run, or several over each other, as a PNG or an
// SVG. It needs no display. Only stepsim imports it, which keeps the plotting
// library and its fonts out of the window's binary.
package plot

import (
	"bytes"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/stepscope/stepscope/cmd/internal/report/output"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

// Picture is the file that --plot asks for. A nil Picture does nothing, so a
// command need not ask whether the flag was given.
type Picture struct {
	path    string
	encode  func(io.Writer, *page) error
	source  string
	release string
	flags   []string
	series  []*Series
}

var encoders = map[string]func(io.Writer, *page) error{".png": encodePNG, ".svg": encodeSVG}

// Open returns the picture that the options ask for, or nil. It fails now if
// the file could not be saved later, or would replace an output or an input,
// among them any that the options do not name. It leaves nothing to clean up.
func Open(o settings.Options, stdout io.Writer, inputs ...string) (*Picture, error) {
	if o.Plot == "" {
		return nil, nil
	}
	p := &Picture{path: o.Plot, encode: encoders[strings.ToLower(filepath.Ext(o.Plot))], source: source(o)}
	if p.encode == nil {
		return nil, fmt.Errorf("--plot %s: the name's ending chooses the format; want .png or .svg", phrase.Path(o.Plot))
	}
	if err := output.CheckPaths(o, stdout, inputs...); err != nil {
		return nil, err
	}
	if err := output.CheckWritable(o.Plot); err != nil {
		return nil, fmt.Errorf("--plot: %w", err)
	}
	p.flags = flags(o)
	return p, nil
}

// SetSource replaces the title, which names the options' source of frames.
func (p *Picture) SetSource(source string) {
	if p != nil {
		p.source = source
	}
}

// SetRelease names the version of Stepscope, which is shown beside the title.
func (p *Picture) SetRelease(release string) {
	if p != nil {
		p.release = release
	}
}

// Series adds a run. Its name is shown if there are several, and each may then
// be fed by a goroutine of its own.
func (p *Picture) Series(name string) *Series {
	if p == nil {
		return nil
	}
	s := &Series{name: name}
	p.series = append(p.series, s)
	return s
}

// Save writes the file, whole or not at all, given the result of each series.
func (p *Picture) Save(results ...rig.Sums) error {
	if p == nil {
		return nil
	}
	return p.write(p.layOut(results))
}

func (p *Picture) write(page *page) error {
	if err := output.Replace(p.path, func(w io.Writer) error { return p.encode(w, page) }); err != nil {
		return fmt.Errorf("--plot: %s", err.Error()) // not wrapped, or a broken pipe would pass for standard output's
	}
	return nil
}

func (p *Picture) layOut(results []rig.Sums) *page {
	page := newPage(p.series)
	page.addTitle(p.source, "Stepscope "+p.release)
	switch first := p.series[0]; {
	case len(p.series) > 1:
		page.addText(plainText, fmt.Sprintf("%d loops compared", len(p.series)))
		page.addWords(noteText, p.flags)
		page.addComparison(p.series, results)
	case first.stepped():
		page.addText(plainText, outcome(results[0]))
		page.addText(noteText, first.settings())
		page.addWords(noteText, p.flags)
		page.addRun(first)
	default:
		page.addText(plainText, fmt.Sprintf("%s in %s, with no record of steps.", phrase.Count(int(first.frames), "frame"), phrase.Time(first.end())))
		page.addFrameTimes(first)
	}
	page.addValues(p.series[0])
	return page
}

func encodePNG(w io.Writer, p *page) error {
	const dpi = 108 // one and a half pixels to the point
	canvas := vgimg.NewWith(vgimg.UseWH(p.size()), vgimg.UseDPI(dpi))
	p.draw(canvas)
	_, err := vgimg.PngCanvas{Canvas: canvas}.WriteTo(w)
	return err
}

func encodeSVG(w io.Writer, p *page) error {
	canvas := vgsvg.New(p.size())
	p.draw(canvas)
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// The library names one font, which most viewers lack. These have its widths.
	const font = `"font-family:Liberation Sans`
	_, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte(font), []byte(font+",Arial,Helvetica,sans-serif")))
	return err
}
