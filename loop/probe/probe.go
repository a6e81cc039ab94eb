package probe

import (
	"fmt"
	"math"
	"net"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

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
	p := acquire()
	if p == nil {
		return value
	}
	defer p.Unlock()
	p.beginFrame()
	own := float64(value)
	_, isDuration := any(value).(time.Duration)
	if isDuration {
		own /= nano
	}
	switch tuned := p.tune(key, own); {
	case tuned == own:
		return value
	case isDuration:
		return T(duration(tuned))
	default:
		return T(tuned)
	}
}

// Step counts and times a step, and spends the step cost that the scope
// injects. Call it at the start of each step.
func Step() {
	if p := acquire(); p != nil {
		defer p.Unlock()
		p.beginFrame()
		if p.steps++; p.steps == 1 && p.open {
			p.stepsBegan = time.Since(p.started)
		}
		p.spend(&p.stepCost)
	}
}

// Frame reports a frame: its time as the game read it, before any clamp, and
// what is left in the accumulator. It spends the draw cost and the stalls that
// the scope injects. Call it right after the steps, even when there were none.
func Frame(real, accumulator time.Duration) {
	if p := acquire(); p != nil {
		defer p.Unlock()
		p.frame(real, accumulator)
	}
}

// Mark puts a label on the scope's timeline, such as a level's name.
func Mark(text string) {
	if p := acquire(); p != nil {
		defer p.Unlock()
		p.writeText("mark ", text)
	}
}

const (
	sendEvery, dialEvery = 10 * time.Millisecond, 500 * time.Millisecond
	longFrame            = 50 * time.Millisecond // is sent at once, since a crash may follow
	maxLine, maxText     = 1024, 1000

	batch = 4 << 10  // unsent bytes that are sent without waiting for the time
	full  = 64 << 10 // unsent bytes. Frames and marks stop here, and settings at twice this
	off   = 1e9      // a guard that is never reached
	nano  = 1e9
)

// A key's values are seconds, steps or times real speed.
type key struct {
	name        string
	unit        float64 // on the wire, 1 is written as this
	least, most float64
	zero        float64 // what 0 on the wire stands for; negative if it is refused
}

var (
	keys = [...]key{
		{"step", nano, loop.ShortestStep.Seconds(), loop.LongestStep.Seconds(), -1},
		{"max-frame", nano, 0, 604800, off},
		{"max-accum", nano, 0, 604800, off},
		{"max-steps", 1, 0, off - 1, off},
		{"speed", 1, loop.MinSpeed, loop.MaxSpeed, 0},
	}
	load = key{"load", nano, 0, 60, 0}
)

// parse returns old for text that is no number, or is out of range.
func (k *key) parse(text string, old float64) float64 {
	value, err := strconv.ParseFloat(text, 64)
	rest := strings.Trim(text, "0123456789")
	switch value /= k.unit; {
	case err != nil || rest != "" && (rest != "." || k.name != "speed"):
		return old
	case value == 0 && k.zero >= 0:
		return k.zero
	case value >= k.least && value <= k.most:
		return value
	}
	return old
}

type setting struct {
	*key                     // nil until the game has the setting
	value, fallback  float64 // in force; what replaces that when the scope goes away
	passed, returned float64 // in the last call of Tune
	owed             int     // "has" lines yet to be written
}

// conn is zero between connections, so injected load ends with one.
type conn struct {
	open                                 bool     // lines wait in out while the connection is being made
	idle                                 net.Conn // the socket, unless send is writing to it
	lost                                 int64
	stepCost, drawCost, stall, nextStall float64
	toldTPS                              int     // the rate that Ebitengine's about lines are for
	driver                               *driver // under stepsim verify
}

// probe is shared with the two goroutines that do all the waiting on the
// scope. Neither holds the lock meanwhile.
type probe struct {
	sync.Mutex
	conn
	address  string
	out      []byte
	wake     chan struct{}
	settings [len(keys)]setting
	watches
	verifying bool

	steps                           int64
	started                         time.Time
	dialled, stepsBegan, frameBegan time.Duration // since started
}

// acquire returns the process's probe locked, or nil when no scope is wanted.
func acquire() *probe {
	p := global()
	if p != nil {
		p.Lock()
	}
	return p
}

var global = sync.OnceValue(func() *probe { return start(os.Getenv("STEPSCOPE"), os.Getenv("STEPSCOPE_VERIFY") != "") })

