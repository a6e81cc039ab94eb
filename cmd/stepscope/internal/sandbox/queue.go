package sandbox

import "time"

// longestDelay is how long a command may wait for a frame to end by itself.
const longestDelay = 200 * time.Millisecond

// queue is what waits for the frame in progress to end.
type queue struct {
	waiting  bool
	since    time.Duration
	commands []func()
}

// noteWaiting starts to count how long a command or an edit has waited for the next frame.
func (q *queue) noteWaiting(now time.Duration) {
	if !q.waiting {
		q.waiting, q.since = true, now
	}
}

func (q *queue) add(now time.Duration, command func()) {
	q.commands = append(q.commands, command)
	q.noteWaiting(now)
}

// later runs a command before the next frame.
func (s *Sandbox) later(command func()) { s.queue.add(s.time.Now(), command) }

// laterOn is later, unless the source has been replaced by then.
func (s *Sandbox) laterOn(source Source, command func()) {
	s.later(func() {
		if s.source == source {
			command()
		}
	})
}

// overdue reports whether a frame with so long left to run must be ended.
func (q *queue) overdue(now, left time.Duration) bool {
	return q.waiting && now-q.since+left > longestDelay
}

func (q *queue) run() {
	for len(q.commands) > 0 { // one may add another
		command := q.commands[0]
		q.commands = q.commands[1:]
		command()
	}
	*q = queue{}
}
