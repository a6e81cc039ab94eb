package verify

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/game/play"
	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
)

// Outcome is what became of a game, a rate, a value, or a value in one run.
type Outcome string

// A game and a rate are Same, Differs or Unknown. Of a value's outcomes, only
// Identical, Close and Differs are judgements.
const (
	Same    Outcome = "same"
	Differs Outcome = "differs"
	Unknown Outcome = "unknown"

	Identical    Outcome = "identical"
	Close        Outcome = "close"
	Still        Outcome = "still"        // it never moved
	Unrepeatable Outcome = "unrepeatable" // two runs at 60 fps disagree
	Missing      Outcome = "missing"      // its path named no number
	NotANumber   Outcome = "not-a-number" // at 60 fps, it was NaN or infinite
)

// Result is the answer, and what it rests on.
type Result struct {
	Outcome     Outcome       `json:"outcome"`
	Rates       []RateOutcome `json:"rates"`
	Values      []Value       `json:"values"`
	Patterns    []Pattern     `json:"patterns"`
	Problems    []string      `json:"problems"`    // what could not be judged, why, and what to try
	Suggestions []string      `json:"suggestions"` // paths to watch
	Notes       []string      `json:"notes"`       // what was changed or left out, to make the runs repeat
	Output      []string      `json:"-"`           // the last that a game printed before it failed

	failed  bool        // a run did
	doubted []play.Rate // by the launcher
}

// RateOutcome compares one rate with 60 fps.
type RateOutcome struct {
	Rate    string  `json:"rate"`
	Outcome Outcome `json:"outcome"`
	rate    play.Rate
}

// Value is one watched number.
type Value struct {
	Name     string     `json:"name"`
	Outcome  Outcome    `json:"outcome"`
	Runs     []ValueRun `json:"runs"` // by rate, with 60 fps among them
	base     *curve
	reseeded *curve // at 60 fps with other luck, or nil if that was not played
	pattern  Pattern
}

// ValueRun is a value at one rate. It has no extremes if it was never a number.
type ValueRun struct {
	Rate              string   `json:"rate"`
	Outcome           Outcome  `json:"outcome"`
	Least             *float64 `json:"least"`
	Greatest          *float64 `json:"greatest"`
	FirstDifferenceMs *float64 `json:"first_difference_ms,omitempty"`

	curve     *curve
	differsAt time.Duration
}

// Judged reports whether a value can pass or fail a game.
func (v Value) Judged() bool {
	return v.Outcome == Identical || v.Outcome == Close || v.Outcome == Differs
}

// OutBy returns how far a run was from the one at 60 fps when it first differed,
// with its sign, or "" if either had no number then.
func (v Value) OutBy(r ValueRun) string {
	switch by := r.curve.valueAt(r.differsAt) - v.base.valueAt(r.differsAt); {
	case !finite(by):
		return ""
	case by > 0:
		return "+" + v.Format(by)
	default:
		return v.Format(by)
	}
}

// IsBase reports whether this is the run that the others are compared with.
func (r ValueRun) IsBase() bool { return r.curve.rate() == play.Base }

// Label names the run: "144 fps", "uneven".
func (r ValueRun) Label() string {
	if r.curve.rate() == play.Uneven {
		return r.Rate
	}
	return r.Rate + " fps"
}

// Points yields the value in each judged frame, with that frame's time. A NaN
// stands for frames in which it was missing.
func (r ValueRun) Points() iter.Seq2[time.Duration, float64] {
	return func(yield func(time.Duration, float64) bool) {
		for i, s := range r.curve.samples {
			if i > 0 && s.Frame > r.curve.samples[i-1].Frame+1 && !yield(r.curve.time(s.Frame), math.NaN()) {
				return
			}
			if !yield(r.curve.time(s.Frame), s.Value) {
				return
			}
		}
	}
}

// conclude goes from the values to the rates and the game.
func (r *Result) conclude(rates []play.Rate, hasInput bool) {
	blind := len(r.named(Missing, NotANumber)) > 0 || !slices.ContainsFunc(r.Values, Value.Judged) || slices.Contains(r.doubted, play.Base)
	for _, rate := range rates {
		outcome := Unknown
		for _, v := range r.Values {
			switch run := v.at(rate); {
			case run == nil || outcome == Differs:
			case run.Outcome == Differs && run.curve.run.Limited:
				r.Problems = appendNew(r.Problems, fmt.Sprintf("%s the game differs, but it waits to hold its own frame rate down, so it would never run so fast. "+
					"Leave that rate out of --rates.", phrase.Capital(at(rate))))
			case run.Outcome == Differs && v.onlyOutOfStep(run):
			case run.Outcome == Differs:
				outcome = Differs
			case !blind && !r.differsAt(rate) && !slices.Contains(r.doubted, rate):
				outcome = Same
			}
		}
		r.Rates = append(r.Rates, RateOutcome{rate.String(), outcome, rate})
	}
	switch {
	case len(r.ratesThat(Differs)) > 0:
		r.Outcome, r.Patterns = Differs, r.findPatterns()
	case len(r.ratesThat(Unknown)) > 0:
		r.Outcome = Unknown
	default:
		r.Outcome = Same
	}
	r.explainOutOfStep()
	r.explain(hasInput)
}

