package godot

import (
	"bytes"
	"testing"
)

func TestHookTurnsClockAndSeedsToTheShim(t *testing.T) {
	for script, want := range map[string]string{
		"var t := Time.get_ticks_msec() / 1000.0":       "var t := StepscopeHooks.get_ticks_msec() / 1000.0",
		"seed(Time.get_unix_time_from_system())":        "seed(StepscopeHooks.get_unix_time_from_system())",
		"var rng = RandomNumberGenerator.new()":         "var rng = StepscopeHooks.new_generator()",
		"func _ready(): randomize()\r\n":                "func _ready(): StepscopeHooks.randomize_global()\r\n",
		"\tGame.rng.randomize() # it's new":             "\tStepscopeHooks.randomize_object(Game.rng) # it's new",
		"# don't\nprint(\"#\", Time.get_ticks_usec())":  "# don't\nprint(\"#\", StepscopeHooks.get_ticks_usec())",
		"print('\\'', Time.get_ticks_usec(), \"\\\\\")": "print('\\'', StepscopeHooks.get_ticks_usec(), \"\\\\\")",
	} {
		if got := string(hook([]byte(script))); got != want {
			t.Errorf("%q became %q; want %q", script, got, want)
		}
	}
}

func TestHookLeavesTheRestAlone(t *testing.T) {
	for _, script := range []string{
		`label.text = "Time.get_ticks_msec() and randomize()"`,
		"\"\"\"a \" and\nrandomize()\n\"\"\"",
		"# randomize()",
		"func randomize():\n\tsuper.randomize()",
		"$Deck.randomize()",
		"deck().randomize()",
		"_randomize()",
		"GameTime.get_ticks_msec()",
		"Game.Time.get_ticks_msec()",
		"var rng: RandomNumberGenerator",
	} {
		if got := string(hook([]byte(script))); got != script {
			t.Errorf("%q became %q", script, got)
		}
	}
}

func FuzzHookMovesNoLine(f *testing.F) {
	f.Add([]byte("\trng.randomize()\nvar t = Time.get_ticks_msec() # \"\n'''\nrandomize()"))
	f.Fuzz(func(t *testing.T, script []byte) {
		if got := hook(script); bytes.Count(got, []byte("\n")) != bytes.Count(script, []byte("\n")) {
			t.Errorf("%q became %q", script, got)
		}
	})
}
