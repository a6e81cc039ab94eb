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

	wake    chan struct{}
	helpers sync.WaitGroup
	close   func()
}

func newPool(workers, tasks int, passes ...func(task int)) *pool {
	helpers := max(min(workers, tasks)-1, 0)
	p := &pool{passes: passes, tasks: int64(tasks), wake: make(chan struct{}, helpers)}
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
			p.finished.Add(1)
		}
	}
}

// await spins, as the rest of one task is shorter than a sleep and a wake.
func (p *pool) await(finished int64) {
	for p.finished.Load() < finished {
		runtime.Gosched()
	}
}