// onlyOutOfStep reports whether the engine may be all the cause of a difference.
// Being a step or two out makes no pattern, so one still counts against the game.
func (v Value) onlyOutOfStep(run *ValueRun) bool {
	since, parted := partedAt(v.base, run.curve)
	return parted && run.differsAt >= since && v.pattern.ID == "" && !run.curve.broken
}

// explainOutOfStep names the rates that are unknown for that cause.
func (r *Result) explainOutOfStep() {
	var rates []play.Rate
	since := time.Duration(math.MaxInt64)
	for _, rate := range r.ratesThat(Unknown) {
		for _, v := range r.Values {
			if run := v.at(rate); run != nil && run.Outcome == Differs && v.onlyOutOfStep(run) {
				parted, _ := partedAt(v.base, run.curve)
				rates, since = appendNew(rates, rate), min(since, parted)
			}
		}
	}
	if len(rates) > 0 {
		r.Problems = append(r.Problems, fmt.Sprintf("%s nothing differs up to %s. A change of scene or of time scale then waits for a frame's end, "+
			"and comes at another step than at 60 fps, so what differs later may be no fault. End before that with --duration, or start the game in the scene to be judged.",
			phrase.Capital(at(rates...)), phrase.Time(since)))
	}
}

func (r *Result) differsAt(rate play.Rate) bool {
	return slices.ContainsFunc(r.Values, func(v Value) bool { return v.at(rate) != nil && v.at(rate).Outcome == Differs })
}

func (v Value) at(rate play.Rate) *ValueRun {
	for i, run := range v.Runs {
		if run.curve.rate() == rate {
			return &v.Runs[i]
		}
	}
	return nil
}

func (r *Result) ratesThat(o Outcome) (rates []play.Rate) {
	for _, rate := range r.Rates {
		if rate.Outcome == o {
			rates = append(rates, rate.rate)
		}
	}
	return rates
}

// named returns the names of the values that have any of these outcomes.
func (r *Result) named(outcomes ...Outcome) (names []string) {
	for _, v := range r.Values {
		if slices.Contains(outcomes, v.Outcome) {
			names = append(names, v.Name)
		}
	}
	return names
}

// explain says what became of the values that were not judged.
func (r *Result) explain(hasInput bool) {
	for _, v := range r.Values {
		for _, run := range v.Runs {
			if c := run.curve; c.broken && (c == v.base || !v.base.broken) {
				divisor := "a delta time of 0, which the first frame has"
				// Every run has the same first frame.
				if c.run.Script.ConstantRate || c != v.base || c.brokenAt > c.time(c.samples[0].Frame) {
					divisor = "0"
				}
				r.Problems = append(r.Problems, fmt.Sprintf("%s %s is NaN or infinite, from %s. Look for a division by %s, or for a value that blows up.",
					phrase.Capital(at(c.rate())), v.Name, phrase.Time(c.brokenAt), divisor))
				break
			}
		}
	}
	list := &r.Notes
	if !slices.ContainsFunc(r.Values, Value.Judged) {
		list = &r.Problems
	}
	if names := r.named(Unrepeatable); len(names) > 0 {
		*list = append(*list, fmt.Sprintf("Two runs at 60 fps disagree on %s, which was therefore not judged. Look for a real clock, a thread, or the order of a hash table.", some(names)))
	}
	if names := r.named(Still); len(names) > 0 {
		advice := ""
		if list == &r.Problems && hasInput {
			advice = " Check that the input gets past any menu, and that these are the game's keys."
		} else if list == &r.Problems {
			advice = " Give the game input, with --press, --hold or --click."
		}
		*list = append(*list, fmt.Sprintf("Not judged, for never moving: %s.%s", some(names), advice))
	}
}

// Answer is the result in one sentence.
func (r *Result) Answer() string {
	switch r.Outcome {
	case Same:
		rates := append(r.ratesThat(Same), play.Base)
		slices.SortFunc(rates, compareRates)
		return "The game plays the same " + at(rates...) + "."
	case Differs:
		return "The game differs " + at(r.ratesThat(Differs)...) + "."
	}
	return "Could not tell whether the game plays the same at every frame rate."
}

// at words rates: "at 30 and 144 fps, and on uneven frames".
func at(rates ...play.Rate) string {
	var even []string
	for _, rate := range rates {
		if rate != play.Uneven {
			even = append(even, rate.String())
		}
	}
	switch {
	case len(even) == 0:
		return "on uneven frames"
	case len(even) < len(rates):
		return "at " + and(even) + " fps, and on uneven frames"
	}
	return "at " + and(even) + " fps"
}

func and(words []string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return strings.Join(words[:last], ", ") + " and " + words[last]
}

// some lists the first few of what may be hundreds of names.
func some(names []string) string {
	const few = 4
	if len(names) > few+1 {
		names = append(names[:few:few], fmt.Sprintf("%d more", len(names)-few))
	}
	return and(names)
}

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }
