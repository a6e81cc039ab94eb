package plot

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func options(flags string) settings.Options {
	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	bound := settings.Bind(set, settings.Headless(), settings.In(settings.Clock, settings.World, settings.Load, settings.Frames, settings.End)...)
	must(0, set.Parse(strings.Fields(flags)))
	return must(bound.Options())
}

func open(t testing.TB, name, flags string) *Picture {
	o := options(flags)
	o.Plot = filepath.Join(t.TempDir(), name)
	return must(Open(o, nil))
}

func play(t testing.TB, s *Series, flags string) rig.Sums {
	o := options(flags)
	r := must(rig.NewVirtual(o.Settings, o.Plan))
	defer r.Close()
	return r.Run(t.Context(), s.Add)
}

func saved(p *Picture, results ...rig.Sums) []byte {
	must(0, p.Save(results...))
	return must(os.ReadFile(p.path))
}

// texts returns an SVG's lines of text, and fails unless it holds only what a graph needs.
func texts(t *testing.T, svg []byte) (lines []string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return lines
		} else if err != nil {
			t.Fatal(err)
		}
		element, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if attributes := fmt.Sprint(element.Attr); strings.Contains(attributes, "NaN") || strings.Contains(attributes, "Inf") {
			t.Fatalf("not a number in %.200s", attributes)
		}
		switch element.Name.Local {
		case "svg", "g", "path":
		case "text":
			var content struct {
				Text     string     `xml:",chardata"`
				Elements []xml.Name `xml:",any"`
			}
			if must(0, decoder.DecodeElement(&content, &element)); len(content.Elements) > 0 {
				t.Errorf("text holds %v", content.Elements)
			}
			lines = append(lines, content.Text)
		default:
			t.Errorf("an element %s", element.Name.Local)
		}
	}
}

func wantTexts(t *testing.T, svg []byte, wanted ...string) {
	t.Helper()
	lines := texts(t, svg)
	for _, want := range wanted {
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.Contains(line, want) }) {
			t.Errorf("%q is missing from %q", want, lines)
		}
	}
}

func TestAPictureSaysWhatRanAndWhatHappened(t *testing.T) {
	for flags, want := range map[string][]string{
		"--step 10ms --frames 25,1000,20": {
			"3 given frames", "100 Hz, MAX_FRAME 250 ms, MAX_ACCUM 250 ms, step cap 8", "--frames 25,1000,20",
			"17.2% speed and 755 ms dropped", "Accumulator", "Steps per frame", "Alpha", "Frame time", "Peak 1 s, in frame 2",
			"MAX_FRAME dropped 750 ms in 1 frame", "MAX_ACCUM dropped 5 ms in 1 frame", "Steps held back in 2 frames",
		},
		"--preset unguarded --step-cost 20ms --duration 30s": {
			"Simulated game at 60 fps", "Went into a spiral", "--step-cost 20ms", "--duration 30s", "step cap off", "No guard acted",
		},
		"--step 10ms --overflow drop --frames 105":                     {"step cap 8 (drops the rest)", "Step cap dropped 20 ms in 1 frame"},
		"--timestep variable --jitter 5ms":                             {"variable step"},
		"--speed 2 --snap 60 --stall 100ms":                            {"speed 2, snap 60 Hz", "Stalled for 100 ms in 1 frame"},
		"--frames 0":                                                   {"1 frame, the longest 0 ms"},
		"--frames 0.000001,604800000 --preset unguarded --hz 10000":    {"Peak 6048000000, in frame 2"},
		"--preset unguarded --step-cost 50ms --duration 1000h --fps 1": {"Went into a spiral"},
	} {
		p := open(t, "a.svg", flags)
		wantTexts(t, saved(p, play(t, p.Series(""), flags)), want...)
	}
}

func TestSettingsThatChangeAreNotGivenAsConstant(t *testing.T) {
	p := open(t, "a.svg", "")
	s, config := p.Series(""), loop.Default()
	for _, config.MaxSteps = range []int{8, 3} {
		s.Add(history.Record{Frame: loop.Frame{Real: time.Second, Step: config.Step}, Config: config})
	}
	wantTexts(t, saved(p, rig.Sums{}), "step cap 8 at the start, and changed later", "step cap, up to 8", "MAX_FRAME 250 ms")
}

func TestACaptureIsOnlyItsFrameTimes(t *testing.T) {
	for n, want := range map[int]string{0: "0 frames in 0 ms", 100: "100 frames in 2 s"} {
		p := open(t, "a.svg", "")
		s := p.Series("")
		for range n {
			s.Add(history.Record{Frame: loop.Frame{Real: 20 * time.Millisecond}})
		}
		svg := saved(p, rig.Sums{})
		wantTexts(t, svg, want, "Frame time")
		for _, unknown := range []string{"Alpha", "MAX_FRAME", "speed", "guard"} {
			if strings.Contains(strings.Join(texts(t, svg), "\n"), unknown) {
				t.Errorf("it speaks of %s", unknown)
			}
		}
	}
}

func TestLongFlagsAreWrappedAndNotCut(t *testing.T) {
	words := strings.Fields(strings.Repeat("--stall-every 1500ms ", 30))
	p := open(t, "a.svg", "")
	p.flags = words
	if all := strings.Join(texts(t, saved(p, play(t, p.Series(""), "--frames 17"))), " "); !strings.Contains(all, strings.Join(words, " ")) {
		t.Errorf("got %s", all)
	}
}

func TestUsersTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		`</text><b>&amp;`: `</text><b>&amp;`, `100%d $x^2$ \n`: `100%d $x^2$ \n`, `]]> <!-- "é" 終`: `]]> <!-- "é" 終`,
		`"font-family:Liberation Sans`: `"font-family:Liberation Sans`,
		"a\x00\x1b\n\u202e\uffffb\xff": "a?????b\ufffd", strings.Repeat("long", 5000) + ".csv": "glong.csv",
	} {
		single := open(t, "a.svg", "")
		single.SetSource("source " + text)
		s := single.Series("")
		s.Mark(text)
		several := open(t, "b.svg", "")
		for _, svg := range [][]byte{
			saved(single, play(t, s, "--frames 17")),
			saved(several, play(t, several.Series(text), "--frames 17"), play(t, several.Series("other"), "--frames 17")),
		} {
			if n := strings.Count(strings.Join(texts(t, svg), "\n"), want); n < 2 {
				t.Errorf("%q is there %d times, in %q", want, n, texts(t, svg))
			}
		}
	}
}

func TestAPNGShowsThatItsFontLacksACharacter(t *testing.T) {
	titled := func(source string) []byte {
		p := open(t, "a.png", "")
		p.SetSource(source)
		p.Series("")
		return saved(p, rig.Sums{})
	}
	if unknown := titled("a?"); !bytes.Equal(titled("a終"), unknown) || bytes.Equal(titled("aж"), unknown) {
		t.Error("want a question mark for 終 alone")
	}
}

func TestEighteenRowsAreEachNamedAndMeasured(t *testing.T) {
	p := open(t, "a.svg", "")
	var results []rig.Sums
	var want []string
	for steps := 1; steps <= 18; steps++ {
		flags := fmt.Sprintf("--max-steps %d", steps)
		results = append(results, play(t, p.Series(flags), flags+" --step 10ms --overflow drop --frames 10,200,10"))
		want = append(want, flags, fmt.Sprintf("step cap %d (", steps), fmt.Sprintf(" %d ms dropped", 200-10*steps))
	}
	wantTexts(t, saved(p, results...), append(want, "18 loops compared")...)
}

// extent returns the smallest rectangle that holds a colour's pixels within an area.
func extent(picture image.Image, area image.Rectangle, c color.NRGBA) (found image.Rectangle) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 48 }
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if got := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA); near(got.R, c.R) && near(got.G, c.G) && near(got.B, c.B) {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return found
}

func TestOneSlowFrameInAHundredThousandIsDrawnWhereItHappened(t *testing.T) {
	p := open(t, "a.PNG", "")
	s := p.Series("")
	frames(100_000, func(i int) time.Duration {
		if i == 75_000 {
			return 300 * time.Millisecond
		}
		return 16 * time.Millisecond
	}, s.Add)
	picture := must(png.Decode(bytes.NewReader(saved(p, rig.Sums{}))))

	size := picture.Bounds().Size()
	x := func(share float64) int {
		return int((fieldLeft + share*(fieldRight-fieldLeft)) * float64(size.X) / pageWidth)
	}
	around := func(share float64) image.Rectangle { return image.Rect(x(share)-3, 0, x(share)+3, size.Y) }
	if spike, calm := extent(picture, around(0.75), olive), extent(picture, around(0.6), olive); spike.Dy() < 80 || calm.Dy() > 3 {
		t.Errorf("the frame time spans %v at the spike, and %v elsewhere", spike, calm)
	}
	if guard := extent(picture, image.Rect(x(0), 0, x(1), size.Y), amber); guard.Empty() || !guard.In(around(0.75)) {
		t.Errorf("the step cap is marked at %v; want it within %v", guard, around(0.75))
	}
}

func TestAPathIsRefusedBeforeTheRunAndLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.WriteFile("input.svg", nil, 0o666))
	for path, want := range map[string]string{
		"a.jpg": "want .png or .svg", "-": "want .png or .svg", "no/a.png": "--plot: cannot write no/a.png",
		"csv.png": "--csv csv.png and --plot csv.png", "./input.svg": "the input input.svg and --plot", "fine.png": "",
	} {
		_, err := Open(settings.Options{Settings: rig.Defaults(), Plot: path, CSV: "csv.png"}, nil, "input.svg")
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) || len(must(os.ReadDir("."))) != 1 {
			t.Errorf("%s: got %v and files %v; want %q", path, err, must(os.ReadDir(".")), want)
		}
	}
}

func TestThePlottingLibraryIsNotInTheWindow(t *testing.T) {
	for command, want := range map[string]bool{"stepsim": true, "stepscope": false} {
		imports := must(exec.Command("go", "list", "-e", "-deps", "../../../"+command).Output())
		if got := bytes.Contains(imports, []byte("gonum.org/")); got != want {
			t.Errorf("%s imports gonum: %v", command, got)
		}
	}
}

// BenchmarkPicture runs a loop and draws it. Its MB-from-system is the most
// memory that the process has needed so far.
func BenchmarkPicture(b *testing.B) {
	for _, format := range []string{"png", "svg"} {
		for _, n := range []int{20_000, 200_000, 2_000_000} {
			b.Run(fmt.Sprintf("%s/%d", format, n), func(b *testing.B) {
				flags := fmt.Sprintf("--fps 1000 --hz 600 --jitter 200us --stall 300ms --stall-every 10s --duration %dus", n*1134)
				var result rig.Sums
				for b.Loop() {
					p := open(b, "a."+format, flags)
					result = play(b, p.Series(""), flags)
					must(0, p.Save(result))
				}
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(result.Frames), "frames")
				b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-system")
			})
		}
	}
}
