package probe

import (
	"math"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

// offline puts a probe behind the package's calls, until the test ends. Its lines stay in its buffer.
func offline(t testing.TB) *probe {
	p, old := &probe{conn: conn{open: true}, wake: make(chan struct{}, 1), started: time.Now()}, global
	global = func() *probe { return p }
	t.Cleanup(func() { global = old })
	return p
}

func (p *probe) take() []string {
	lines := strings.Split(string(p.out), "\n")
	p.out = p.out[:0]
	return lines[:len(lines)-1]
}

func TestTuneKeepsItsType(t *testing.T) {
	p := offline(t)
	const odd = math.MaxInt64 - 1 // no float64 holds it
	if got := Tune("max-frame", time.Duration(odd)); got != odd {
		t.Errorf("an unedited value came back as %d", got)
	}
	Tune("max-steps", 8)
	Tune("step", time.Second/60)
	for _, command := range []string{"set max-frame 0", "set max-steps 0", "set step 8333333"} {
		p.obey(command)
	}
	if frame, steps, step := Tune("max-frame", time.Second), Tune("max-steps", 8), Tune("step", time.Second/60); frame != time.Second || steps != 1e9 || step != 8333333 {
		t.Errorf("got %v, %v and %v; want the game's new 1s, a billion and 8.333333ms", frame, steps, step)
	}
}

func TestSettingsStayOwedWhileTheBufferIsFull(t *testing.T) {
	p := offline(t)
	for i := range 100_000 {
		Tune("max-steps", 1+i)
		Mark("spam")
		Frame(0, 0)
	}
	if len(p.out) > 2*full+maxLine {
		t.Errorf("the buffer grew to %d bytes", len(p.out))
	}
	p.take()
	Frame(0, 0)
	Frame(0, 0)
	if got := p.take(); len(got) != 3 || !matches(got[0], "lost ") || got[1] != "has max-steps 100000" || !matches(got[2], "frame ") {
		t.Errorf("once there was room, the probe sent %q", got)
	}
}

// No goroutine sends here, as none would after a crash.
func TestTheGameItselfSendsALongFrame(t *testing.T) {
	s, p := listen(t), offline(t)
	socket, err := net.Dial("tcp4", s.address)
	if err != nil {
		t.Fatal(err)
	}
	defer socket.Close()
	if got := s.next(func() { p.idle = socket; Frame(longFrame, 0) }); got != "frame 50000000 0 0 0" {
		t.Errorf("the probe sent %q", got)
	}

	p.take()
	p.idle, _ = net.Pipe() // takes nothing
	Frame(longFrame, 1)
	if got := p.take(); len(got) != 1 || p.idle != nil {
		t.Errorf("a full socket left %q, and will be tried again: %v", got, p.idle != nil)
	}
}

func FuzzObey(f *testing.F) {
	for _, line := range []string{"set step 5000000", "set speed 0.5 x", "stall 0", "set step-cost 1e9", "set max-steps 0"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		p, clock := offline(t), newClock(t, loop.Default())
		Clock(clock, clock.Advance(time.Millisecond))
		p.obey(line)
		for _, load := range []*float64{&p.stepCost, &p.drawCost, &p.nextStall} {
			if !(*load >= 0 && *load <= 60) {
				t.Fatalf("%q set a load of %v s", line, *load)
			}
			*load = 0
		}
		Clock(clock, clock.Advance(2*time.Millisecond))
		p.take()
		// The clock took what the probe confirmed, or there would be news.
		if Clock(clock, clock.Advance(3*time.Second)); len(p.take()) != 1 {
			t.Fatalf("after %q the clock has %+v", line, clock.Config())
		}
	})
}
