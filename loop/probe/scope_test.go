package probe

import (
	"bufio"
	"net"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

// scope is the other end of a probe, worked by a test. It serves one connection
// at a time, and reads only a little ahead of the test.
type scope struct {
	t        testing.TB
	listener net.Listener
	address  string
	sockets  chan net.Conn
	socket   net.Conn
	lines    chan string
}

func listen(t testing.TB) *scope {
	s := &scope{t: t, address: "127.0.0.1:0"}
	s.start()
	return s
}

func (s *scope) start() {
	// A game that another test is starting holds a copy of the last listener until it execs.
	listener, err := net.Listen("tcp4", s.address)
	for began := time.Now(); err != nil && time.Since(began) < patience; {
		<-time.After(3 * time.Millisecond)
		listener, err = net.Listen("tcp4", s.address)
	}
	if err != nil {
		s.t.Fatal(err)
	}
	sockets, lines, ctx := make(chan net.Conn, 1), make(chan string, 1024), s.t.Context()
	s.listener, s.address, s.sockets, s.socket, s.lines = listener, listener.Addr().String(), sockets, nil, lines
	s.t.Cleanup(s.stop)
	go func() {
		defer close(lines)
		socket, err := listener.Accept()
		if err != nil {
			return
		}
		defer socket.Close()
		sockets <- socket
		for text := bufio.NewScanner(socket); text.Scan(); {
			select {
			case lines <- text.Text():
			case <-ctx.Done():
				return
			}
		}
	}()
}

func (s *scope) stop() {
	s.listener.Close()
	if s.socket != nil {
		s.socket.Close()
	}
}

// write sends text as it is, and send sends lines.
func (s *scope) write(text string) {
	s.t.Helper()
	if _, err := s.socket.Write([]byte(text)); err != nil {
		s.t.Fatal(err)
	}
}

func (s *scope) send(lines ...string) {
	s.t.Helper()
	s.write(strings.Join(lines, "\n") + "\n")
}

// next returns the game's next line. While there is none, it calls idle every few milliseconds.
func (s *scope) next(idle ...func()) string {
	s.t.Helper()
	for began := time.Now(); time.Since(began) < patience; {
		select {
		case line, open := <-s.lines:
			if !open {
				s.t.Fatal("the game hung up")
			} else if len(line) >= 1024 || !utf8.ValidString(line) {
				s.t.Fatalf("the game sent %d bytes, %q; want a line of UTF-8 within 1 KiB", len(line)+1, line)
			}
			if s.socket == nil {
				s.socket = <-s.sockets
			}
			return line
		case <-time.After(3 * time.Millisecond):
			for _, f := range idle {
				f()
			}
		}
	}
	s.t.Fatal("the game sent nothing")
	return ""
}

// expect reads these very lines. One that ends in a space may go on with anything.
func (s *scope) expect(lines ...string) {
	s.t.Helper()
	for _, want := range lines {
		if got := s.next(); !matches(got, want) {
			s.t.Fatalf("the game sent %q, want %q", got, want)
		}
	}
}

func matches(line, want string) bool {
	return line == want || strings.HasSuffix(want, " ") && strings.HasPrefix(line, want)
}

// pair is a puppet and its scope.
type pair struct {
	*scope
	game *puppet
	// tuning is the calls at the start of each of the game's frames.
	tuning []string
}

// idleFrame is long, so that a probe sends it and listens at once.
const idleFrame, idleLine = "frame 0.0625 0", "frame 62500000 0 0 0"

var greeting = []string{"stepscope-probe 1 ", "about language ", "has step 16000000", "has max-frame 250000000", "has max-accum 250000000", "has max-steps 8", "has speed 1"}

// newPair returns a game that has every setting, at the values in greeting, and has made no call.
func newPair(t testing.TB, language string, s *scope) *pair {
	return &pair{s, startPuppet(t, language, s.address),
		[]string{"tune step 0.016", "tune max-frame 0.25", "tune max-accum 0.25", "tune max-steps 8", "tune speed 1"}}
}

// attached runs a test on each language's puppet, once it has greeted a scope.
func attached(t *testing.T, test func(t *testing.T, p *pair)) {
	eachLanguage(t, func(t *testing.T, language string) {
		p := newPair(t, language, listen(t))
		p.play()
		p.playUntil(greeting...)
		p.catchUp()
		test(t, p)
	})
}

// play runs one idle frame.
func (p *pair) play() {
	p.t.Helper()
	p.game.do(p.tuning...)
	p.game.do(idleFrame)
}

// news plays until the game sends something other than an idle frame, and returns that.
func (p *pair) news() string {
	p.t.Helper()
	for began := time.Now(); time.Since(began) < patience; {
		if line := p.next(p.play); line != idleLine {
			return line
		}
	}
	p.t.Fatal("the game sent only frames")
	return ""
}

// playUntil plays until these lines have come, with only idle frames among them.
func (p *pair) playUntil(lines ...string) {
	p.t.Helper()
	for _, want := range lines {
		if got := p.news(); !matches(got, want) {
			p.t.Fatalf("the game sent %q, want %q", got, want)
		}
	}
}

// catchUp reads all that the game has sent, which must be only idle frames.
func (p *pair) catchUp() {
	p.t.Helper()
	p.game.do("mark end")
	p.play()
	p.expectAfterIdle("mark end")
	p.expect(idleLine)
}

// expectAfterIdle reads a line, skipping idle frames, while the game makes no new call.
func (p *pair) expectAfterIdle(want string) {
	p.t.Helper()
	got := p.next()
	for got == idleLine {
		got = p.next()
	}
	if !matches(got, want) {
		p.t.Fatalf("the game sent %q, want %q", got, want)
	}
}

// obeyed sends commands, and plays until the game has heard them.
func (p *pair) obeyed(commands ...string) {
	p.t.Helper()
	p.send(append(commands, "set step ?")...)
	p.playUntil("has step ")
	p.catchUp()
}
