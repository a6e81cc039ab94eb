package plot

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestOneFrameSpikeSurvivesAnyDownsampling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		frames := 100 + random.IntN(20_000)
		period := time.Duration(1+random.IntN(3000)) * time.Microsecond
		end := time.Duration(frames) * period
		axis := NewAxis(end, 2*end, 2+random.IntN(400))
		up, down := random.IntN(frames/2), frames/2+random.IntN(frames/2)

		var series Series
		series.Reset(axis.Columns)
		for i := range frames {
			first, limit := axis.Cover(time.Duration(i)*period, time.Duration(i+1)*period)
			series.Add(first, limit, 1+map[int]float64{up: 8, down: -1}[i])
		}
		if series.Peak() != 9 || !slices.ContainsFunc(series, func(b Band) bool { return b.Low == 0 }) {
			t.Fatalf("%d frames in %d columns lost a spike", frames, axis.Columns)
		}
	}
}

func TestCoverClipsToTheAxis(t *testing.T) {
	axis := NewAxis(95, 100, 10)
	if want := (Axis{Start: 0, Each: 10, Columns: 10}); axis != want {
		t.Fatalf("axis = %+v, want %+v", axis, want)
	}
	for _, c := range []struct {
		name         string
		from, to     time.Duration
		first, limit int
	}{
		{"inside one column", 12, 18, 1, 2},
		{"ending on an edge", 10, 30, 1, 3},
		{"an instant", 25, 25, 2, 3},
		{"an instant at the right edge", 100, 100, 9, 10},
		{"a week that ends in view", -7 * 24 * time.Hour, 15, 0, 2},
		{"before the view", -20, 0, 0, 0},
		{"after the view", 100, 120, 0, 0},
	} {
		if first, limit := axis.Cover(c.from, c.to); first != c.first || limit != c.limit {
			t.Errorf("%s: columns [%d, %d), want [%d, %d)", c.name, first, limit, c.first, c.limit)
		}
	}
}

func TestMinuteLongSpikeLeavesOrdinaryFramesReadable(t *testing.T) {
	const pixels = 110
	scale := Scale{Top: RoundUp(60_000), Knee: 10}
	one, two := pixels*scale.Height(16.7), pixels*scale.Height(33.3)
	if one < 12 || two-one < 5 {
		t.Errorf("a frame stands %.1f pixels high and a missed one %.1f", one, two)
	}
}

func TestTicksAreRoundAndApart(t *testing.T) {
	for _, c := range []struct {
		scale Scale
		want  []float64
	}{
		{Scale{Top: 1}, []float64{0, 1}},
		{Scale{Top: 500, Knee: 8}, []float64{0, 500, 100, 10}},
		{Scale{Top: 1e6, Knee: 1}, []float64{0, 1e6, 1e5, 1e4, 1e3, 100, 10}},
		{Scale{Top: 10, Knee: 2, Signed: true}, []float64{0, 10, -10}},
	} {
		if got := c.scale.AppendTicks(nil, 0.15); !slices.Equal(got, c.want) {
			t.Errorf("%+v: ticks %v, want %v", c.scale, got, c.want)
		}
	}
}

func TestRoundUp(t *testing.T) {
	for value, want := range map[float64]float64{0.3: 0.5, 1: 1, 1.01: 2, 8.8: 10, 275: 500, 1000: 1000} {
		if got := RoundUp(value); got != want {
			t.Errorf("RoundUp(%v) = %v, want %v", value, got, want)
		}
	}
}

func TestHistogramCountsEveryFrameInItsBin(t *testing.T) {
	values := append(slices.Repeat([]float64{16.7}, 97), 60_000, 0, 33.3)
	var h Histogram
	h.Fill(values, 60)
	if h.Median != 16.7 || h.P99 != 33.3 {
		t.Errorf("median %v and 99th percentile %v, want 16.7 and 33.3", h.Median, h.P99)
	}
	counts := slices.DeleteFunc(slices.Clone(h.Counts), func(n int) bool { return n == 0 })
	if !slices.Equal(counts, []int{1, 97, 1, 1}) {
		t.Errorf("filled bins hold %v", counts)
	}
	if bin := slices.Index(h.Counts, 97); h.Edge(bin) > 16.7 || h.Edge(bin+1) <= 16.7 {
		t.Errorf("16.7 was counted between %v and %v", h.Edge(bin), h.Edge(bin+1))
	}
}

func TestTilesCoverEachPixelOfTheBarsOnce(t *testing.T) {
	const columns, rows = 40, 30
	random := rand.New(rand.NewPCG(7, 8))
	for range 500 {
		var uncovered [columns][rows]int
		bars := make([]Bar, columns)
		for x := range bars {
			top, bottom := random.IntN(1+random.IntN(rows)), rows-random.IntN(1+random.IntN(rows))
			bars[x] = Bar{float32(top), float32(bottom)}
			for y := top; y < bottom; y++ {
				uncovered[x][y] = 1
			}
		}
		Tile(bars, func(first, limit int, b Bar) {
			for x := first; x < limit; x++ {
				for y := int(b.Top); y < int(b.Bottom); y++ {
					uncovered[x][y]--
				}
			}
		})
		if uncovered != [columns][rows]int{} {
			t.Fatalf("the tiles of %v miss or repeat a pixel", bars)
		}
	}
}

func TestSteadyGraphIsOneTile(t *testing.T) {
	tiles := 0
	Tile(slices.Repeat([]Bar{{3, 9}}, 200), func(int, int, Bar) { tiles++ })
	if tiles != 1 {
		t.Errorf("%d tiles", tiles)
	}
}
