package main

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/cli"
	"github.com/stepscope/stepscope/cmd/internal/sim/experiment"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func runExperiment(t *testing.T, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, messages strings.Builder
	root := rootCommand()
	root.SetOut(&out)
	root.SetErr(&messages)
	code = cli.Run(t.Context(), root, append([]string{"experiment"}, args...))
	return out.String(), messages.String(), code
}

func TestEveryExperimentIsListedAndPrinted(t *testing.T) {
	list, _, _ := runExperiment(t)
	for _, e := range experiment.All() {
		if !strings.Contains(list, e.Name) || !strings.Contains(list, e.Title) {
			t.Errorf("%s is not in the list:\n%s", e.Name, list)
		}
		out, messages, code := runExperiment(t, e.Name)
		if code != 0 || messages != "" || !strings.Contains(out, e.Run().Lesson) {
			t.Errorf("%s: exit %d, %q\n%s", e.Name, code, messages, out)
		}
	}
}

func TestAnExperimentsJSONHasItsMeasurementsAsNumbers(t *testing.T) {
	out, _, _ := runExperiment(t, "jump", "--json")
	var got struct {
		Name, Lesson string
		Rows         []struct {
			Timestep  string
			FPS, Peak float64
			Lands     bool
		}
	}
	if err := json.Unmarshal([]byte(out), &got); err != nil || len(got.Rows) != 6 {
		t.Fatalf("%v in:\n%s", err, out)
	}
	if r := got.Rows[0]; got.Name != "jump" || got.Lesson == "" || r.Timestep != "variable" || r.FPS != 30 || int(r.Peak) != 75 || r.Lands {
		t.Errorf("got %+v", got)
	}
}

func TestAnExperimentsFlagsGiveItsSetup(t *testing.T) {
	out, _, _ := runExperiment(t, "--json")
	var list []aboutExperiment
	if err := json.Unmarshal([]byte(out), &list); err != nil || len(list) != len(experiment.All()) {
		t.Fatalf("%v in:\n%s", err, out)
	}
	for i, e := range experiment.All() {
		set := pflag.NewFlagSet("stepscope", pflag.ContinueOnError)
		flags := settings.Bind(set, settings.Windowed(), settings.In(settings.Clock, settings.World, settings.Drawing, settings.Load, settings.Frames)...)
		if err := set.Parse(list[i].Flags); err != nil {
			t.Fatal(err)
		}
		want := e.Settings()
		if got, err := flags.Options(); err != nil || got.Settings != want {
			t.Errorf("%s: %v gives %+v, %v; want %+v", e.Name, list[i].Flags, got.Settings, err, want)
		}
	}
}

func TestABadExperimentNameSaysWhatIsAllowed(t *testing.T) {
	for want, args := range map[string][]string{
		"spirl (the nearest is spiral); want one of spiral, stall": {"spirl"},
		`"\x1b[2J"`:           {"\x1b[2J"},
		"want one experiment": {"jump", "spiral"},
	} {
		if out, messages, code := runExperiment(t, args...); code != 2 || out != "" || !strings.Contains(messages, want) {
			t.Errorf("%q: exit %d, %q, %q", args, code, out, messages)
		}
	}
}
