package loop

import "math"

// Lerp returns the value alpha of the way from previous to current.
func Lerp[T ~float32 | ~float64](previous, current T, alpha float64) T {
	return previous + (current-previous)*T(alpha)
}

// LerpAngle is [Lerp] for radians. It turns the shortest way, so the result
// may lie outside the range that previous and current were wrapped to.
func LerpAngle[T ~float32 | ~float64](previous, current T, alpha float64) T {
	turn := math.Remainder(float64(current-previous), 2*math.Pi)
	return previous + T(turn*alpha)
}

// Value is a number that steps change and frames draw. For a vector or any other
// type, use a [Pair].
type Value[T ~float32 | ~float64] struct{ Previous, Current T }

// Set moves the value on. Call it once in every step, even when nothing moved,
// or the drawn value will swing between two stale states.
func (v *Value[T]) Set(current T) { v.Previous, v.Current = v.Current, current }

// Teleport puts the value somewhere with no streak from where it was. Use it
// for spawning too.
func (v *Value[T]) Teleport(to T) { v.Previous, v.Current = to, to }

// Shift moves the value and keeps its motion, as when it wraps around the edge
// of the screen or the world's origin moves. It does not stand in for Set.
func (v *Value[T]) Shift(by T) { v.Previous, v.Current = v.Previous+by, v.Current+by }

// At returns the value to draw at a frame's alpha.
func (v Value[T]) At(alpha float64) T { return Lerp(v.Previous, v.Current, alpha) }

// AngleAt is At for radians.
func (v Value[T]) AngleAt(alpha float64) T { return LerpAngle(v.Previous, v.Current, alpha) }

// Pair is [Value] for a game's own type, such as a vector or a transform. To move
// it and keep its motion, move both fields.
type Pair[T any] struct{ Previous, Current T }

// Set moves the pair on. Call it once in every step, even when nothing moved.
func (p *Pair[T]) Set(current T) { p.Previous, p.Current = p.Current, current }

// Teleport puts the pair somewhere with no streak from where it was.
func (p *Pair[T]) Teleport(to T) { p.Previous, p.Current = to, to }

// At returns the state to draw at a frame's alpha, as lerp mixes the two. Pass a
// function, or a method such as Vec2.Lerp.
func (p Pair[T]) At(alpha float64, lerp func(previous, current T, alpha float64) T) T {
	return lerp(p.Previous, p.Current, alpha)
}

// PixelSnap returns the whole-pixel screen coordinate of a position seen from
// a camera, both in pixels. It rounds the two apart: rounding their difference
// would make the gap between still sprites shimmer as the camera moves.
func PixelSnap[T ~float32 | ~float64](position, camera T) T {
	// Floor treats both sides of zero alike, which math.Round does not.
	return T(math.Floor(float64(position)+0.5) - math.Floor(float64(camera)+0.5))
}
