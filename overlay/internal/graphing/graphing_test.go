package graphing

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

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

func TestMinuteLongSpikeLeavesOrdinaryFramesReadableOnALogarithmicScale(t *testing.T) {
	const pixels = 90
	if height := pixels * Fit(Logarithmic, Band{16.7, 60_000}, 20).Height(16.7); height < 12 {
		t.Errorf("a frame stands %.1f pixels high", height)
	}
}

// Frames that grow by a fifth each are a straight slope on a logarithmic axis.
func TestRunawayCurvesUpwardsByDefault(t *testing.T) {
	frame := func(n float64) float64 { return 20 * math.Pow(1.2, n) }
	s := Fit(0, Band{16.7, float32(frame(24))}, 20)
	early, late := s.Height(frame(8))-s.Height(frame(0)), s.Height(frame(24))-s.Height(frame(16))
	if late < 10*early || late < 0.4 {
		t.Errorf("the first eight frames climb %.2f of the height, and the last eight %.2f", early, late)
	}
}

func TestScaleHoldsItsValuesInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		size := func() float64 { return math.Pow(10, 8*random.Float64()-2) }
		values := Band{float32(-size() * float64(random.IntN(2))), float32(size())}
		s := Fit(Mode(random.IntN(2)), values, size())
		high := float64(values.High)
		if zero, half, top := s.Height(0), s.Height(high/2), s.Height(high); !(zero < half && half < top && top < 1) {
			t.Fatalf("%+v puts 0, %v and %v at %v, %v and %v", s, high/2, high, zero, half, top)
		}
		if low := float64(values.Low); low < s.Bottom && s.Height(0)-s.Height(low) > 0.01 {
			t.Fatalf("%+v cuts %v off", s, low)
		}
	}
}

func TestTicksAreRoundAndApart(t *testing.T) {
	for _, c := range []struct {
		scale Scale
		want  []float64
	}{
		{Fit(Linear, Band{16, 17}, 20), []float64{0, 20, 10}},
		{Fit(Linear, Band{16, 417}, 20), []float64{0, 500, 200, 400}},
		{Around(Band{512, 589}), []float64{600, 500, 550}},
		{Fit(Logarithmic, Band{16, 517}, 20), []float64{0, 600, 100, 10}},
		{Fit(Linear, Band{-9, 9}, 10), []float64{0, 10, -10}},
	} {
		if got := c.scale.AppendTicks(nil, 0.15); !slices.Equal(got, c.want) {
			t.Errorf("%+v: ticks %v, want %v", c.scale, got, c.want)
		}
	}
}

func TestOnlyADenseSignalBecomesABand(t *testing.T) {
	signal := func(value func(i float64) float64) (before, after Series) {
		for i := range 100 {
			before = append(before, Point(value(float64(i))))
		}
		after = slices.Clone(before)
		after.Envelope(0.3, nil)
		return before, after
	}
	_, dense := signal(func(i float64) float64 { return math.Mod(i*60/144, 1) })
	for i, b := range dense[5:95] {
		if b.Low > 0.45 || b.High < 0.55 {
			t.Errorf("alpha at 144 fps is only %v in column %d", b, i+5)
		}
	}
	for name, value := range map[string]func(float64) float64{
		"a slow sawtooth": func(i float64) float64 { return math.Mod(i/9, 1) },
		"two spikes":      func(i float64) float64 { return map[float64]float64{40: 9, 46: 5}[i] },
	} {
		if before, after := signal(value); !slices.Equal(before, after) {
			t.Errorf("%s became %v", name, after)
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
	for _, value := range append(values, 5, 500) {
		h.Add(value, 1)
	}
	h.Add(5, -1)
	h.Add(500, -1)
	h.Arrange(60)
	if math.Abs(h.Median-16.7) > 1e-9 || h.P99 != 33.3 {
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

func TestSteadyLevelsNotchesAndLeavesSpikesAndSlopes(t *testing.T) {
	tops := func(rows ...float32) (bars []Bar) {
		for _, row := range rows {
			bars = append(bars, Bar{row, 20})
		}
		return bars
	}
	bars := tops(10, 11, 9, 10, 8, 10, 11, 11, 12, 13)
	if Steady(bars); !slices.Equal(bars, tops(10, 10, 10, 10, 8, 10, 11, 11, 12, 13)) {
		t.Errorf("got %v", bars)
	}
}
