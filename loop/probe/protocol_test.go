package probe

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestReportsSettingsMarksAndFramesInOrder(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.game.do("tune colour 3", "tune step 0.016", "step", "step", "mark level 1", "step", "frame 0.017 0.001234567",
			"tune step 0.02", "tune max-frame inf", "tune max-accum 0", "tune max-steps 2147483647", "tune speed 0.25",
			"frame 7200 -0.004")
		p.expect("mark level 1", "frame 17000000 3 1234567 ",
			"has step 20000000", "has max-frame 0", "has max-accum 0", "has max-steps 0", "has speed 0.25",
			"frame 7200000000000 0 -4000000 0")
	})
}

func TestNamesEverySettingBeforeTheFirstFrame(t *testing.T) {
	eachLanguage(t, func(t *testing.T, language string) {
		p := newPair(t, language, listen(t))
		p.game.do(p.tuning...)
		p.game.do("frame 0.001 0")
		for _, want := range slices.Concat(greeting, []string{"frame 1000000 0 0 0"}) {
			if got := p.next(p.play); !matches(got, want) {
				t.Fatalf("the game sent %q, want %q", got, want)
			}
		}
	})
}

func TestAMarkIsOneShortLine(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.game.do("mark 100%s|frame 1\t2 LÖVE 🎮")
		p.playUntil("mark 100%s frame 1 2 LÖVE 🎮")
		for shift := range 4 {
			text := strings.Repeat("a", shift) + strings.Repeat("🎮", 400)
			p.game.do("mark " + text)
			if got := p.news(); len(got) < 990 || !strings.HasPrefix("mark "+text, got) {
				t.Errorf("a long mark came as %q", got)
			}
		}
	})
}

func TestTakesValuesInRangeAndRefusesTheRest(t *testing.T) {
	junk := []string{"", "x", "-1", "+1", "nan", "inf", "1e6", "0x100000", "1_000_000", ".", "1.2.3", "1,5", strings.Repeat("9", 400)}
	type edit struct {
		text  string
		value float64
	}
	attached(t, func(t *testing.T, p *pair) {
		for _, c := range []struct {
			key     string
			own     float64
			taken   []edit
			refused []string
		}{
			{"step", 0.016, []edit{{"100000", 1e-4}, {"1000000000", 1}, {"8333333", 0.008333333}}, []string{"0", "99999", "1000000001", "5000000.5"}},
			{"max-frame", 0.25, []edit{{"0", 1e9}, {"604800000000000", 604800}, {"1", 1e-9}}, []string{"604800000000001"}},
			{"max-accum", 0.25, []edit{{"0", 1e9}, {"50000000", 0.05}}, []string{"604800000000001"}},
			{"max-steps", 8, []edit{{"0", 1e9}, {"999999999", 999999999}, {"1", 1}}, []string{"1000000000", "2.5"}},
			{"speed", 1, []edit{{"0", 0}, {"0.01", 0.01}, {"100", 100}, {"0.35", 0.35}}, []string{"0.009", "100.5"}},
		} {
			var last edit
			for _, last = range c.taken {
				p.send("set " + c.key + " " + last.text)
				p.playUntil("has " + c.key + " " + last.text)
				p.game.tunes(c.key, c.own, last.value)
			}
			for _, text := range slices.Concat(c.refused, junk) {
				p.send("set " + c.key + " " + text)
			}
			p.playUntil(slices.Repeat([]string{"has " + c.key + " " + last.text}, len(c.refused)+len(junk))...)
			p.game.tunes(c.key, c.own, last.value)
		}
	})
}

func TestIgnoresWhatItDoesNotKnow(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.send("", "set", "hello", "set colour 3", "settle step 5000000", "set steps 3", "\xff\xfe",
			strings.Repeat("x", 1024)+"set max-steps 4", "set max-steps 5 "+strings.Repeat("x", 5000))
		p.write("set max-st")
		p.play()
		p.write("eps 3 and more fields\n")
		p.playUntil("has max-steps 3")
		p.catchUp()
	})
}

func TestIgnoresASettingThatTheGameLacks(t *testing.T) {
	eachLanguage(t, func(t *testing.T, language string) {
		p := newPair(t, language, listen(t))
		p.tuning = p.tuning[:1]
		p.playUntil(greeting[:3]...)
		p.obeyed("set max-steps 3")
		p.game.tunes("max-steps", 8, 8)
		p.playUntil("has max-steps 8")
	})
}

