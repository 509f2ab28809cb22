//go:build !purego && go1.27

package kernel

// A host without SIMD refuses the whole module, so there is nothing to detect.
func vectorSets() []Set { return []Set{SIMD128} }
