package capture

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func replacing(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }

func encoded(e encoding.Encoding) func(string) string {
	return func(text string) string {
		text, _ = e.NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
		return text
	}
}

// eachRow edits the cells of every line that has several, but Unreal's last.
func eachRow(edit func(cells []string) []string) func(string) string {
	return func(text string) string {
		rows := strings.Split(text, "\n")
		for i, row := range rows {
			if strings.Contains(row, ",") && row[0] != '[' {
				rows[i] = strings.Join(edit(strings.Split(row, ",")), ",")
			}
		}
		return strings.Join(rows, "\n")
	}
}

var quoteAll = eachRow(func(cells []string) []string {
	for i := range cells {
		cells[i] = `"` + cells[i] + `"`
	}
	return cells
})

var (
	decimalCommas = replacing(".exe", ".exe", ".", ",")

	textSavings = map[string]func(string) string{
		"as written": replacing(),
		"CRLF":       replacing("\n", "\r\n"),
		"CR":         replacing("\n", "\r"),
		"blank rows": replacing("\n", "\n\n  \n"),
		"lower case": strings.ToLower,
		"UTF-8 mark": encoded(unicode.UTF8BOM),
		"UTF-16":     encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16 big": encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-32":     encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)),
	}
	tableSavings = map[string]func(string) string{
		"semicolons":            replacing(",", ";"),
		"tabs":                  replacing(",", "\t"),
		"bars":                  replacing(",", "|"),
		"spaces":                replacing(",", " , "),
		"decimal commas":        replacing(",", ";", ".exe", ".exe", ".", ","),
		"quoted decimal commas": func(s string) string { return decimalCommas(quoteAll(s)) },
		"quotes":                quoteAll,
		"empty rows":            replacing("\n", "\n,,,\n"),
		"an empty column":       replacing("\n", ",\n"),
		"titles":                func(s string) string { return "sep=,\nRun of 30 s at 60 fps\n\nframetime,16\nMy frames\n" + s },
		"zeros after a crash":   func(s string) string { return s + strings.Repeat("\x00", 5000) },
	}
)

func checkSample(t *testing.T, s sample, text string) {
	t.Helper()
	c := mustRead(t, text)
	stream := defaultStream(t, c)
	if c.Format != s.format || stream.Name() != s.stream || !slices.Equal(stream.Frames, sampleFrames) || len(c.Warnings) > 0 {
		t.Errorf("got %s, %s, %v, warnings %q\nin %q", c.Format, stream.Name(), stream.Frames, c.Warnings, text)
	}
}

func TestEveryFormatGivesTheSameFramesHoweverItIsSaved(t *testing.T) {
	for _, s := range samples {
		for name, save := range textSavings {
			t.Run(s.name+"/"+name, func(t *testing.T) { checkSample(t, s, save(s.text)) })
		}
	}
	for _, s := range tables {
		for name, save := range tableSavings {
			t.Run(s.name+"/"+name, func(t *testing.T) { checkSample(t, s, save(s.text)) })
		}
	}
}

func TestColumnsMayComeInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, s := range tables {
		for range 20 {
			order := random.Perm(10)
			checkSample(t, s, eachRow(func(cells []string) (moved []string) {
				cells = append(cells, make([]string, len(order)-len(cells))...)
				for _, from := range order {
					moved = append(moved, cells[from])
				}
				return moved
			})(strings.Replace(s.text, "RenderFrameTime\n", "RenderFrameTime,Late\n", 1)))
		}
	}
}

func TestReadsOfAnySizeGiveTheSameFrames(t *testing.T) {
	for _, s := range samples {
		text := strings.Repeat(" ", headBytes-20) + "\n" + strings.ReplaceAll(s.text, "\n", "\r\n")
		c, err := Read(iotest.OneByteReader(strings.NewReader(text)))
		if err != nil || !slices.Equal(defaultStream(t, c).Frames, sampleFrames) {
			t.Errorf("%s: got %v, %v", s.name, c, err)
		}
	}
}

