package overlay

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unsafe"
	"weak"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
	"github.com/stepscope/stepscope/overlay/internal/graphing"
	"github.com/stepscope/stepscope/overlay/internal/timeline"
	"github.com/stepscope/stepscope/overlay/internal/ui"
)

const ms = time.Millisecond

// unseen is an overlay with no window: ImGui builds its frames, and nothing shows them.
type unseen struct {
	Overlay
	View
	t     testing.TB
	size  image.Point
	clock *loop.Clock
	edits []Edit
}

func newUnseen(t testing.TB, remember int) *unseen {
	imgui.CreateContext()
	t.Cleanup(func() { imgui.DestroyContext() })
	imgui.CurrentIO().SetIniFilename("")
	imgui.CurrentIO().SetBackendFlags(imgui.BackendFlagsRendererHasTextures | imgui.BackendFlagsRendererHasVtxOffset)
	ui.LoadFonts()
	clock, _ := loop.New(loop.Default())
	u := &unseen{t: t, size: image.Pt(1280, 720), clock: clock}
	u.View = View{History: history.New(remember), Columns: [][]Row{{Heading("Clock")}}}
	u.Places()
	return u
}

func (u *unseen) frames(n int, length time.Duration) (last history.Record) {
	for range n {
		f := u.clock.Advance(u.History.Totals().Real + length)
		last = u.History.Add(history.Record{Frame: f, Config: u.clock.Config(), StepCost: time.Duration(f.Steps) * ms})
	}
	return last
}

func (u *unseen) draw(times int) {
	for range times {
		io := imgui.CurrentIO()
		io.SetDisplaySize(imgui.NewVec2(float32(u.size.X), float32(u.size.Y)))
		io.SetDeltaTime(0.2) // so that no two clicks make a double one
		u.Layout(u.size)
		imgui.NewFrame()
		u.compose(&u.View, 0)
		imgui.Render()
		u.edits = append(u.edits, u.panel.edits...)
	}
}

func (u *unseen) place(name string) image.Rectangle {
	u.t.Helper()
	u.draw(2)
	for known, box := range u.Places() {
		if known == name {
			return box
		}
	}
	u.t.Fatalf("%s is not on screen", name)
	return image.Rectangle{}
}

// point puts the pointer a share of the way across a control.
func (u *unseen) point(name string, share float64) {
	u.t.Helper()
	box := u.place(name)
	imgui.CurrentIO().AddMousePosEvent(float32(float64(box.Min.X)+share*float64(box.Dx())), float32(box.Min.Y+box.Dy()/2))
	u.draw(2)
}

func (u *unseen) press(down bool) {
	imgui.CurrentIO().AddMouseButtonEvent(0, down)
	u.draw(1)
}

func (u *unseen) click(name string, share float64) {
	u.t.Helper()
	u.point(name, share)
	u.press(true)
	u.press(false)
	u.draw(1)
}

func (u *unseen) wheel(notches int) {
	for range max(notches, -notches) {
		imgui.CurrentIO().AddMouseWheelEvent(0, float32(min(max(notches, -1), 1)))
		u.draw(1)
	}
}

func (u *unseen) inView() (first, last int64) {
	records := u.InView(u.History)
	return records[0].Number, records[len(records)-1].Number
}

func (u *unseen) selected() int64 {
	if u.scope.Selected == timeline.None {
		return 0
	}
	return u.scope.Trace().At(u.scope.Selected).Number
}

func TestThePointerFindsZoomsToAndOpensAHitch(t *testing.T) {
	u := newUnseen(t, 5000)
	u.frames(1000, 4*ms)
	hitch := u.frames(1, 20*ms) // less than a pixel
	u.frames(1495, 4*ms)

	u.click("graphs", 0.402)
	if u.frames(100, 4*ms); u.selected() != hitch.Number {
		t.Fatalf("a click selects frame %d, want %d", u.selected(), hitch.Number)
	}
	u.click("close-account", 0.5)
	if _, last := u.inView(); u.selected() != 0 || last != 2596 {
		t.Fatalf("with the account closed, frame %d is selected and the view ends at %d", u.selected(), last)
	}

	u.point("graphs", 0.362)
	u.wheel(14)
	first, last := u.inView()
	if first > hitch.Number || last < hitch.Number || last-first > 20 {
		t.Fatalf("the wheel zoomed to frames %d to %d, want a few round %d", first, last, hitch.Number)
	}
	u.press(true)
	u.point("graphs", 0.862)
	u.press(false)
	if earlier, _ := u.inView(); first-earlier < 7 || first-earlier > 10 || u.selected() != 0 {
		t.Errorf("a drag by half of %v went from frame %d to %d, and selected %d", u.scope.Span(), first, earlier, u.selected())
	}
	u.click("overview", 0)
	if first, _ := u.inView(); first != 1 {
		t.Errorf("the overview's left end shows frame %d", first)
	}
	if len(u.edits) > 0 {
		t.Errorf("the graphs' own controls sent %v", u.edits)
	}
}

