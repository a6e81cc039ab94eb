package sandbox

import (
	"fmt"
	"io"
	"sync/atomic"
	"time"
)

// jobs runs slow work, such as files, away from the frames being measured.
type jobs struct {
	finished   chan func()
	unfinished int         // of those that must finish
	exiting    atomic.Bool // there are no more frames to disturb
}

// background runs work on a goroutine, and then done on the sandbox's own. That may be
// in the middle of a frame, as any command may.
func background[T any](j *jobs, work func() (T, error), done func(T, error)) {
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

// mustFinish is background for work that must be finished before the program ends.
func mustFinish[T any](j *jobs, work func() (T, error), done func(T, error)) {
	j.unfinished++
	background(j, work, func(result T, err error) {
		j.unfinished--
		done(result, err)
	})
}

// throttle has the writer's goroutine sleep three times as long as it works, since
// in software GL the frames need every core.
func (j *jobs) throttle(out io.Writer) io.Writer { return &throttledWriter{out, j, time.Now()} }

type throttledWriter struct {
	out    io.Writer
	jobs   *jobs
	rested time.Time
}

func (t *throttledWriter) Write(p []byte) (int, error) {
	const longestRest = 20 * time.Millisecond
	if worked := time.Since(t.rested); worked > time.Millisecond && !t.jobs.exiting.Load() {
		time.Sleep(min(3*worked, longestRest))
		t.rested = time.Now()
	}
	return t.out.Write(p)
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
	j.exiting.Store(true)
	for j.unfinished > 0 {
		(<-j.finished)()
	}
}
