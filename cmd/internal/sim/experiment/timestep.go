package experiment

// The experiments on what a variable timestep does to physics.

import (
	"fmt"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/world"
)

const variable, fixed = "variable", "fixed"

// loopKind is the first columns of a table that compares timesteps.
type loopKind struct {
	Timestep string  `json:"timestep"`
	FPS      float64 `json:"fps"`
}

// bothTimesteps returns the fault at each frame rate, and then the cure.
func bothTimesteps(rates ...float64) (kinds []loopKind) {
	for _, timestep := range []string{variable, fixed} {
		for _, fps := range rates {
			kinds = append(kinds, loopKind{timestep, fps})
		}
	}
	return kinds
}

func (k loopKind) settings(scene string) rig.Settings {
	s := sceneAt(scene, k.FPS)
	s.Variable = k.Timestep == variable
	return s
}

func (k loopKind) and(more ...cell) []cell {
	return append([]cell{{"Timestep", k.Timestep}, figure("FPS", "%.0f", k.FPS)}, more...)
}

type jumpRow struct {
	loopKind
	Peak      float64 `json:"peak"`
	ExactPeak float64 `json:"exact_peak"`
	Ledge     float64 `json:"ledge"`
	Lands     bool    `json:"lands"`
}

func (r jumpRow) cells() []cell {
	return r.and(figure("Peak", "%.2f", r.Peak), figure("Exact", "%.2f", r.ExactPeak),
		either(fmt.Sprint("Ledge at ", r.Ledge), r.Lands, "lands", "misses"))
}

func measureJump() (rows []jumpRow) {
	t := run(sceneAt("jump", 60), 4*time.Second) // each of the scene's lanes is a loop of its own
	for _, kind := range bothTimesteps(30, 60, 144) {
		lane, ledge := fmt.Sprint(kind.Timestep, " ", kind.FPS), t.reading("ledge")
		rows = append(rows, jumpRow{kind, t.reading(lane + " peak"), t.reading("exact peak"), ledge, t.reading(lane+" rest") == ledge})
	}
	return rows
}

type tunnelRow struct {
	loopKind
	HitchMs float64 `json:"hitch_ms"`
	Stopped int     `json:"stopped"`
	Through int     `json:"through"`
}

func (r tunnelRow) cells() []cell {
	return r.and(figure("Hitch every 2 s", "%.0f ms", r.HitchMs), count("Stopped", r.Stopped), count("Through", r.Through))
}

var hitches = rig.Load{Stall: 200 * time.Millisecond, StallEvery: 2 * time.Second}

func measureTunnel() (rows []tunnelRow) {
	for _, kind := range bothTimesteps(60) {
		for _, load := range []rig.Load{{}, hitches} {
			s := kind.settings("tunnel")
			s.Load = load
			t := run(s, 11*time.Second)
			rows = append(rows, tunnelRow{kind, rig.Ms(load.Stall), int(t.reading("stopped")), int(t.reading("through"))})
		}
	}
	return rows
}

// oneRound is long enough for the spring scene to settle, and ends before it starts again.
const oneRound = 2500 * time.Millisecond

type springRow struct {
	loopKind
	StoppingDistance float64 `json:"stopping_distance"`
	ExactDistance    float64 `json:"exact_distance"`
	PeakEnergy       float64 `json:"peak_energy"` // over the energy at the start
	BlewUp           bool    `json:"blew_up"`
}

func (r springRow) cells() []cell {
	return r.and(figure("Block stops at", "%.2f", r.StoppingDistance), figure("Exact", "%.2f", r.ExactDistance),
		figure("Peak energy", "%.2fx", r.PeakEnergy), either("Spring", r.BlewUp, "blows up", "settles"))
}

func measureSpring() (rows []springRow) {
	for _, kind := range bothTimesteps(20, 30, 60, 144) {
		t := run(kind.settings("spring"), oneRound)
		rows = append(rows, springRow{
			kind, t.reading("stopping distance"), t.reading("exact distance"), t.reading("peak energy"), t.reading("blow-ups") > 0,
		})
	}
	return rows
}

type driftRow struct {
	loopKind
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Score  int     `json:"score"`
	Health int     `json:"health"`
	Hash   string  `json:"hash"`
}

func (r driftRow) cells() []cell {
	return r.and(figure("Player x", "%.2f", r.X), figure("Player y", "%.2f", r.Y),
		count("Score", r.Score), count("Health", r.Health), cell{"Hash", r.Hash})
}

// The keys that are down in each beat of the drift experiment's game. The first
// is empty, since keys are set only after a frame.
const (
	rightKeys = ".#################################.."
	jumpKeys  = "..#...#....#....#..#.#....#........."

	// A beat is a whole number of frames at 30 and 144 fps, and of 60 Hz steps,
	// so every loop gets each key at the same moment of the game.
	beat = time.Second / 6
)

func playScript(r *rig.Rig, _ history.Record) {
	now := int((r.History.Totals().Simulated + time.Microsecond) / beat) // periods are truncated
	if now >= len(rightKeys) {
		r.Stop()
		return
	}
	r.SetKey(world.Right, rightKeys[now] == '#')
	r.SetKey(world.Jump, jumpKeys[now] == '#')
}

func measureDrift() (rows []driftRow) {
	for _, kind := range bothTimesteps(30, 144) {
		t := run(kind.settings("platformer"), time.Minute, playScript)
		rows = append(rows, driftRow{kind, t.reading("x"), t.reading("y"), int(t.reading("score")), int(t.reading("health")), t.Hash})
	}
	return rows
}
