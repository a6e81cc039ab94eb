package model

import (
	"cmp"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/loop"
)

// search returns the best rule's player, once it has played the whole game.
func search(g game) *player {
	first := candidates(g.excerpt(nil))[0]
	whole := play(g, first, g.frames)
	if whole.score.perfect() {
		return whole
	}

	excerpt := g.excerpt(whole.wrong)
	var best *player
	mostMisses := excerpt.frames
	for _, r := range candidates(excerpt) {
		allowed := mostMisses
		if r.preset != g.engine && r != first && r.over(loop.Default()).Engine() != nil {
			// An engine's name leads to advice in its own words, so being the nearest is not enough.
			allowed = min(allowed, int((1-leastShare)*float64(excerpt.frames)))
		}
		if p := play(excerpt, r, allowed); p.score.misses <= allowed && (best == nil || p.score.beats(best.score)) {
			best, mostMisses = p, p.score.misses
		}
		if best.score.perfect() {
			break
		}
	}
	if best.rule != first {
		if p := play(g, best.rule, whole.score.misses); p.score.beats(whole.score) {
			return p
		}
	}
	return whole
}

// candidates returns the rules to try. Of those that do equally well the first
// wins, so what the game declares comes first, and engines come last.
func candidates(g game) []rule {
	seen := observe(g)
	if told, _ := engine.Find(g.engine); told.Engine != nil {
		return seen.rulesOfEngine(told)
	}
	accumulators := seen.accumulators()
	declared := slices.IndexFunc(accumulators, func(a ranked) bool { return a.penalty >= undeclared })
	if declared < 0 {
		declared = len(accumulators)
	}
	oneStep := []rule{
		{preset: engine.PerFrame, maxFrame: asDeclared, overflow: loop.Drop, noSnap: true},
		{preset: engine.Reset, maxFrame: asDeclared, overflow: loop.Drop, noSnap: true},
	}
	variable := []rule{{preset: engine.Variable, maxFrame: asDeclared}, {preset: engine.Variable, maxFrame: seen.admitted}}

	var own, engines []rule
	for _, p := range engine.Presets() {
		if p.Engine != nil {
			engines = append(engines, seen.variantsOf(p)...)
		}
	}
	// Under a cap of one step, only a remainder tells an accumulator from these.
	if seen.declared.MaxSteps == 1 && seen.lossy && !seen.remainder {
		own = oneStep
	}
	return slices.Concat(own, rulesOf(accumulators[:declared]), oneStep, variable, rulesOf(accumulators[declared:]), engines)
}

// observation is what a game's frames show of its guards.
type observation struct {
	declared  loop.Config // each guard as last declared, if it ever was
	lossy     bool        // some frame lost time
	remainder bool        // some frame left time in the accumulator

	// What each guard's limit would be, if it were the one that acted.
	admitted, filled time.Duration
	steps            int
}

func observe(g game) (o observation) {
	var mostSteps int
	for _, s := range g.spans {
		c, before := declaredRule.over(s.declared).Config, s.before
		o.declared = loop.Config{
			MaxFrame: cmp.Or(c.MaxFrame, o.declared.MaxFrame), MaxAccum: cmp.Or(c.MaxAccum, o.declared.MaxAccum),
			MaxSteps: cmp.Or(c.MaxSteps, o.declared.MaxSteps), Snap: cmp.Or(c.Snap, o.declared.Snap),
		}
		for _, f := range s.frames {
			filled := f.simulated + f.accumulator
			lost := before+offered(f.real, &c)-filled > tolerance
			if lost {
				o.admitted = max(o.admitted, time.Duration(float64(filled-before)/c.Speed))
				o.filled = max(o.filled, filled-g.lowest)
			}
			mostSteps = max(mostSteps, stepsIn(f.simulated, c.Step))
			if lost || f.accumulator-g.lowest >= c.Step {
				o.steps = mostSteps
			}
			o.lossy, o.remainder, before = o.lossy || lost, o.remainder || f.accumulator != 0, f.accumulator
		}
	}
	o.admitted, o.filled = o.admitted.Round(time.Microsecond), o.filled.Round(time.Microsecond)
	return o
}

