package history

import (
	"sync/atomic"
	"time"
)

const (
	pageFrames = 32
	// cachedPages take 16 MB, and give each column of a graph a page of its own.
	cachedPages = 2048
	// heldFrames are a second at 1,000 fps, which is what a diagnosis reads.
	heldFrames = 1024
)

// NewPaged is [New] for a long run that the caller keeps in a smaller form, such
// as a file. The history holds only the latest frames, and calls reread for any
// others: it must fill records with the frames that were added, as Add returned
// them, starting after the first skip.
//
// Once no more frames are added, any number of goroutines may read the history,
// if they may call reread.
func NewPaged(capacity int, reread func(skip int64, records []Record)) *History {
	h := New(min(capacity, heldFrames))
	h.pages = &pages{reread: reread, lengths: make([]time.Duration, max(capacity, 1))}
	return h
}

// pages is the frames that have left the ring. They are counted from 0.
type pages struct {
	reread  func(skip int64, records []Record)
	lengths []time.Duration // of every remembered frame, in a ring
	cache   [cachedPages]atomic.Pointer[page]
}

// A page is never written again, so a record outlasts its place in the cache.
type page [pageFrames]Record

// at is for a frame with a whole ring after it, so its page is full.
func (p *pages) at(frame int64) *Record {
	// Graphs read frames at even distances, which must not all fall in a few slots.
	const scatter = 0x9E3779B97F4A7C15
	first := frame - frame%pageFrames
	slot := &p.cache[uint64(first/pageFrames)*scatter>>32%cachedPages]
	held := slot.Load()
	if held == nil || held[0].Number != first+1 {
		held = new(page)
		p.reread(first, held[:])
		slot.Store(held)
	}
	return &held[frame-first]
}

func (p *pages) length(frame int64) *time.Duration { return &p.lengths[frame%int64(len(p.lengths))] }
