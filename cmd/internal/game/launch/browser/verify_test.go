package browser

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/game/verify"
	"github.com/stepscope/stepscope/cmd/internal/game/verify/verifytest"
)

func open(t *testing.T, game play.Game) *player {
	t.Helper()
	game.Engine = needBrowser(t)
	p, err := newPlayer(t.Context(), game)
	must(t, err)
	t.Cleanup(p.Close)
	return p.(*player)
}

// second is a plan of one second, with no input.
func second(watch ...string) play.Plan {
	return play.Plan{Input: make([][]play.Input, play.CheckpointRate+1), Watch: watch, Seed: 1}
}

func playScript(t *testing.T, p play.Player, script *play.Script) *play.Run {
	t.Helper()
	run := play.NewRun(script)
	must(t, p.Play(t.Context(), script, run))
	if !run.Ended {
		t.Fatalf("the run did not end: %s %q", run.Failure, run.Notes)
	}
	return run
}

// at returns a value at a checkpoint, or NaN if it was missing.
func at(run *play.Run, name string, checkpoint int) float64 {
	if s := run.Series(name); s != nil {
		if value, ok := s.Checkpoints[checkpoint]; ok {
			return value
		}
	}
	return math.NaN()
}

// recorder plays each script once, with every value watched. Asked for it again,
// it gives the values that are wanted from that run, so twelve cases cost as much as one.
type recorder struct {
	play.Player
	watch []string
	runs  sync.Map // by rate, of func() (*play.Run, error)
}

func (*recorder) Close() {}

func (r *recorder) Play(ctx context.Context, script *play.Script, run *play.Run) error {
	record, _ := r.runs.LoadOrStore(script.Rate, sync.OnceValues(func() (*play.Run, error) {
		all := *script
		all.Watch = r.watch
		whole := play.NewRun(&all)
		return whole, r.Player.Play(ctx, &all, whole)
	}))
	whole, err := record.(func() (*play.Run, error))()
	if err != nil || !whole.Ended {
		return fmt.Errorf("%v %s", err, whole.Failure) //nolint:errorlint // it may be nil
	}
	wanted := slices.DeleteFunc(slices.Clone(whole.Values), func(s *play.Series) bool { return !strings.HasPrefix(s.Name, script.Watch[0]) })
	next := 0
	for frame := range script.Frames {
		run.Tell("frame %d", frame)
		for _, s := range wanted {
			for _, sample := range s.Samples {
				if sample.Frame == frame {
					run.Tell("value %v %s", sample.Value, s.Name)
				}
			}
		}
		if script.Checkpoints[next].Frame == frame {
			run.Tell("checkpoint %d 0", next)
			for _, s := range wanted {
				run.Tell("value %v %s", at(whole, s.Name, next), s.Name)
			}
			next++
		}
	}
	run.Tell("end")
	return nil
}

func TestCorrectGamesAndClassicBugs(t *testing.T) {
	r := &recorder{Player: open(t, play.Game{Path: folder(t, indexFile, pageOf(t, "loops.js", true))})}
	for _, c := range verifytest.Cases {
		r.watch = append(r.watch, "games."+strings.ReplaceAll(c.Name, "-", "_")+"."+c.Watch)
	}
	for i, c := range verifytest.Cases {
		t.Run(c.Name, func(t *testing.T) {
			flags := verifytest.Flags()
			flags.Watch = r.watch[i : i+1]
			c.Check(t, verifytest.Verify(t, r, flags))
		})
	}
}

func phaserFolder(t *testing.T) string {
	t.Helper()
	needBrowser(t)
	page := "<script src=phaser.js></script>" + pageOf(t, "phaser-game.js", true)
	return folder(t, indexFile, page, "probed.html", page, "phaser.js", read(t, *phaserFlag))
}

func TestPhaserNeedsNoEditsAndNoWarmUp(t *testing.T) {
	flags := verifytest.Flags()
	flags.Watch = []string{"player", "coin.x", "this.clickedAt", "frames"}
	flags.Click, flags.Hold, flags.Duration, flags.Rates = []string{"30,40@0.5s"}, []string{"right@0.5s-1.5s"}, "2s", "30,144"
	result := verifytest.Verify(t, open(t, play.Game{Path: phaserFolder(t)}), flags)

	got := map[string]verify.Outcome{}
	for _, value := range result.Values {
		got[value.Name] = value.Outcome
	}
	for _, name := range []string{"player.x", "player.y", "coin.x"} {
		if got[name] != verify.Identical && got[name] != verify.Close {
			t.Errorf("%s is %q; problems: %q", name, got[name], result.Problems)
		}
	}
	if got["frames"] != verify.Differs || got["this.clickedAt"] == verify.Missing {
		t.Errorf("got %v; want the count of frames to differ, and the click to arrive", got)
	}
	wantText(t, strings.Join(result.Notes, " "), "smoothing")
}

