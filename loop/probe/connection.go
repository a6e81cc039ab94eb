package probe

import (
	"bufio"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"
)

func (p *probe) dial() {
	p.open, p.dialled = true, time.Since(p.started)
	p.writeText("stepscope-probe 1 ", filepath.Base(os.Args[0]))
	p.write("about language go")
	if p.tellAll(); p.verifying {
		p.dialDriver()
	} else {
		go p.serve()
	}
}

// serve lasts as long as one connection.
func (p *probe) serve() {
	if socket, err := net.Dial("tcp4", p.address); err == nil {
		ended := make(chan struct{})
		go p.receive(socket, ended)
		p.send(socket, ended)
		socket.Close()
		<-ended
	}
	p.Lock()
	defer p.Unlock()
	p.hangUp()
}

func (p *probe) hangUp() {
	p.conn, p.out = conn{}, p.out[:0]
	for k := range p.settings {
		if s := &p.settings[k]; s.key != nil {
			s.value, s.owed = s.fallback, 1
		}
	}
}

func (p *probe) send(socket net.Conn, ended <-chan struct{}) {
	for tick := time.Tick(sendEvery); ; {
		p.Lock()
		lines := p.out // the game only appends meanwhile
		p.idle = nil
		p.Unlock()
		if len(lines) > 0 {
			_ = socket.SetWriteDeadline(time.Time{})
			if _, err := socket.Write(lines); err != nil {
				return
			}
		}
		p.Lock()
		p.idle, p.out = socket, append(p.out[:0], p.out[len(lines):]...)
		p.Unlock()
		select {
		case <-tick:
		case <-p.wake:
		case <-ended:
			return
		}
	}
}

func (p *probe) receive(socket net.Conn, ended chan<- struct{}) {
	defer close(ended)
	defer socket.Close() // ends a Write that is waiting
	for lines, overlong := bufio.NewReaderSize(socket, maxLine), false; ; {
		line, err := lines.ReadSlice('\n')
		if err == nil && !overlong {
			p.obey(string(line[:len(line)-1]))
		}
		if overlong = errors.Is(err, bufio.ErrBufferFull); err != nil && !overlong {
			return
		}
	}
}

func (p *probe) obey(line string) {
	fields := append(strings.Split(line, " "), "", "")
	p.Lock()
	defer p.Unlock()
	switch verb, name, text := fields[0], fields[1], fields[2]; {
	case verb == "stall" && load.parse(name, -1) == 0:
		p.stall, p.nextStall = 0, 0
	case verb == "stall":
		p.nextStall = load.parse(name, p.nextStall)
	case verb == "set" && name == "step-cost":
		p.stepCost = load.parse(text, p.stepCost)
	case verb == "set" && name == "draw-cost":
		p.drawCost = load.parse(text, p.drawCost)
	case verb == "set":
		for k := range p.settings {
			if s := &p.settings[k]; s.key != nil && s.name == name {
				if s.value, s.owed = s.parse(text, s.value), s.owed+1; s.value != 0 {
					s.fallback = s.value
				}
			}
		}
	}
}
