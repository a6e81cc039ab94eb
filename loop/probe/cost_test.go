package probe

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

func TestAFrameDoesNotAllocate(t *testing.T) {
	p, clock := offline(t), newClock(t, loop.Default())
	p.out = make([]byte, 0, full)
	var now time.Duration
	if n := testing.AllocsPerRun(100, func() {
		now += 20 * time.Millisecond
		Tune("max-frame", now)
		Tune("speed", 1.5)
		Step()
		Mark("a mark")
		Watch("height", Delta(0.5))
		Key("space", Now(now) > 0)
		Frame(now, 0)
		Clock(clock, clock.Advance(now))
		p.out = p.out[:0]
	}); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
}

// BenchmarkClock times the two lines that a game on a loop.Clock adds.
func BenchmarkClock(b *testing.B) {
	p, clock := offline(b), newClock(b, loop.Default())
	frame := clock.Advance(loop.Hz(60))
	b.ReportAllocs()
	for b.Loop() {
		Step()
		Clock(clock, frame)
		p.out = p.out[:0]
	}
}

// BenchmarkFrame times the calls of a frame of five settings and one step, on
// the game's own thread. At 60 Hz they meet cold caches, as in a real game, and
// so do the two readings of the clock around them. "unset" shows that floor.
func BenchmarkFrame(b *testing.B) {
	for _, language := range languages {
		for _, pace := range []struct {
			name         string
			frames, rest float64
		}{{"60Hz", 120, 0.0165}, {"unpaced", 1000, 0}} {
			for _, state := range []string{"attached", "no-scope", "unset"} {
				b.Run(language+"/"+pace.name+"/"+state, func(b *testing.B) {
					game, lost := startCostPuppet(b, language, state)
					var seconds, frames float64
					for b.Loop() {
						// Between bursts the scope catches up, so that no frame is cheap for being lost.
						game.do("play 3 0.0165")
						seconds += game.do(fmt.Sprint("play ", pace.frames, " ", pace.rest))
						frames += pace.frames
					}
					if game.quit(); lost() {
						b.Fatal("frames were lost")
					}
					b.ReportMetric(0, "ns/op")
					b.ReportMetric(seconds/frames*1e6, "µs/frame")
					b.ReportMetric(seconds/frames*60*100, "%-of-60Hz")
				})
			}
		}
	}
}

func startCostPuppet(b *testing.B, language, state string) (game *puppet, lost func() bool) {
	s := listen(b)
	address := s.address
	if state != "attached" {
		s.stop()
	}
	if state == "unset" {
		address = ""
	}
	game = startPuppet(b, language, address)
	result := make(chan bool, 1)
	go func() {
		lost := false
		for line := range s.lines {
			lost = lost || strings.HasPrefix(line, "lost ")
		}
		result <- lost
	}()
	return game, func() bool { return <-result }
}
