package browser

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	scope "github.com/stepscope/stepscope/cmd/internal/game/attach"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
)

// attached is a page with a scope on it.
type attached struct {
	*scope.Session
	t      *testing.T
	tab    context.Context
	events []scope.Event
	read   int // how many of them have been looked at
}

func attachTo(t *testing.T, path string, watch ...string) *attached {
	t.Helper()
	tab, stop, err := start(t.Context(), needBrowser(t), headless)
	must(t, err)
	t.Cleanup(stop)
	site, err := openSite(path)
	must(t, err)
	t.Cleanup(site.close)
	session, err := scope.Open(0, nil, nil)
	must(t, err)
	t.Cleanup(session.Join)
	t.Cleanup(session.Close)
	must(t, session.Start(scope.Target{Command: []string{"page"}, Run: func(ctx context.Context, address string, output io.Writer, _ func(string)) error {
		return attachTab(ctx, tab, site, watch, address, output)
	}}, io.Discard))
	return &attached{Session: session, t: t, tab: tab}
}

// until returns the next event that is wanted.
func (a *attached) until(what string, wanted func(scope.Event) bool) scope.Event {
	a.t.Helper()
	ctx, cancel := context.WithTimeout(a.t.Context(), time.Minute)
	defer cancel()
	for ; ctx.Err() == nil; a.events = append(a.events, a.Wait(ctx)...) {
		for a.read < len(a.events) {
			e := a.events[a.read]
			if a.read++; wanted(e) {
				return e
			} else if e.Kind == scope.Warned || e.Kind == scope.Refused || e.Kind == scope.Exited {
				a.t.Fatalf("while waiting for %s: %s", what, e.Text)
			}
		}
	}
	a.t.Fatalf("%s never came", what)
	return scope.Event{}
}

func (a *attached) frame(what string, wanted func(scope.Event) bool) scope.Event {
	a.t.Helper()
	return a.until(what, func(e scope.Event) bool { return e.Kind == scope.Framed && wanted(e) })
}

func (a *attached) frames(n int) {
	a.t.Helper()
	a.frame("frames", func(scope.Event) bool { n--; return n <= 0 })
}

func (a *attached) evaluate(code string) {
	a.t.Helper()
	must(a.t, chromedp.Do(a.tab, chromedp.Evaluate[chromedp.Void](code)))
}

const busyPage = `<script type=module>
let player = { y: 0 };
requestAnimationFrame(async function frame() {
  window.breaks?.();
  requestAnimationFrame(frame);
  player = { y: player.y + 1 };
  await null;
  for (const began = performance.now(); performance.now() - began < 3; );
});
</script>`

func TestAnUneditedPageGivesFramesAndTakesLoad(t *testing.T) {
	a := attachTo(t, folder(t, indexFile, busyPage), "player.y")
	first := a.until("a value", func(e scope.Event) bool { return e.Kind == scope.Watched })
	next := a.until("a value", func(e scope.Event) bool { return e.Kind == scope.Watched })
	if next.Text != "player.y" || next.Value != first.Value+1 {
		t.Errorf("%s went from %v to %v in a frame", next.Text, first.Value, next.Value)
	}
	if about := a.Game().About; !about.StepsUnseen || about.Language != "js" {
		t.Errorf("the page is %+v", about)
	}
	if cost := a.frame("a frame", func(scope.Event) bool { return true }).Record.StepCost; cost < 2900*time.Microsecond {
		t.Errorf("its callback cost %v, want 3 ms or more", cost)
	}

	slowFrames := func() {
		run := 0
		a.frame("five slow frames in a row", func(e scope.Event) bool {
			if run++; e.Record.Real < 80*time.Millisecond {
				run = 0
			}
			return run == 5
		})
	}
	a.SetLoad(rig.Load{StepCost: 40 * time.Millisecond})
	a.frame("the step cost, once a frame", func(e scope.Event) bool { return e.Record.StepCost >= 42*time.Millisecond })
	a.SetLoad(rig.Load{DrawCost: 100 * time.Millisecond})
	slowFrames()
	a.evaluate("location.reload()")
	a.until("the reload", func(e scope.Event) bool { return e.Kind == scope.Marked && e.Text == "page loaded" })
	slowFrames()
}

func TestAStallCanBeEnded(t *testing.T) {
	a := attachTo(t, folder(t, indexFile, pageOf(t, "probed.js", true)))
	a.frames(5)
	a.SetLoad(rig.Load{Stall: time.Minute})
	a.Stall()
	for quiet := false; !quiet; {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		a.Wait(ctx)
		quiet = ctx.Err() != nil
		cancel()
	}
	a.EndStall()
	stall := a.frame("the stall", func(e scope.Event) bool { return e.Record.Real > 900*time.Millisecond })
	if stall.Record.Real > 50*time.Second || stall.Record.Dropped.MaxAccum == 0 {
		t.Errorf("the stall took %v, and dropped %+v", stall.Record.Real, stall.Record.Dropped)
	}
}

func TestAPageWithTheCallsIsTuned(t *testing.T) {
	a := attachTo(t, folder(t, indexFile, pageOf(t, "probed.js", true)))
	a.frames(1)
	if got := a.Game().Settings(); got != "step 20 ms, max-accum 250 ms" || a.Game().About.StepsUnseen {
		t.Errorf("at its first frame it has %q", got)
	}
	a.until("the mark", func(e scope.Event) bool { return e.Kind == scope.Marked && e.Text == "Level 1" })
	a.until("its value", func(e scope.Event) bool { return e.Kind == scope.Watched && e.Text == "ticks" && e.Value > 3 })

	config := a.Game().Config
	config.Step, config.MaxAccum = 10*time.Millisecond, 35*time.Millisecond
	a.Set(config)
	a.SetLoad(rig.Load{StepCost: 20 * time.Millisecond})
	a.frame("a guard that holds", func(e scope.Event) bool {
		r := e.Record
		return r.Step == config.Step && r.Steps == 3 && r.StepCost >= 59*time.Millisecond && r.Dropped.MaxAccum > 0
	})
}

