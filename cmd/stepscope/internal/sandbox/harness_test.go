package sandbox

import (
	"image"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/loop/history"
)

const ms = time.Millisecond

// virtualClock waits in short pieces, as the window's does.
type virtualClock struct{ rig.Virtual }

func (c *virtualClock) Wait(d time.Duration) { c.Virtual.Wait(min(d, pollEvery)) }

// pass is time that goes on work.
func (c *virtualClock) pass(d time.Duration) { c.Virtual.Wait(d) }

// harness is a sandbox on virtual time, with a stand-in for its window at 60 Hz.
type harness struct {
	*Sandbox
	t        *testing.T
	clock    virtualClock
	messages strings.Builder // standard error

	paintCost time.Duration
	paints    []painted
	events    []event
}

type painted struct {
	at       time.Duration
	midFrame bool
	status   string
}

type event struct {
	at time.Duration
	do func()
}

// inFolder moves the test to a folder of its own, with these names and contents in it.
func inFolder(t *testing.T, files ...string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for file := range slices.Chunk(files, 2) {
		if err := os.WriteFile(file[0], []byte(file[1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// newHarness takes flags with no dashes, such as "step-cost=20ms". The world is small.
func newHarness(t *testing.T, flags ...string) *harness {
	t.Helper()
	entries := []settings.Entry{{Name: "bodies", Text: "5"}}
	for _, flag := range flags {
		name, text, _ := strings.Cut(flag, "=")
		entries = append(entries, settings.Entry{Name: name, Text: text, Source: flag})
	}
	h := &harness{t: t, paintCost: 3 * ms}
	options, err := settings.Resolve(settings.Windowed(), entries)
	h.must(err)

	h.Sandbox, err = New(t.Context(), options, &h.clock, Terminal{
		Out: io.Discard, Err: &h.messages, Warn: func(text string) { h.messages.WriteString(text + "\n") },
	})
	h.must(err)
	t.Cleanup(h.Close)
	h.must(h.Begin(h))
	h.SetFallbackRate(60)
	return h
}

func (h *harness) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *harness) Poll() (busy bool) {
	for len(h.events) > 0 && h.events[0].at <= h.clock.Now() {
		e := h.events[0]
		h.events, busy = h.events[1:], true
		e.do()
	}
	return busy
}

func (h *harness) Repaint()                { h.paint(true) }
func (h *harness) Screenshot() image.Image { return image.NewGray(image.Rect(0, 0, 1, 1)) }

func (h *harness) paint(midFrame bool) {
	status := h.Progress().Status.Text
	h.clock.pass(h.paintCost)
	h.paints = append(h.paints, painted{h.clock.Now(), midFrame, status})
}

// after has the user do something so long from now, whatever the loop is busy with.
func (h *harness) after(d time.Duration, do func()) {
	h.events = append(h.events, event{h.clock.Now() + d, do})
	slices.SortStableFunc(h.events, func(a, b event) int { return int(a.at - b.at) })
}

// frame is one turn of the window's main loop.
func (h *harness) frame() history.Record {
	h.t.Helper()
	if !h.Wait() {
		h.t.Fatalf("the run ended at %v: %s", h.clock.Now(), &h.messages)
	}
	h.Poll()
	h.Update()
	h.paint(false)
	h.Presented()
	return h.Latest()
}

func (h *harness) runFor(d time.Duration) {
	h.t.Helper()
	for end := h.clock.Now() + d; h.clock.Now() < end; {
		h.frame()
	}
}

// until returns the first frame to meet a condition.
func (h *harness) until(what string, met func(history.Record) bool) history.Record {
	h.t.Helper()
	for end := h.clock.Now() + 5*time.Minute; h.clock.Now() < end; {
		if r := h.frame(); met(r) {
			return r
		}
	}
	h.t.Fatalf("waited for %s; the last frame was %+v", what, h.Latest())
	return history.Record{}
}

// finishJob waits for one piece of background work, and runs the frame that takes its result.
func (h *harness) finishJob() {
	h.t.Helper()
	(<-h.jobs.finished)()
	h.frame()
}

func (h *harness) set(name, text string) {
	h.t.Helper()
	h.must(h.trySet(name, text))
}

func (h *harness) trySet(name, text string) error {
	setting, _ := settings.Find(name)
	return h.Set(setting, text)
}

func (h *harness) wantNotice(words ...string) {
	h.t.Helper()
	notice, _ := h.Notice()
	for _, word := range words {
		if !strings.Contains(notice.Text, word) {
			h.t.Errorf("the notice %q lacks %q", notice.Text, word)
		}
	}
}

func (h *harness) wantVerdict(want history.Verdict) {
	h.t.Helper()
	if d := h.History().Diagnose(); d.Verdict != want {
		h.t.Errorf("at %v the status is %q, want %s", h.clock.Now(), d, want)
	}
}

// spiral is the README's. Its duration keeps the watchdog away.
var spiral = []string{"preset=unguarded", "step-cost=20ms", "duration=1h"}
