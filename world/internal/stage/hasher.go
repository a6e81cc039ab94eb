package stage

import (
	"math"
	"math/bits"
)

// Hasher folds a scene's state into 64 bits. Recordings store these hashes, so
// the function may never change.
type Hasher struct{ sum uint64 }

// Uint adds one word.
func (h *Hasher) Uint(word uint64) {
	const golden = 0x9e3779b97f4a7c15
	h.sum = bits.RotateLeft64((h.sum^word)*golden, 29) + golden
}

// Int adds whole numbers.
func (h *Hasher) Int(values ...int) {
	for _, v := range values {
		h.Uint(uint64(v))
	}
}

// Float adds the exact bits of each value.
func (h *Hasher) Float(values ...float64) {
	for _, v := range values {
		h.Uint(math.Float64bits(v))
	}
}

// Sum returns the hash of all that was added.
func (h *Hasher) Sum() uint64 { return h.sum }
