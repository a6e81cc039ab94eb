package verify

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
)

func planOf(line string, traits play.Traits) (*Request, play.Plan, error) {
	f := Defaults()
	texts := map[string]*string{"rates": &f.Rates, "duration": &f.Duration, "warm-up": &f.WarmUp, "tolerance": &f.Tolerance}
	lists := map[string]*[]string{"watch": &f.Watch, "press": &f.Press, "hold": &f.Hold, "click": &f.Click}
	for flag := range strings.FieldsSeq(line) {
		name, text, _ := strings.Cut(flag, "=")
		if texts[name] != nil {
			*texts[name] = text
		} else if lists[name] != nil {
			*lists[name] = append(*lists[name], text)
		}
	}
	r, err := f.Parse()
	if err != nil {
		return nil, play.Plan{}, err
	}
	plan, err := r.plan(traits)
	return r, plan, err
}

func TestInputMovesToCheckpoints(t *testing.T) {
	r, plan, err := planOf("press=space@1.2s press=SPACE@1s hold=jump@0s-5s press=return@2s click=3,4@2.5s", play.Traits{Actions: []string{"jump"}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for k, inputs := range plan.Input {
		for _, in := range inputs {
			got = append(got, fmt.Sprint(k, ":", in.Key.Name, in.X+in.Y, in.Down))
		}
	}
	const want = "0:jump0 true, 6:space0 true, 7:space0 false, 7:space0 true, 8:space0 false, 12:enter0 true, 13:enter0 false, 15:7 true, 16:7 false, 30:jump0 false"
	if strings.Join(got, ", ") != want {
		t.Errorf("the input is %q", got)
	}
	if len(r.notes) != 1 || !strings.Contains(r.notes[0], "space@1.2s was given at 1.17 s") {
		t.Errorf("the notes are %q", r.notes)
	}
}

func TestBadFlagsAreNamed(t *testing.T) {
	many := ""
	for i := range mostWatched + 1 {
		many += fmt.Sprint(" watch=v", i)
	}
	for line, want := range map[string]string{
		"press=spcae@1s":                   "the nearest is space",
		"press=jmp@1s":                     "the game's actions (jump)",
		"press=space":                      "want KEY@TIME",
		"press=space@1":                    "not a time with a unit",
		"press=space@-1s":                  "before the start",
		"press=space@5s":                   "past the end of the run, at 5 s",
		"press=space@2562047h":             "past the end",
		"hold=a@1s-6s":                     "past the end",
		"hold=a@2s-1s":                     "ends before it begins",
		"hold=a@1s":                        "want KEY@FROM-TO",
		"hold=a@1s-3s press=a@2s":          "overlaps --press a@2s",
		"click=1@1s":                       "want X,Y@TIME",
		"click=1,1@1s":                     "no clicks",
		"rates=60":                         "besides 60",
		"rates=9":                          "from 10 to 1000",
		"rates=1001":                       "from 10 to 1000",
		"rates=30,":                        "not a rate",
		"rates=uneven":                     "no uneven run",
		"rates=11,12,13,14,15,16,17,18,19": "1 to 8 rates",
		"duration=0.5s":                    "want 1 s to",
		"duration=6m":                      "out of range",
		"warm-up=4.7s":                     "longer --duration",
		"tolerance=1":                      "with its sign",
		"tolerance=NaN%":                   "from 0% to 100%",
		"watch=":                           "want a path",
		"watch=a\x1bb":                     `"a\x1bb"`,
		many:                               "at most 32",
	} {
		_, _, err := planOf(line, play.Traits{NoMouse: true, ConstantRate: true, Actions: []string{"jump"}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "--") {
			t.Errorf("%s: got %v, want %q", line, err, want)
		}
	}
}

func FuzzFlags(f *testing.F) {
	f.Add("press=space@1s hold=right@0.5s-3s click=1,2@2s rates=30,uneven duration=4s warm-up=1s tolerance=2% watch=a.b")
	f.Fuzz(func(t *testing.T, line string) {
		_, plan, err := planOf(line, play.Traits{})
		if err != nil {
			return
		}
		down := map[string]bool{}
		for _, inputs := range plan.Input {
			for _, in := range inputs {
				if down[in.Key.Name] == in.Down {
					t.Fatalf("%q goes the same way twice", in.Key.Name)
				}
				down[in.Key.Name] = in.Down
			}
		}
	})
}

func TestEveryLessonExists(t *testing.T) {
	for _, p := range patterns {
		if !slices.ContainsFunc(experiment.All(), func(e experiment.Experiment) bool { return e.Name == p.lesson }) {
			t.Errorf("%s points to %s", p.id, p.lesson)
		}
	}
}