func TestOneClickArmsTheTriggerAgain(t *testing.T) {
	u := newUnseen(t, 1000)
	for _, arm := range []func(){func() { u.Do(ArmTrigger) }, func() { u.click("trigger", 0.5) }} {
		arm()
		u.frames(10, 16*ms)
		stall := u.frames(1, time.Second)
		u.Hidden = true // it watches even then
		for range 20 {
			u.frames(100, 16*ms)
			u.draw(1)
		}
		u.Hidden = false
		if u.place("next-frame"); u.selected() != stall.Number {
			t.Fatalf("frame %d is selected, want %d", u.selected(), stall.Number)
		}
	}
}

func TestTriggerTakesATypedLengthAndRefusesABadOne(t *testing.T) {
	u := newUnseen(t, 10)
	u.click("graph-options", 0.5)
	for _, typed := range []string{"35", "soon", "-4ms", "1e99"} {
		u.click("trigger-length field", 0.5)
		io := imgui.CurrentIO()
		io.AddInputCharactersUTF8(typed)
		io.AddKeyEvent(imgui.KeyEnter, true)
		io.AddKeyEvent(imgui.KeyEnter, false)
		u.draw(4)
		want := timeline.Trigger{OnLength: true, Length: 35 * ms, State: timeline.Armed}
		if refused := u.panel.refused("trigger-length"); u.scope.Trigger != want || refused != (typed != "35") {
			t.Errorf("after %q the trigger is %+v, and refused is %v", typed, u.scope.Trigger, refused)
		}
	}
}

func TestTheAxesAreLinearUnlessAskedToBeLogarithmic(t *testing.T) {
	u := newUnseen(t, 10)
	u.click("graph-options", 0.5)
	for _, want := range []graphing.Mode{graphing.Logarithmic, graphing.Linear} {
		if u.click("axes", 0.5); u.scope.mode != want {
			t.Errorf("the axes are %v, want %v", u.scope.mode, want)
		}
	}
}

func TestComparingHoldsTheViewUntilItIsLeft(t *testing.T) {
	u := newUnseen(t, 1000)
	for _, c := range []struct {
		graphs Graphs
		last   int64
	}{{LoopGraphs, 100}, {CompareGraphs, 200}, {CompareGraphs, 200}, {LoopGraphs, 400}} {
		u.frames(100, 16*ms)
		u.Graphs = c.graphs
		u.draw(1)
		if _, last := u.inView(); last != c.last {
			t.Errorf("the view ends at frame %d, want %d", last, c.last)
		}
	}
}

func TestAClosedSourcesFramesAreLetGo(t *testing.T) {
	u := newUnseen(t, 100)
	u.frames(100, 16*ms)
	u.Graphs = StutterGraphs
	u.draw(1)
	closed := weak.Make(u.History)
	u.History, u.Graphs, u.Hidden = history.New(1), LoopGraphs, true
	u.draw(1)
	if runtime.GC(); closed.Value() != nil {
		t.Error("the overlay still holds the old history")
	}
	runtime.KeepAlive(u)
}

