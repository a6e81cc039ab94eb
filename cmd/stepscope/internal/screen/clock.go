package screen

import (
	"time"

	"github.com/veandco/go-sdl2/sdl"

	"github.com/stepscope/stepscope/loop"
)

// Clock is real time, from SDL's counter since time.Now is coarse on Windows.
// It is the one place where the window reads the time.
type Clock struct{ start, perSecond uint64 }

// Start makes the clock read zero.
func (c *Clock) Start() {
	c.start, c.perSecond = sdl.GetPerformanceCounter(), sdl.GetPerformanceFrequency()
}

// Now returns the time since Start.
func (c *Clock) Now() time.Duration {
	ticks := sdl.GetPerformanceCounter() - c.start
	return time.Duration(ticks/c.perSecond)*time.Second + time.Duration(ticks%c.perSecond*uint64(time.Second)/c.perSecond)
}

// Wait sleeps for a part of d, short enough that events are not kept waiting.
// Near the end it returns at once, and the caller's loop spins the rest away.
func (c *Clock) Wait(d time.Duration) {
	const longest = 4 * time.Millisecond
	time.Sleep(min(loop.SafeSleep(d), longest))
}
