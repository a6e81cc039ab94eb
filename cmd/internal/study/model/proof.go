package model

import (
	"context"
	"fmt"
	"iter"
	"math"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop/history"
)

// mostError is how far a replay may be from the game, in speed and in frames.
const mostError = 0.05

// Proof is a model that has been made to replay its game.
type Proof struct {
	Model    Model
	Measured study.Result // what the game really did
	Doubt    string       // why a prediction cannot be trusted, or ""

	Unchanged bool // the run to predict is the one that was measured
}

// Inform adds what the model knows of a loop to what findings go by.
func (m Model) Inform(l findings.Loop) findings.Loop {
	if m.Fits() {
		l.Resets = m.rule.preset == engine.Reset
		if l.Engine == nil {
			l.Engine = m.Stepping().Engine()
		}
	}
	return l
}

// Prove plays a game's frames again under its model's loop, and holds the result
// to the real one. The plan and the settings give the game's costs and pacing.
func Prove(ctx context.Context, m Model, records iter.Seq[history.Record], s rig.Settings, plan rig.Plan) (Proof, error) {
	frames := history.New(rig.VerdictFrames)
	var meter study.Meter
	var played, playing float64 // the frames and the time outside pauses, which a replay has none of
	for r := range m.Explain(records) {
		r = frames.Add(r)
		if meter.Add(&r); r.Adjusted.Pause == 0 {
			played, playing = played+1, playing+rig.Ms(r.Real)
		}
	}
	p := Proof{Model: m, Measured: meter.Result(rig.Measure(frames), m.Inform(findings.Loop{CostsUnseen: plan.Workload == nil}))}
	if !m.Fits() {
		p.Doubt = "no known rule reproduces this game's steps"
		return p, nil
	}

	plan.Duration = 2*frames.Totals().Real + time.Second // by then it has failed
	r, err := rig.NewVirtual(s, plan)
	if err != nil {
		return p, err
	}
	defer r.Close()
	replay, speed := r.Run(ctx, nil), p.Measured.EffectiveSpeed*p.Measured.RealMs/playing
	if off := func(got, want float64) bool { return !(math.Abs(got-want) <= mostError*want) }; off(replay.EffectiveSpeed, speed) || off(float64(replay.Frames), played) {
		p.Doubt = fmt.Sprintf("the model replays this game in %s at %s speed, and it really ran %.0f at %s",
			phrase.Count(int(replay.Frames), "frame"), phrase.Percent(replay.EffectiveSpeed), played, phrase.Percent(speed))
	}
	return p, ctx.Err()
}

// Start returns the options for a prediction on some frames. If those are a log,
// the options have its own loop under the user's flags, and the proof is not nil.
func Start(ctx context.Context, f source.Frames) (settings.Options, *Proof, error) {
	o, log := f.Options, f.Log()
	if log == nil {
		return o, nil, nil
	}
	m := OfLog(log)
	if !m.score.stepped {
		return o, nil, nil
	}
	own, plan := m.Loop(), rig.Plan{Frames: f.Stream.Frames}
	if w := f.Workload; w != nil {
		own.FPS, own.VSync, plan = w.Pacing().FPS, w.Pacing().VSync, rig.Plan{Workload: w}
	}
	p, err := Prove(ctx, m, log.Records(), own, plan)

	o.Adopt(own)
	p.Unchanged = o.Stepping() == own.Stepping() && o.Load == own.Load && o.FPS == own.FPS && o.VSync == own.VSync &&
		!o.FreeSteps() && !o.Has(settings.In(settings.End)...)
	return o, &p, err
}

// Yours returns the result to show for the user's own loop: the measured one in
// place of a prediction of it that is in doubt. A nil proof has no doubt.
func (p *Proof) Yours(predicted study.Result) study.Result {
	if p != nil && p.Doubt != "" && p.Unchanged {
		return p.Measured
	}
	return predicted
}

// Warning returns what to tell the reader of a table in which the user's own
// loop has the given label, or "" if the model holds.
func (p *Proof) Warning(label string) string {
	switch {
	case p == nil || p.Doubt == "":
		return ""
	case p.Unchanged:
		return fmt.Sprintf("%s. So %q has the measured figures, and the other rows are for a loop that the game does not have", p.Doubt, label)
	}
	return fmt.Sprintf("%s. So every row is for a loop that the game does not have; the measured figures are %s at %s speed",
		p.Doubt, phrase.Count(int(p.Measured.Frames), "frame"), phrase.Percent(p.Measured.EffectiveSpeed))
}

// Differs says how a log's own loop differs from the one that some settings
// run, or returns "" if they step alike but for their guards.
func (m Model) Differs(s rig.Settings) string {
	own := m.Loop()
	if !m.score.stepped || own.Variable == s.Variable && (own.Variable || own.Clock.Step == roundStep(s.Clock.Step)) {
		return ""
	}
	return fmt.Sprintf("the log ran at %s, and this run keeps to its flags, at %s; the log's own loop is %s",
		describeStep(own), describeStep(s), strings.Join(m.Flags(), " "))
}

func describeStep(s rig.Settings) string {
	if s.Variable {
		return "a variable step"
	}
	return phrase.Rate(s.Clock.Step)
}
