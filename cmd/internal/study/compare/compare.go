// Package compare runs several loops on the same frames or workload, and lays
// out what each made of them.
package compare

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/sim/engine"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/loop/history"
)

// Candidate is one loop to try.
type Candidate struct {
	Name     string // a preset's, "custom", or the flags that made it
	Yours    bool   // these are the user's own settings
	Settings rig.Settings
	Plan     *rig.Plan // or nil for the one that all candidates share
}

// Row is how a candidate did. Its JSON keys are a promise.
type Row struct {
	Preset string        `json:"preset"`
	Yours  bool          `json:"yours"`
	Step   time.Duration `json:"-"` // 0 if it is variable
	study.Result
}

// Candidates returns the named presets, or all of them, under base's load.
// Base itself comes first, unless it is one of those.
func Candidates(base rig.Settings, presets []string) ([]Candidate, error) {
	if len(presets) == 0 {
		for _, p := range engine.Presets() {
			presets = append(presets, p.Name)
		}
	}
	preset, _ := settings.Find("preset")
	own := Candidate{Name: "custom", Yours: true, Settings: base}
	if base.Variable == (base.Preset == engine.Variable) {
		own.Name = preset.Of(base)
	}

	var candidates []Candidate
	listed := func(name string) bool {
		return slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Name == name })
	}
	for _, typed := range presets {
		o := settings.Options{Settings: base}
		o.Variable = false
		if err := preset.Set(&o, typed); err != nil {
			return nil, fmt.Errorf("preset %s: %w", phrase.Echo(typed), err)
		}
		if name := preset.Get(&o); !listed(name) {
			candidates = append(candidates, Candidate{Name: name, Yours: name == own.Name, Settings: o.Settings})
		}
	}
	if !listed(own.Name) {
		candidates = slices.Insert(candidates, 0, own)
	}
	return candidates, nil
}

// Run runs each candidate through the plan on virtual time. Watch, unless nil,
// is told of every frame, from a goroutine for each candidate.
//
// A scene costs no virtual time and adds only its hash, so leave it out of the
// settings when that is not wanted.
func Run(ctx context.Context, candidates []Candidate, plan rig.Plan, watch func(candidate int, r history.Record)) ([]Row, error) {
	rows, errs := make([]Row, len(candidates)), make([]error, len(candidates))

	width := runtime.GOMAXPROCS(0)
	if slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Settings.Scene != "" }) {
		width = 1 // a world may be huge, and uses every core by itself
	}
	var running sync.WaitGroup
	slots := make(chan struct{}, width)
	for i, c := range candidates {
		var tell func(history.Record)
		if watch != nil {
			tell = func(r history.Record) { watch(i, r) }
		}
		slots <- struct{}{}
		running.Go(func() {
			rows[i], errs[i] = Measure(ctx, c, plan, tell)
			<-slots
		})
	}
	running.Wait()

	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return nil, errs[i]
	}
	return rows, nil
}

// Measure runs one candidate. Watch may be nil.
func Measure(ctx context.Context, c Candidate, plan rig.Plan, watch func(history.Record)) (Row, error) {
	if c.Plan != nil {
		plan = *c.Plan
	}
	r, err := rig.NewVirtual(c.Settings, plan)
	if err != nil {
		return Row{}, err
	}
	defer r.Close()

	row := Row{Preset: c.Name, Yours: c.Yours, Result: study.Run(ctx, r, watch)}
	if !c.Settings.Variable {
		row.Step = c.Settings.Clock.Step
	}
	return row, ctx.Err()
}
