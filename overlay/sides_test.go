package overlay

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

func TestSidesShareTheirAxesAndAClickChoosesOne(t *testing.T) {
	u := newUnseen(t, 1000)
	u.frames(300, 16*ms)
	slow := history.New(100)
	for range 4 {
		slow.Add(history.Record{Frame: loop.Frame{Real: time.Second, Filled: time.Second, Steps: 60, Step: loop.Hz(60)}, Config: loop.Default()})
	}
	u.Sides = []Side{{Control: Control{ID: "left"}, History: u.History, Edited: true}, {Control: Control{ID: "right"}, History: slow}}
	u.draw(2)
	u.click("right", 0.2)
	if u.click("left tab", 0.1); !slices.Equal(u.edits, []Edit{{ID: "right"}, {ID: "left"}}) {
		t.Errorf("the clicks sent %v", u.edits)
	}

	left, right := u.pair[0], u.pair[1]
	u.Do(ZoomIn)
	u.Do(ToggleFreeze)
	if u.draw(1); left.live.Axis != right.live.Axis || !right.Held() || right.Span() == timeline.DefaultSpan {
		t.Errorf("zoomed and frozen, the axes are %+v and %+v", left.live.Axis, right.live.Axis)
	}
	if scale := accumulatorGraph.sharedScale(graphing.Linear, &left.live, &right.live); scale.Top < 1000 {
		t.Errorf("the left side's scale ends at %v ms, under the right side's second", scale.Top)
	}
}

func TestALessonsBrightButtonKeepsItsPlace(t *testing.T) {
	u := newUnseen(t, 10)
	button := func(id, label string) Button { return Button{Control: Control{ID: id, Label: label}} }
	u.Lesson = Lesson{Title: "Spiral", Step: 1, Steps: 2, Next: button("next", "Go"), Close: button("close", "Close")}
	u.click("next", 0.9)
	u.Lesson.Next.Label, u.Lesson.Back = "A far longer label than that", button("back", "Back")
	u.Sides = []Side{{History: u.History}, {History: u.History}}
	u.draw(2)
	u.press(true)
	if u.press(false); !slices.Equal(u.edits, []Edit{{ID: "next"}, {ID: "next"}}) {
		t.Errorf("two clicks in one place sent %v", u.edits)
	}
}

func TestAWatchedValueIsGraphedWithItsMovement(t *testing.T) {
	u := newUnseen(t, 1000)
	u.frames(100, 16*ms)
	u.draw(2)
	juddering := Watch{Name: "x", At: func(frame int64) float64 {
		if frame < 10 {
			return math.NaN()
		}
		return 500 + float64(frame-frame%2)
	}}
	for i, want := range []graphing.Band{{Low: 510, High: 600}, {Low: 0, High: 2}} {
		if g := juddering.graphs()[i]; g.levels(&u.scope.live).Range() != want {
			t.Errorf("%s runs over %v, want %v", g.title, g.levels(&u.scope.live).Range(), want)
		}
	}
}

func TestASideAtALowFrameRateIsOnTimeAndAFindingIsNotGreen(t *testing.T) {
	u := newUnseen(t, 1000)
	u.frames(100, 50*ms)
	side := Side{History: u.History}
	if lag := side.ordinaryLag(recentRates(u.History)); lag != 100*ms+loop.Hz(60) || side.verdict().color != ui.Good {
		t.Errorf("at 20 fps it may trail by %v, and its verdict is %+v", lag, side.verdict())
	}
	if side.Finding = "Motion judders"; side.verdict() != (verdict{ui.Caution, "Keeping up", side.Finding}) {
		t.Errorf("with a finding its verdict is %+v", side.verdict())
	}
}
