package godot

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
)

// travel keeps a game from passing on its bodies while something else, such as its pipes, moves
// by so much in each frame. Nodes that are not judged may differ a little in a correct game, so
// only a speed in proportion to the frame rate counts.
type travel struct {
	mutex  sync.Mutex
	atBase map[string]float64 // by node. The runs at 60 fps come first
	named  string             // one node is enough to name, of what may be hundreds
}

const (
	// leastRatio keeps to rates at which speed per frame cannot be taken for speed per second.
	leastRatio = 1.5
	// travelSlack allows for a node whose speed varies.
	travelSlack = 0.2
)

// compare takes the "DISTANCE NODE" of a shim's travel line: its median move between checkpoints.
func (t *travel) compare(run *play.Run, line string) {
	number, node, _ := strings.Cut(line, " ")
	distance, _ := strconv.ParseFloat(number, 64) // what is no number is no distance
	t.mutex.Lock()
	defer t.mutex.Unlock()
	rate := run.Script.Rate
	if rate == play.Base {
		if t.atBase == nil {
			t.atBase = map[string]float64{}
		}
		t.atBase[node] = distance
		return
	}
	frames := float64(rate) / float64(play.Base)
	if max(frames, 1/frames) >= leastRatio && math.Abs(distance/t.atBase[node]/frames-1) <= travelSlack {
		if t.named == "" {
			t.named = node
		}
		run.Tell("doubt %s is not judged, but its speed follows the frame rate. Try --watch %[1]s:position.", t.named)
	}
}