func TestEveryClockIsDrivenAndLoadsTakeNoTime(t *testing.T) {
	page := pageOf(t, "clocks.js", true)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			fmt.Fprint(w, page)
			return
		}
		time.Sleep(100 * time.Millisecond) // in which a driven page could play many frames
		w.Header().Set("Content-Type", "text/javascript")
	}))
	defer server.Close()
	var clocks []string
	for name := range strings.FieldsSeq("interval timeout zero date now event animation awaited loaded imported") {
		clocks = append(clocks, "by."+name)
	}
	p := open(t, play.Game{Path: server.URL})
	plan := second(append(clocks, "by.random")...)
	slow, fast := playScript(t, p, plan.Script(30, p.Traits())), playScript(t, p, plan.Script(144, p.Traits()))
	for _, name := range plan.Watch {
		a, b := at(slow, name, 6), at(fast, name, 6)
		if !(math.Abs(a-b) < 1e-3) || name != "by.random" && math.Abs(a-1) > 0.03 {
			t.Errorf("after a second %s is %v at 30 fps, and %v at 144", name, a, b)
		}
	}
	if draws := slow.Draws[6]; draws != 2 {
		t.Errorf("%d random numbers were counted, want 2", draws)
	}
	plan.Seed++
	if other := playScript(t, p, plan.Script(30, p.Traits())); at(other, "by.random", 6) == at(slow, "by.random", 6) {
		t.Error("another seed gave the same random numbers")
	}
}

func TestValuesAreFoundWhereGamesKeepThem(t *testing.T) {
	p := open(t, play.Game{Path: folder(t, indexFile, pageOf(t, "scopes.js", false))})
	paths := []string{"declared", "global.frames[0]", "replaced.y", "arrow", "bound", "hero.x"}
	code := []string{"declared++", "(declared = 0)", "class", "</script>\"`${declared++}`"}
	script := second(slices.Concat(paths, code, []string{"this.bound", "told by the page", "x"})...).Script(30, p.Traits())
	run := playScript(t, p, script)
	for _, path := range append(paths, "this.bound", "told by the page") {
		if frames := at(run, path, 6) - at(run, path, 0); frames != 30 {
			t.Errorf("%s counted %v frames, want 30", path, frames)
		}
	}
	for _, path := range append(code, "x") {
		if run.Series(path) != nil {
			t.Errorf("%s has a value", path)
		}
	}

	script = second().Script(30, p.Traits())
	script.Survey = true
	run = playScript(t, p, script)
	for _, path := range paths[:len(paths)-1] { // of two heroes, it sees the first
		if c := run.Candidates[path]; c == nil || !c.Moved {
			t.Errorf("the survey did not see %s move", path)
		}
	}
	if len(run.Values) != 1 || run.Series("told by the page") == nil {
		t.Errorf("with no paths there are %d values; want the one that the page names", len(run.Values))
	}
}

func TestInputSavesAndPixels(t *testing.T) {
	p := open(t, play.Game{Path: folder(t, indexFile, pageOf(t, "input.js", true))})
	want := map[string]float64{"seen.visits": 1, "seen.keyCode": 'A', "seen.typed": 'a', "seen.held": 0, "seen.clicks": 1, "seen.pointerX": 25, "seen.red": 255}
	plan := second()
	for path := range want {
		plan.Watch = append(plan.Watch, path)
	}
	a := play.Keys()[slices.IndexFunc(play.Keys(), func(k play.Key) bool { return k.Name == "a" })]
	plan.Input[1] = []play.Input{{Down: true, Key: a}, {Down: true, X: 25, Y: 10}}
	plan.Input[2] = []play.Input{{Key: a}, {X: 25, Y: 10}}
	plan.Input[3] = []play.Input{{Down: true, X: 900, Y: 600}}
	for range 2 { // the first is played twice over, for its pixels
		run := playScript(t, p, plan.Script(30, p.Traits()))
		for path, value := range want {
			if got := at(run, path, 6); got != value {
				t.Errorf("%s is %v, want %v", path, got, value)
			}
		}
		wantText(t, strings.Join(run.Notes, " "), "900,600 hit only the background of a page of 1280 by 720. A canvas has its middle at 150,75.")
		if before, during := at(run, "seen.held", 1), at(run, "seen.held", 2); before != 0 || during != 1 {
			t.Errorf("the key is %v at its checkpoint and %v at the next; want 0 and 1", before, during)
		}
	}
}

