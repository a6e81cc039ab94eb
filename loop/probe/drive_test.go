package probe

import (
	"bufio"
	"fmt"
	"math"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stepscope/stepscope/loop"
)

const verifying = "STEPSCOPE_VERIFY=1"

// expectValue reads a watch line, which may spell its number in any way.
func (s *scope) expectValue(want float64, name string) {
	s.t.Helper()
	line := s.next()
	fields := append(strings.SplitN(line, " ", 3), "", "")
	got, err := strconv.ParseFloat(fields[1], 64)
	if fields[0] != "watch" || fields[2] != name || err != nil || got != want && !(math.IsNaN(want) && fields[1] == "nan") {
		s.t.Fatalf("the game sent %q, want %v for %q", line, want, name)
	}
}

func TestAValueFollowsTheFrameThatItIsOf(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.game.do("step", "watch 1 y", "step", "watch 2 y", "frame 0.07 0", "watch 3 drawn y", "tune step 0.016", idleFrame)
		p.expect("frame 70000000 2 0 ")
		p.expectValue(2, "y")
		p.expectValue(3, "drawn y")
		p.expect(idleLine)
		p.catchUp()
	})
}

func TestAValueComesExactly(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		for _, value := range []float64{0.1, -1.0 / 3, 1e300, 5e-324, math.NaN(), math.Inf(1), math.Inf(-1)} {
			p.game.do("tune step 0.016", strings.ToLower(fmt.Sprint("watch ", value, " 100%s|y, é")), idleFrame)
			p.expect(idleLine)
			p.expectValue(value, "100%s y, é")
		}
	})
}

func TestNamesAreFewAndShort(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.game.do("tune step 0.016")
		name := func(i int) string { return fmt.Sprintf("%04d%s", i, strings.Repeat("é", 58)) }
		for i := range maxNames + 1 {
			p.game.do("watch 1 " + name(i) + strings.Repeat("é", 600))
		}
		p.game.do(idleFrame)
		p.expect(idleLine)
		for i := range maxNames {
			if got := p.next(); len(got) > len("watch 1.0 ")+maxName || !strings.Contains(got, name(i)[:maxName-2]) {
				t.Fatalf("the game sent %q", got)
			}
		}
		p.catchUp()
	})
}

func TestTimeAndKeysAreTheGamesOwnWhenAttached(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.obeyed("key space 1", "delta 5000000")
		if got := []float64{p.game.do("delta 0.25"), p.game.do("key space 0"), p.game.do("key left 1")}; !slices.Equal(got, []float64{0.25, 0, 1}) {
			t.Errorf("got %v", got)
		}
		p.catchUp()
	})
}

func TestTheScopeDrivesTimeAndKeys(t *testing.T) {
	eachLanguage(t, func(t *testing.T, language string) {
		s := listen(t)
		game := startPuppet(t, language, s.address, verifying)
		gives := func(call string, want float64) {
			t.Helper()
			if got := game.do(call); got != want {
				t.Fatalf("%s gave %v, want %v", call, got, want)
			}
		}
		game.do("watch 7 y")
		game.begin("delta 9")
		s.expect("stepscope-probe 1 ", "about language "+strings.Replace(language, "love", "lua", 1))
		s.expectValue(7, "y")
		s.expect("ready")
		s.send("delta x", "delta -1", "key", strings.Repeat("x", 1024)+"delta 1", "delta 0", "key space 1", "delta 4100000 more", "key space 0", "delta 16666667")
		if dt := game.finish(); dt != 0 {
			t.Fatalf("the first frame took %v", dt)
		}

		gives("key space 1", 0) // neither the real key, nor one that is for a later frame
		game.do("watch 8 y", idleFrame, "watch 9 y")
		gives("key space 1", 0)
		gives("delta 9", 0.0041)
		s.expect("reads space", idleLine)
		s.expectValue(9, "y")
		s.expect("ready")
		gives("key space 0", 1)
		gives("delta 9", 0.016666667)
		gives("key space 1", 0)
		s.expect("ready")

		s.stop()
		gives("delta 9", 9)
		gives("key space 1", 1)
	})
}