func TestACutNeverInventsAFrameInSilence(t *testing.T) {
	for _, s := range samples {
		whole := mustRead(t, s.text)
		for end := len(s.text) - 12; end < len(s.text); end++ {
			c, err := Read(strings.NewReader(s.text[:end]))
			if err != nil || len(c.Streams) != len(whole.Streams) {
				t.Fatalf("%s cut at %d: got %v, %v", s.name, end, c, err)
			}
			frames := defaultStream(t, c).Frames
			if end == len(s.text)-1 && !slices.Equal(frames, sampleFrames) {
				t.Errorf("%s with no last line end: got %v", s.name, frames)
			}
			if !slices.Equal(frames, sampleFrames[:len(frames)]) && len(c.Warnings) == 0 {
				t.Errorf("got %v and no warning from %q", frames, s.text[:end])
			}
		}
	}
}

func TestUnquotedDecimalCommasAmongCommasAreRefused(t *testing.T) {
	for _, s := range tables {
		if s.format == formatList {
			continue
		}
		if c, err := Read(strings.NewReader(decimalCommas(s.text))); err == nil || !strings.Contains(err.Error(), "ambiguous") {
			t.Errorf("%s: got %v, %v", s.name, c, err)
		}
	}
}

func TestUntidyFilesGiveTheRightFramesAndSaySo(t *testing.T) {
	const pm = "Application,MsBetweenPresents,Dropped\n"
	for _, test := range []struct{ text, frames, warning string }{
		{pm + "a,16,0\na,NA,0\na,,0\na,NaN,0\na,#N/A,0\na,17,0\n", "[16ms 17ms]", "skipped 4 rows with no frame time (first on line 3)"},
		{pm + "a,16,0\na,17,0\na,1", "[16ms 17ms]", "skipped 1 row cut short (line 4)"},
		{pm + "a,16,0\na,17,0\na,1\n", "[16ms 17ms]", "1 row cut short"},
		{pm + "a,16,0\na,17,0\n9,0\na,18,0\n", "[16ms 17ms 18ms]", "1 row cut short"},
		{pm + "a,16,0\n\"a\",\"17\",\"", "[16ms]", "1 row cut short"},
		{pm + "a,16,0\na,17,0\nTotal,33,0\n", "[16ms 17ms]", "1 row of totals"},
		{pm + "a,16,0\n```\n", "[16ms]", "1 row with text"},
		{pm + ",ms,\na,16,0\n" + pm + "a,17,0\n", "[16ms 17ms]", ""},
		{pm + "a,16,\"two\nlines, \"\"quoted\"\"\"\na,17,0\n", "[16ms 17ms]", ""},
		{pm + "a,16,0,Some Board,Some OS\na,17,0\n", "[16ms 17ms]", ""},
		{pm + "a,16.5,0\na,\"1,004.5\",0\n", "[16.5ms 1.0045s]", ""},
		{"FrameType,FrameTime,CPUBusy\nApplication,16,1\nAMD AFMF,0,0\nIntel XeSS-FG,0,0\nApplication,17,1\n", "[16ms 17ms]", "2 rows of generated frames"},
		{"CPUBusy,CPUWait\n16.00,1.00\n5.00,NA\n16.00,2.00\n16.00,3.", "[17ms 18ms]", "1 row with no frame time"},
		{"MsBetweenPresents,Application\n16,game\n17,ga", "[16ms]", "1 row cut short"},
		{"TimeInSeconds;MsBetweenPresents\n0,000;8\n0,008;16,667\n", "[8ms 16.667ms]", ""},
		{"frame,real_ms,steps\n1,0,0\n2,16.666666,1\n", "[0s 16.666666ms]", ""},
		{"Frame, Time (ms)\n1,0\n2,10\n4,30\n5,41\n", "[10ms 11ms]", "1 row after a gap"},
		{"Frame, Time (ms)\n1,16\n2,33\n", "[17ms]", "running total"},
		{"frame,time_ms,dt_ms\n1,0,16\n2,16,17\n", "[16ms 17ms]", ""},
		{"fps,frametime,elapsed\n100,10,0\n100,10,100000000\n100,10,200000000\n", "[10ms 10ms 10ms]", "add up to 30ms but the column \"elapsed\" spans 200ms"},
		{"fps,frametime\n60,16667\n60,16667\n0,700000000\n", "[16.667ms 16.667ms 11m40s]", ""},
		{"16.667\n16.667\n16.6", "[16.667ms 16.667ms]", "1 row cut short"},
		{"16.7\n33.25\n1", "[16.7ms 33.25ms 1ms]", "may be cut short"},
		{"0.016s\n0.017s\n0.018", "[16ms 17ms]", "1 row cut short"},
		{"16.7\n16.7\n1004", "[16.7ms 16.7ms 1.004s]", "may be cut short"},
		{"16.67\n16.67\n8.25", "[16.67ms 16.67ms 8.25ms]", ""},
		{"Unit,ms\n" + pm + "a,16,0\n", "[16ms]", ""},
		{"16,7\n1.004,5\n1 004,5\n1\u00a0004\n", "[16.7ms 1.0045s 1.0045s 1.004s]", ""},
		{"33,333\n16,667\n", "[33.333ms 16.667ms]", ""},
		{"17\n1.004\n", "[17ms 1.004ms]", "read as a decimal point"},
		{"NaN\n# a note\n16\nTotal: 16\n", "[16ms]", "1 row with no frame time (line 1)"},
		{"1O\n16\n", "[16ms]", "1 row with text"},
		{"frameTimeUs\n16667\n", "[16.667ms]", ""},
		{"Frame time, seconds\n0.016\n", "[16ms]", ""},
		{"Bob's US build, 30 seconds\nframetime\n16\n", "[16ms]", ""},
		{"Bob's US build, 30 seconds\n16\n", "[16ms]", "1 row with text"},
		{"seconds\nabout 0.5\n# a note\n0.25\n", "[250ms]", "1 row with text in place of a frame time (line 2)"},
		{"EVENTS,FrameTime\n#1 spawned,16\nMax,17\n", "[16ms 17ms]", ""},
		{"16667\n16668\n", "[16.667s 16.668s]", "read as milliseconds"},
		{"0\n16\n33\n50\n66\n83\n100\n116\n", "[0s 16ms 33ms 50ms 66ms 83ms 100ms 116ms]", "timestamps"},
		{"604800000 ms\n", "[168h0m0s]", ""},
		{`{"Runs":[{"CaptureData":{"MsBetweenPresents":[16,null,"NaN",NaN,"17"]}}]}`, "[16ms 17ms]", "3 rows with no frame time"},
		{`{"Runs":[{"CaptureData":{"MsBetweenPresents":[16,17,1`, "[16ms 17ms]", "cut short"},
	} {
		c := mustRead(t, test.text)
		frames, warnings := fmt.Sprint(defaultStream(t, c).Frames), strings.Join(c.Warnings, "; ")
		if frames != test.frames || len(c.Streams) != 1 || !strings.Contains(warnings, test.warning) || (test.warning == "") != (warnings == "") {
			t.Errorf("%q\ngot  %s, %q\nwant %s, %q", test.text, frames, warnings, test.frames, test.warning)
		}
	}
}

