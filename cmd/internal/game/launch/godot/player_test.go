package godot

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/gofrs/flock"
	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/verify"
	"github.com/stepscope/stepscope/cmd/internal/game/verify/verifytest"
)

func verifyJumpers(t *testing.T, flags verify.Flags) *verify.Result {
	t.Helper()
	p, err := newPlayer(t.Context(), jumpers(t))
	if err != nil {
		t.Fatal(err)
	}
	return verifytest.Verify(t, p, flags)
}

func TestTheCorrectGamesAndTheClassicBugs(t *testing.T) {
	for _, c := range verifytest.Cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Setenv("CASE", c.Name)
			flags := verifytest.Flags()
			flags.Watch = map[string][]string{"player": {"Player:position"}, "shown": {"Shown:position"}, "camera": {"Camera:position:x"}}[c.Watch]
			c.Check(t, verifyJumpers(t, flags))
		})
	}
}

func TestBodiesAndCamerasAreJudgedAndRepeat(t *testing.T) {
	flags := verifytest.Flags()
	flags.Press, flags.Rates = []string{"jump@1s"}, "30,50,144"
	r := verifyJumpers(t, flags)
	if r.Outcome != verify.Same {
		t.Errorf("%s: %q", r.Outcome, r.Problems)
	}
	got := map[string]verify.Outcome{}
	for _, v := range r.Values {
		got[strings.Replace(v.Name, ":global_position", "", 1)] = v.Outcome
	}
	for name, want := range map[string]verify.Outcome{
		"Polled:y": verify.Identical, "ByEvent:y": verify.Identical, "Patrol:x": verify.Identical,
		"RigidBody2D:y": verify.Identical, "RigidBody2D#5:y": verify.Identical, // at random, by a timer
		"Player:y": verify.Close, "Camera:x": verify.Close, "ByClock:x": verify.Close, "Shown:x": "",
	} {
		if got[name] != want {
			t.Errorf("%s is %q; want %q", name, got[name], want)
		}
	}
}

// A scene changes at the end of a frame, and so after more steps at a lower rate.
func TestLuckIsTheSameAfterAChangeOfScene(t *testing.T) {
	flags := verifytest.Flags()
	flags.Press, flags.Hold, flags.Rates = []string{"escape@1s"}, nil, "30,144"
	flags.Watch = []string{"Main:last_drop"}
	if r := verifyJumpers(t, flags); r.Outcome != verify.Same {
		t.Errorf("%s: %+v", r.Outcome, r.Values)
	}
}

func TestRunsThatTheEnginePutsOutOfStepDoNotDiffer(t *testing.T) {
	const game = `extends Node2D
var steps := 0
var x := 0.0
func _physics_process(delta):
	steps += 1
	x += 60 * delta
	%s
`
	for name, c := range map[string]struct {
		script string
		want   verify.Outcome
	}{
		"respawns":              {"if steps == 21: get_tree().reload_current_scene()", verify.Unknown},
		"slow motion":           {"Engine.time_scale = 0.01 if steps % 10 >= 5 else 1.0", verify.Unknown},
		"a fault after respawn": {"if Engine.get_physics_frames() == 21: get_tree().reload_current_scene()\nfunc _process(_delta):\n\tif Engine.get_physics_frames() > 40: x += 100", verify.Differs},
	} {
		t.Run(name, func(t *testing.T) {
			dir := variant(t, map[string]string{"main.gd": fmt.Sprintf(game, c.script)})
			flags := verifytest.Flags()
			flags.Rates, flags.Watch = "30,144", []string{":x"}
			r := verifytest.Verify(t, &player{engine: *program, copied: projectCopy{dir, flock.New("")}}, flags)
			if said := fmt.Sprint(r.Problems); r.Rates[0].Outcome != c.want || strings.Contains(said, "at another step") != (c.want == verify.Unknown) {
				t.Errorf("%v: %s; want %s at 30 fps", r.Rates, said, c.want)
			}
		})
	}
}

