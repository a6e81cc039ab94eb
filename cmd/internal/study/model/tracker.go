package model

import (
	"slices"

	"github.com/stepscope/stepscope/loop/history"
)

// mostTracked frames take 32 MB, and last two hours at 144 fps. Then the older
// half is forgotten.
const mostTracked = 1 << 20

// Tracker keeps the model of a live game. Each frame tests the present rule, in
// constant time, and only one that contradicts it calls for a search. The zero
// Tracker is ready. Use it from one goroutine.
type Tracker struct {
	game   game
	player *player
	limits limits

	doubted   bool // a frame has contradicted the rule since the latest search began
	searching bool
	// wait is how many frames must pass before the next search. It grows while
	// searches find nothing better, so that their sum stays linear.
	wait, waited int
}

// Search is a search for a better rule. It may run on any goroutine.
type Search func() Found

// Found is the outcome of a [Search].
type Found struct {
	player *player
	spans  int
}

// SetEngine names the preset of the engine that the game says it runs on.
func (t *Tracker) SetEngine(preset string) {
	t.doubted = t.doubted || preset != t.game.engine
	t.game.engine = preset
}

// Add takes a frame, and returns it as [Model.Explain] would.
func (t *Tracker) Add(r history.Record) history.Record {
	if t.player == nil {
		t.player = &player{rule: declaredRule}
	}
	if t.game.frames >= mostTracked && !t.searching {
		t.forget()
	}
	if t.game.add(&r) {
		last := &t.game.spans[len(t.game.spans)-1]
		if len(last.frames) == 1 {
			t.player.begin(last)
		}
		t.doubted = !t.player.play(last.frames[len(last.frames)-1]) || t.doubted
		t.waited++
	}
	r.Config = t.limits.of(&t.player.rule, t.player.model().Fits(), &r.Config)
	return r
}

// Due returns a search to run, or nil if none is called for. Give its outcome to Adopt.
func (t *Tracker) Due() Search {
	if !t.doubted || t.searching || t.waited < t.wait || t.game.frames == 0 {
		return nil
	}
	t.doubted, t.searching, t.waited = false, true, 0
	snapshot := t.game
	snapshot.spans = slices.Clone(snapshot.spans) // frames are only ever appended to
	return func() Found { return Found{search(snapshot), len(snapshot.spans)} }
}

// Searching reports whether a search is yet to be adopted.
func (t *Tracker) Searching() bool { return t.searching }

// Adopt takes the outcome of a search, and tests it on the frames that came meanwhile.
func (t *Tracker) Adopt(found Found) {
	p := found.player
	if t.searching = false; p == nil {
		return
	}
	if t.wait = 2*t.wait + 1; p.rule != t.player.rule && p.score.perfect() {
		t.wait = 0
	}
	t.player, t.doubted = p, false
	played := p.score.frames
	for i := range t.game.spans {
		s := &t.game.spans[i]
		if i >= found.spans {
			p.begin(s)
		}
		for _, f := range s.frames[min(played, len(s.frames)):] {
			t.doubted = !p.play(f) || t.doubted
		}
		played = max(played-len(s.frames), 0)
	}
}

// Settle runs a search here and now, if one is due.
func (t *Tracker) Settle() {
	if search := t.Due(); search != nil {
		t.Adopt(search())
	}
}

// Model returns the present rule, and how it has done on all the frames so far.
func (t *Tracker) Model() Model {
	if t.player == nil {
		return t.Final()
	}
	return t.game.model(t.player)
}

// Final searches all the frames, and so gives what [OfLog] does for their log.
func (t *Tracker) Final() Model { return t.game.model(search(t.game)) }

// forget keeps the later half of the frames, and counts afresh on those.
func (t *Tracker) forget() {
	g := &t.game
	for extra := g.frames / 2; extra > 0; {
		s := &g.spans[0]
		n := min(extra, len(s.frames))
		s.before, s.frames = s.frames[n-1].accumulator, slices.Clone(s.frames[n:])
		if extra, g.frames = extra-n, g.frames-n; len(s.frames) == 0 {
			g.spans = g.spans[1:]
		}
	}
	t.player = play(*g, t.player.rule, g.frames)
}