func TestMillisecondsConvertToExactNanoseconds(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 10_000 {
		want := time.Duration(random.Int64N(int64(MaxFrameTime)) >> random.IntN(48))
		for _, text := range []string{
			fmt.Sprintf("%d.%06d", want/ms, want%ms),
			fmt.Sprintf("%d,%06d1", want/ms, want%ms),
			fmt.Sprintf("%de-6", want),
			fmt.Sprintf("%d.%09d s", want/time.Second, want%time.Second),
		} {
			if n, ok := parseNumber(text); !ok || n.duration(ms) != want {
				t.Fatalf("%s gave %d ns, want %d", text, n.duration(ms), want)
			}
		}
	}
	for range 10_000 {
		below := time.Duration(random.Int64N(int64(time.Hour)) >> random.IntN(30))
		text := fmt.Sprintf("%d.%06d5", below/ms, below%ms)
		if n, _ := parseNumber(text); n.duration(ms) != below+1 {
			t.Fatalf("%s gave %d ns, want a half to round up", text, n.duration(ms))
		}
	}
	if got := mustRead(t, "567.25049999999999\n").Streams[0].Frames[0]; got != 567250500 {
		t.Errorf("a float's last digits gave %d ns, want 567250500", got)
	}
}

func TestProgressRisesToTheFileSize(t *testing.T) {
	text := strings.Repeat("16.667\n", 3*progressBytes/7)
	path := filepath.Join(t.TempDir(), "frames.bin")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	var seen []int64
	_, err := ReadFile(path, func(done, total int64) {
		if seen = append(seen, done); total != int64(len(text)) {
			t.Errorf("total is %d, want %d", total, len(text))
		}
	})
	if err != nil || len(seen) < 2 || !slices.IsSorted(seen) || seen[len(seen)-1] != int64(len(text)) {
		t.Errorf("got %v, %v", seen, err)
	}
}

