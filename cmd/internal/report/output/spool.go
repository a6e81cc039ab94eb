package output

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// Writing on a tick spares each frame the cost of waking a thread, and bounds
	// what a kill -9 can lose.
	spoolTick  = 10 * time.Millisecond
	spoolBatch = 256 << 10
	// spoolLimit is how far a real-time run may get ahead of a stuck disk or pipe.
	spoolLimit = 256 << 20
)

// spool is a writer that leaves the writing to another goroutine.
type spool struct {
	out      io.Writer
	realTime bool // Write may never wait
	full     chan struct{}
	done     chan struct{}

	mu      sync.Mutex
	taken   sync.Cond
	pending []byte
	err     error
}

func newSpool(out io.Writer, realTime bool) *spool {
	s := &spool{
		out:      out,
		realTime: realTime,
		full:     make(chan struct{}, 1),
		done:     make(chan struct{}),
		pending:  make([]byte, 0, 2*spoolBatch),
	}
	s.taken.L = &s.mu
	go s.drain(make([]byte, 0, 2*spoolBatch))
	return s
}

// Write queues all of p or none. Its error is that of an earlier write.
func (s *spool) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.pending) >= spoolBatch && s.err == nil {
		select {
		case s.full <- struct{}{}:
		default:
		}
		if s.realTime {
			break
		}
		s.taken.Wait()
	}
	if len(s.pending) > spoolLimit && s.err == nil {
		s.err = fmt.Errorf("the writing has fallen %d MiB behind the run", spoolLimit>>20)
	}
	if s.err != nil {
		return 0, s.err
	}
	s.pending = append(s.pending, p...)
	return len(p), nil
}

func (s *spool) drain(batch []byte) {
	defer close(s.done)
	tick := time.NewTicker(spoolTick)
	defer tick.Stop()
	for open := true; open; {
		select {
		case <-tick.C:
		case _, open = <-s.full:
		}
		s.mu.Lock()
		batch, s.pending = s.pending, batch[:0]
		s.mu.Unlock()
		s.taken.Signal()
		if len(batch) == 0 {
			continue
		}
		if _, err := s.out.Write(batch); err != nil {
			s.mu.Lock()
			s.err, open = err, false
			s.mu.Unlock()
			s.taken.Signal()
		}
	}
}

// Close waits until all is written, and returns any failure.
func (s *spool) Close() error {
	close(s.full)
	<-s.done
	return s.err
}
