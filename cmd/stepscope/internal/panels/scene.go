package panels

import (
	"fmt"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/overlay"
)

func (p *Panels) sceneColumns() [][]overlay.Row {
	if !p.sandbox.Source().Simulated() {
		return [][]overlay.Row{{overlay.Text{Text: "These frames are another loop's, so there is no world of ours to show."}}}
	}
	return [][]overlay.Row{
		p.column("World", "scene", "timestep", "hz", "bodies", "seed", "workers"),
		append(p.column("Drawing and input", "interp", "fps"), p.line("teleport-reset", "pixel-snap"), p.line("latch", "ghosts")),
		p.measurements(),
	}
}

func (p *Panels) measurements() []overlay.Row {
	presses := p.sandbox.Presses()
	rows := []overlay.Row{
		overlay.Heading("Measured"),
		overlay.Reading{
			Label: "Latency", Value: phrase.Time(p.sandbox.Latency()),
			Tip: "How far the drawn state trails the clock, over the last second. Blending trails by exactly one step.",
		},
		overlay.Reading{
			Label: "Presses", Value: fmt.Sprintf("%d made, %d seen\n%d lost, %d doubled", presses.Made, presses.Seen, presses.Lost, presses.Doubled),
			Tip: "Presses of the arrows, A, D, W and Space, and how many times a step saw one.",
		},
	}
	const room = 4
	world, _ := p.sandbox.World()
	readings := world.Readings()
	for _, r := range readings[:min(len(readings), room)] {
		rows = append(rows, overlay.Reading{Label: r.Name, Value: fmt.Sprintf("%.6g", r.Value)})
	}
	return rows
}
