package settings_test

import (
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
)

func parseLine(defaults settings.Options, args ...string) (settings.Options, error) {
	var names []string
	for _, s := range settings.All() {
		names = append(names, s.Name)
	}
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	set.SetOutput(io.Discard)
	flags := settings.Bind(set, defaults, names...)
	if err := set.Parse(args); err != nil {
		return defaults, err
	}
	return flags.Options()
}

// someTexts has valid values for every setting, and invalid ones too.
var someTexts = []string{
	"", " ", "0", "-0", "1", "-1", "2", "59.94", "144hz", "10000", "1e12", "1e999", "NaN", "inf", "0x10", "18446744073709551615",
	"1ns", "999ns", "0.1ms", "16.6667ms", " 250 ms", "1.000000001s", "1m", "59m59.999999999s", "1h0.000000001s", "168h", "-1s", "999999999h",
	"off", "AUTO", "true", "no", "17,17, 1004ms", "17,,17", "0.0000005", "604799999.999999", "640x480", "800X600", "1x1", "game.csv", "\x1b[2J", "é\xff",
}

func textsFor(s settings.Setting) []string {
	texts := slices.Clone(someTexts)
	for _, c := range s.Choices {
		texts = append(texts, c.Name, strings.ToUpper(c.Name))
	}
	return texts
}

// start returns options under which every setting can be set.
func start() settings.Options {
	o := settings.Windowed()
	o.UsePreset("godot-default")
	return o
}

// checkText reports whether a text was taken. Either way, nothing may go wrong.
func checkText(t *testing.T, s settings.Setting, text string) bool {
	t.Helper()
	o := start()
	if err := s.Set(&o, text); err != nil {
		if !reflect.DeepEqual(o, start()) {
			t.Errorf("--%s %q was refused, yet changed the options to %+v", s.Name, text, o)
		}
		if message := err.Error(); !strings.Contains(message, "; want ") || !printable(message) || len(message) > 600 {
			t.Errorf("--%s %q: %q is not a short, plain line that says what is allowed", s.Name, text, message)
		}
		return false
	}
	if err := o.Config().Validate(); err != nil {
		t.Errorf("--%s %q was taken, but %v", s.Name, text, err)
	}

	shown, again := s.Get(&o), start()
	if err := s.Set(&again, shown); err != nil || s.Get(&again) != shown {
		t.Errorf("--%s %q is shown as %q, which gives %q and error %v", s.Name, text, shown, s.Get(&again), err)
	}
	if rounded := s.Name == "hz"; !rounded && !reflect.DeepEqual(o, again) {
		t.Errorf("--%s %q is shown as %q, which means something else", s.Name, text, shown)
	}
	return true
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

func TestEverySettingReadsBackWhatItShows(t *testing.T) {
	for _, s := range settings.All() {
		shown := map[string]bool{}
		for _, text := range textsFor(s) {
			if o := start(); checkText(t, s, text) && s.Set(&o, text) == nil {
				shown[s.Get(&o)] = true
			}
		}
		if len(shown) < 2 {
			t.Errorf("--%s only ever showed %v", s.Name, shown)
		}
	}
}

func FuzzSettings(f *testing.F) {
	for _, text := range someTexts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range settings.All() {
			checkText(t, s, text)
		}
		if echo := phrase.Echo(text); !printable(echo) {
			t.Errorf("Echo(%q) = %q", text, echo)
		}
	})
}

func TestEveryControlIsExplainedAndTakesItsOwnRange(t *testing.T) {
	seen := map[string]bool{}
	for _, s := range settings.All() {
		if seen[s.Name] || s.Help == "" || s.Label != "" && s.Tip == "" {
			t.Errorf("--%s is listed twice, or lacks its help or tooltip", s.Name)
		}
		seen[s.Name] = true

		if s.On != "" && (!checkText(t, s, s.On) || !checkText(t, s, settings.Off)) {
			t.Errorf("--%s cannot be switched between %s and off", s.Name, s.On)
		}
		if s.Slider.Max == 0 {
			continue
		}
		for _, end := range []float64{s.Slider.Min, s.Slider.Max} {
			o := start()
			err := s.Set(&o, strconv.FormatFloat(end, 'f', -1, 64)+s.Slider.Unit)
			if got := s.Slider.Position(&o); err != nil || math.Abs(got-end) > end*1e-6 {
				t.Errorf("--%s dragged to %v stands at %v, error %v", s.Name, end, got, err)
			}
		}
	}
}

