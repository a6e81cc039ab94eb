package panels

import (
	"fmt"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/overlay"
	"github.com/stepscope/stepscope/world"
)

func (p *Panels) sceneColumns() [][]overlay.Row {
	names := []string{"scene", "seed"}
	if isSwarm(p.sandbox.Settings()) {
		names = []string{"scene", "bodies", "seed", "workers"}
	}
	return [][]overlay.Row{
		p.column("World", names...),
		p.column("Stepping and drawing", "timestep", "hz", "interp", "fps"),
		append(p.column("Switches"), p.line("teleport-reset", "pixel-snap"), p.line("latch", "ghosts")),
		p.measurements(),
	}
}

func isSwarm(s rig.Settings) bool { return s.Scene == world.Scenes()[0].Name }

// mishaps are the readings that count something gone wrong in a world.
var mishaps = map[string]string{"blow-ups": "The spring blew up", "through": "Bodies went through the wall"}

// describeMishap keeps a green verdict, which is about time alone, from heading a broken world.
func (p *Panels) describeMishap(v *overlay.View) {
	scene, _ := p.sandbox.World()
	if mishap := mishapIn(scene, p.sandbox.Settings()); mishap != "" && v.Finding.Label == "" {
		v.Finding = p.button(mishap, "A step was too long for it. The Scene tab has the count, and R starts afresh.", func() { p.tab = sceneName }).Control
	}
}

func mishapIn(scene *world.World, s rig.Settings) string {
	if scene == nil || isSwarm(s) { // whose reading visits every body
		return ""
	}
	for _, r := range scene.Readings() {
		if mishap := mishaps[r.Name]; mishap != "" && r.Value > 0 {
			return mishap
		}
	}
	return ""
}

func (p *Panels) measurements() []overlay.Row {
	rows := []overlay.Row{
		overlay.Heading("Measured"),
		overlay.Reading{
			Label: "Latency", Value: phrase.Time(p.sandbox.Latency()),
			Tip: "How far the drawn state trails the clock, over the last second. Blending trails by exactly one step.",
		},
	}
	if presses := p.sandbox.Presses(); presses.Made > 0 || p.sandbox.Settings().Scene == "platformer" {
		rows = append(rows, overlay.Reading{
			Label: "Presses", Value: fmt.Sprintf("%d made, %d seen\n%d lost, %d doubled", presses.Made, presses.Seen, presses.Lost, presses.Doubled),
			Tip: "Presses of the arrows, A, D, W and Space, and how many times a step saw one.",
		})
	}
	const room = 4
	scene, _ := p.sandbox.World()
	if scene == nil { // a large one is still being built
		return rows
	}
	readings := scene.Readings()
	for _, r := range readings[:min(len(readings), room)] {
		rows = append(rows, overlay.Reading{Label: phrase.Capital(r.Name), Value: fmt.Sprintf("%.6g", r.Value)})
	}
	return rows
}
