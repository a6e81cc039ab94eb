package attach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop"
)

// Request is a setting to give to every game that connects.
type Request struct {
	key      Key
	value    float64
	source   string // names it in a message: "--max-steps 3"
	optional bool   // a game may lack it
	follows  bool   // it is max-accum, and takes the value of the game's own max-frame
}

// Settings names the clock and load settings that a game can be given.
func Settings() []string {
	names := []string{"preset", "config", "hz"}
	for _, key := range Keys() {
		names = append(names, key.String())
	}
	return append(names, LoadSettings...)
}

// Requests returns the clock settings that the user gave, and no defaults. It
// refuses a clock or load setting that no probe could apply.
func Requests(o settings.Options) ([]Request, error) {
	if err := checkReach(o); err != nil {
		return nil, err
	}
	var requests []Request
	for _, key := range Keys() {
		e, given := lastToSet(o.Given, key)
		if !given {
			continue
		}
		r := Request{key: key, value: keys[key].get(o.Config()), source: e.Source}
		auto := key == MaxAccum && o.AutoAccum
		r.follows = auto && !o.Has("max-frame", "preset")
		// A preset or a saved file names every key, so one that does nothing need not be there.
		wholesale := e.Name == "preset" || !strings.HasPrefix(e.Source, "--"+e.Name+" ")
		r.optional = wholesale && (auto || r.value == keys[key].get(loop.Config{Speed: 1}))
		requests = append(requests, r)
	}
	return requests, nil
}

func lastToSet(given []settings.Entry, key Key) (settings.Entry, bool) {
	for _, e := range slices.Backward(given) {
		if k, ok := FindKey(e.Name); ok && k == key || e.Name == "preset" && key != Speed {
			return e, true
		}
	}
	return settings.Entry{}, false
}

// checkReach lets a saved file through, which names every setting, as long as
// those that are out of a probe's reach are at their defaults.
func checkReach(o settings.Options) error {
	defaults := settings.Headless()
	defaults.UsePreset(o.Preset)
	for _, e := range slices.Backward(o.Given) {
		s, _ := settings.Find(e.Name)
		if (s.Group == settings.Clock || s.Group == settings.Load) && !slices.Contains(Settings(), s.Name) && s.Get(&o) != s.Get(&defaults) {
			return fmt.Errorf("%s: a probe cannot apply this; an attached game takes %s", e.Source, strings.Join(Settings(), ", "))
		}
	}
	return nil
}
