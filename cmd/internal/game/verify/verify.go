// Package verify plays a game at several frame rates with the same input, and
// compares what happened. It knows no engine: a [play.Player] runs the game.
// docs/verify.md has the method.
package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const (
	// mostAtOnce is as many windows as a desktop should have to bear.
	mostAtOnce = 4
	pollPeriod = 50 * time.Millisecond
)

// attempt is one run of the game, and how it went.
type attempt struct {
	*play.Run
	trouble string // why the script was not played to its end, or ""
}

// Verify plays the request. An error is bad usage, or ctx's: a game that fails
// is a result. progress is called from one goroutine at a time.
func (r *Request) Verify(ctx context.Context, player play.Player, progress func(done, total int64)) (*Result, error) {
	traits := player.Traits()
	plan, err := r.plan(traits)
	if err != nil {
		return nil, err
	}
	var attempts []*attempt
	for _, rate := range append([]play.Rate{play.Base, play.Base}, r.rates...) {
		attempts = append(attempts, &attempt{Run: play.NewRun(plan.Script(rate, traits))})
	}
	base, again, others := attempts[0], attempts[1], attempts[2:]
	show := func() {
		var done, total int64
		for _, a := range attempts {
			done, total = done+int64(a.Frames()), total+int64(len(a.Script.Frames))
		}
		progress(done, total)
	}

	// The other rates wait, so that a game that cannot be judged says so soon.
	r.playAll(ctx, player, attempts[:2], show)
	if base.trouble == "" && again.trouble == "" && len(base.Values) > 0 {
		r.playAll(ctx, player, others, show)
	} else {
		others = nil
	}
	result := r.judge(base, again, others, nil)
	// Many games draw random numbers in each frame for effects alone. Another seed
	// shows which values depend on them.
	if slices.ContainsFunc(result.Patterns, func(p Pattern) bool { return p.ID == randomEachFrame }) {
		reseeded := &attempt{Run: play.NewRun(plan.Script(play.Base, traits))}
		reseeded.Script.Seed++
		r.playAll(ctx, player, []*attempt{reseeded}, show)
		result = r.judge(base, again, others, reseeded.Run)
	}
	if result.wantsSurvey() {
		survey := &attempt{Run: play.NewRun(plan.Script(play.Base, traits))}
		survey.Script.Survey = true
		r.playAll(ctx, player, []*attempt{survey}, show)
		result.suggest(survey.Candidates, traits.Hint)
	}
	return result, ctx.Err()
}

// playAll calls show now and then, until all the attempts are over.
func (r *Request) playAll(ctx context.Context, player play.Player, attempts []*attempt, show func()) {
	slots := make(chan struct{}, min(runtime.GOMAXPROCS(0), mostAtOnce))
	if player.Traits().Serial {
		slots = make(chan struct{}, 1)
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		var running sync.WaitGroup
		for _, a := range attempts {
			slots <- struct{}{}
			if first := attempts[0]; cap(slots) == 1 && first.Script.Rate == play.Base && first.trouble != "" {
				break // it would only fail again
			}
			running.Go(func() {
				a.trouble = r.playOne(ctx, player, a.Run)
				<-slots
			})
		}
		running.Wait()
	}()
	for {
		select {
		case <-done:
			return
		case <-time.After(pollPeriod):
			show()
		}
	}
}

var errSilent = errors.New("no frame has come")

// playOne returns what went wrong, as the rest of a sentence about the game.
func (r *Request) playOne(ctx context.Context, player play.Player, run *play.Run) (trouble string) {
	if ctx.Err() != nil {
		return "was interrupted"
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go r.cancelIfStuck(ctx, cancel, run)
	err := player.Play(ctx, run.Script, run)

	when := "before its first frame"
	if frames := run.Frames(); frames == 1 {
		when = "after its first frame"
	} else if frames > 1 {
		when = "after " + phrase.Time(run.Script.Frames[frames-1])
	}
	switch {
	case run.Failure != "":
		return fmt.Sprintf("stopped %s: %s", when, run.Failure)
	case run.Ended && len(run.Draws) == len(run.Script.Checkpoints):
		return "" // however it went on to exit
	case errors.Is(context.Cause(ctx), errSilent):
		return fmt.Sprintf("hung %s: no frame came for %s. It may be in a dialog, or waiting for real time to pass. If it is only slow, give a longer --wait",
			when, phrase.Time(r.wait))
	case err != nil:
		return fmt.Sprintf("failed %s: %s", when, phrase.Sanitize(err.Error()))
	case run.Frames() == 0:
		return "quit " + when
	}
	return fmt.Sprintf("quit %s, short of the run's end. Give a shorter --duration, or other input", when)
}

// cancelIfStuck ends a run that falls silent, or that has failed and plays on.
func (r *Request) cancelIfStuck(ctx context.Context, cancel context.CancelCauseFunc, run *play.Run) {
	frames, heard := 0, time.Now()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pollPeriod):
		}
		if run.Failed() {
			cancel(nil)
		} else if now := run.Frames(); now != frames {
			frames, heard = now, time.Now()
		} else if time.Since(heard) > r.wait {
			cancel(errSilent)
		}
	}
}

// judge compares the attempts. With no others, they were not played. reseeded may be nil.
func (r *Request) judge(base, again *attempt, others []*attempt, reseeded *play.Run) *Result {
	result := &Result{Rates: []RateOutcome{}, Values: []Value{}, Notes: r.notes, Patterns: []Pattern{}, Problems: []string{}, Suggestions: []string{}}
	played := []*play.Run{}
	for _, a := range append([]*attempt{base, again}, others...) {
		for _, note := range a.Notes {
			result.Notes = appendNew(result.Notes, note)
		}
		for _, doubt := range a.Doubts {
			result.Problems, result.doubted = appendNew(result.Problems, doubt), append(result.doubted, a.Script.Rate)
		}
		if a.trouble != "" && a.Failure == "" && result.Output == nil {
			result.Output = a.Output
		}
		if a.trouble != "" {
			result.failed = true
			result.Problems = appendNew(result.Problems, sentence(fmt.Sprintf("%s the game %s", phrase.Capital(at(a.Script.Rate)), a.trouble)))
		} else if a.Script.Rate != play.Base {
			played = append(played, a.Run)
		}
	}
	if cmp.Or(base.trouble, again.trouble) == "" {
		for _, name := range names(r.watch, append([]*play.Run{base.Run, again.Run}, played...)) {
			result.Values = append(result.Values, judgeValue(name, base.Run, again.Run, reseeded, played, r.tolerance))
		}
	}
	result.conclude(r.rates, len(r.holds) > 0)
	return result
}

// names lists the values of all runs, and then any paths that stand for none of them.
func names(watch []string, runs []*play.Run) (all []string) {
	for _, run := range runs {
		for _, s := range run.Values {
			all = appendNew(all, s.Name)
		}
	}
	for _, path := range watch {
		isFound := func(run *play.Run) bool {
			return slices.ContainsFunc(run.Values, func(s *play.Series) bool { return s.Name == path || isPart(s.Name, path) })
		}
		if !slices.ContainsFunc(runs, isFound) {
			all = append(all, path)
		}
	}
	return all
}

// isPart reports whether a value is part of what a path names, as an axis is of a position.
func isPart(name, path string) bool {
	return len(name) > len(path) && name[:len(path)] == path && (name[len(path)] == ':' || name[len(path)] == '.')
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
