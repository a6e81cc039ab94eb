package verify

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

const mostSuggestions = 6

// Values are suggested by name, since accumulators, timers and frame counters
// move too, and differ in every game.
var (
	likelyValue = regexp.MustCompile(`(^|[^A-Za-z])[xyzXYZ]$|[a-z][XYZ]$|(?i:(^|[^a-z])(pos|position|score)[xyz]?)$|Score$`)
	likelyOwner = regexp.MustCompile(`(?i)player|hero`)
	// Where a thing was a step ago is not its play, and speeds jump about.
	unlikely = regexp.MustCompile(`(?i)prev|last|old|vel|speed|shake|particle|mouse`)
)

// wantsSurvey reports whether the user needs to be told what could be watched.
func (r *Result) wantsSurvey() bool {
	return len(r.named(Missing)) > 0 || !r.failed && r.lacksValues()
}

func (r *Result) lacksValues() bool {
	return len(r.named(Still, Missing)) == len(r.Values) || r.Outcome == Unknown && slices.Contains(r.doubted, play.Base)
}

// suggest adds what a survey of the game has found.
func (r *Result) suggest(candidates map[string]*play.Candidate, hint string) {
	paths := slices.Sorted(maps.Keys(candidates))
	for _, name := range r.named(Missing) {
		problem := fmt.Sprintf("--watch %s names no number in the judged part of any run", phrase.Echo(name))
		if others := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == name }); len(others) > 0 {
			problem += "; the nearest is " + phrase.Nearest(name, others)
		}
		r.Problems = append(r.Problems, problem+".")
	}
	if !r.lacksValues() {
		return
	}

	likely := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !likelyValue.MatchString(path) })
	moving := slices.DeleteFunc(slices.Clone(likely), func(path string) bool { return !candidates[path].Moved })
	if len(r.Values) == 0 {
		problem := "No value was named, so there is nothing to judge."
		if len(moving) == 0 && len(likely) > 0 {
			moving, problem = likely, problem+" Nothing like a position moved, so it may need input too: --press, --hold or --click."
		} else if len(moving) == 0 {
			problem += " " + cmp.Or(hint, "Name one with --watch, and get past any menu with --press or --click.")
		}
		r.Problems = append(r.Problems, problem)
	}
	moving = slices.DeleteFunc(moving, func(path string) bool { return slices.Contains(r.named(Identical, Close), path) })
	slices.SortStableFunc(moving, func(a, b string) int { return cmp.Or(rank(a)-rank(b), len(a)-len(b)) })
	r.Suggestions = append(r.Suggestions, moving[:min(len(moving), mostSuggestions)]...)
}

func rank(path string) int {
	switch {
	case unlikely.MatchString(path):
		return 2
	case likelyOwner.MatchString(path):
		return 0
	}
	return 1
}
