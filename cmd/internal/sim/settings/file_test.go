package settings

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/world"
)

func loadText(t *testing.T, defaults Options, text string, flags ...Entry) (Options, error) {
	path := filepath.Join(t.TempDir(), "my.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Resolve(defaults, append(flags, Entry{Name: "config", Text: path}))
}

func TestAFileWorksAsPeopleSaveIt(t *testing.T) {
	const plain = "hz = 120\nmax-frame = \"100ms\"\nbodies = 10000\nghosts = true\nframes = \"17,17.5\"\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	for name, text := range map[string]string{
		"plain":           plain,
		"CRLF":            strings.ReplaceAll(plain, "\n", "\r\n"),
		"byte-order mark": "\ufeff" + plain,
		"UTF-16":          utf16,
		"other spellings": "# mine\n\n\tHZ=+120.0 # fast\nmax_frame = '0.1 s'\n\"bodies\" = 10_000\n--ghosts = 'on'\nframes = [\n 17, # one\n 17.5,\n]",
		"hexadecimal":     strings.Replace(plain, "10000", "0x2710", 1),
		"window keys":     plain + "size = '800x600'\nui-scale = 2\nscreenshot = 'a.png'\n",
	} {
		o, err := loadText(t, Headless(), text)
		if err != nil || o.Clock.Step != loop.Hz(120) || o.Clock.MaxFrame != 100*time.Millisecond || o.World.Bodies != 10_000 || !o.Ghosts ||
			!slices.Equal(o.Plan.Frames, []time.Duration{17_000_000, 17_500_000}) {
			t.Errorf("%s: got %+v, %v", name, o, err)
		}
	}
}

func TestABadFileIsNamedWithItsLineAndChangesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"hz = 120\r\nmax-fram = '1s'\r\n": "my.toml, line 2: max-fram: no such setting; the nearest is max-frame",
		"\n\nscene = 'swram'":             "my.toml, line 3: scene = swram: no such choice (the nearest is swarm)",
		"bodies = 5\nhz = 0":              "line 2: hz = 0: out of range; want a rate from 1 to 10000 Hz",
		"hz = nan":                        "line 1: hz = nan: not a number",
		"max-frame = 100":                 "line 1: max-frame = 100: no unit",
		"hz = 5\nmax-frame = 100ms\n":     `line 2: "max-frame = 100ms" is not valid TOML`,
		"hz = 5\nscene = swarm\n":         "line 2: \"scene = swarm\" is not valid TOML",
		"hz = 5\nscene = ":                "line 2",
		"hz = 5\nstep = '1s'":             "give one or the other",
		"max-steps = 1\nmax_steps = 2":    "line 2: max_steps: it is already set",
		"config = 'other.toml'":           "line 1: config: one settings file cannot load another",
		"[clock]\nhz = 5":                 "line 1: section clock",
		"hz = [1]":                        "line 1: hz: a list",
		"csv = true":                      "line 1: csv: not a file's name",
		`"\u001b[2J" = 1`:                 `"\x1b[2J": no such setting`,
		`{"hz": 60}`:                      "line 1",
		" \n":                             "my.toml: the file is empty",
		"\x89PNG\x00":                     "not a text file",
		strings.Repeat("#", 1<<20+1):      "1 MiB",

		strings.Repeat("k = 1\n", 501):                 "line 501: over 500 keys",
		"a = {" + strings.Repeat("k = 1, ", 500) + "}": "line 1: over 500 keys",
	} {
		o, err := loadText(t, Headless(), text)
		if err == nil || !strings.Contains(err.Error(), want) || o.Settings != Headless().Settings {
			t.Errorf("%.40q: got %v; want %q", text, err, want)
		}
	}
}

