package probe

import (
	"bufio"
	"context"
	"errors"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"
)

const (
	maxLine     = 1024
	maxCommands = 256
	sendEvery   = 10 * time.Millisecond
	dialEvery   = 500 * time.Millisecond

	// As bytes pile up for a scope that is not reading, the probe first drops
	// frames and marks, then stops taking commands, which need answers, and at
	// last hangs up, since it may not leave out a change of setting.
	frameLimit  = 64 << 10
	answerLimit = 2 * frameLimit
	hardLimit   = 3 * frameLimit
)

// conn is one connection to the scope. The game only touches its buffers, and
// two goroutines do all the waiting.
type conn struct {
	ctx      context.Context
	close    context.CancelFunc
	commands chan command
	wake     chan struct{}

	mu   sync.Mutex
	out  []byte
	lost int // frames dropped since the last line
}

func newConn() *conn {
	c := &conn{commands: make(chan command, maxCommands), wake: make(chan struct{}, 1), out: newBuffer()}
	c.ctx, c.close = context.WithCancel(context.Background())
	return c
}

func newBuffer() []byte { return make([]byte, 0, hardLimit+2*maxLine) }

// keepDialling connects for ever, and puts each new connection in latest. The
// first is there already, so that a game's first frames can wait in its buffer.
func keepDialling(address string, latest *atomic.Pointer[conn]) {
	for ; ; time.Sleep(dialEvery) {
		if socket, err := net.DialTimeout("tcp4", address, dialEvery); err == nil {
			if latest.Load().closed() {
				latest.Store(newConn())
			}
			latest.Load().serve(socket)
		}
		latest.Load().close()
	}
}

func (c *conn) closed() bool { return c.ctx.Err() != nil }

// waiting returns how many bytes have not been taken for sending.
func (c *conn) waiting() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.out)
}

// queue adds a line that must not be left out.
func (c *conn) queue(line []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.out) > hardLimit {
		c.close()
		return
	}
	c.reportLost()
	c.out = append(c.out, line...)
}

// queueFrame adds a frame's line, or counts it as lost.
func (c *conn) queueFrame(line []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.out) >= frameLimit {
		c.lost++
		return
	}
	c.reportLost()
	if c.out = append(c.out, line...); len(c.out) > frameLimit/2 {
		c.flush()
	}
}

func (c *conn) reportLost() {
	if c.lost > 0 {
		c.out = append(strconv.AppendInt(append(c.out, "lost "...), int64(c.lost), 10), '\n')
		c.lost = 0
	}
}

// flush has the lines sent now, rather than at the next tick.
func (c *conn) flush() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// serve sends lines until the connection ends.
func (c *conn) serve(socket net.Conn) {
	context.AfterFunc(c.ctx, func() { socket.Close() })
	go c.read(socket)
	tick := time.NewTicker(sendEvery)
	defer tick.Stop()

	for sending := newBuffer(); ; {
		c.mu.Lock()
		c.reportLost()
		sending, c.out = c.out, sending[:0]
		c.mu.Unlock()
		if len(sending) > 0 {
			if _, err := socket.Write(sending); err != nil {
				return
			}
		}
		select {
		case <-tick.C:
		case <-c.wake:
		case <-c.ctx.Done():
			return
		}
	}
}

func (c *conn) read(socket net.Conn) {
	defer c.close()
	lines := bufio.NewReaderSize(socket, maxLine)
	for overlong := false; ; {
		line, err := lines.ReadSlice('\n')
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			overlong = true
		case err != nil:
			return
		case overlong:
			overlong = false
		default:
			if command, ok := parseCommand(string(line[:len(line)-1])); ok {
				select {
				case c.commands <- command:
				case <-c.ctx.Done():
					return
				}
			}
		}
	}
}
