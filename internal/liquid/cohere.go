package liquid

import "math"

// What the grid is too coarse to do, within one cell, is done by moving drops.

const (
	// heaped is the fill above which drops are shaken. The grid cannot part drops at one point.
	heaped = 1.5
	// A drop among liquid of another density slips through it at slipShare × sqrt(a × cell) ×
	// their relative difference, as a drop of its size would against form drag.
	slipShare = 0.35
	// gathering × the surface tension is how hard drops outside the surface are drawn to it, up to mostGathering.
	gathering, mostGathering = 80, 2
)

// unmix returns how far, in cells, a drop slips through other liquids that share its
// cells, when the pressure changes their velocity by change.
func (s *Solver) unmix(d *drop, n *node, change Vec) Vec {
	var mass, volume float32
	for corner, weight := range d.weights[:1<<s.dims] {
		for _, sum := range &s.sums[0][n.corners[corner]] {
			mass, volume = mass+float32(weight*sum.mass), volume+float32(weight*sum.volume)
		}
	}
	lighter, push := float64(1-float32(d.mass/d.volume*(volume/mass))), change.Len()
	if !(math.Abs(lighter) > 1e-3 && push > 0) {
		return Vec{}
	}
	return change.Scale(slipShare * max(lighter, -1) / math.Sqrt(max(push, float64(s.weight))))
}

// gather returns how far, in cells, surface tension draws a drop that lies outside
// the surface: up the slope of the smoothed fill.
func (s *Solver) gather(d *drop, n *node, fill float32) (move Vec) {
	if d.visible != 1<<(1<<s.dims)-1 {
		return move
	}
	var tension float32
	for corner, i := range n.corners[:1<<s.dims] {
		outward := coord{}.corner(corner).vec().Scale(2).Sub(Vec{X: 1, Y: 1, Z: float64(s.dims - 2)})
		move, tension = move.AddScaled(outward, float64(s.smooth[i])), max(tension, s.contents[i].tension)
	}
	return move.Scale(float64(min(gathering*tension, mostGathering)*(fringe-fill)) / float64(int(1)<<(s.dims-1)))
}

// fringe is the least fill at a drop that lies within the surface, where that is curved.
const fringe = 0.65
