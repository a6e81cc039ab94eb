package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stepscope/stepscope/cmd/internal/report/phrase"
	"github.com/stepscope/stepscope/cmd/internal/report/plot"
	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/sim/settings"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/loop/history"
)

const listedEpisodes = 10

// loggedLoop is what a log says of the loop that wrote it.
type loggedLoop struct {
	log          *capture.Log
	result       study.Result
	edited       bool
	episodeCount int
	episodes     []episode // the worst: longest frame first, then earliest
}

// An episode is a run of hitches in a row. Each slow frame owes the next more
// steps, so a stall and its catch-up are one event, and so is a spiral.
type episode struct {
	first, frames int
	at, length    time.Duration
	longest       capture.Hitch
	mostSteps     int
	dropped       time.Duration
	stepCost      time.Duration // within its frames
}

// reviewLog goes through a log's frames once, and adds them to a picture's series.
func reviewLog(log *capture.Log, hitchOver time.Duration, series *plot.Series) *loggedLoop {
	l := &loggedLoop{log: log}
	frames := history.New(rig.VerdictFrames)
	var current episode
	var before history.Record
	var meter study.Meter
	for r := range log.Records() {
		r = frames.Add(r)
		series.Add(r)
		meter.Add(&r)
		l.edited = l.edited || r.Number > 1 && r.Config != before.Config
		if r.Real > hitchOver {
			current.add(&r, before.StepCost)
		} else {
			l.finish(&current)
		}
		before = r
	}
	l.finish(&current)
	l.result = meter.Result(rig.Measure(frames), findings.Loop{CostsUnseen: !log.HasStepCosts()})
	return l
}

// add takes the cost of the steps that made a frame long, which are the row before's.
func (e *episode) add(r *history.Record, stepCost time.Duration) {
	hitch := capture.Hitch{Frame: int(r.Number), At: r.Time - r.Real, Length: r.Real}
	if e.frames == 0 {
		e.first, e.at = hitch.Frame, hitch.At
	}
	if hitch.Length > e.longest.Length {
		e.longest = hitch
	}
	e.frames++
	e.length += r.Real
	e.mostSteps = max(e.mostSteps, r.Steps)
	e.dropped += r.Dropped.Total()
	e.stepCost += min(stepCost, r.Real)
}

func (l *loggedLoop) finish(e *episode) {
	if e.frames == 0 {
		return
	}
	l.episodeCount++
	l.episodes = append(l.episodes, *e)
	slices.SortStableFunc(l.episodes, func(a, b episode) int { return cmp.Compare(b.longest.Length, a.longest.Length) })
	l.episodes, *e = l.episodes[:min(len(l.episodes), listedEpisodes)], episode{}
}

// addTo lists each episode as one hitch, its longest frame.
func (l *loggedLoop) addTo(in *inspection) {
	in.Loop, in.EpisodeCount, in.Hitches = &l.result, &l.episodeCount, in.Hitches[:0]
	for _, e := range l.episodes {
		in.Hitches = append(in.Hitches, hitchSummary{e.longest.Frame, rig.Ms(e.longest.At), rig.Ms(e.longest.Length), &episodeSummary{
			e.first, e.frames, rig.Ms(e.at), rig.Ms(e.length), e.mostSteps, rig.Ms(e.dropped), rig.Ms(e.stepCost),
		}})
	}
}

func (l *loggedLoop) rows() [][]string {
	o := settings.Headless()
	o.Adopt(l.log.Config(), l.log.Variable())
	names := []string{settings.StepFlag(o.Clock.Step)}
	if o.Variable {
		names[0] = "timestep"
	}
	if l.log.HasGuards() {
		names = append(names, "max-frame", "max-accum", "max-steps")
	}
	var flags []string
	for _, e := range settings.Describe(o.Settings) {
		unusual := (e.Name == "overflow" || e.Name == "speed" || e.Name == "snap") && !slices.Contains(settings.Describe(rig.Defaults()), e)
		if unusual || slices.Contains(names, e.Name) {
			flags = append(flags, "--"+e.Name+" "+e.Text)
		}
	}
	clock := strings.Join(flags, " ")
	if l.edited {
		clock += ", for most of the time"
	}
	return append([][]string{{"Its loop", clock}}, summaryRows(l.result)...)
}

func (l *loggedLoop) episodeTable() (header []string, rows [][]string) {
	header = []string{"Worst episodes", "Longest", "At", "Lasted", "Most steps", "Dropped", "Spent in steps"}
	if !l.log.HasStepCosts() {
		header = header[:len(header)-1]
	}
	for _, e := range l.episodes {
		frames := "frame " + strconv.Itoa(e.first)
		if e.frames > 1 {
			frames = fmt.Sprintf("frames %d to %d", e.first, e.first+e.frames-1)
		}
		rows = append(rows, []string{
			frames, phrase.Time(e.longest.Length), fmt.Sprintf("%.3f s", e.at.Seconds()), phrase.Time(e.length),
			strconv.Itoa(e.mostSteps), phrase.Time(e.dropped), fmt.Sprintf("%.0f%%", 100*float64(e.stepCost)/float64(e.length)),
		}[:len(header)])
	}
	return header, rows
}