func TestARunHasEmptySavesTheProjectsWindowAndAMouse(t *testing.T) {
	flags := verifytest.Flags()
	flags.Rates, flags.Click, flags.Watch = "30", []string{"300,200@1s"}, []string{":launches", ":window_width", "Main:clicked_at"}
	got := ""
	for _, v := range verifyJumpers(t, flags).Values {
		for _, run := range v.Runs {
			if run.Greatest != nil {
				got += fmt.Sprint(*run.Greatest, " ")
			}
		}
	}
	if want := "1 1 1152 1152 300 300 200 200 "; got != want {
		t.Errorf("the greatest values are %s; want %s", got, want)
	}
}

func TestAGameThatWasNotSeenToPlayDoesNotPass(t *testing.T) {
	const (
		start = "extends Node2D\nfunc add(node, called):\n\tnode.name = called\n\tadd_child(node)\nfunc _ready():\n"
		crate = "\tadd(RigidBody2D.new(), 'Crate')\n"
		ball  = "\tadd(Area2D.new(), 'Ball')\n"
	)
	for name, c := range map[string]struct{ script, want string }{
		"no body":           {ball + "func _process(delta): $Ball.position.x += delta", "[Ball:position:x]"},
		"a menu":            {"\tadd(Camera2D.new(), 'Eye')\nfunc _process(delta): $Eye.position.x += delta", "No physics body moved"},
		"an idle player":    {crate + "\tadd(Jumper.new('by-clock'), 'Hero')\n\t$Hero.set_process(false)", "Hero reads input but never moved"},
		"pipes":             {crate + ball + "func _process(_delta): $Ball.position.x += 4", "Try --watch Ball:position"},
		"pipes that stop":   {crate + ball + "func _process(_delta): $Ball.position.x = minf($Ball.position.x + 4, 400)", "Try --watch Ball:position"},
		"ground that wraps": {crate + ball + "func _process(_delta): $Ball.position.x = fmod($Ball.position.x + 4, 600)", "Try --watch Ball:position"},
		"the step cap":      {crate + "\tEngine.physics_ticks_per_second = 300", "needs 10 steps, and max_physics_steps_per_frame is 8"},
		"an error":          {crate + "\tget_node_or_null('Nobody').show()", "res://main.gd:7: "},
		"a typo":            {crate + "\tnonsense()", `res://main.gd:7: Parse Error: Function "nonsense()" not found`},
	} {
		t.Run(name, func(t *testing.T) {
			dir := variant(t, map[string]string{"main.gd": start + c.script + "\n"})
			flags := verifytest.Flags()
			flags.Rates = "30"
			r := verifytest.Verify(t, &player{engine: *program, copied: projectCopy{dir, flock.New("")}}, flags)
			if said := fmt.Sprint(r.Problems, r.Suggestions); r.Outcome != verify.Unknown || !strings.Contains(said, c.want) {
				t.Errorf("%s: %s; want unknown, and %q", r.Outcome, said, c.want)
			}
		})
	}
}

func TestOnlyTravelInProportionToTheRateIsDoubted(t *testing.T) {
	var seen travel
	for _, c := range []struct {
		rate    play.Rate
		line    string
		doubted bool
	}{
		{60, "100 Pipe", false},
		{30, "50 Pipe", true},
		{144, "200 Pipe", true},
		{144, "180 Pipe", false},
		{144, "100 Pipe", false},
		{65, "100 Pipe", false},
		{30, "50 Latecomer", false},
		{30, "nan Pipe", false},
	} {
		run := play.NewRun(&play.Script{Rate: c.rate})
		if seen.compare(run, c.line); len(run.Doubts) > 0 != c.doubted {
			t.Errorf("%q at %v fps: %q", c.line, c.rate, run.Doubts)
		}
	}
}

func TestLinesAreWholeShortAndWithoutColour(t *testing.T) {
	var got []string
	w := &lineWriter{each: func(line string) { got = append(got, line) }}
	long := strings.Repeat("x", longestLine)
	for _, piece := range []string{"\x1b[1;31mSCRIPT ", "ERROR:\x1b[0m no\r\n", long, long + "\nend\npartial"} {
		_, _ = io.WriteString(w, piece)
	}
	if want := []string{"SCRIPT ERROR: no", long, "end"}; !slices.Equal(got, want) {
		t.Errorf("%.40q", got)
	}
}
