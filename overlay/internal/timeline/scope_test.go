package timeline

import (
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

func TestHeldViewOutlastsTheHistory(t *testing.T) {
	b := newBench(loop.Default(), 5000)
	b.SetSpan(2 * time.Second)
	b.frames(4000, ms)
	b.Hold()
	b.frames(10_000, ms)
	for _, c := range []struct {
		name string
		do   func()
		want [2]int64
	}{
		{"held", func() {}, [2]int64{2001, 4000}},
		{"dragged back", func() { b.Pan(-time.Hour) }, [2]int64{1, 2000}},
		{"released", b.Release, [2]int64{12_001, 14_000}},
	} {
		c.do()
		if b.Update(b.Input); b.inView() != c.want {
			t.Errorf("%s: frames %v, want %v", c.name, b.inView(), c.want)
		}
	}
}

func TestZoomKeepsTheMomentUnderThePointer(t *testing.T) {
	const share = 0.3
	b := newBench(loop.Default(), 60_000)
	b.frames(20_000, 7*ms)
	moment := b.Moment(share)
	for range 40 {
		b.Zoom(0.7, b.Moment(share), share)
		b.frames(1, 7*ms)
	}
	if drift := (b.Moment(share) - moment).Abs(); drift > time.Microsecond || b.Span() != fewestFrames*7*ms {
		t.Errorf("zoomed in to %v, and the moment has moved by %v", b.Span(), drift)
	}
	for range 40 {
		b.Zoom(1/0.7, b.Moment(share), share)
	}
	if got := b.inView(); got != [2]int64{1, 20_000} {
		t.Errorf("zoomed out to frames %v", got)
	}
}

func TestTriggerHoldsItsFrameWithTheSecondsAroundIt(t *testing.T) {
	for name, c := range map[string]struct {
		trigger     Trigger
		short, long time.Duration
	}{
		"on a guard":  {Trigger{}, 100 * ms, 300 * ms},
		"on a length": {Trigger{OnLength: true, Length: 30 * ms}, 30 * ms, 31 * ms},
	} {
		b := newBench(loop.Default(), 2000)
		b.Trigger = c.trigger
		b.frames(1, time.Second) // before it is armed
		for range 2 {
			b.Arm()
			b.frames(1000, 10*ms)
			if b.frames(1, c.short); b.Held() {
				t.Fatalf("%s: it fired early", name)
			}
			caught := b.frames(1, c.long)
			b.frames(500, 10*ms)
			b.frames(1, 2*time.Second)
			b.frames(3000, 10*ms)

			view := b.inView()
			if b.Trigger.State != Fired || b.selected() != caught.Number || caught.Number-view[0] < 500 || view[1]-caught.Number != 300 {
				t.Fatalf("%s: frame %d is selected among %v, want %d", name, b.selected(), view, caught.Number)
			}
		}
	}
}

func TestKeysMoveByFramesAndByEvents(t *testing.T) {
	b := newBench(loop.Default(), 5000)
	event := func(length time.Duration) int64 {
		b.frames(100, 16*ms)
		return b.frames(1, length).Number
	}
	hitch, overload := event(40*ms), event(300*ms)
	b.frames(20, 300*ms) // the same overload
	b.frames(100, 16*ms)
	b.Marks = []Mark{{Time: b.now + 16*ms, Text: "level 2"}}
	marked := b.frames(1, 16*ms).Number
	b.frames(10, 16*ms)

	var visited []int64
	for _, key := range []func(){b.PreviousEvent, b.PreviousEvent, b.PreviousEvent, b.PreviousEvent, func() { b.MoveByFrames(1) }, b.NextEvent, b.NextEvent, b.NextEvent} {
		key()
		if view := b.inView(); b.selected() < view[0] || b.selected() > view[1] {
			t.Errorf("frame %d is selected outside %v", b.selected(), view)
		}
		visited = append(visited, b.selected())
	}
	if want := []int64{marked, overload, hitch, hitch, hitch + 1, overload, marked, marked}; !slices.Equal(visited, want) {
		t.Errorf("visited %v, want %v", visited, want)
	}
}

func TestAnEditWithNoMarkIsDescribedFromTheRecords(t *testing.T) {
	b, config := newBench(loop.Default(), 100), loop.Default()
	edit := func() {
		b.frames(5, 16*ms)
		if err := b.clock.Configure(config); err != nil {
			t.Fatal(err)
		}
	}
	config.MaxFrame, config.MaxSteps = 100*ms, 0
	edit()
	config.Speed = 2
	edit()
	b.Marks = []Mark{{Time: b.now + 16*ms, Text: "Speed 1 → 2"}}
	b.frames(5, 16*ms)
	if got, want := b.Trace().MarksIn(0, b.now), []string{"MAX_FRAME 100 ms, step cap off", "Speed 1 → 2"}; !slices.Equal(got, want) {
		t.Errorf("the marks are %q, want %q", got, want)
	}
}

func TestFrameInProgressGrowsAndNeverShrinks(t *testing.T) {
	b := newBench(loop.Default(), 100)
	last := b.frames(10, 16*ms)
	begun := history.Record{Frame: b.clock.Advance(b.now + 100*ms), Config: b.clock.Config()}
	b.Underway = Underway{Elapsed: 400 * ms, Record: &begun, Ran: 2}
	b.Update(b.Input)

	trace := b.Trace()
	growing := trace.At(trace.Limit() + 1)
	if tooth := ToothOf(growing.Record); growing.Flags&Growing == 0 || growing.Real != 400*ms || tooth.Filled != 250*ms || tooth.Uncut != begun.Accumulator+400*ms {
		t.Errorf("the growing frame is %v long, as %+v", growing.Real, tooth)
	}
	if got := trace.Pending(trace.Limit()); got != begun.Steps-2 {
		t.Errorf("%d of %d steps are pending", got, begun.Steps)
	}

	b.History.Add(begun)
	b.Underway = Underway{}
	if b.Update(b.Input); b.End() != last.Time+500*ms {
		t.Errorf("with the record in, the view ends at %v, want %v", b.End(), last.Time+500*ms)
	}
}

func TestFinishedRunIsShownWholeAtItsLongestFrame(t *testing.T) {
	run := func(config loop.Config) Input {
		b := newBench(config, 5000)
		for i := range 5000 {
			b.record(map[bool]time.Duration{false: 16 * ms, true: time.Second}[i == 1233], 0)
		}
		return Input{History: b.History, Finished: true}
	}
	b := newBench(loop.Default(), 10)
	if b.Update(run(loop.Default())); b.inView() != [2]int64{1, 5000} || b.selected() != 1234 {
		t.Errorf("frames %v are in view, and %d is selected", b.inView(), b.selected())
	}
	b.ToggleCloseUp()
	closeUp := b.inView()
	if b.Update(run(unguarded())); b.inView() != closeUp || b.Trace().At(b.Selected).Guarded() {
		t.Errorf("under other settings the view went from %v to %v", closeUp, b.inView())
	}
	if b.frames(3, ms); b.Held() || b.Span() != DefaultSpan || b.Selected != None {
		t.Errorf("live again, the view is held (%v) over %v", b.Held(), b.Span())
	}
}

func TestClearingTheHistoryClearsAHeldView(t *testing.T) {
	b := newBench(loop.Default(), 100)
	b.frames(50, 16*ms)
	b.Select(20)
	b.History.Forget()
	if b.frames(3, 16*ms); b.Held() || b.Selected != None || b.inView() != [2]int64{51, 53} {
		t.Errorf("frames %v are in view, and %d is selected", b.inView(), b.selected())
	}
}
