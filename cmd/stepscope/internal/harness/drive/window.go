//go:build linux

package drive

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Launch says how to start a window.
type Launch struct {
	Display *Display
	Binary  string
	Folder  string // to run in
	Args    []string
	Env     []string

	// Fail is told of anything that goes wrong, and must not return.
	Fail func(error)
}

// Window is a running stepscope.
type Window struct {
	Launch
	id      string // X's name for it, once it has been looked up
	process *exec.Cmd
	exited  chan struct{}

	mu       sync.Mutex
	frames   []Frame
	paints   []Paint
	places   map[string]image.Rectangle
	zero     time.Time // when the window's time began, at the latest
	messages strings.Builder
	badRow   error
}

// Start starts the program with --csv -. Close it when done.
func (l Launch) Start() *Window {
	w := &Window{Launch: l, exited: make(chan struct{})}
	w.process = child(context.Background(), l.Binary, append([]string{"--csv", "-"}, l.Args...)...)
	w.process.Dir, w.process.Env = l.Folder, append(l.Display.Environment(l.Folder), l.Env...)
	w.process.Stderr = messageWriter{w}
	rows, err := w.process.StdoutPipe()
	w.check(err)
	log, logEnd, err := os.Pipe()
	w.check(err)
	defer logEnd.Close()
	w.process.ExtraFiles, w.process.Env = []*os.File{logEnd}, append(w.process.Env, "STEPSCOPE_SCREEN_LOG=/dev/fd/3")
	w.check(w.process.Start())
	go func() {
		defer log.Close()
		w.readPaints(log)
	}()
	go func() {
		w.read(rows)
		_ = w.process.Wait() // Exit reports the code
		close(w.exited)
	}()
	return w
}

func (w *Window) read(rows io.Reader) {
	lines := bufio.NewScanner(rows)
	lines.Scan()
	header := lines.Text()
	for lines.Scan() {
		frame, err := ParseFrame(header, lines.Text())
		w.mu.Lock()
		w.frames, w.badRow = append(w.frames, frame), cmp.Or(w.badRow, err)
		w.mu.Unlock()
	}
}

type messageWriter struct{ *Window }

func (m messageWriter) Write(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.messages.Write(p)
}

// Messages returns standard error so far.
func (w *Window) Messages() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.messages.String()
}

// Frames returns the frames so far. Frame number n is at index n-1.
func (w *Window) Frames() []Frame {
	w.mu.Lock()
	frames, err := w.frames, w.badRow
	w.mu.Unlock()
	w.check(err)
	return frames
}

// Now returns the present on the window's clock. That is the CSV's time axis too,
// for as long as the frames are the window's own and no time has jumped.
func (w *Window) Now() time.Duration {
	w.Until("the first paint", func() bool { return len(w.Paints()) > 0 })
	w.mu.Lock()
	defer w.mu.Unlock()
	return time.Since(w.zero)
}

// Within waits for a condition, and reports whether it came in time. The
// program must not end first.
func (w *Window) Within(limit time.Duration, met func() bool) bool {
	for deadline := time.Now().Add(limit); !met(); {
		select {
		case <-w.exited:
			if !met() {
				w.check(fmt.Errorf("the window has closed: %v", w.process.ProcessState))
			}
		case <-time.After(5 * time.Millisecond):
			if time.Now().After(deadline) {
				return met()
			}
		}
	}
	return true
}

// Until waits for a condition that must come.
func (w *Window) Until(what string, met func() bool) {
	if !w.Within(Patience, met) {
		w.check(fmt.Errorf("waited %v for %s", Patience, what))
	}
}

// Await returns the first frame after the given one that meets a condition.
// The zero Frame comes before them all.
func (w *Window) Await(after Frame, what string, met func(Frame) bool) (found Frame) {
	next := after.Number
	w.Until(what, func() bool {
		for frames := w.Frames(); next < len(frames); next++ {
			if found = frames[next]; met(found) {
				return true
			}
		}
		return false
	})
	return found
}

// Next returns the n frames after the given one.
func (w *Window) Next(after Frame, n int) []Frame {
	w.Until(fmt.Sprintf("%d more frames", n), func() bool { return len(w.Frames()) >= after.Number+n })
	return w.Frames()[after.Number : after.Number+n]
}

// Settle returns a frame by which a click or a key sent before now has had its
// effect.
func (w *Window) Settle() Frame {
	const frames = 3
	w.Painted()
	return w.Next(Frame{Number: len(w.Frames())}, frames)[frames-1]
}

// Pid returns the program's process ID.
func (w *Window) Pid() int { return w.process.Process.Pid }

// Signal sends the program a signal.
func (w *Window) Signal(signal os.Signal) { w.check(w.process.Process.Signal(signal)) }

// Exit waits for the program to end, and returns its exit code.
func (w *Window) Exit() int {
	select {
	case <-w.exited:
	case <-time.After(Patience):
		w.check(fmt.Errorf("waited %v for the window to close", Patience))
	}
	return w.process.ProcessState.ExitCode()
}

// Quit is Ctrl-C at the terminal, after which the program must succeed.
func (w *Window) Quit() {
	w.Signal(syscall.SIGINT)
	if w.Exit() != 0 {
		w.check(errors.New("Ctrl-C ended in " + w.process.ProcessState.String()))
	}
}

// Close ends the program if it is still running, by force if need be.
func (w *Window) Close() {
	_ = w.process.Process.Signal(syscall.SIGINT)
	defer time.AfterFunc(5*time.Second, func() { _ = w.process.Process.Kill() }).Stop()
	<-w.exited
}

func (w *Window) check(err error) {
	if err == nil {
		return
	}
	const shown = 2000
	w.mu.Lock()
	latest, messages := w.frames[max(len(w.frames)-3, 0):], w.messages.String()
	w.mu.Unlock()
	w.Fail(fmt.Errorf("%w\nlatest frames: %+v\nstandard error: %s", err, latest, messages[max(len(messages)-shown, 0):]))
}
