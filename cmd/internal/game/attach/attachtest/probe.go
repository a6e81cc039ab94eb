// Package attachtest plays a game's probe from a script, for tests of the scope's end.
package attachtest

import (
	"bufio"
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"time"
)

// Patience is how long a test waits for something that should take no time.
const Patience = time.Minute

// Probe is one connection to a scope.
type Probe struct {
	net.Conn
	t        testing.TB
	commands *bufio.Reader
}

// Dial connects, and sends any lines.
func Dial(t testing.TB, address string, lines ...string) *Probe {
	t.Helper()
	socket, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { socket.Close() })
	if err := socket.SetDeadline(time.Now().Add(Patience)); err != nil {
		t.Fatal(err)
	}
	p := &Probe{socket, t, bufio.NewReader(socket)}
	if len(lines) > 0 {
		p.Send(lines...)
	}
	return p
}

// Send sends lines in one write.
func (p *Probe) Send(lines ...string) {
	p.t.Helper()
	if _, err := io.WriteString(p, strings.Join(lines, "\n")+"\n"); err != nil {
		p.t.Fatal(err)
	}
}

// Want wants these to be the scope's next commands.
func (p *Probe) Want(commands ...string) {
	p.t.Helper()
	for _, want := range commands {
		if got, err := p.commands.ReadString('\n'); got != want+"\n" {
			p.t.Fatalf("the scope sent %q (%v), want %q", got, err, want)
		}
	}
}

// WantHangUp wants the scope to close the connection with no further command.
func (p *Probe) WantHangUp() {
	p.t.Helper()
	if got, err := p.commands.ReadString('\n'); got != "" || errors.Is(err, os.ErrDeadlineExceeded) {
		p.t.Fatalf("the scope sent %q (%v), want it to hang up", got, err)
	}
}
