package probe

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestOpensNothingWithoutAScopesAddress(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("counts sockets in /proc")
	}
	eachLanguage(t, func(t *testing.T, language string) {
		s := listen(t)
		port, _ := strconv.Atoi(strings.TrimPrefix(s.address, "127.0.0.1:"))
		for _, address := range []string{"", fmt.Sprint("localhost:", port), s.address + "x", fmt.Sprint("127.0.0.1:", port+65536), "127.0.0.1:"} {
			game := startPuppet(t, language, address, verifying)
			game.do("play 10 0", "mark hello", "watch 1 y")
			if dt, down := game.do("delta 0.25"), game.do("key space 1"); dt != 0.25 || down != 1 {
				t.Errorf("delta and key returned %v and %v", dt, down)
			}
			game.tunes("step", 0.5, 0.5)
			if n := game.sockets(); n != 0 {
				t.Errorf("with STEPSCOPE=%s the game has %d sockets", address, n)
			}
			want := ""
			if address != "" {
				want = fmt.Sprintf("stepscope: STEPSCOPE is %q; want 127.0.0.1:PORT\n", address)
			}
			if got := game.quit(); got != want {
				t.Errorf("the game printed %q, want %q", got, want)
			}
		}

		p := newPair(t, language, s)
		p.playUntil(greeting...)
		if n := p.game.sockets(); n != 1 {
			t.Errorf("an attached game has %d sockets", n)
		}
	})
}

func (p *puppet) sockets() (n int) {
	files, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", p.cmd.Process.Pid))
	for _, file := range files {
		if target, _ := os.Readlink(file); strings.HasPrefix(target, "socket:") {
			n++
		}
	}
	return n
}

// waits are the ways to hold a game for a minute.
var waits = []struct{ name, command, rescue, call string }{
	{"step cost", "set step-cost 60000000000", "set step-cost 0", "step"},
	{"draw cost", "set draw-cost 60000000000", "set draw-cost 0", idleFrame},
	{"stall", "stall 60000000000", "stall 0", idleFrame},
}

// hold leaves the game inside a call that the command makes wait.
func (p *pair) hold(command, call string) {
	p.t.Helper()
	p.obeyed("set step-cost 60000000000")
	p.game.do("mark held")
	p.game.begin("step")
	p.expect("mark held")
	if call != "step" {
		p.send(command, "set step-cost 0")
		p.game.finish()
		p.game.begin(call)
		p.expect("frame 62500000 1 0 ")
	}
	select {
	case <-p.game.results:
		p.t.Fatalf("%q did not hold the game", command)
	case <-time.After(50 * time.Millisecond):
	}
}

func TestHearsARescueWhileItWaits(t *testing.T) {
	for _, wait := range waits {
		t.Run(wait.name, func(t *testing.T) {
			attached(t, func(t *testing.T, p *pair) {
				p.hold(wait.command, wait.call)
				if wait.call != "step" {
					p.send("set max-steps 3")
					p.expect("has max-steps 3")
				}
				p.send(wait.rescue)
				p.game.finish()
				p.game.do("step", idleFrame, "play 3 0")
			})
		})
	}
}

func TestLoadEndsWithTheConnection(t *testing.T) {
	for _, wait := range waits {
		t.Run(wait.name, func(t *testing.T) {
			attached(t, func(t *testing.T, p *pair) {
				p.hold(wait.command, wait.call)
				p.send("stall 60000000000")
				p.stop()
				p.game.finish()
				p.game.do("step", idleFrame, "play 3 0")
			})
		})
	}
}

func TestHearsCommandsBetweenTheGamesOwnSlowSteps(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.game.do("step")
		p.send("set step-cost 100000000")
		for began := time.Now(); time.Since(began) < patience; {
			// Twice, so that a busy machine does not pass for the cost.
			slow := 0
			for range 2 {
				stepBegan := time.Now()
				if p.game.do("step"); time.Since(stepBegan) >= 100*time.Millisecond {
					slow++
				}
			}
			if slow == 2 {
				return
			}
			time.Sleep(5 * time.Millisecond)
		}
		t.Error("the cost never reached the frame's later steps")
	})
}

func TestFindsARestartedScopeAndKeepsItsEditsButNotItsPause(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.send("set max-steps 3", "set speed 0.5")
		p.playUntil("has max-steps 3", "has speed 0.5")
		p.send("set speed 0")
		p.playUntil("has speed 0")
		p.game.tunes("speed", 1, 0)
		p.tuning[4] = "tune speed 0"
		p.play()

		p.write("set max-frame 1") // cut short by the scope's end
		p.stop()
		p.start()
		for _, want := range slices.Concat(greeting[:5], []string{"has max-steps 3", "has speed 0.5", idleLine}) {
			if got := p.next(p.play); !matches(got, want) {
				t.Fatalf("the game sent %q, want %q", got, want)
			}
		}
		p.game.tunes("speed", 0, 0.5)
	})
}

func TestLeavesTheGamesOwnPauseAlone(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.tuning[4] = "tune speed 0"
		p.playUntil("has speed 0")
		p.stop()
		p.start()
		p.playUntil(slices.Concat(greeting[:6], []string{"has speed 0"})...)
	})
}

func TestFindsAScopeThatStartsLater(t *testing.T) {
	eachLanguage(t, func(t *testing.T, language string) {
		s := listen(t)
		s.stop()
		p := newPair(t, language, s)
		p.game.do("play 10 0.01")
		p.start()
		p.playUntil(greeting...)
	})
}

// The probe is still reading what the scope sent when its own lines are turned
// away, and so writes again to a broken connection.
func TestSurvivesAScopeThatIsKilled(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.send(slices.Repeat([]string{"unknown"}, 4000)...)
		p.stop()
		for range 20 {
			p.play()
		}
		if complaint := p.game.quit(); complaint != "" {
			t.Errorf("the game printed %q", complaint)
		}
	})
}

func TestCountsWhatAStoppedScopeMisses(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		// The system's buffers take some megabytes first. Marks fill them fastest.
		const marks, frames = 16_000, 20_000
		long := "mark " + strings.Repeat("x", 990)
		go func() {
			for range marks {
				p.game.begin(long + "\n" + idleFrame)
			}
		}()
		for range 2 * marks {
			p.game.finish()
		}
		p.game.do(fmt.Sprint("play ", frames, " 0"))
		p.tuning[3] = "tune max-steps 4"
		played := marks + frames
		play := func() { played++; p.play() }
		play()

		// The scope reads again. Once it hears of the loss, there is room for a mark to end on.
		var sent, lost, total int
		var changed bool
		for line, began := "", time.Now(); line != "mark end"; {
			if time.Since(began) > patience {
				t.Fatalf("of %d frames, %d came and only %d were counted as lost", played, sent, lost)
			}
			line = p.next(play)
			switch verb, rest, _ := strings.Cut(line, " "); verb {
			case "frame":
				if sent++; sent+lost > marks+frames && !changed {
					t.Fatal("a frame came before the change of setting that it ran under")
				}
			case "lost":
				n, _ := strconv.Atoi(rest)
				if lost += n; lost >= frames && total == 0 {
					p.game.do("mark end")
					total = played
				}
			case "has":
				changed = rest == "max-steps 4"
			}
		}
		if sent+lost != total || !changed {
			t.Errorf("of %d frames, %d came and %d were counted as lost; the change of setting came: %v", total, sent, lost, changed)
		}
	})
}