func TestOtherHostsAreBlockedAndNamed(t *testing.T) {
	var asked atomic.Int32
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { asked.Add(1) }))
	defer other.Close()
	page := pageOf(t, "neighbours.js", true)
	own := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) }))
	defer own.Close()
	host := other.Listener.Addr().String()

	p := open(t, play.Game{Path: own.URL + "/?other=" + host})
	script := second("reached.own", "reached.other").Script(30, p.Traits())
	run := playScript(t, p, script)
	if at(run, "reached.own", 6) != 1 || at(run, "reached.other", 6) != 0 || asked.Load() != 0 {
		t.Errorf("its own server answered %v times, and the other was asked %d times", at(run, "reached.own", 6), asked.Load())
	}
	wantText(t, strings.Join(run.Notes, " "), "kept from "+host+"; --online", "worker")

	p.online = true
	if run = playScript(t, p, script); at(run, "reached.other", 6) != 1 {
		t.Errorf("online, it did not reach the other server: %q", run.Notes)
	}
}

func TestAPageThatFailsSaysHow(t *testing.T) {
	const loop = "<script>requestAnimationFrame(function frame(time) { requestAnimationFrame(frame); if (time > 500) { %s } })</script>"
	cases := []struct{ name, page, want string }{
		{"throws", fmt.Sprintf(loop, "null.x"), "throws.html:1: TypeError"},
		{"reloads", fmt.Sprintf(loop, "location.reload(); fetch('/')"), "reloaded"},
		{"hangs", fmt.Sprintf(loop, "while (Date.now() < Infinity);"), "context canceled"},
		{"lacks", "<script src=../engine.js></script><script>new Engine()</script>", "Engine is not defined"},
		{"rejects", "<script>(async () => { while (await new Promise(requestAnimationFrame) < 500); null.x })()</script>", "TypeError"},
		{"absent", "", "404"},
	}
	var files []string
	for _, c := range cases[:len(cases)-1] {
		files = append(files, c.name+".html", c.page)
	}
	p := open(t, play.Game{Path: folder(t, append(files, indexFile, "")...)})
	for _, c := range cases {
		p.site.url.Path = "/" + c.name + ".html"
		run := play.NewRun(second().Script(30, p.Traits()))
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
				if c.name == "hangs" && run.Frames() >= 16 {
					cancel()
				}
			}
		}()
		err := p.Play(ctx, run.Script, run)
		cancel()
		if run.Ended {
			t.Errorf("%s: the run ended well", c.name)
		}
		wantText(t, fmt.Sprint(err, run.Failure), c.want)
		if c.name == "lacks" {
			wantText(t, strings.Join(run.Notes, " "), "/engine.js, which is missing")
		}
	}
}

func TestNothingIsLeftBehind(t *testing.T) {
	game := play.Game{Path: folder(t, indexFile, ""), Engine: needBrowser(t)}
	temporary, err := os.MkdirTemp("", "") //nolint:usetesting // the browser's socket needs a short path
	must(t, err)
	defer os.RemoveAll(temporary)
	t.Setenv("TMPDIR", temporary)

	ctx, interrupt := context.WithCancel(t.Context())
	p, err := newPlayer(ctx, game)
	must(t, err)
	interrupt()
	p.Close()
	if _, err := newPlayer(ctx, game); !errors.Is(err, context.Canceled) {
		t.Errorf("a start that was interrupted gave %v", err)
	}
	if left, _ := filepath.Glob(filepath.Join(temporary, "*")); len(left) > 0 {
		t.Errorf("these were left: %q", left)
	}

	game.Engine = "/bin/false"
	_, err = newPlayer(t.Context(), game)
	wantText(t, fmt.Sprint(err), "cannot start /bin/false")
}
