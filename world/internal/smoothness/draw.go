package smoothness

import (
	"math"
	"time"

	"github.com/stepscope/stepscope/world/internal/stage"
)

const (
	lanesTop   = 52.0
	lanePitch  = 132.0
	laneHeight = 126.0
	textLeft   = stage.Margin + 12
	trackLeft  = 52.0
	moverSize  = 20.0

	plotLeft  = 440.0
	plotRight = stage.CanvasWidth - stage.Margin - 8

	trailTime   = 700 * time.Millisecond
	trailFrames = 160
)

var lanes = [modes]struct {
	name, about string
	color       stage.Color
}{
	stage.Blend:       {"Blended", "smooth, and one step late", stage.Teal},
	stage.None:        {"Not interpolated", "moves only when a step runs", stage.Sky},
	stage.Extrapolate: {"Extrapolated", "on time, but overshoots a turn", stage.Plum},
}

func (s *scene) Draw(p *stage.Picture, view stage.View) {
	c := stage.NewCanvas(p, view)
	c.Heading("One mover at 200 px/s, drawn three ways",
		"Left: a tick where each frame drew it. Right: the last bounce close up, a dot a frame against the true path.")
	c.Note(stage.CanvasWidth-stage.Margin, 19, stage.AlignRight, stage.Current, s.whyAlike(view))

	for i := range modes {
		lane, top := lanes[i], lanesTop+float64(i)*lanePitch
		c.Fill(stage.Rect(stage.Margin, top, stage.CanvasWidth-stage.Margin, top+laneHeight, 8), stage.Card)
		c.Text(textLeft, top+18, stage.AlignLeft, lane.color, lane.name)
		c.Note(plotLeft-20, top+18, stage.AlignRight, stage.Muted, lane.about)
		s.drawTrack(c, i, top+54)
		s.drawCloseUp(c, i, top+8, top+laneHeight-8)
		if stutter, lag, ok := s.strobe.closeUp.measure(i); ok {
			c.Text(textLeft, top+110, stage.AlignLeft, stage.Ink, s.texts[i].stutter.Of("stutter %.1f ms", math.Round(10*stutter)/10))
			c.Text(plotLeft-20, top+110, stage.AlignRight, stage.Ink, s.texts[i].lag.Of("%.1f ms late", math.Round(10*lag)/10))
		}
	}
}

// whyAlike explains lanes that are equally smooth, when they are.
func (s *scene) whyAlike(view stage.View) string {
	const unseen = 0.5 // ms
	if view.Variable {
		return "Every frame is a step, so the lanes agree."
	}
	if stutter, _, ok := s.strobe.closeUp.measure(stage.None); ok && stutter < unseen {
		return "Steps and frames line up now. Try Step Hz 25."
	}
	return ""
}

func (s *scene) drawTrack(c stage.Canvas, lane stage.Interp, y float64) {
	const clearance = moverSize / 2
	color := lanes[lane].color
	c.Fill(stage.Rect(trackLeft-clearance-4, y-18, trackLeft-clearance, y+36, 2), stage.Solid)
	c.Fill(stage.Rect(trackLeft+length+clearance, y-18, trackLeft+length+clearance+4, y+36, 2), stage.Solid)

	var age time.Duration
	for i := 0; i < min(s.strobe.len(), trailFrames) && age < trailTime; i++ {
		f := s.strobe.back(i)
		tick := stage.Box{X: c.Snap(trackLeft + f.x[lane]), Y: y + 25, Width: 1.2, Height: 20}
		c.Fill(tick, stage.Fade(color, 1-float64(age)/float64(trailTime)))
		age += min(f.dt, trailTime)
	}

	mover := func(x float64) stage.Box {
		return stage.Box{X: c.Snap(trackLeft + x), Y: y, Width: moverSize, Height: moverSize, Corner: 4}
	}
	c.Ghost(mover(s.x.Previous), mover(s.x.Current))
	c.Fill(mover(s.drawnAt(lane, c.View)), color)
}

// drawCloseUp plots the gap to the wall, downwards, against time.
func (s *scene) drawCloseUp(c stage.Canvas, lane stage.Interp, top, bottom float64) {
	const middle, halfWidth = (plotLeft + plotRight) / 2, (plotRight-plotLeft)/2 - 8
	closeUp := &s.strobe.closeUp
	wallY, depth := top+22, (bottom-top-28)*0.8 // a mover that is late needs the other fifth

	c.Fill(stage.Rect(plotLeft, top, plotRight, bottom, 5), stage.Backdrop)
	c.Fill(stage.Rect(plotLeft, top, plotRight, wallY, 5), stage.Fade(stage.Solid, 0.7))
	c.Note(plotLeft+8, top+11, stage.AlignLeft, stage.Muted, "wall")
	c.Line(middle-halfWidth, wallY+depth, middle, wallY, 1, stage.Muted)
	c.Line(middle, wallY, middle+halfWidth, wallY+depth, 1, stage.Muted)
	if closeUp.count == 0 {
		return
	}

	reach := closeUp.reach.Seconds()
	c.Note(middle, bottom-11, stage.AlignCentre, stage.Muted, s.span.Of("%.0f ms across", math.Round(2000*reach)))
	for _, d := range closeUp.dots[:closeUp.count] {
		color := lanes[lane].color
		if d.gap[lane] < -0.01 {
			color = stage.Bad
		}
		y := min(max(wallY+depth*d.gap[lane]/(speed*reach), top+3), bottom-3)
		c.Fill(stage.Circle(middle+halfWidth*d.at.Seconds()/reach, y, 3), color)
	}
}
