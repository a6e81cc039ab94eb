package main

import (
	"time"

	"github.com/stepscope/stepscope/cmd/internal/sim/rig"
	"github.com/stepscope/stepscope/cmd/internal/source/capture"
	"github.com/stepscope/stepscope/cmd/internal/study"
	"github.com/stepscope/stepscope/cmd/internal/study/findings"
	"github.com/stepscope/stepscope/cmd/internal/study/model"
)

// The JSON keys of these types are a promise.
type (
	inspection struct {
		Format     string             `json:"format"`
		Stream     string             `json:"stream"`
		Frames     int                `json:"frames"`
		TotalMs    float64            `json:"total_ms"`
		MeanMs     float64            `json:"mean_ms"`
		MinMs      float64            `json:"min_ms"`
		MaxMs      float64            `json:"max_ms"`
		P50Ms      float64            `json:"p50_ms"`
		P90Ms      float64            `json:"p90_ms"`
		P95Ms      float64            `json:"p95_ms"`
		P99Ms      float64            `json:"p99_ms"`
		P999Ms     float64            `json:"p999_ms"`
		Low1Ms     float64            `json:"low1_ms"`
		HitchCount int                `json:"hitch_count"`
		Hitches    []hitchSummary     `json:"hitches"`
		Histogram  []binSummary       `json:"histogram"`
		Streams    []streamSummary    `json:"streams"`
		Warnings   []string           `json:"warnings"`
		Findings   []findings.Finding `json:"findings"`

		// Only for a log.
		Loop         *study.Result `json:"loop,omitempty"`
		Model        *model.Model  `json:"model,omitempty"`
		EpisodeCount *int          `json:"episode_count,omitempty"`
	}
	hitchSummary struct {
		Frame    int64   `json:"frame"`
		AtMs     float64 `json:"at_ms"`
		LengthMs float64 `json:"length_ms"`

		Episode *episodeSummary `json:"episode,omitempty"` // in a log, the episode whose longest frame this is
	}
	episodeSummary struct {
		FirstFrame int64   `json:"first_frame"`
		Frames     int64   `json:"frames"`
		AtMs       float64 `json:"at_ms"`
		LengthMs   float64 `json:"length_ms"`
		MostSteps  int     `json:"most_steps"`
		DroppedMs  float64 `json:"dropped_ms"`
		StepCostMs float64 `json:"step_cost_ms"`
	}
	binSummary struct {
		FromMs float64 `json:"from_ms"`
		ToMs   float64 `json:"to_ms"`
		Frames int     `json:"frames"`
	}
	streamSummary struct {
		Name        string  `json:"name"`
		Application string  `json:"application,omitempty"`
		ProcessID   int     `json:"process_id,omitempty"`
		Frames      int     `json:"frames"`
		TotalMs     float64 `json:"total_ms"`
	}
)

func inspect(file *capture.Capture, stream *capture.Stream, s capture.Summary, logged *loggedLoop, found []findings.Finding) inspection {
	in := inspection{
		Format: file.Format, Stream: stream.Name(), Frames: s.Count,
		TotalMs: rig.Ms(s.Total), MeanMs: rig.Ms(s.Mean), MinMs: rig.Ms(s.Min), MaxMs: rig.Ms(s.Max),
		P50Ms: rig.Ms(s.P50), P90Ms: rig.Ms(s.P90), P95Ms: rig.Ms(s.P95), P99Ms: rig.Ms(s.P99), P999Ms: rig.Ms(s.P999),
		Low1Ms:     rig.Ms(s.Low1),
		HitchCount: s.HitchCount,
		Hitches:    []hitchSummary{},
		Streams:    summarizeStreams(file.Streams),
		Findings:   found,
		Warnings:   append([]string{}, file.Warnings...),
	}
	for _, hitch := range s.Hitches {
		in.Hitches = append(in.Hitches, hitchSummary{hitch.Frame, rig.Ms(hitch.At), rig.Ms(hitch.Length), nil})
	}
	for _, bin := range s.Histogram {
		in.Histogram = append(in.Histogram, binSummary{rig.Ms(bin.From), rig.Ms(bin.To), bin.Count})
	}
	if logged != nil {
		logged.addTo(&in)
	}
	return in
}

func summarizeStreams(streams []capture.Stream) []streamSummary {
	summaries := make([]streamSummary, len(streams))
	for i, stream := range streams {
		var total float64 // of whole nanoseconds, so exact for 104 days, and never overflowing
		for _, frame := range stream.Frames {
			total += float64(frame)
		}
		summaries[i] = streamSummary{stream.Name(), stream.Application, stream.ProcessID, len(stream.Frames), total / float64(time.Millisecond)}
	}
	return summaries
}
