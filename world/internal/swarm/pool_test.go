package swarm

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// A bubble waits only for goroutines that are asleep, and ends only once they
// have all gone, so this also shows that helpers neither spin nor leak.
func TestPoolRunsEachTaskOncePassByPassAndThenSleeps(t *testing.T) {
	const tasks, runs = 37, 50
	for _, workers := range []int{0, 1, 2, 8, 256} {
		synctest.Test(t, func(t *testing.T) {
			var first, second [tasks]int
			var early atomic.Bool
			p := newPool(workers, tasks,
				func(task int) { first[task]++ },
				func(task int) {
					second[task]++
					if first[(task+1)%tasks] != second[task] {
						early.Store(true)
					}
				})
			defer p.close()
			for range runs {
				p.run()
			}
			synctest.Wait()

			if early.Load() {
				t.Errorf("%d workers: a pass began before the last had ended", workers)
			}
			for task := range tasks {
				if first[task] != runs || second[task] != runs {
					t.Errorf("%d workers: task %d ran %d and %d times, want %d", workers, task, first[task], second[task], runs)
				}
			}
		})
	}
}

// A bubble's time moves only while all its goroutines are asleep.
func TestPoolSleepsWhileOneTaskIsHeldUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPool(4, 4, func(task int) { time.Sleep(time.Duration(task) * time.Hour) }, func(int) {})
		defer p.close()
		start := time.Now()
		if p.run(); time.Since(start) != 3*time.Hour {
			t.Errorf("the run took %v, want the 3h of its longest task", time.Since(start))
		}
	})
}
