//go:build linux

package main

import (
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/stepscope/stepscope/cmd/stepscope/internal/harness/drive"
)

type bytes int64

const megabyte bytes = 1_000_000

func (b bytes) String() string { return fmt.Sprintf("%.1f MB", float64(b)/float64(megabyte)) }

// tightHeaps has Go and the C library give freed memory back promptly. Left
// alone they keep tens of megabytes in hand, which would both hide a leak and
// pass for one.
var tightHeaps = []string{"GOGC=5", "MALLOC_MMAP_THRESHOLD_=131072", "MALLOC_TRIM_THRESHOLD_=131072"}

// measure returns the resident memory at rest. Bodies, pixels and files all take
// memory by right, so every reading is taken with the same settings and size.
func (s *soak) measure(files stock) bytes {
	s.rest(files)

	// Memory goes back gradually, so the reading is taken once it stops falling.
	const steadyFor, noise = 2 * time.Second, megabyte / 10
	least, fell := s.resident(), time.Now()
	s.Until("memory to settle", func() bool {
		if now := s.resident(); now < least-noise {
			least, fell = now, time.Now()
		}
		return time.Since(fell) > steadyFor
	})
	return least
}

// rest brings the window from any state to the default settings.
func (s *soak) rest(files stock) {
	for range 10 {
		files.restore(s.Folder)
		s.briefly(func() { s.Press("Escape") }, func() { s.ClickAt(drive.Nowhere) }, func() { s.Press("Escape") })
		s.goLive()
		s.clickEach("One loop", "Close lesson", "Files")
		s.enter("Settings file", restFile)
		s.clickEach("Load")
		if s.Within(2*time.Second, func() bool { return s.latestPaint().Source == "Live" && s.Settle().MaxSteps == restCap }) {
			s.Press("r")
			s.clickEach("Compare", "Loop") // Compare drops the last comparison for one of a few frames
			return
		}
	}
	fail(fmt.Errorf("the window will not load %s", restFile))
}

// resident counts the C side too. It leaves out pages of files, which are the
// program's own code and come and go with the system's cache.
func (s *soak) resident() bytes {
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", s.Pid()))
	fail(err)
	var mapped, resident, shared bytes
	_, err = fmt.Sscan(string(statm), &mapped, &resident, &shared)
	fail(err)
	return (resident - shared) * bytes(os.Getpagesize())
}

// trend returns the growth from the first reading to the last, along the line
// that fits them. Its slope is the median over every pair of readings, since a
// leak raises them all and a recording or a frozen view raises only some.
func trend(readings []bytes) bytes {
	var slopes []bytes
	for j, later := range readings {
		for i, earlier := range readings[:j] {
			slopes = append(slopes, (later-earlier)/bytes(j-i))
		}
	}
	slices.Sort(slopes)
	return slopes[len(slopes)/2] * bytes(len(readings)-1)
}
