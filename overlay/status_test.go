package overlay

import (
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

func TestOnlyTheGuardThatActsIsLitAndNotForLong(t *testing.T) {
	u := newUnseen(t, 1000)
	lit := func() (keys []string) {
		u.draw(1)
		for _, g := range guards {
			if u.panel.lit(g.Key) {
				keys = append(keys, g.Key)
			}
		}
		return keys
	}
	for _, c := range []struct {
		frames int
		length time.Duration
		want   []string
	}{
		{10, 16 * ms, nil},
		{1, 200 * ms, []string{"max-steps"}},
		{10, 16 * ms, []string{"max-steps"}},
		{60, 16 * ms, nil},
		{1, time.Second, []string{"max-frame", "max-accum", "max-steps"}},
	} {
		if u.frames(c.frames, c.length); !slices.Equal(lit(), c.want) {
			t.Errorf("after %d frames of %v, %q are lit; want %q", c.frames, c.length, lit(), c.want)
		}
	}
	if len(ui.Guards) != len(guards) {
		t.Errorf("%d guards have %d colours", len(guards), len(ui.Guards))
	}
}

// Steps of 20 ms can run only 50 times a second, however many the clock asks for.
func TestASpiralsFiguresCountTheStepsThatRan(t *testing.T) {
	clock, _ := loop.New(loop.Config{Step: loop.Hz(60), Speed: 1})
	h, length := history.New(100), 100*ms
	for length < 2*time.Second {
		length = time.Duration(h.Add(history.Record{Frame: clock.Advance(h.Totals().Real + length)}).Steps) * 20 * ms
	}
	if r := recentRates(h); r.perSecond(r.steps) != "50" || r.describeSpan() == "Last second" {
		t.Errorf("%s: %s steps a second", r.describeSpan(), r.perSecond(r.steps))
	}
}

func TestTheStatusIsGreenOnlyWhenNothingIsAmiss(t *testing.T) {
	u := newUnseen(t, 100)
	if u.frames(50, 16*ms); u.verdict().color != ui.Good {
		t.Fatalf("a healthy loop is %+v", u.verdict())
	}
	u.Finding = Control{ID: "finding", Label: "judder"}
	if u.click("finding", 0.1); u.verdict().color == ui.Good || !slices.Equal(u.edits, []Edit{{ID: "finding"}}) {
		t.Errorf("with a finding it is %+v, and a click sends %v", u.verdict(), u.edits)
	}
	ended := View{History: history.New(1), Finished: true, Status: Text{Text: "Whole run"}, Finding: u.Finding}
	ended.History.Add(history.Record{Frame: loop.Frame{Real: time.Second, Dropped: loop.Dropped{MaxFrame: time.Second / 2}}})
	if got := ended.verdict(); got.also != u.Finding.Label {
		t.Errorf("a log's status is %+v, with no finding", got)
	}
	u.Finding = Control{}
	u.History.Add(history.Record{Frame: loop.Frame{Real: 50 * ms, Step: 50 * ms, Steps: 1, Alpha: 1}})
	if u.verdict().color == ui.Good {
		t.Errorf("a variable step is %+v", u.verdict())
	}
}