func TestAHiddenTabIsNoHitch(t *testing.T) {
	a := attachTo(t, folder(t, indexFile, pageOf(t, "probed.js", true)))
	a.frames(5)
	_, err := chromedp.CallBrowser(a.tab, target.CreateTarget, target.CreateTargetParams{URL: "about:blank"})
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for !a.Game().Hidden {
		a.Wait(ctx)
		must(t, ctx.Err())
	}
	time.Sleep(2 * time.Second) // a page's own clock cannot be hurried
	own := chromedp.FromContext(a.tab).Target.TargetID
	_, err = chromedp.CallBrowser(a.tab, target.ActivateTarget, target.ActivateTargetParams{TargetID: own})
	must(t, err)
	a.until("the mark", func(e scope.Event) bool { return e.Kind == scope.Marked && strings.HasPrefix(e.Text, "Hidden for") })
	a.frames(1)
	if r := a.events[a.read-1].Record; r.Real > time.Second || r.Dropped.Total() > 0 {
		t.Errorf("the frame after took %v, and dropped %v", r.Real, r.Dropped.Total())
	}

	_, err = chromedp.CallBrowser(a.tab, target.CloseTarget, target.CloseTargetParams{TargetID: own})
	must(t, err)
	if e := a.until("the end", func(e scope.Event) bool { return e.Kind == scope.Exited }); e.Failed {
		t.Errorf("closing the tab was a failure: %s", e.Text)
	}
}

func TestALoopThatDiesIsACrash(t *testing.T) {
	for name, page := range map[string]string{
		"it asks for no more frames": busyPage,
		"it throws in every frame":   "<script>(function frame() { requestAnimationFrame(frame); window.breaks?.() })()</script>",
	} {
		t.Run(name, func(t *testing.T) {
			a := attachTo(t, folder(t, indexFile, page))
			a.frames(1)
			a.evaluate("breaks = () => null.x")
			e := a.until("the end", func(e scope.Event) bool { return e.Kind == scope.Exited })
			wantText(t, fmt.Sprint(e.Failed, " ", e.Text), "true", "TypeError")
		})
	}
}

func TestStepsAloneAreCounted(t *testing.T) {
	a := attachTo(t, folder(t, indexFile, `<script>
setInterval(() => { window.stepscope?.tune("step", 0.005); window.stepscope?.step() }, 5);
</script>`))
	a.frame("a frame with steps", func(e scope.Event) bool { return e.Record.Steps >= 2 && e.Record.Step == 5*time.Millisecond })
}

func TestAReloadedPageKeepsOnlyTheLoad(t *testing.T) {
	var m mailbox
	for _, line := range []string{"set draw-cost 1", "stall 5", "set step 7", "set draw-cost 2", "set step-cost 3"} {
		m.post(line)
	}
	wantText(t, fmt.Sprint(m.latest()), "[{2 stall 5} {3 set step 7} {4 set draw-cost 2} {5 set step-cost 3}]")
	wantText(t, fmt.Sprint(m.restart()), "[{4 set draw-cost 2} {5 set step-cost 3}]")
}

func TestOneLineAttachesPhaser(t *testing.T) {
	a := attachTo(t, filepath.Join(phaserFolder(t), "probed.html"), "coin.x")
	a.frames(1)
	if game := a.Game(); game.About.Engine != "phaser" || !game.Has(scope.Step) {
		t.Fatalf("at its first frame it is %+v, with %q", game.About, game.Settings())
	}
	a.until("its value", func(e scope.Event) bool { return e.Kind == scope.Watched && e.Value > 0 })

	// Once its slow start is over, Phaser pays back all that slow frames borrow.
	a.frames(130)
	config := a.Game().Config
	config.MaxFrame = 0 // or a busy machine's frame might really be dropped
	a.Set(config)
	a.frame("the edit", func(e scope.Event) bool { return e.Record.Config.MaxFrame == 0 })
	a.frames(15)
	from := a.read
	a.SetLoad(rig.Load{DrawCost: 45 * time.Millisecond})
	a.frame("several steps", func(e scope.Event) bool { return e.Record.Steps >= 3 })
	a.SetLoad(rig.Load{})
	a.frames(20)
	if i := slices.IndexFunc(a.events[from:], func(e scope.Event) bool { return e.Record.Dropped.Total() > 0 }); i >= 0 {
		t.Errorf("a frame dropped time: %+v", a.events[from+i].Record)
	}

	config.Step = 5 * time.Millisecond
	a.Set(config)
	a.frame("shorter steps", func(e scope.Event) bool { return e.Record.Step == config.Step && e.Record.Steps >= 3 })
}

func TestABrowserThatIsKilledIsACrash(t *testing.T) {
	a := attachTo(t, folder(t, indexFile, pageOf(t, "probed.js", true)))
	a.frames(1)
	must(t, chromedp.FromContext(a.tab).Browser.Process().Kill())
	e := a.until("the end", func(e scope.Event) bool { return e.Kind == scope.Exited })
	wantText(t, fmt.Sprint(e.Failed, " ", e.Text), "true", "browser crashed")
}