func start(address string, verifying bool) *probe {
	port, local := strings.CutPrefix(address, "127.0.0.1:")
	if n, err := strconv.ParseUint(port, 10, 16); !local || err != nil || n == 0 {
		if address != "" {
			fmt.Fprintf(os.Stderr, "stepscope: STEPSCOPE is %q; want 127.0.0.1:PORT\n", address)
		}
		return nil
	}
	p := &probe{address: address, verifying: verifying, out: make([]byte, 0, 2*full+maxLine), wake: make(chan struct{}, 1), started: time.Now()}
	p.dial()
	return p
}

func (p *probe) tune(name string, value float64) float64 {
	for k := range keys {
		if s := &p.settings[k]; keys[k].name == name {
			// A game that stores an edit passes it back, perhaps through a float32.
			echo := s.returned != s.passed && float32(value) == float32(s.returned)
			if s.key == nil || value != s.passed && !echo {
				p.change(k, value)
			}
			p.tell(s)
			s.passed, s.returned = value, s.value
			return s.value
		}
	}
	return value
}

func (p *probe) change(k int, value float64) {
	s := &p.settings[k]
	if s.key == nil || value != s.value {
		s.key, s.value, s.fallback, s.owed = &keys[k], value, value, max(s.owed, 1)
	}
	p.tell(s)
}

func (p *probe) tell(s *setting) {
	for ; p.open && s.owed > 0 && len(p.out) < 2*full; s.owed-- {
		value, digits := s.value*s.unit, 0
		if s.zero == off && s.value > s.most {
			value = 0
		} else if s.name == "speed" {
			digits = -1
		}
		p.out = append(append(append(p.out, "has "...), s.name...), ' ')
		p.out = append(strconv.AppendFloat(p.out, value, 'f', digits, 64), '\n')
	}
}

func (p *probe) tellAll() {
	for k := range p.settings {
		p.tell(&p.settings[k])
	}
}

func (p *probe) write(verb string, numbers ...int64) {
	p.out = append(p.out, verb...)
	for _, n := range numbers {
		p.out = strconv.AppendInt(append(p.out, ' '), n, 10)
	}
	p.out = append(p.out, '\n')
}

func (p *probe) writeText(prefix, text string) {
	if !p.open || len(p.out) >= full {
		return
	}
	p.out = append(p.out, prefix...)
	p.endLine(text)
}

func (p *probe) endLine(text string) {
	end := len(p.out) + maxText
	for _, r := range text {
		if p.out = utf8.AppendRune(p.out, max(r, ' ')); len(p.out) >= end {
			break
		}
	}
	p.out = append(p.out, '\n')
}

func (p *probe) frame(real, accumulator time.Duration) {
	now, cost := time.Since(p.started), time.Duration(0)
	if p.steps > 0 {
		cost = now - p.stepsBegan
	}
	for k := range p.settings {
		if s := &p.settings[k]; s.key != nil && s.owed == 0 {
			p.change(k, s.returned) // takes back an edit that no call of Tune fetched
		}
	}
	if p.late {
		p.beginFrame()
	}
	switch {
	case len(p.out) >= full:
		p.lost++
	case p.lost > 0:
		p.write("lost", p.lost+1) // this frame too, since settings may be owed before the next
		p.lost = 0
	case p.open:
		p.write("frame", int64(real), p.steps, int64(accumulator), int64(cost))
	}
	p.steps = 0
	p.endFrame()
	p.tellAll()

	if !p.open && now-p.dialled >= dialEvery {
		p.dial()
	}
	if p.idle != nil && max(real, cost) >= longFrame {
		_ = p.idle.SetWriteDeadline(time.Now().Add(time.Millisecond)) // met only by the write that fills the socket
		sent, _ := p.idle.Write(p.out)
		if p.out = append(p.out[:0], p.out[sent:]...); len(p.out) > 0 {
			p.idle = nil
		}
	}
	if len(p.wake) == 0 && len(p.out) >= batch {
		p.wake <- struct{}{}
	}
	p.spend(&p.drawCost)
	p.stall, p.nextStall = p.nextStall, 0
	p.spend(&p.stall)
}

// spend waits out a load, which the scope may change meanwhile.
func (p *probe) spend(seconds *float64) {
	if *seconds == 0 {
		return
	}
	for began := time.Now(); time.Since(began) < duration(*seconds); {
		nap := min(loop.SafeSleep(duration(*seconds)-time.Since(began)), time.Millisecond)
		p.Unlock()
		time.Sleep(nap)
		p.Lock()
		if p.steps == 0 { // or else answers wait, since this frame runs on the old settings
			p.tellAll()
		}
	}
}

func duration(seconds float64) time.Duration { return time.Duration(math.Round(seconds * nano)) }