func TestArgsGiveTheSettingsBack(t *testing.T) {
	// Under auto, the clock's own MaxAccum is only a leftover.
	inForce := func(s rig.Settings) rig.Settings {
		s.Clock = s.Config()
		return s
	}
	r := rand.New(rand.NewPCG(1, 0))
	for _, defaults := range []settings.Options{settings.Headless(), settings.Windowed()} {
		if args := settings.Args(defaults.Settings, defaults); len(args) > 0 {
			t.Errorf("the defaults need %q", args)
		}
		for range 300 {
			o := defaults
			for _, s := range settings.All() {
				texts := textsFor(s)
				for range r.IntN(20) {
					_ = s.Set(&o, texts[r.IntN(len(texts))])
				}
			}
			args := settings.Args(o.Settings, defaults)
			if got, err := parseLine(defaults, args...); err != nil || inForce(got.Settings) != inForce(o.Settings) {
				t.Fatalf("%q, error %v:\n got %+v\nwant %+v", args, err, got.Settings, o.Settings)
			}
		}
	}
}

func TestDurationsAreShownToTheNanosecond(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 0))
	for range 20_000 {
		d := time.Duration(r.Int64() >> r.IntN(63))
		if got, err := time.ParseDuration(settings.FormatDuration(d)); err != nil || got != d {
			t.Fatalf("%d ns is shown as %s", d, settings.FormatDuration(d))
		}
	}
}

func TestEachRangeEndsWhereItSays(t *testing.T) {
	for _, c := range []struct{ name, under, least, most, over string }{
		{"hz", "0.999", "1", "10000", "10000.1"},
		{"step", "99.999us", "100us", "1s", "1.000000001s"},
		{"speed", "0.009", "0.01", "100", "100.1"},
		{"bodies", "-1", "0", "2000000", "2000001"},
		{"step-cost", "-1ns", "0", "60s", "60.001s"},
		{"draw-cost", "-1ns", "0", "60s", "60.001s"},
		{"stall", "-1ns", "0", "60s", "60.001s"},
		{"jitter", "-1ns", "0", "60s", "60.001s"},
		{"frames", "17,-0.001", "0", "17,604800000", "17,604800000.001"},
		{"steps", "0", "1", "1e12", "1000000000001"},
	} {
		for text, valid := range map[string]bool{c.under: false, c.least: true, c.most: true, c.over: false} {
			_, err := parseLine(settings.Headless(), "--"+c.name, text)
			if (err == nil) != valid || !valid && !strings.HasPrefix(err.Error(), "--"+c.name+" "+text+": ") {
				t.Errorf("--%s %s: error %v; valid is %t", c.name, text, err, valid)
			}
		}
	}
}

func TestTheWindowKeepsVsyncUnlessGivenOtherPacing(t *testing.T) {
	for line, want := range map[string]bool{
		"": true, "--hz 30": true, "--vsync=false": false, "--fps 0": false, "--fps 30": false,
		"--frames 17": false, "--capture a.csv": false, "--vsync --fps 30": true, "--fps 30 --vsync": true,
	} {
		if o, err := parseLine(settings.Windowed(), strings.Fields(line)...); err != nil || o.VSync != want {
			t.Errorf("%q: vsync %t, error %v; want %t", line, o.VSync, err, want)
		}
	}
}

func TestAPresetKeepsItsNameThroughEdits(t *testing.T) {
	preset, _ := settings.Find("preset")
	for line, want := range map[string][2]string{
		"--preset phaser":                                 {"phaser", "phaser"},
		"--preset phaser --speed 2 --snap 60":             {"phaser", "phaser"},
		"--preset phaser --hz 30":                         {"phaser", "custom"},
		"--preset godot --jitter-fix 0.5":                 {"godot", "custom"},
		"--preset ebitengine":                             {"ebitengine", "ebitengine"}, // its Config is that of unguarded
		"--max-frame off --max-accum off --max-steps off": {"default", "custom"},
	} {
		o, err := parseLine(settings.Headless(), strings.Fields(line)...)
		if got := [2]string{o.Preset, preset.Get(&o)}; err != nil || got != want {
			t.Errorf("%s: the preset is %s and is shown as %s, error %v; want %v", line, got[0], got[1], err, want)
		}
	}
}

func TestGodotsSettingsAreRefusedWhereTheyWouldDoNothing(t *testing.T) {
	_, err := parseLine(settings.Headless(), "--jitter-fix", "1", "--preset", "unity")
	const want = "--jitter-fix 1: only Godot has this setting, and the preset is unity; want the preset godot-default or godot"
	if err == nil || err.Error() != want {
		t.Errorf("got %v", err)
	}
}
