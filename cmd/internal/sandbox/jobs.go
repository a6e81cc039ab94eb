package sandbox

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// jobs runs slow work, such as files, away from the frames being measured.
type jobs struct {
	finished chan func()
	writing  int
	hurry    atomic.Bool // there are no more frames to disturb
}

// start runs work on a goroutine, and then done on the sandbox's own. That may be
// in the middle of a frame, as any command may.
func start[T any](j *jobs, work func() (T, error), done func(T, error)) {
	if j.finished == nil {
		j.finished = make(chan func())
	}
	go func() {
		var result T
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("internal error: %v", cause)
			}
			j.finished <- func() { done(result, err) }
		}()
		result, err = work()
	}()
}

// write is start for work that must be finished before the program ends.
func write[T any](j *jobs, work func() (T, error), done func(T, error)) {
	j.writing++
	start(j, work, func(result T, err error) {
		j.writing--
		done(result, err)
	})
}

// gently makes whatever fills out rest three times as long as it works, since in
// software GL the frames need every core.
func (j *jobs) gently(out io.Writer) io.Writer { return &gentleWriter{out, j, time.Now()} }

type gentleWriter struct {
	out    io.Writer
	jobs   *jobs
	rested time.Time
}

func (g *gentleWriter) Write(p []byte) (int, error) {
	const longestRest = 20 * time.Millisecond
	if worked := time.Since(g.rested); worked > time.Millisecond && !g.jobs.hurry.Load() {
		time.Sleep(min(3*worked, longestRest))
		g.rested = time.Now()
	}
	return g.out.Write(p)
}

func (j *jobs) collect() {
	for {
		select {
		case done := <-j.finished:
			done()
		default:
			return
		}
	}
}

func (j *jobs) wait() {
	j.hurry.Store(true)
	for j.writing > 0 {
		(<-j.finished)()
	}
}
