package main

import (
	"encoding/json"
	"image"
	"maps"
	"os"
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/overlay"
)

// screenLog describes each paint, in a line of JSON, to the file that
// STEPSCOPE_SCREEN_LOG names. With it a script can find controls by name and
// read the status line. A nil log writes nothing.
type screenLog struct {
	file   *os.File
	places map[string]image.Rectangle
}

type paint struct {
	Time    time.Duration              `json:"time_ns"`
	Source  string                     `json:"source"`
	Status  string                     `json:"status"`
	Verdict string                     `json:"verdict"`
	Sides   []string                   `json:"sides,omitzero"` // the title and the verdict of each
	Lesson  string                     `json:"lesson,omitzero"`
	Pacing  string                     `json:"pacing"`
	Split   overlay.Split              `json:"split_ns"`
	Typing  bool                       `json:"typing"`          // text input is on
	Places  map[string]image.Rectangle `json:"places,omitzero"` // when they have changed
}

func openScreenLog() (*screenLog, error) {
	path := os.Getenv("STEPSCOPE_SCREEN_LOG")
	if path == "" {
		return nil, nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666) // it may be a pipe, which cannot be truncated
	if err != nil {
		return nil, err
	}
	return &screenLog{file: file}, nil
}

func (l *screenLog) write(now time.Duration, v *overlay.View, o *overlay.Overlay) {
	if l == nil {
		return
	}
	p := paint{Time: now, Source: v.Source, Status: v.Status.Text, Verdict: v.History.Diagnose().String(), Pacing: v.Pacing}
	p.Split, p.Typing = v.Split, sdl.IsTextInputActive()
	for _, side := range v.Sides {
		p.Sides = append(p.Sides, side.Label+": "+side.History.Diagnose().String())
	}
	p.Lesson = v.Lesson.Text
	if places := maps.Collect(o.Places()); !maps.Equal(places, l.places) {
		p.Places, l.places = places, places
	}
	_ = json.NewEncoder(l.file).Encode(p) // its reader may have gone
}

func (l *screenLog) close() {
	if l != nil {
		_ = l.file.Close()
	}
}