func TestAnEditLastsUntilTheGamePassesANewValue(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.tuning = p.tuning[1:]
		edit := func(passed float64, wire string) {
			p.tuning = append(p.tuning[:4], fmt.Sprint("tune step ", passed))
			p.send("set step " + wire)
			p.playUntil("has step " + wire)
		}
		edit(0.016, "5000000")
		p.game.tunes("step", 0.016, 0.005) // a game that passes a constant
		p.game.tunes("step", 0.005, 0.005) // one that stores the result
		edit(0.005, "7000000")
		p.game.tunes("step", 0.005, 0.007)
		if p.game.language != "love" { // one that stores it in 32 bits
			p.game.tunes("step", float64(float32(0.007)), 0.007)
		}
		p.game.tunes("step", 0.03, 0.03)
		p.game.do(idleFrame)
		p.expectAfterIdle("has step 30000000")
	})
}

func TestTakesBackAnEditThatTheGameNeverFetches(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.tuning = nil
		p.send("set step 5000000")
		p.playUntil("has step 5000000")
		if got := p.next(p.play); got != "has step 16000000" {
			t.Errorf("the game sent %q, want the old step back before another frame", got)
		}
	})
}

func TestAnEditDuringTheStepsIsConfirmedAfterTheirFrame(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.obeyed("set step-cost 60000000000")
		p.game.do("mark stepping")
		p.game.begin("step")
		p.expect("mark stepping")
		p.send(append(slices.Repeat([]string{"set max-steps 3"}, 1000), "set step-cost 0")...)
		p.game.finish()
		p.game.do("frame 0.07 0")
		p.expect("frame 70000000 1 0 ")
		p.playUntil(slices.Repeat([]string{"has max-steps 3"}, 1000)...)
		p.catchUp()
	})
}

// The Go probe's parser is the model for the others.
func TestProbesAgreeOnRandomEdits(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		random := rand.New(rand.NewPCG(1, 2))
		model := [...]float64{0.016, 0.25, 0.25, 8, 1}
		own := model
		for range 25 {
			var answers []string
			for k, key := range keys {
				text := make([]byte, random.IntN([...]int{11, 17, 17, 11, 5}[k]))
				for i := range text {
					const alphabet = "0000123456789123456789123456789..-e"
					text[i] = alphabet[random.IntN(len(alphabet))]
				}
				model[k] = key.parse(string(text), model[k])
				p.send("set " + key.name + " " + string(text))
				answers = append(answers, "has "+key.name+" ")
			}
			for range answers {
				if got := p.news(); !slices.ContainsFunc(answers, func(want string) bool { return matches(got, want) }) {
					t.Fatalf("the game sent %q, want an answer", got)
				}
			}
			for k, key := range keys {
				p.game.tunes(key.name, own[k], model[k])
			}
		}
	})
}

func TestSpendsInjectedLoad(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		timed := func(calls ...string) time.Duration {
			began := time.Now()
			p.game.do(calls...)
			return time.Since(began)
		}
		p.obeyed("set step-cost 20000000", "set step-cost 60000000001", "set step-cost -1", "set draw-cost 60000000001", "stall 60000000001")
		took := timed("step", "step", "step", "frame 0.07 0")
		cost, _ := strconv.Atoi(strings.TrimPrefix(p.next(), "frame 70000000 3 0 "))
		if cost := time.Duration(cost); cost < 60*time.Millisecond || cost > took {
			t.Errorf("three steps of 20 ms took %v, and were reported as %v", took, cost)
		}

		p.obeyed("set step-cost 0", "set draw-cost 30000000")
		if took := timed(idleFrame, idleFrame); took < 60*time.Millisecond {
			t.Errorf("two frames with a draw cost of 30 ms took %v", took)
		}

		// The stall has been heard once the step returns, and comes only with the frame.
		p.obeyed("set draw-cost 0", "set step-cost 60000000000")
		p.game.begin("step")
		p.send("stall 300000000", "set step-cost 0")
		p.game.finish()
		if took := timed(idleFrame); took < 300*time.Millisecond {
			t.Errorf("a stall of 300 ms took %v", took)
		}
		// A stall that came again in every frame would make these last longer than the test's patience.
		p.game.do("play 200 0")
	})
}

// The game makes no call after the frame, so the mark comes with that or never.
func TestSendsAtLeastEvery50ms(t *testing.T) {
	const promise = 50 * time.Millisecond
	if sendEvery > promise {
		t.Errorf("Go sends on a timer of %v", sendEvery)
	}
	attached(t, func(t *testing.T, p *pair) {
		p.game.do("mark now")
		<-time.After(promise)
		p.game.do("frame 0.001 0")
		p.expect("mark now")
	})
}

func TestSendsALongFrameAtOnce(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		p.game.do("frame 0.051 0")
		p.expect("frame 51000000 0 0 0")
	})
}

func TestSendsTheLastFramesWhenTheGameQuits(t *testing.T) {
	attached(t, func(t *testing.T, p *pair) {
		if p.game.language == "go" {
			t.Skip("Go runs nothing at exit")
		}
		p.game.do("frame 0.001 0", "frame 0.002 0")
		p.game.quit()
		p.expect("frame 1000000 0 0 0", "frame 2000000 0 0 0", "bye")
	})
}
