package overlay

import (
	"cmp"
	"strings"

	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

var verdictColors = map[history.Verdict]ui.Color{
	history.KeepingUp:      ui.Good,
	history.CatchingUp:     ui.Accent,
	history.GuardHolding:   ui.Caution,
	history.BacklogGrowing: ui.AnimationError,
	history.Spiral:         ui.Bad,
}

var statusColors = [...]ui.Color{Quiet: ui.Muted, Plain: ui.Ink, Good: ui.Good, Bad: ui.Stall}

// verdict is a loop's state in words, and what goes after them.
type verdict struct {
	color          ui.Color
	sentence, also string
}

// verdictOf puts the status of a frame in progress after the diagnosis, or in
// place of a healthy one, which is not true of that frame.
func verdictOf(h *history.History, status Text) verdict {
	d := h.Diagnose()
	v := verdict{color: verdictColors[d.Verdict], sentence: d.String()}
	switch healthy := d.Verdict == history.KeepingUp; {
	case status.Text != "" && healthy:
		v.color, v.sentence = statusColors[int(status.Tone)%len(statusColors)], status.Text
	case status.Text != "":
		v.also = status.Text
	case healthy && h.Len() > 0 && timeline.Variable(h.At(h.Len()-1)):
		// A variable step always keeps up, so green would say nothing of the world under it.
		v.color, v.sentence = ui.Caution, "Variable step: the results depend on the frame rate"
	}
	return v
}

func (s Side) verdict() verdict {
	v := verdictOf(s.History, s.Status)
	if s.Finding != "" && v.also == "" {
		if v.also = s.Finding; v.color == ui.Good {
			v.color = ui.Caution
			v.sentence, _, _ = strings.Cut(v.sentence, ",") // the finding says the rest more plainly
		}
	}
	return v
}

func (v *View) verdict() verdict {
	if len(v.Sides) == 2 && !v.LargePanel {
		return verdict{color: ui.Ink, sentence: "The same world, input and load, on simulated time"}
	}
	result := verdictOf(v.History, v.Status)
	if v.StepsUnknown && v.Status.Text == "" {
		result = verdict{color: ui.Ink, sentence: "Frame times only: the game does not report its steps"}
	}
	if v.Finding.Label != "" && (result.also == "" || v.Finished) { // only a frame in progress matters more
		if result.also = v.Finding.Label; result.color == ui.Good || result.color == ui.Ink {
			result.color = ui.Caution
		}
	}
	return result
}

// drawStatus shows the source of the frames, and their verdict.
func drawStatus(v *View, p *panel, area ui.Rect) {
	middle := float32(int((area.Top + area.Bottom) / 2))
	line := ui.Rect{Left: area.Left + ui.Em(0.7), Top: middle - ui.Em(0.65), Right: area.Right - ui.Em(0.3), Bottom: middle + ui.Em(0.65)}
	canvas, verdict := ui.WindowCanvas(), v.verdict()
	if v.Source != "" {
		name := ui.Fit(v.Source, min(ui.Em(13), line.Width()/4))
		line.Left = canvas.Text(line.Left, middle-ui.Em(0.5), 0, ui.Muted, name) + ui.Em(0.6)
	}
	if clicked := p.hotspot(cmp.Or(v.Finding.ID, "status"), line); clicked && v.Finding.Label != "" {
		p.send(v.Finding.ID, "")
	}
	canvas.Fill(ui.Rect{Left: line.Left, Top: line.Top, Right: line.Left + ui.Em(0.3), Bottom: line.Bottom}, verdict.color)
	line.Left += ui.Em(0.7)

	also, tip := verdict.also, v.Finding.Tip
	if also != "" {
		also = "  ·  " + also
	}
	// A long sentence gets smaller before it is cut.
	var size float32 = 1.15
	ui.Bold(size, func() {
		if ui.Width(verdict.sentence+also) > line.Width() {
			size = 0.93
		}
	})
	ui.Bold(size, func() {
		also = ui.Fit(also, max(line.Width()/2, line.Width()-ui.Width(verdict.sentence)))
		text := ui.Fit(verdict.sentence, line.Width()-ui.Width(also)) + also
		right := canvas.Text(line.Left, middle-ui.Em(0.5), 0, verdict.color, text)
		if verdict.also != "" && verdict.also == v.Finding.Label { // underlined, as a link is
			canvas.Fill(ui.Rect{Left: right - ui.Width(also) + ui.Width("  ·  "), Top: line.Bottom - 1, Right: right, Bottom: line.Bottom}, verdict.color)
		}
		if strings.Contains(text, "…") {
			tip = strings.TrimSpace(verdict.sentence + "\n" + verdict.also + "\n" + tip)
		}
	})
	ui.Tip(tip)
}
