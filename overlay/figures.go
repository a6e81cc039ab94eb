package overlay

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

// The figures cover this long, or this many frames if they are longer.
const (
	figuresSpan   = time.Second
	figuresFrames = 4
)

// rates are a loop's figures over a span of real time.
type rates struct {
	span          time.Duration
	frames, steps int64
}

// recentRates counts the steps that ran during the span, which are those of the
// frames before. A spiral's latest frame asks for more than there has been time for.
func recentRates(h *history.History) (r rates) {
	for i := h.Len() - 1; i > 0 && (r.span < figuresSpan || r.frames < figuresFrames); i-- {
		r.span, r.frames, r.steps = r.span+h.At(i).Real, r.frames+1, r.steps+int64(h.At(i-1).Steps)
	}
	return r
}

func (r rates) perSecond(n int64) string {
	return ui.Figure(float64(n) / max(r.span, 1).Seconds())
}

func (r rates) describeSpan() string {
	if r.span < figuresSpan*3/2 {
		return "Last second"
	}
	return "Last " + ui.Figure(math.Round(r.span.Seconds())) + " s"
}

// drawFigures fills a line with the main figures, and says what span they cover.
// A narrow line leaves out the last ones.
func drawFigures(canvas ui.Canvas, v *View, line ui.Rect) {
	r := recentRates(v.History)
	span := r.describeSpan()
	if t := v.History.Totals(); v.Finished {
		r, span = rates{t.Real, t.Frames, t.Steps}, "Whole run"
	}
	if r.frames == 0 {
		return
	}
	canvas.Text(line.Left, line.Top, 0, ui.Muted, span+":")
	x := line.Left + ui.Width("Last second:")
	// Each has room for its widest value, so that none shifts as another changes.
	figure := func(room float32, color ui.Color, value, name string) {
		if x += ui.Em(room); x+ui.Em(0.3)+ui.Width(name) <= line.Right {
			canvas.Text(x, line.Top, 1, color, value)
		}
		if x += ui.Em(0.3) + ui.Width(name); x <= line.Right {
			canvas.Text(x, line.Top, 1, ui.Muted, name)
		}
	}
	figure(2.6, ui.Ink, r.perSecond(r.frames), "fps")
	if !v.StepsUnknown {
		figure(3, ui.Steps, r.perSecond(r.steps), "steps/s")
	}
	figure(4.6, ui.FrameTime, ui.Time(r.span/time.Duration(r.frames)), "a frame")
	if v.Dropped > 0 {
		figure(4.8, ui.Dropped, ui.Time(v.Dropped), "dropped in all")
	}
}
