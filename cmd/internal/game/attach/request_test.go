package attach

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func requestsOf(t *testing.T, flags string) ([]Request, error) {
	t.Helper()
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	bound := settings.Bind(set, settings.Headless(), settings.In(settings.Clock, settings.Load)...)
	if err := set.Parse(strings.Fields(flags)); err != nil {
		t.Fatal(err)
	}
	o, err := bound.Options()
	if err != nil {
		t.Fatal(err)
	}
	return Requests(o)
}

func TestOnlyWhatWasGivenIsAskedFor(t *testing.T) {
	saved := settings.Windowed().Settings
	saved.Clock.MaxSteps = 0
	path := filepath.Join(t.TempDir(), "saved.toml")
	if err := os.WriteFile(path, settings.Encode(saved), 0o666); err != nil {
		t.Fatal(err)
	}
	const clamp, limit = "has max-frame 100000000", "has max-accum 0"
	for _, c := range []struct {
		flags     string
		has, want []string
		refusal   string
	}{
		{flags: "--step-cost 1ms", has: []string{clamp, limit}},
		{flags: "--hz 50", has: []string{clamp}, want: []string{"set step 20000000"}},
		{flags: "--max-frame 50ms", has: []string{clamp, limit}, want: []string{"set max-frame 50000000"}},
		{flags: "--max-accum auto", has: []string{limit, clamp}, want: []string{"set max-accum 100000000"}},
		{flags: "--max-accum auto --max-frame 50ms", has: []string{limit, clamp}, want: []string{"set max-accum 50000000", "set max-frame 50000000"}},
		{flags: "--preset unguarded", has: []string{clamp}, want: []string{"set step 16666666", "set max-frame 0"}},
		{flags: "--config " + path, has: []string{clamp}, want: []string{"set step 16666666", "set max-frame 250000000"}},
		{flags: "--preset default --max-frame 100ms", has: []string{clamp}, want: []string{"set step 16666666", "set max-frame 100000000"},
			refusal: "--preset default: pong has no max-steps setting"},
		{flags: "--max-steps off", refusal: "--max-steps off: pong has no max-steps setting"},
	} {
		requests, err := requestsOf(t, c.flags)
		if err != nil {
			t.Fatalf("%s: %v", c.flags, err)
		}
		s := listen(t)
		s.Request(requests)
		p := s.dial(slices.Concat([]string{hello, hasStep}, c.has, []string{aFrame})...)
		s.want(Attached)
		if c.refusal != "" {
			s.want(Refused, c.refusal)
		}
		s.want(Framed)
		s.EndStall()
		p.Want(append(c.want, "stall 0")...)
	}
}

func TestWhatNoProbeCanApplyIsRefused(t *testing.T) {
	for _, flag := range []string{"--snap 60", "--overflow drop", "--jitter 5ms", "--spike 5ms"} {
		if _, err := requestsOf(t, flag); err == nil || !strings.HasPrefix(err.Error(), flag+": a probe cannot apply this") {
			t.Errorf("%s: %v", flag, err)
		}
	}
}
