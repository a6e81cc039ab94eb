package main

import "fmt"

// jobs runs slow work, such as files, away from the frames being measured.
type jobs struct {
	finished chan func()
	writing  int
}

// start runs work on a goroutine, and then, between two frames, done.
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
func (j *jobs) write(work func() (path string, err error), done func(path string, err error)) {
	j.writing++
	start(j, work, func(path string, err error) {
		j.writing--
		done(path, err)
	})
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
	for j.writing > 0 {
		(<-j.finished)()
	}
}
