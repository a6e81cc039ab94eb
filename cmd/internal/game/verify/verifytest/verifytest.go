// Package verifytest holds every engine's launcher to one table of outcomes.
//
// An engine's tests bring one small game, in a variant for each case. Its player
// runs at 220 pixels a second while right is held. At a press of space it jumps at
// 400, under a gravity of 900. Unless the case says otherwise, it takes fixed steps
// at 60 Hz, and keeps a press until a step has used it.
package verifytest

import (
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/verify"
)

// Case is a variant of the game, and what must become of it.
type Case struct {
	Name string
	// Watch is "player" for its x and y, "shown" for where it is drawn, or "camera" for that one's x.
	Watch string
	// Differs and Same list rates. One that is in neither may go either way.
	Differs, Same string
	Pattern       string
}

const every = "30 144 240 uneven"

// Cases are the correct games, and then the classic bugs.
var Cases = []Case{
	{Name: "fixed-50", Watch: "player", Same: every},
	{Name: "fixed-60", Watch: "player", Same: every},
	{Name: "fixed-64", Watch: "player", Same: every},
	{Name: "fixed-120", Watch: "player", Same: every},
	{Name: "interpolated", Watch: "shown", Same: every},
	// The camera closes in by 1 - exp(-6 dt) in each frame.
	{Name: "smoothed-camera", Watch: "camera", Same: every},

	{Name: "per-frame", Watch: "player", Differs: every, Pattern: "speed-follows-fps"},
	{Name: "gravity-each-frame", Watch: "player", Differs: every, Pattern: "added-each-frame"},
	{Name: "variable-step", Watch: "player", Differs: every, Pattern: "drifts"},
	// A second jump in the air does nothing, and an uneven frame may happen to take a step.
	{Name: "press-cleared", Watch: "player", Differs: "144 240", Same: "30", Pattern: "press-lost"},
	// The camera closes in by a tenth in each frame.
	{Name: "constant-lerp", Watch: "camera", Differs: every, Pattern: "drifts"},
	// Delta time is clamped to a sixtieth of a second.
	{Name: "clamped", Watch: "player", Differs: "30 uneven", Same: "144 240", Pattern: "slows-down"},
}

// Flags returns the input that the cases expect. Add the engine's paths to Watch.
func Flags() verify.Flags {
	f := verify.Defaults()
	f.Press, f.Hold, f.Duration, f.Wait = []string{"space@1s"}, []string{"right@0.5s-3s"}, "4s", "2m"
	return f
}

// Verify plays a game, and closes it.
func Verify(t *testing.T, player play.Player, flags verify.Flags) *verify.Result {
	t.Helper()
	defer player.Close()
	request, err := flags.Parse()
	if err != nil {
		t.Fatal(err)
	}
	result, err := request.Verify(t.Context(), player, func(int64, int64) {})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Check holds a result to the case, rate by rate.
func (c Case) Check(t *testing.T, r *verify.Result) {
	t.Helper()
	want := verify.Same
	if c.Differs != "" {
		want = verify.Differs
	}
	if r.Outcome != want {
		t.Errorf("the outcome is %s, want %s; problems: %q %q", r.Outcome, want, r.Problems, r.Output)
	}
	for _, rate := range r.Rates {
		if strings.Contains(c.Differs, rate.Rate) && rate.Outcome != verify.Differs || strings.Contains(c.Same, rate.Rate) && rate.Outcome != verify.Same {
			t.Errorf("at %s the outcome is %s", rate.Rate, rate.Outcome)
		}
	}
	var patterns []string
	for _, p := range r.Patterns {
		patterns = append(patterns, p.ID)
	}
	if got := strings.Join(patterns, " "); c.Pattern != "" && got != c.Pattern {
		t.Errorf("the patterns are %q, want %q", got, c.Pattern)
	}
}
