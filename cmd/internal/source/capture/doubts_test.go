package capture

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestTheFaultsThatPeopleMet(t *testing.T) {
	for file, want := range map[string]struct {
		frames, hitches int
		total, longest  time.Duration
		warning         string
	}{
		"sampled.csv":    {30, 0, 644 * ms, 26 * ms, `the column "Timestamp" spans 29s: the log was sampled`},
		"generated.csv":  {60, 1, 1500 * ms, 517 * ms, "skipped 60 rows of generated frames"},
		"generated.json": {60, 0, 1211 * ms, 21 * ms, "skipped 60 frames of 0 ms as generated frames"},
		"timestamps.csv": {4, 1, 167 * ms, 67 * ms, "timestamps"},
	} {
		c, err := ReadFile("testdata/"+file, nil)
		if err != nil {
			t.Fatal(err)
		}
		s := Summarize(defaultStream(t, c).Frames)
		if s.Count != want.frames || s.HitchCount != want.hitches || s.Total.Round(ms) != want.total || s.Max.Round(ms) != want.longest ||
			len(c.Warnings) != 1 || !strings.Contains(c.Warnings[0], want.warning) {
			t.Errorf("%s: %d frames in %v, %d hitches, longest %v, warnings %q", file, s.Count, s.Total, s.HitchCount, s.Max, c.Warnings)
		}
	}
	if _, err := ReadFile("testdata/afterburner.hml", nil); err == nil || !strings.Contains(err.Error(), "log of samples") || !strings.Contains(err.Error(), "PresentMon") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyASampledLogIsDoubtedWhateverItsClock(t *testing.T) {
	start := time.Date(2026, 2, 3, 23, 59, 58, 0, time.UTC)
	clock := func(layout string) func(time.Duration) string {
		return func(d time.Duration) string { return start.Add(d).Format(layout) }
	}
	count := func(unit time.Duration) func(time.Duration) string {
		return func(d time.Duration) string { return fmt.Sprint(start.Add(d).UnixNano() / int64(unit)) }
	}
	random := rand.New(rand.NewPCG(7, 8))
	for _, column := range []struct {
		name string
		at   func(time.Duration) string
	}{
		{"Zeit", clock("02.01.2006 15:04:05")},
		{"date", clock(time.RFC3339Nano)},
		{"when", func(d time.Duration) string { return start.Add(time.Hour + d).Format("3:04:05 PM") }},
		{"TimeInSeconds", func(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }},
		{"time_ms", count(ms)},
		{"t", count(time.Second)},
		{"timestamp", count(ms)},
		{"timestamp", count(us)},
		{"timestamp", count(100)},
		{"elapsed", count(1)},
	} {
		for range 5 {
			for _, every := range []int{1, 4, 60} {
				text, now, rows := column.name+",frametime\n", time.Duration(0), 200+random.IntN(200)
				if every == 1 {
					rows = 1 + random.IntN(300)
				}
				for i := range rows * every {
					frame := 14*ms + time.Duration(random.IntN(5000))*us
					if i == 0 && every == 1 {
						frame = 900 * ms
					}
					if now += frame; i%every == 0 {
						text += fmt.Sprintf("%s,%.3f\n", column.at(now), frame.Seconds()*1000)
					}
				}
				if got := strings.Join(mustRead(t, text).Warnings, ""); strings.Contains(got, "sampled") != (every > 1) {
					t.Fatalf("every %d frames: got %q from %.200q", every, got, text)
				}
			}
		}
	}
}

func TestEachStreamAndRunIsCheckedAgainstItsOwnTimes(t *testing.T) {
	for text, want := range map[string]bool{
		"Application,TimeInSeconds,MsBetweenPresents\na,0,16\na,0.016,16\nb,50,16\nb,50.016,16\n": false,
		"Application,TimeInSeconds,MsBetweenPresents\na,0,16\na,0.016,16\nb,50,16\nb,53,16\n":     true,
		`{"Runs":[{"CaptureData":{"TimeInSeconds":[0,1.0,2.0],"MsBetweenPresents":[16,17,16]}}]}`: true,
		"fps,frametime,elapsed\n60,16.7,20000000\n" + strings.Repeat("60,16.7,40000000\n", 9):     true,
	} {
		if got := mustRead(t, text).Warnings; (len(got) == 1 && strings.Contains(got[0], "sampled")) != want {
			t.Errorf("got %q from %q", got, text)
		}
	}
}

func TestGeneratedFramesLeaveTheGamesOwnTimes(t *testing.T) {
	const pm = "Application,FrameType,MsBetweenPresents"
	for text, want := range map[string][]time.Duration{
		pm + ",MsBetweenAppStart\na,Application,10,21\nb,Application,7,9\na,AMD AFMF,90,0\na,Application,10,101\na,AMD AFMF,9,0\na,Application,10,NA\n": {21 * ms, 101 * ms, 19 * ms},
		pm + ",MsBetweenAppStart\na,Application,10,21\na,Application,11,21\nb,AMD AFMF,5,0\n":                                                           {10 * ms, 11 * ms},
		pm + "\na,XeSS-FG,5\na,XeSS-FG,90\na,Application,5\na,XeSS-FG,5\na,Application,6\n":                                                             {100 * ms, 11 * ms},
		"Application,MsBetweenPresents\na,20\na,0\na,21\na,0.0000\n":                                                                                    {20 * ms, 21 * ms},
		"dt\n20\n0\n21\n0\n": {20 * ms, 0, 21 * ms, 0},
	} {
		c := mustRead(t, text)
		if got := defaultStream(t, c).Frames; !slices.Equal(got, want) || len(c.Warnings) != 1 || !strings.Contains(c.Warnings[0], "generated") {
			t.Errorf("got %v and %q from %q", got, c.Warnings, text)
		}
	}
}

func TestTimestampsAreDoubtedHoweverFew(t *testing.T) {
	for text, want := range map[string]bool{
		"Timestamp (ms)\n16.7\n": true,
		"1000.0\n1016.7\n":       true,
		"time\n0\n16\n33\n":      true,
		"frame,dt\n1,16\n2,33\n3,50\n4,66\n5,83\n6,100\n7,116\n8,133\n": true,
		"frametime\n16\n17\n18\n": false,
		"time\n16\n17\n16\n":      false,
	} {
		if got := mustRead(t, text).Warnings; (len(got) == 1 && strings.Contains(got[0], "timestamps")) != want {
			t.Errorf("got %q from %q", got, text)
		}
	}
}