func TestDeltaDoesNotWaitWithNoScope(t *testing.T) {
	eachLanguage(t, func(t *testing.T, language string) {
		s := listen(t)
		taken := s.address
		s.stop()
		if dt := startPuppet(t, language, taken, verifying).do("delta 0.25"); dt != 0.25 {
			t.Errorf("delta gave %v", dt)
		}
	})
}

// script is a scope that has sent some lines for ever.
type script struct {
	net.Conn
	lines string
}

func (s script) Read(p []byte) (int, error)  { return copy(p, s.lines), nil }
func (s script) Write(p []byte) (int, error) { return len(p), nil }

func TestADrivenClockDoesNotAllocate(t *testing.T) {
	p, clock := offline(t), newClock(t, loop.Default())
	var scope net.Conn = script{lines: "key space 1\ndelta 25000000\n"}
	p.driver = &driver{socket: scope, lines: bufio.NewReader(scope)}
	steps := 0
	if n := testing.AllocsPerRun(99, func() {
		frame := clock.Advance(Now(time.Hour))
		if Key("space", false) {
			steps += frame.Steps
		}
		Watch("y", frame.Alpha)
		Clock(clock, frame)
	}); n != 0 || steps != 150 || Delta(time.Hour) != 25*time.Millisecond {
		t.Errorf("a frame allocates %v times, and 100 of 25 ms took %d steps", n, steps)
	}
}

// A frame with no step makes no call before Clock.
func TestAClocksValuesKeepToTheirFrames(t *testing.T) {
	for _, drawn := range []bool{false, true} {
		p, clock := offline(t), newClock(t, loop.Default())
		for i := range 8 {
			frame := clock.Advance(time.Duration(i+2) * 9 * time.Millisecond)
			for range frame.Steps {
				Step()
			}
			if !drawn {
				Watch("frame", float64(i))
			}
			if Clock(clock, frame); drawn {
				Watch("frame", float64(i))
			}
		}
		Step()
		frame, got := -1, ""
		for _, line := range p.take() {
			if matches(line, "frame ") {
				frame++
			} else if frame >= 2 && matches(line, "watch ") { // once it has seen where the game watches
				got += fmt.Sprintf("%d:%s ", frame, strings.Fields(line)[1])
			}
		}
		if want := "2:2 3:3 4:4 5:5 6:6 7:7 "; got != want {
			t.Errorf("watching as it draws: %v; got %q, want %q", drawn, got, want)
		}
	}
}

func TestAChildSendsNoFrameAgainAndKeepsNothingOpen(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		if p.game.language != "c" && p.game.language != "love" {
			t.Skip("its children do not get the socket")
		}
		p.game.do("frame 0.001 0", "fork 0")
		child, _ := os.FindProcess(int(p.game.do("fork 60")))
		defer child.Kill() //nolint:errcheck // it ends by itself too
		p.game.quit()
		p.expect("frame 1000000 0 0 0", "bye")
		select {
		case line, open := <-p.lines:
			if open {
				t.Errorf("the game sent %q", line)
			}
		case <-time.After(patience):
			t.Error("the child keeps the connection open")
		}
	})
}

func TestAGameThatQuitsSaysWhatItLost(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		if p.game.language == "go" {
			t.Skip("Go runs nothing at exit")
		}
		// A frame's marks fill the probe's own buffer, since it sends nothing in between.
		p.game.do(slices.Repeat([]string{"mark " + strings.Repeat("x", 990)}, 70)...)
		p.game.do("frame 0.001 0")
		p.game.calls.Close()
		line := p.next()
		for matches(line, "mark ") {
			line = p.next()
		}
		if line != "lost 1" {
			t.Errorf("the game sent %q", line)
		}
		p.expect("bye")
	})
}