// ImGui panics at misuse, and a place that is not a number would ruin the picture.
func TestAnyUseOfAnyFramesDrawsNearTheWindow(t *testing.T) {
	random, u := rand.New(rand.NewPCG(5, 6)), newUnseen(t, 700)
	length := func() time.Duration { return time.Duration(math.Pow(10, 13*random.Float64())) - 1 }
	io := imgui.CurrentIO()
	moves := []func(){
		func() { u.frames(random.IntN(400), time.Duration(1+random.IntN(40))*ms) },
		func() { u.frames(random.IntN(3), length()) },
		func() {
			u.History.Add(history.Record{Frame: loop.Frame{Real: length(), Steps: random.IntN(3), Accumulator: -length(), Adjusted: loop.Adjusted{Other: length()}}, Stall: length()})
		},
		func() { u.Do(Action(random.IntN(int(NextEvent) + 2))) },
		func() { u.Do(Action(random.IntN(int(NextEvent) + 2))) },
		func() { io.AddMousePosEvent(float32(random.IntN(u.size.X)), float32(random.IntN(u.size.Y))) },
		func() { io.AddMouseButtonEvent(0, random.IntN(2) == 0) },
		func() { io.AddMouseWheelEvent(float32(random.IntN(3)-1), float32(random.IntN(41)-20)) },
		func() { u.Marks = append(u.Marks, Mark{Time: u.History.Totals().Real, Text: "100%s ## \x00"}) },
		func() { u.Graphs, u.graphs().mode = Graphs(random.IntN(5)), graphing.Mode(random.IntN(2)) },
		func() { u.size = image.Pt(320+random.IntN(1600), 240+random.IntN(900)) },
		func() { u.NoWorld, u.Finished = random.IntN(2) == 0, random.IntN(4) == 0 },
		func() {
			u.LargePanel, u.StepsUnknown, u.AnimationUnknown = random.IntN(4) == 0, random.IntN(4) == 0, random.IntN(2) == 0
		},
		func() {
			u.Lesson = Lesson{Title: "%s##"[:random.IntN(3)], Text: strings.Repeat("word ", random.IntN(99))}
		},
		func() {
			side := Side{History: u.History, Underway: u.Underway, Behind: length() - time.Second, Edited: true}
			u.Sides = []Side{side, {History: history.New(1)}}[:random.IntN(3)]
		},
		func() {
			values := []float64{math.NaN(), math.Inf(1), -math.MaxFloat64, 0, 1e-300, 7}[random.IntN(6):]
			u.Watches = slices.Repeat([]Watch{{"##x", func(frame int64) float64 { return values[int(frame+1)%len(values)] }}}, random.IntN(4))
		},
		func() {
			if u.Underway = (Underway{}); random.IntN(2) == 0 {
				u.Underway = Underway{Elapsed: length() / 1000, Record: &history.Record{Frame: loop.Frame{Real: length() / 1000, Steps: random.IntN(9), Step: ms}}, Ran: random.IntN(9)}
			}
		},
		func() {
			run := history.New(3)
			run.Add(history.Record{Frame: loop.Frame{Real: length(), Steps: 5}})
			u.Curves = []Curve{{History: run, Start: length()}, {Time: []time.Duration{ms, length()}, Level: []time.Duration{length(), 0}}, {}}[:random.IntN(4)]
		},
		func() {
			if random.IntN(8) == 0 {
				u.History.Forget()
			}
		},
	}
	for move := range 2500 {
		moves[random.IntN(len(moves))]()
		u.draw(1)
		for _, name := range []string{"scope", "recent", "sides"} {
			window := imgui.InternalFindWindowByName(name)
			if window.CData == nil {
				continue
			}
			data, size := window.DrawList().GetVertexBuffer()
			type vertex struct{ x, y, _, _, _ float32 }
			for _, v := range unsafe.Slice((*vertex)(data), size/int(unsafe.Sizeof(vertex{}))) {
				if !(math.Abs(float64(v.x)) < 4000 && math.Abs(float64(v.y)) < 4000) {
					t.Fatalf("move %d draws at %v, %v in %s", move, v.x, v.y, name)
				}
			}
		}
	}
}

// BenchmarkGraphs builds the overlay's frame with every frame of a run in view.
func BenchmarkGraphs(b *testing.B) {
	for _, frames := range []int{600, 2_000_000} {
		b.Run(fmt.Sprint("frames=", frames), func(b *testing.B) {
			random, u := rand.New(rand.NewPCG(1, 2)), newUnseen(b, frames)
			for range frames {
				length := 16*ms + time.Duration(random.IntN(1_333_333))
				if random.IntN(200) == 0 {
					length += time.Duration(random.IntN(300)) * ms
				}
				u.frames(1, length)
			}
			u.Finished = true
			u.draw(3)
			if u.scope.live.Limit-u.scope.live.First != frames {
				b.Fatal("some frames are out of view")
			}
			u.scope.Selected = timeline.None
			for b.Loop() {
				u.draw(1)
			}
		})
	}
}

func TestLastInViewLeavesOutTheEarlierFrames(t *testing.T) {
	var o Overlay
	h := history.New(100)
	for range 100 {
		h.Add(history.Record{Frame: loop.Frame{Real: time.Millisecond}})
	}
	if got := o.LastInView(h, 10); len(got) != 10 || got[9].Number != 100 || len(o.InView(h)) != 100 {
		t.Errorf("%d frames, of %d in view", len(got), len(o.InView(h)))
	}
}
