package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// What the grid is too coarse to do, within one cell, is done by moving drops.

const (
	// heaped is the fill above which drops are shaken. The grid cannot part drops at one point.
	heaped = 1.5
	// A drop among liquid of another density slips through it at slipShare × sqrt(a × cell) ×
	// their relative difference, as a drop of its size would against form drag.
	slipShare = 0.35
	// gathering × the surface tension is how hard drops outside the surface are drawn to it, up to mostGathering.
	gathering, mostGathering = 80, 2
	// fringe is the least fill at a drop that lies within the surface, where that is curved.
	fringe = 0.65
)

// isMixed reports whether the drops round a cell may be among liquid of another density.
func (s *Solver) isMixed(i int32) bool {
	c, own := &s.grid.cells[i], s.densityBetween(i, i)
	for _, pair := range c.next[:s.dims] {
		for _, j := range pair {
			if math.Abs(float64(s.densityBetween(i, j)-own)) > float64(own*sameDensity/4) {
				return true
			}
		}
	}
	return false
}

// cohere amends a drop's move.
func (s *Solver) cohere(d *drop) {
	g, home, weights := &s.grid, d.Home[d.row], d.weights(d.row, s.dims)
	var fill, mass, volume float32
	for steps, weight := range weights[:1<<s.dims] {
		i := g.corners[home^int32(steps)]
		fill += float32(weight * g.cells[i].fill)
		mass += float32(weight * s.deposits[i].Mass)
		volume += float32(weight * s.deposits[i].Volume)
	}
	if s.mixed {
		d.move = d.move.AddScaled(s.unmix(d, &weights, mass/volume, fill), g.Side)
	}
	if s.tense && fill < fringe {
		d.move = d.move.AddScaled(s.gather(d, fill), g.Side)
	}
	if fill > heaped {
		random := s.randomFor(d)
		d.move = d.move.AddScaled(random.Direction(s.dims), d.size*float64(min(fill-heaped, 1)))
	}
}

// unmix returns how far, in cells, a drop slips through liquid of some density and fill, as the pressure pushes them.
func (s *Solver) unmix(d *drop, weights *[8]float32, density, fill float32) Vec {
	own := d.Mass[d.row] / d.Volume[d.row]
	// Air is not foreign. If it were, the drops of a thin, light layer would be thrown out of it for ever.
	astray := float32(s.foreignShare(own, density)*min(fill, 1)) - interfaceShare
	if !(astray > 0) {
		return Vec{}
	}
	lighter := float64(1-own/density) * float64(min(astray/(1-2*interfaceShare), 1))
	var sums [3]float32
	for steps, weight := range weights[:1<<s.dims] {
		i := s.grid.corners[d.Home[d.row]^int32(steps)]
		for axis := range s.dims {
			sums[axis] += float32(weight * (s.faces[axis][i][0].change + s.faces[axis][i][1].change))
		}
	}
	change := fmath.FromFloats(sums).Scale(0.5)
	if push := change.Len(); push > 0 {
		return change.Scale(slipShare * max(lighter, -1) / math.Sqrt(max(push, float64(s.weight))))
	}
	return Vec{}
}

// interfaceShare is the most foreign liquid that a drop sees, by the grid's weights, on its own side of a sharp interface.
// Such a drop must stay, or the two liquids would draw apart.
const interfaceShare = 0.38

// foreignShare returns the share of other liquid that would give a drop's surroundings their density.
func (s *Solver) foreignShare(own, around float32) float32 {
	share := float32(0)
	for _, other := range s.densities {
		if abs(other-own) > sameDensity*own {
			share = max(share, (around-own)/(other-own))
		}
	}
	return share
}

// gather returns how far, in cells, surface tension draws a drop that lies outside
// the surface: up the slope of the smoothed fill.
func (s *Solver) gather(d *drop, fill float32) (move Vec) {
	var tension float32
	for corner, i := range d.corners {
		way := lattice.Corner(corner).Vec().Scale(2).Sub(Vec{X: 1, Y: 1, Z: float64(s.dims - 2)})
		move = move.AddScaled(way, float64(s.curvatures.smooth[i]))
		tension = max(tension, s.tensionAt(i))
	}
	return move.Scale(float64(min(gathering*tension, mostGathering)*(fringe-fill)) / float64(int(1)<<(s.dims-1)))
}
