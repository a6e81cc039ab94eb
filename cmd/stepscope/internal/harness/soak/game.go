//go:build linux

package main

import (
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
	"github.com/stepscope/stepscope/loop"
	"github.com/stepscope/stepscope/loop/probe"
)

// gameArgument makes this program the game that attaches, under its own name.
const gameArgument = "--game"

// playGame runs until it is killed.
func playGame() {
	clock, err := loop.New(loop.Default())
	fail(err)
	for start, frames := time.Now(), 0; ; frames++ {
		frame := clock.Advance(time.Since(start))
		for range frame.Steps {
			probe.Step()
		}
		probe.Clock(clock, frame)
		if frames%10 == 0 {
			probe.Mark(texts[frames/10%len(texts)])
		}
		time.Sleep(loop.Hz(120))
	}
}

// freePort keeps the soak off the default port, where a real game may be looking.
func freePort() string {
	listener, err := net.Listen("tcp4", "127.0.0.1:0")
	fail(err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

// visitGame has a game attach, be abused, die and come back.
func (s *soak) visitGame() {
	s.goLive()
	s.clickEach("Attach your own game")
	for range 2 {
		if !s.listening() { // a random key has hidden the button, or a click has left
			return
		}
		s.withGame(func() {
			s.Until("the game to attach", func() bool { return s.attached() || !s.listening() })
			for range 1 + s.random.IntN(5) {
				s.briefly(pick(s,
					func() { s.ClickAt(s.control("")) },
					func() { s.EnterAt(s.control(" field"), pick(s, texts...)) },
					func() { s.Press(pick(s, keys...)) },
				))
			}
		})
		s.Until("the game to be gone", func() bool { return !s.attached() })
		s.clickEach(pick(s, tabs...))
	}
}

func (s *soak) withGame(do func()) {
	self, err := os.Executable()
	fail(err)
	game := exec.Command(self, gameArgument)
	game.Env, game.Stderr = []string{"STEPSCOPE=127.0.0.1:" + s.port}, os.Stderr
	game.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	fail(game.Start())
	defer func() {
		_ = game.Process.Kill()
		_ = game.Wait() // which reports the kill
	}()
	do()
}

// goLive closes whatever is open.
func (s *soak) goLive() {
	s.clickEach("Frames", "Close it and go back to live frames", "Stop listening")
}

func (s *soak) latestPaint() drive.Paint {
	paints := s.Paints()
	return paints[len(paints)-1]
}

func (s *soak) listening() bool {
	source := s.latestPaint().Source
	return source == "Your game" || strings.HasPrefix(source, "Game ")
}

func (s *soak) attached() bool {
	p := s.latestPaint()
	return strings.HasPrefix(p.Source, "Game ") && !strings.HasSuffix(p.Status, "closed its connection")
}
