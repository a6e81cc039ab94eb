package probe

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"

	"github.com/stepscope/stepscope/loop"
)

// Tune tells the scope that the game has a setting, and returns the value to
// use: the scope's edit, until the game passes a new value. Call it every
// frame, before the steps.
//
// The keys are "step", which is required, "max-frame", "max-accum", "max-steps"
// and "speed". A time is a Duration, or float64 seconds. A guard that the scope
// switches off comes back as a billion seconds or steps, so the loop needs no
// special case. A speed of 0 is a pause.
func Tune[T time.Duration | int | float64](key string, value T) T {
	p := global()
	if p == nil {
		return value
	}
	unit := 1.0
	if _, ok := any(value).(time.Duration); ok {
		unit = nano
	}
	own := float64(value) / unit
	switch tuned := p.tune(key, own); {
	case tuned == own:
		return value
	case unit == nano:
		return T(duration(tuned))
	default:
		return T(tuned)
	}
}

// Step counts and times a step, and spends the step cost that the scope
// injects. Call it at the start of each step.
func Step() {
	if p := global(); p != nil {
		p.step()
	}
}

// Frame reports a frame: its time as the game read it, before any clamp, and
// what is left in the accumulator. It spends the draw cost and the stalls that
// the scope injects. Call it right after the steps, even when there were none.
func Frame(real, accumulator time.Duration) {
	if p := global(); p != nil {
		p.frame(real, accumulator)
	}
}

// Mark puts a label on the scope's timeline, such as a level's name.
func Mark(text string) {
	if p := global(); p != nil {
		p.mark(text)
	}
}

// global returns the process's probe, or nil when no scope is wanted.
var global = sync.OnceValue(func() *probe {
	address := os.Getenv("STEPSCOPE")
	if address == "" {
		return nil
	}
	port, local := strings.CutPrefix(address, "127.0.0.1:")
	if n, err := strconv.ParseUint(port, 10, 16); !local || err != nil || n == 0 {
		fmt.Fprintf(os.Stderr, "stepscope: STEPSCOPE is %q; want 127.0.0.1:PORT\n", address)
		return nil
	}
	return start(address)
})

const (
	longFrame = 50 * time.Millisecond // is sent at once, since a crash may follow
	maxText   = 1000                  // bytes, which keeps a line under 1 KiB
)

// probe is the game's side of the connection. Only latest is shared with
// another goroutine.
type probe struct {
	latest atomic.Pointer[conn] // as dialled
	conn   *conn                // as greeted, or nil
	line   []byte               // scratch

	settings    [len(keys)]setting
	edits       []command // heard, and waiting for the frame's end
	resumeSpeed float64   // the speed before the scope's pause, or 0

	stepCost, drawCost time.Duration
	nextStall, stall   time.Duration

	steps      int
	stepsBegan time.Time
}

func start(address string) *probe {
	p := &probe{line: make([]byte, 0, maxLine), edits: make([]command, 0, maxCommands+1)}
	p.latest.Store(newConn())
	p.greet()
	go keepDialling(address, &p.latest)
	return p
}

// greet starts on a new connection, if there is one. Call it between frames.
func (p *probe) greet() {
	c := p.latest.Load()
	if p.conn != nil || c.closed() {
		return
	}
	p.conn = c
	c.queue(p.textLine("stepscope-probe 1 ", filepath.Base(os.Args[0])))
	for k := range p.settings {
		if p.settings[k].known {
			p.has(k)
		}
	}
}

// hangUp ends what must not outlive the scope: its load and its pause.
func (p *probe) hangUp() {
	p.conn, p.edits = nil, p.edits[:0]
	p.stepCost, p.drawCost, p.nextStall, p.stall = 0, 0, 0, 0
	if p.resumeSpeed != 0 {
		p.edits = append(p.edits, command{kind: setSetting, key: speed, value: p.resumeSpeed})
	}
}

func (p *probe) step() {
	if p.steps++; p.conn == nil {
		return
	}
	if p.steps == 1 {
		p.stepsBegan = time.Now()
	}
	p.hear()
	p.spend(&p.stepCost)
}

func (p *probe) frame(real, accumulator time.Duration) {
	p.takeBackUnusedEdits()
	if p.conn != nil {
		var cost time.Duration
		if p.steps > 0 {
			cost = time.Since(p.stepsBegan)
		}
		line := append(p.line, "frame"...)
		for _, n := range [...]int64{int64(real), int64(p.steps), int64(accumulator), int64(cost)} {
			line = strconv.AppendInt(append(line, ' '), n, 10)
		}
		p.conn.queueFrame(append(line, '\n'))
		if max(real, cost) >= longFrame {
			p.conn.flush()
			runtime.Gosched()
		}
	}
	p.steps = 0

	p.hear()
	p.greet()
	p.spend(&p.drawCost)
	p.stall, p.nextStall = p.nextStall, 0
	p.spend(&p.stall)
}

func (p *probe) mark(text string) {
	if p.conn != nil && p.conn.waiting() < frameLimit {
		p.conn.queue(p.textLine("mark ", text))
	}
}

// textLine returns prefix and text as one short line of valid UTF-8.
func (p *probe) textLine(prefix, text string) []byte {
	text = strings.ToValidUTF8(text[:min(len(text), maxText)], "?")
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
	return append(append(append(p.line, prefix...), text...), '\n')
}

// hear obeys the scope. A change of load acts at once. An edit waits for the
// steps to end, since this frame must be reported under the settings it ran on.
func (p *probe) hear() {
	if p.conn != nil && p.conn.closed() {
		p.hangUp()
	}
	for range maxCommands {
		if p.conn == nil || len(p.conn.commands) == 0 || len(p.edits) == maxCommands || p.conn.waiting() > answerLimit {
			break
		}
		switch c := <-p.conn.commands; c.kind {
		case setSetting:
			p.edits = append(p.edits, c)
		case setStepCost:
			p.stepCost = duration(c.value)
		case setDrawCost:
			p.drawCost = duration(c.value)
		case stall:
			if p.nextStall = duration(c.value); p.nextStall == 0 {
				p.stall = 0
			}
		}
	}
	if p.steps == 0 {
		p.applyEdits()
	}
}

// spend waits for *load, which the scope may change meanwhile.
func (p *probe) spend(load *time.Duration) {
	if *load == 0 {
		return
	}
	for began := time.Now(); time.Since(began) < *load; p.hear() {
		time.Sleep(min(loop.SafeSleep(*load-time.Since(began)), time.Millisecond))
	}
}

const nano = 1e9

func duration(seconds float64) time.Duration { return time.Duration(math.Round(seconds * nano)) }
