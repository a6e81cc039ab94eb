package capture

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop/history"
)

func TestSummaryOfOneToAThousand(t *testing.T) {
	var frames []time.Duration
	for i := range time.Duration(1000) {
		frames = append(frames, (1000-i)*ms)
	}
	got := Summarize(frames)
	got.Hitches, got.Histogram = nil, nil
	want := Summary{
		Count: 1000, Total: 500500 * ms, Mean: 500500 * us, Min: ms, Max: 1000 * ms,
		P50: 500 * ms, P90: 900 * ms, P95: 950 * ms, P99: 990 * ms, P999: 999 * ms,
		Low1: 995500 * us, HitchOver: 750 * ms, HitchCount: 250,
	}
	if !reflect.DeepEqual(got, want) || frames[0] != 1000*ms {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	if got := Summarize(nil); !reflect.DeepEqual(got, Summary{}) {
		t.Errorf("no frames gave %+v", got)
	}
}

func TestHitchesComeWorstFirstWithTheirPlace(t *testing.T) {
	got := Summarize([]time.Duration{10 * ms, 20 * ms, 10 * ms, 15 * ms, 90 * ms, 10 * ms, 20 * ms, 10 * ms, 10 * ms}).Hitches
	if want := []history.Hitch{{Frame: 5, At: 55 * ms, Length: 90 * ms}, {Frame: 2, At: 10 * ms, Length: 20 * ms}, {Frame: 7, At: 155 * ms, Length: 20 * ms}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAHugeFrameLeavesTheOtherBinsAlone(t *testing.T) {
	for _, count := range []time.Duration{10, 1000} {
		var frames []time.Duration
		for i := range count {
			frames = append(frames, 10*ms+10*ms*i/count)
		}
		plain, bins := Summarize(frames).Histogram, Summarize(append(frames, MaxFrameTime)).Histogram
		if len(plain) != 10 || !slices.Equal(bins[:10], plain) || len(bins) != 12 || bins[11].Count != 1 {
			t.Errorf("got %v\nand without the huge frame %v", bins, plain)
		}
	}
}

func checkHistogram(t *testing.T, frames []time.Duration) {
	t.Helper()
	bins, total := Summarize(frames).Histogram, 0
	for i, bin := range bins {
		count := 0
		for _, frame := range frames {
			if bin.From <= frame && frame < bin.To {
				count++
			}
		}
		if total += count; count != bin.Count || bin.From >= bin.To || (i > 0 && bin.From != bins[i-1].To) {
			t.Fatalf("bin %d of %v is wrong for %v", i, bins, frames)
		}
	}
	if total != len(frames) || len(bins) > 24 {
		t.Fatalf("%d bins hold %d of %d frames", len(bins), total, len(frames))
	}
}

func TestBinsTouchAndHoldEveryFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		frames, least, spread := make([]time.Duration, 1+random.IntN(300)), random.IntN(50), 1+random.IntN(50)
		for i := range frames {
			frames[i] = time.Duration(random.Int64N(int64(MaxFrameTime)) >> (least + random.IntN(spread)))
		}
		checkHistogram(t, frames)
	}
}
