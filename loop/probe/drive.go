package probe

import (
	"bufio"
	"bytes"
	"errors"
	"net"
	"time"
)

// Delta returns the delta time to use for a frame, as a Duration or as float64
// seconds. Call it first in each frame. It returns dt, except under stepsim
// verify, where it waits for the scope to make up the frame's time.
func Delta[T time.Duration | float64](dt T) T {
	p := acquire()
	if p == nil {
		return dt
	}
	defer p.Unlock()
	driven, ok := p.delta()
	if !ok {
		return dt
	} else if _, isDuration := any(dt).(time.Duration); isDuration {
		return T(driven)
	}
	return T(float64(driven) / nano)
}

// Now is [Delta] for a [loop.Clock], which takes readings. Call it once a frame:
//
//	frame := clock.Advance(probe.Now(time.Since(start)))
//
// Under stepsim verify the readings start from 0.
func Now(reading time.Duration) time.Duration {
	p := acquire()
	if p == nil {
		return reading
	}
	defer p.Unlock()
	if _, ok := p.delta(); ok {
		return p.driver.now
	}
	return reading
}

// Key returns whether a key, such as "space" or "right", is down. Call it where
// the game reads the key, after [Delta]. It returns down, except under stepsim
// verify, where the scope presses the keys.
func Key(name string, down bool) bool {
	p := acquire()
	if p == nil {
		return down
	}
	defer p.Unlock()
	if p.driver == nil {
		return down
	}
	key := p.driver.keys.find(name)
	if key != nil && key.fresh {
		key.fresh = false
		p.writeText("reads ", key.name)
	}
	return key != nil && key.value == 1
}

// driver is a scope that makes up the game's time. The game has nothing to do
// but wait for it, so the game's own goroutine sends and reads.
type driver struct {
	socket net.Conn
	lines  *bufio.Reader
	keys   names
	now    time.Duration
}

func (p *probe) dialDriver() {
	socket, err := net.Dial("tcp4", p.address)
	if err != nil {
		p.hangUp()
		return
	}
	p.driver = &driver{socket: socket, lines: bufio.NewReaderSize(socket, maxLine)}
	p.flush()
}

// flush leaves an error for the next read to find.
func (p *probe) flush() {
	_, _ = p.driver.socket.Write(p.out)
	p.out = p.out[:0]
}

// delta reads no further than its answer, since later keys are for later frames.
func (p *probe) delta() (dt time.Duration, driven bool) {
	p.beginFrame()
	d := p.driver
	if d == nil {
		return 0, false
	}
	if len(p.out) >= batch {
		p.flush() // which leaves room for every value
	}
	p.writeValues()
	p.write("ready")
	p.flush()
	for overlong := false; ; {
		line, err := d.lines.ReadSlice('\n')
		if err == nil && !overlong {
			if seconds := d.obey(line[:len(line)-1]); seconds >= 0 {
				d.now += duration(seconds)
				return duration(seconds), true
			}
		}
		if overlong = errors.Is(err, bufio.ErrBufferFull); err != nil && !overlong {
			d.socket.Close()
			p.hangUp()
			return 0, false
		}
	}
}

// obey returns the seconds of a delta line, and -1 for any other.
func (d *driver) obey(line []byte) float64 {
	var fields [3][]byte
	for i := range fields {
		fields[i], line, _ = bytes.Cut(line, []byte(" "))
	}
	switch string(fields[0]) {
	case "delta":
		return load.parse(string(fields[1]), -1)
	case "key":
		if key := d.keys.find(string(fields[1])); key != nil {
			if key.value = 0; string(fields[2]) == "1" {
				key.value = 1
			}
		}
	}
	return -1
}
