package swarm

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// pool runs a fixed series of passes, each split into the same number of tasks,
// on the caller and some lasting helpers. A helper sleeps between runs and wakes
// once for each. Nobody waits for one that wakes late: it finds less to do.
type pool struct {
	passes []func(task int)
	tasks  int64

	// Tasks are numbered on from run to run, so that the counters never go back.
	claimed, finished, posted atomic.Int64

	passEnded sync.Cond
	wake      chan struct{}
	helpers   sync.WaitGroup
	close     func()
}

func newPool(workers, tasks int, passes ...func(task int)) *pool {
	helpers := max(min(workers, tasks)-1, 0)
	p := &pool{passes: passes, tasks: int64(tasks), wake: make(chan struct{}, helpers)}
	p.passEnded.L = new(sync.Mutex)
	for range helpers {
		p.helpers.Go(func() {
			for range p.wake {
				p.work()
			}
		})
	}
	p.close = sync.OnceFunc(func() {
		close(p.wake)
		p.helpers.Wait()
	})
	return p
}

func (p *pool) workers() int { return cap(p.wake) + 1 }

// run does every task of every pass. No pass starts until the last has ended.
func (p *pool) run() {
	end := p.posted.Add(p.tasks * int64(len(p.passes)))
	for range cap(p.wake) - len(p.wake) {
		p.wake <- struct{}{}
	}
	p.work()
	p.await(end)
}

func (p *pool) work() {
	for {
		next := p.claimed.Load()
		if next >= p.posted.Load() {
			return
		}
		pass, task := next/p.tasks, next%p.tasks
		p.await(pass * p.tasks)
		if p.claimed.CompareAndSwap(next, next+1) {
			p.passes[pass%int64(len(p.passes))](int(task))
			p.finish()
		}
	}
}

func (p *pool) finish() {
	if p.finished.Add(1)%p.tasks == 0 {
		p.passEnded.L.Lock()
		p.passEnded.Broadcast()
		p.passEnded.L.Unlock()
	}
}

// await waits for a pass to end. It spins first, as the rest of one task is
// shorter than a sleep and a wake. If that is not enough, the task's thread has
// probably lost its core, and sleeping offers it this one.
func (p *pool) await(finished int64) {
	const spins = 500
	for range spins {
		if p.finished.Load() >= finished {
			return
		}
		runtime.Gosched()
	}
	p.passEnded.L.Lock()
	defer p.passEnded.L.Unlock()
	for p.finished.Load() < finished {
		p.passEnded.Wait()
	}
}