func TestAPipeIsReadWithAnUnknownTotal(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = r.Close() }()
	path := fmt.Sprintf("/dev/fd/%d", r.Fd())
	if _, err := os.Stat(path); err != nil {
		t.Skip("pipes have no path here")
	}
	if _, err := io.WriteString(w, "16\n17\n"); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	var total int64
	c, err := ReadFile(path, func(_, size int64) { total = size })
	if err != nil || total != -1 || !slices.Equal(c.Streams[0].Frames, []time.Duration{16 * ms, 17 * ms}) {
		t.Errorf("got %v, %v and a total of %d", c, err, total)
	}
}

func TestAllocationGrowsNoFasterThanTheFile(t *testing.T) {
	for _, load := range loads {
		text := load.text(20_000)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		mustRead(t, text)
		runtime.ReadMemStats(&after)
		if got, most := after.TotalAlloc-before.TotalAlloc, uint64(2*maxLineBytes+16*len(text)); got > most {
			t.Errorf("%s: %d bytes were allocated to read %d", load.name, got, len(text))
		}
	}
}

type load struct{ name, start, row, end string }

func (l load) text(rows int) string { return l.start + strings.Repeat(l.row, rows) + l.end }

var loads = []load{
	{
		"PresentMon",
		"Application,ProcessID,SwapChainAddress,PresentMode,FrameType,TimeInQPC,MsBetweenPresents" + strings.Repeat(",Other", 20) + "\r\n",
		"game.exe,4242,0x1F0A2B3C4D0,Composed: Flip,Application,1234567890123,16.66670000000000" + strings.Repeat(",1.2345", 20) + "\r\n", "",
	},
	{"quoted", `"Application","ProcessID","MsBetweenPresents"` + strings.Repeat(`,"Other"`, 20) + "\n", `"game.exe","4242","16.6667"` + strings.Repeat(`,"1.2345"`, 20) + "\n", ""},
	{"log", shortLog, "1,16.667258,1,0.000592,0.000036,0.000000,16.666666,3.828074\n", ""},
	{"list", "", "16.667\n", ""},
	{"JSON", `{"Runs":[{"CaptureData":{"MsBetweenPresents":[`, "16.6667,", "1]}}]}"},
}

func BenchmarkRead(b *testing.B) {
	for _, load := range loads {
		b.Run(load.name, func(b *testing.B) {
			text := load.text(200_000)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(strings.NewReader(text)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range samples {
		f.Add(s.text)
		f.Add(quoteAll(s.text))
	}
	for _, refusal := range refusals {
		f.Add(refusal.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Read(strings.NewReader(text))
		if err != nil {
			checkPrintable(t, err.Error())
			return
		}
		checkPrintable(t, strings.Join(c.Warnings, ""))
		checkNames(t, c)
		for _, s := range c.Streams {
			if len(s.Frames) == 0 || slices.Min(s.Frames) < 0 || slices.Max(s.Frames) > MaxFrameTime {
				t.Fatalf("frames out of range: %v", s.Frames)
			}
			checkHistogram(t, s.Frames)
		}
	})
}
