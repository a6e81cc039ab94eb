package attach

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// mostConnections may be open at once. Past that the oldest that is not the
	// game's is closed, so silent ones never keep a game out.
	mostConnections = 32

	// smallestSocket is the least that any system's socket holds before it is full.
	smallestSocket = 64 << 10

	acceptRetry = 100 * time.Millisecond
)

// accept serves connections until the listener is closed.
func accept(ctx context.Context, listener net.Listener, inbox chan<- message, running *sync.WaitGroup) {
	var open []*connection
	for {
		socket, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // out of descriptors, most likely
			time.Sleep(acceptRetry)
			continue
		}

		open = slices.DeleteFunc(open, func(c *connection) bool { return c.ctx.Err() != nil })
		if i := slices.IndexFunc(open, func(c *connection) bool { return !c.chosen.Load() }); i >= 0 && len(open) >= mostConnections {
			open[i].close()
		}
		c := &connection{socket: socket, wake: make(chan struct{}, 1)}
		c.ctx, c.close = context.WithCancel(ctx)
		context.AfterFunc(c.ctx, func() { socket.Close() })
		open = append(open, c)
		running.Go(func() { c.read(ctx, inbox) })
		running.Go(c.write)
	}
}

// connection turns a socket's lines into messages, and commands into lines.
type connection struct {
	socket net.Conn
	ctx    context.Context
	close  context.CancelFunc
	chosen atomic.Bool // it is the game's

	mutex  sync.Mutex
	unsent []command
	wake   chan struct{}
}

type command struct{ name, value string }

// read posts each line, and then the end. While the inbox is full it reads
// nothing, which is what bounds a flood.
func (c *connection) read(session context.Context, inbox chan<- message) {
	defer c.close()
	greeted := false
	stream := &backlogReader{Reader: c.socket}
	err := readLines(stream, func(l line) bool {
		posted := post(c.ctx, inbox, message{kind: lineRead, from: c, line: l})
		greeted = greeted || posted
		return posted
	})
	end := message{kind: streamEnded, from: c, err: err, cut: stream.cut(), behind: stream.behind()}
	if greeted {
		post(session, inbox, end) // even if it was closed to make room, for it may be the game's by now
	} else if err != nil {
		post(c.ctx, inbox, end)
	}
}

// backlogReader keeps the signs that a game ended with lines still unsent.
type backlogReader struct {
	io.Reader
	unbroken int  // bytes read since the socket was last empty
	backlog  int  // the same, as of the latest read
	midLine  bool // the latest byte ended no line
}

func (b *backlogReader) Read(p []byte) (int, error) {
	n, err := b.Reader.Read(p)
	if n > 0 {
		b.unbroken += n
		b.backlog, b.midLine = b.unbroken, p[n-1] != '\n'
	}
	if n < len(p) {
		b.unbroken = 0
	}
	return n, err
}

func (b *backlogReader) cut() bool { return b.midLine }

// behind reports whether the socket may have been full when the stream ended.
func (b *backlogReader) behind() bool { return b.backlog >= smallestSocket }

func post(ctx context.Context, inbox chan<- message, m message) bool {
	select {
	case inbox <- m:
		return true
	case <-ctx.Done():
		return false
	}
}

// readLines parses a stream for as long as yield wants more. A stream that
// breaks off, even within a line, is no error: that is how a game crashes.
func readLines(stream io.Reader, yield func(line) bool) error {
	reader := bufio.NewReaderSize(stream, longestLine+len("\r\n"))
	for parse := parseHello; ; parse = parseLine {
		text, err := reader.ReadSlice('\n')
		text = bytes.TrimRight(text, "\r\n")
		if len(text) > longestLine || errors.Is(err, bufio.ErrBufferFull) {
			return fmt.Errorf("it sent a line of over %d bytes", longestLine)
		} else if err != nil {
			return nil
		}
		l, err := parse(string(text))
		if err != nil {
			return err
		}
		if l.verb != unknownLine && !yield(l) {
			return nil
		}
	}
}

// send never waits. A command replaces an unsent one of the same name, so a
// game that does not read cannot make the queue grow.
func (c *connection) send(name, value string) {
	c.mutex.Lock()
	c.unsent = append(slices.DeleteFunc(c.unsent, func(old command) bool { return old.name == name }), command{name, value})
	c.mutex.Unlock()
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *connection) write() {
	for {
		select {
		case <-c.wake:
			// A game that has gone takes no commands, but its last frames are still to be read.
			_, _ = c.socket.Write(c.takeUnsent())
		case <-c.ctx.Done():
			return
		}
	}
}

func (c *connection) takeUnsent() (lines []byte) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, command := range c.unsent {
		lines = fmt.Appendf(lines, "%s %s\n", command.name, command.value)
	}
	c.unsent = c.unsent[:0]
	return lines
}