func stepsIn(simulated, step time.Duration) int { return int(min((simulated+step/2)/step, 1e9)) }

// ranked is a rule, with a penalty for each way in which it differs from what the game declared.
type ranked struct {
	rule
	penalty int
}

// What it costs a rule to have a guard other than as declared. Any of the three
// guards can explain one hitch, and people write limits of whole milliseconds.
const (
	undeclared = 10
	aStepCap   = undeclared + 1
	anOddLimit = undeclared + 2
)

// accumulators returns every mix of guards as declared, off and as seen, the
// lowest penalty first.
func (o *observation) accumulators() []ranked {
	all := []ranked{{rule: declaredRule}}
	vary := func(wanted bool, penalty int, change func(*rule), of []ranked) {
		for _, r := range of {
			if change(&r.rule); wanted {
				all = append(all, ranked{r.rule, r.penalty + penalty})
			}
		}
	}
	penaltyOf := func(limit time.Duration) int {
		if limit%time.Millisecond == 0 {
			return undeclared
		}
		return anOddLimit
	}
	base := all
	vary(o.declared.MaxSteps > 0, undeclared, func(r *rule) { r.maxSteps = 0 }, base)
	vary(o.steps > 0, aStepCap, func(r *rule) { r.maxSteps = o.steps }, base)
	capped := slices.DeleteFunc(slices.Clone(all), func(r ranked) bool { return guard(r.maxSteps, o.declared.MaxSteps) == 0 })
	vary(true, 0, func(r *rule) { r.overflow = loop.Drop }, capped)
	base = all
	vary(o.declared.MaxAccum > 0, undeclared, func(r *rule) { r.maxAccum = 0 }, base)
	vary(o.filled > 0, penaltyOf(o.filled), func(r *rule) { r.maxAccum = o.filled }, base)
	base = all
	vary(o.declared.MaxFrame > 0, undeclared, func(r *rule) { r.maxFrame = 0 }, base)
	vary(o.admitted > 0, penaltyOf(o.admitted), func(r *rule) { r.maxFrame = o.admitted }, base)
	vary(o.declared.Snap > 0, undeclared, func(r *rule) { r.noSnap = true }, all)

	slices.SortStableFunc(all, func(a, b ranked) int { return a.penalty - b.penalty })
	return all
}

func rulesOf(all []ranked) (rules []rule) {
	for _, r := range all {
		rules = append(rules, r.rule)
	}
	return rules
}

// rulesOfEngine returns the presets of the engine that a game says it runs on. No other
// rule is tried: a probe times an engine's frames from outside, and an accumulator with
// guards that the engine lacks would fit that noise better.
func (o *observation) rulesOfEngine(told engine.Preset) []rule {
	rules := o.variantsOf(told)
	for _, p := range engine.Presets() {
		if p.Engine == told.Engine && p.Name != told.Name {
			rules = append(rules, o.variantsOf(p)...)
		}
	}
	for _, r := range rules {
		if r.steered = r.godot.JitterFix > 0; r.steered {
			rules = append(rules, r)
		}
	}
	return rules
}

// variantsOf returns an engine with the guards that the game declares, and as it
// ships. Godot smooths only under vsync.
func (o *observation) variantsOf(p engine.Preset) []rule {
	shipped := rule{p.Name, p.Config.MaxFrame, p.Config.MaxAccum, p.Config.MaxSteps, p.Config.Overflow, p.Godot, true, false}
	tuned := shipped
	if _, has := p.Engine.Knob(engine.MaxFrame); has && o.declared.MaxFrame > 0 && o.declared.MaxFrame != p.Settings().Limits().MaxFrame {
		tuned.maxFrame = asDeclared
	}
	if _, has := p.Engine.Knob(engine.MaxAccum); has && o.declared.MaxAccum > 0 {
		tuned.maxAccum = asDeclared
	}
	if _, has := p.Engine.Knob(engine.MaxSteps); has && o.declared.MaxSteps > 0 && o.declared.MaxSteps != p.Settings().Limits().MaxSteps {
		tuned.maxSteps = asDeclared
	}
	unsmoothed := tuned
	unsmoothed.godot.DeltaSmoothing = false
	return slices.Compact([]rule{tuned, unsmoothed, shipped})
}
