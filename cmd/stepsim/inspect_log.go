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
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
	"github.com/stepscope/stepscope/loop/history"
)

const listedEpisodes = 10

// loggedLoop is what a log says of the loop that wrote it.
type loggedLoop struct {
	log          *capture.Log
	result       study.Result
	model        model.Model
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
	l := &loggedLoop{log: log, model: model.Name(log.Records())}
	frames := history.New(rig.VerdictFrames)
	var current episode
	var before history.Record
	var meter study.Meter
	for r := range l.model.Explain(log.Records()) {
		r = frames.Add(r)
		series.Add(r)
		meter.Add(&r)
		if r.Real > hitchOver {
			current.add(&r, before.StepCost)
		} else {
			l.finish(&current)
		}
		before = r
	}
	l.finish(&current)
	l.result = meter.Result(rig.Measure(frames), l.model.Inform(findings.Loop{CostsUnseen: !log.HasStepCosts()}))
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
	in.Model = &l.model
	in.Loop, in.EpisodeCount, in.Hitches = &l.result, &l.episodeCount, in.Hitches[:0]
	for _, e := range l.episodes {
		in.Hitches = append(in.Hitches, hitchSummary{e.longest.Frame, rig.Ms(e.longest.At), rig.Ms(e.longest.Length), &episodeSummary{
			e.first, e.frames, rig.Ms(e.at), rig.Ms(e.length), e.mostSteps, rig.Ms(e.dropped), rig.Ms(e.stepCost),
		}})
	}
}

func (l *loggedLoop) rows() [][]string {
	return append(modelRows(l.model), summaryRows(l.result)...)
}

// modelRows names a game's loop, in a summary of two columns.
func modelRows(m model.Model) [][]string {
	const labels = 16 // the width of the first column, and its margins
	rows := [][]string{{"Its loop:", wrap(m.Account(), proseWidth-labels)}}
	if m.Fits() {
		rows = append(rows, []string{"As flags", strings.Join(m.Flags(), " ")})
	}
	return rows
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
