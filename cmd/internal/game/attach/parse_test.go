package attach

import (
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"
)

const (
	hello   = "stepscope-probe 1 pong"
	hasStep = "has step 10000000"
	ms      = time.Millisecond
)

func parseAll(stream string) (lines []line, err error) {
	err = readLines(strings.NewReader(stream), func(l line) bool {
		lines = append(lines, l)
		return true
	})
	return lines, err
}

func TestLinesAreParsed(t *testing.T) {
	aFrame := line{verb: frameLine, frame: frame{real: 17 * ms, steps: 1, accumulator: 7 * ms, stepCost: 250}}
	for text, want := range map[string]line{
		"frame 17000000 1 7000000 250":          aFrame,
		"frame 17000000 1 7000000 250\r":        aFrame,
		"frame 17000000 1 7000000 250 and more": aFrame,
		"frame 0 1 -5 0":                        {verb: frameLine, frame: frame{steps: 1, accumulator: -5}},
		"has max-steps 0":                       {verb: hasLine, key: MaxSteps},
		"has speed 0.25 x":                      {verb: hasLine, key: Speed, value: 0.25},
		"lost 12":                               {verb: lostLine, value: 12},
		"mark Level 2: 100% ##é":                {verb: markLine, text: "Level 2: 100% ##é"},
		"mark \x1b[2J\xff\u202e":                {verb: markLine, text: "\ufffd[2J\ufffd\ufffd"},
		"mark " + strings.Repeat("x", 1019):     {verb: markLine, text: strings.Repeat("x", 117) + "..."},
	} {
		if got, err := parseAll(hello + "\n" + text + "\n"); err != nil || len(got) != 2 || got[1] != want {
			t.Errorf("%q: %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestUnknownAndUnfinishedLinesAreIgnored(t *testing.T) {
	got, err := parseAll("stepscope-probe 1 My Game\n\ngpu 12\nhas gravity lots\nframe 17000000 1 7000000 25")
	if want := (line{verb: helloLine, text: "My Game"}); err != nil || len(got) != 1 || got[0] != want {
		t.Errorf("%+v, %v; want only %+v", got, err, want)
	}
}

func TestBadStreamsNameTheCause(t *testing.T) {
	for stream, want := range map[string]string{
		"GET / HTTP/1.1":                         `its first line was "GET / HTTP/1.1"; want "stepscope-probe 1 NAME"`,
		"stepscope-probe 2 pong":                 "its first line was",
		"stepscope-probe 10 pong":                "its first line was",
		hello + "\n" + strings.Repeat("x", 1025): "a line of over 1024 bytes",
		strings.Repeat("x", 1<<20):               "a line of over 1024 bytes",
		hello + "\nframe 1e15 1 0 0":             "REAL is 1e15; want whole nanoseconds from -604800000000000 to 604800000000000",
		hello + "\nabout borrows -1":             "borrows is -1",
		hello + "\nframe 0.016 1 0 0":            "REAL is 0.016; want whole nanoseconds",
		hello + "\nframe 1 99999999999 0 0":      "STEPS is 99999999999",
		hello + "\nframe 1 1 nan 0":              "ACCUMULATOR is nan",
		hello + "\nframe 1 1 0":                  `STEP_COST is ""`,
		hello + "\nhas step 0":                   "step is 0; want whole nanoseconds from 1000",
		hello + "\nhas speed inf":                "speed is inf; want a decimal from 0 to 1000",
		hello + "\nlost -1":                      "N is -1",
	} {
		if _, err := parseAll(stream + "\n"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: %v; want %q", stream, err, want)
		}
	}
}

// FuzzStream holds any stream to balanced books and printable text.
func FuzzStream(f *testing.F) {
	f.Add(hasStep + "\nhas max-frame 250000000\nframe 1004000000 25 0 9\nmark boss\nlost 3\nframe 17000000 1 7000000 250\n")
	f.Add("has step 1000\nhas speed 1000\nhas max-steps 1\nframe 604800000000000 2147483647 -604800000000000 0\nhas speed 0\nframe 1 1 1 1\n")
	f.Add("frame 5 3 0 0\nabout steps-unseen 1\nframe 9 0 0 4\nabout steps-unseen 0\nhas step 1000\nabout borrows 900000\nabout speed-scales-step 1\nhas speed 3\nframe -7 1 2 3\nshown 50\npaused 1\nframe 70 1 2 3\nwatch nan y\n")
	f.Fuzz(func(t *testing.T, stream string) {
		lines, err := parseAll("stepscope-probe 1 " + stream[:min(len(stream), 4)] + "\n" + stream)
		texts := []string{}
		if err != nil {
			texts = append(texts, err.Error())
		}
		g := newGame("pong")
		for _, l := range lines {
			texts = append(texts, l.text)
			switch before := g.accumulator; l.verb {
			case hasLine:
				g.confirm(l.key, l.value)
			case aboutLine:
				g.About.learn(l.topic, l.text, l.value)
			case pausedLine:
				g.PausedItself = l.value == 1
			case shownLine:
				g.hiddenFor = time.Duration(l.value)
			case lostLine:
				g.lose(int64(l.value))
			case frameLine:
				r, err := g.record(l.frame)
				if err != nil {
					continue
				}
				d := r.Dropped
				if r.Real != r.Simulated()+r.Accumulator-before+d.Total()+r.Adjusted.Total() ||
					min(d.MaxFrame, d.MaxAccum, d.MaxSteps, d.Other, r.Simulated()) < 0 || r.Alpha < 0 || r.Alpha > 1 || r.Backlog < 0 {
					t.Fatalf("after %v: %+v", before, r)
				}
			}
		}
		for _, text := range texts {
			if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
				t.Fatalf("%q is not printable", text)
			}
		}
	})
}
