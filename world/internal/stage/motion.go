package stage

// Euler returns value + rate*dt with the product rounded. Without that, Go fuses
// the two operations on some processors, and hashes would differ between them.
func Euler(value, rate, dt float64) float64 { return value + float64(rate*dt) }