func TestAFileBeatsThePresetFlagAndLosesToTheOthers(t *testing.T) {
	o, err := loadText(t, Headless(), "max-steps = 3\nhz = 100\n", Entry{Name: "step", Text: "5ms"}, Entry{Name: "preset", Text: "unguarded"})
	if c := o.Config(); err != nil || c.MaxSteps != 3 || c.Step != 5*time.Millisecond || c.MaxFrame != 0 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func anySettings(random *rand.Rand) rig.Settings {
	either := func() bool { return random.IntN(2) == 0 }
	upTo := func(most time.Duration) time.Duration { // of any magnitude, and often 0
		return time.Duration(random.Int64N(int64(most))) >> random.IntN(60)
	}
	s := rig.Settings{
		Clock: loop.Config{
			Step: loop.ShortestStep + upTo(loop.LongestStep-loop.ShortestStep), MaxFrame: upTo(week), MaxAccum: upTo(week),
			MaxSteps: random.IntN(9), Overflow: loop.Overflow(random.IntN(2)), Speed: 0.01 + 99*random.Float64(), Snap: 59.94 * float64(random.IntN(3)),
		},
		AutoAccum: either(), Variable: either(), Ghosts: either(), Latch: either(), TeleportReset: either(), PixelSnap: either(), VSync: either(),
		Scene:  world.Scenes()[random.IntN(len(world.Scenes()))].Name,
		World:  world.Options{Bodies: random.IntN(world.MaxBodies), Seed: math.MaxUint64 >> random.IntN(3), Workers: random.IntN(3)},
		Interp: world.Interp(random.IntN(3)),
		Load: rig.Load{
			StepCost: upTo(rig.MaxDelay), DrawCost: upTo(rig.MaxDelay), Stall: upTo(rig.MaxDelay),
			StallEvery: upTo(week).Truncate(time.Millisecond), Jitter: upTo(rig.MaxDelay), Throttle: upTo(rig.MaxDelay),
		},
		FPS: 29.97 * float64(random.IntN(3)),
	}
	s.Preset = engine.Presets()[random.IntN(len(engine.Presets()))].Name
	if isGodot(s) {
		s.Godot = engine.GodotSettings{JitterFix: random.Float64(), DeltaSmoothing: either()}
	}
	if s.AutoAccum {
		preset, _ := engine.Find(s.Preset)
		s.Clock.MaxAccum = preset.Config.MaxAccum // unused, and so not saved
	}
	return s
}

func TestASavedFileLoadsBackExactlyAndWorksHeadless(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for range 200 {
		want := anySettings(random)
		text := string(Encode(want))
		if o, err := loadText(t, Windowed(), text); err != nil || o.Settings != want {
			t.Fatalf("%s\n got %+v, %v\nwant %+v", text, o.Settings, err, want)
		}
		if o, err := loadText(t, Headless(), text); err != nil || o.Clock != want.Clock || o.FPS == 0 || o.VSync && want.FPS == 0 {
			t.Fatalf("%s\nheadless: got %+v, %v", text, o.Settings, err)
		}
	}
}

func TestTheSampleFileStillLoads(t *testing.T) {
	want := Windowed().Settings
	want.Clock.Step, want.Clock.MaxFrame, want.Scene, want.FPS = loop.Hz(120), 100*time.Millisecond, "platformer", 144
	if o, err := Resolve(Windowed(), []Entry{{Name: "config", Text: "testdata/v1.toml"}}); err != nil || o.Settings != want {
		t.Errorf("got %+v, %v", o.Settings, err)
	}
}

func FuzzParseFile(f *testing.F) {
	f.Add(Encode(Windowed().Settings))
	f.Add([]byte("frames = [1, '2', {a = 1}]\n[[a.b]]\nhz = 1979-05-27\nscene = \"\"\"x\\u0041\"\"\""))
	f.Fuzz(func(t *testing.T, text []byte) {
		entries, err := parseFile("f", text)
		o := Windowed()
		if err == nil {
			err = o.lay(entries)
		}
		if err == nil {
			err = o.Config().Validate()
		}
		if err != nil && (!strings.HasPrefix(err.Error(), "f, line ") || strings.ContainsFunc(err.Error(), func(r rune) bool { return r < ' ' })) {
			t.Fatalf("%q names no line, or holds a control character", err)
		}
	})
}
