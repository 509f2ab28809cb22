//go:build !kernelgen

package kernel

// These do what must come before or after a generated kernel. The generator is built without them.

// Dot returns the sum of a × b. It adds up eight lanes apart, in float32, and then the lanes.
func (s Set) Dot(a, b []float32) (sum float64) {
	var lanes Lane
	s.dot(&lanes, a, b[:len(a)])
	for _, lane := range lanes {
		sum += float64(lane)
	}
	return sum
}
