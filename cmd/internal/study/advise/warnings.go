package advise

import (
	"fmt"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/history"
)

// A shorter overload than this is a hitch.
const shortestOverload = 500 * ms

// overload is the part of a workload in which a step costs more than it simulates.
type overload struct{ length, cost time.Duration }

func (s *search) overload() (o overload) {
	const samples = 20_000 // enough to find a second in an hour
	w, step := s.whole.plan.Workload, s.own.Clock.Step
	if w == nil {
		return o
	}
	var costs []time.Duration
	for _, m := range s.moments(w, step, samples) {
		if m.step > s.realTime(step) {
			costs = append(costs, m.step)
		}
	}
	length := (s.simulated / samples * time.Duration(len(costs))).Round(100 * ms)
	if length < shortestOverload {
		return o
	}
	slices.Sort(costs)
	return overload{length, history.Percentile(costs, 50)}
}

func (r *report) overBudget() bool {
	return r.ownRate.costs.step >= r.realTime(r.ownRate.step) || r.overload.length > 0
}

// warnings quote the user's own costs, and no result.
func (r *report) warnings() (warnings []string) {
	if doubt := r.proof.Warning("current"); doubt != "" {
		warnings = append(warnings, phrase.Capital(doubt)+".")
	}
	own, budget := r.ownRate, r.realTime(r.ownRate.step)
	cost, when := own.costs.step, ""
	if r.overload.length > 0 {
		cost, when = r.overload.cost, " for about "+phrase.Time(r.overload.length)+" of the game"
	} else if r.own.Load.Throttle > 0 {
		when = " by the end"
	}
	switch {
	case r.current.SteppingMs == 0:
		warnings = append(warnings, "No step cost was given, so steps are taken to be free. Set --step-cost to the time that one step "+
			"takes on your slowest machine.")
	case cost > budget:
		cure := "Make the step cheaper."
		if breakEven := time.Duration(float64(cost) * r.own.Clock.Speed); breakEven < loop.LongestStep {
			cure = fmt.Sprintf("Make the step cheaper, or keep the rate under %.4g Hz.", 1/breakEven.Seconds())
		}
		warnings = append(warnings, fmt.Sprintf("The step is over budget%s: it costs %s, and at %s it has only %s. No loop setting fixes that; "+
			"the guards can only turn the spiral into slow motion. %s", when, phrase.Time(cost), phrase.Rate(own.step), phrase.Time(budget), cure))
	case cost == budget:
		warnings = append(warnings, fmt.Sprintf("The step uses its whole budget of %s at %s, which leaves nothing to draw or catch up with. "+
			"No loop setting fixes that.", phrase.Time(cost), phrase.Rate(own.step)))
	}
	if r.costs.step+r.costs.draw >= r.limit {
		warnings = append(warnings, "One step and a draw are enough to make a long frame, so no rate makes this game smooth. "+
			"Only a cheaper step or draw does.")
	}
	if e := r.own.Engine(); e != nil && r.attainable < fullSpeed {
		warnings = append(warnings, e.Name+" loses time on frames as slow as these, whatever its settings. Only quicker frames give full speed.")
	}
	if !r.healthy {
		warnings = append(warnings, "No setting that was tried keeps this loop out of a spiral or a growing backlog.")
	}
	if r.healthy && r.holds() && r.own.VSync && r.stalled.RecoveryMs == nil {
		warnings = append(warnings, "Under vsync, a frame that catches up misses its refresh, so after a hitch the game stays at a lower "+
			"frame rate. Make the step cheaper, step less often, or let late frames tear.")
	}
	for _, f := range r.advised.Findings {
		if !found(r.current.Findings, f.ID) {
			warnings = append(warnings, fmt.Sprintf("The advised settings bring a finding of their own, %s. %s", f.ID, f.Fix))
		}
	}
	return warnings
}
