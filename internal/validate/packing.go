package validate

import (
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var packing = Experiment{
	Name: "packing", Title: "Random close packing", Dims: both,
	About: "Equal numbers of frictionless balls, at a ratio of diameters of 1.4, settle 30 deep in a box 100 diameters wide (20 in 3D). " +
		"The filled fraction φ is measured five diameters from any boundary, and multiplied by (1 - mean overlap)^d to give that of hard balls.",
	run: func(t *trial) {
		const small, large, depth, clearance = grain / 1.2, 1.4 * grain / 1.2, 30 * grain, 5 * grain
		low, high := byDims(t, 0.82, 0.61), byDims(t, 0.86, 0.67)
		width := grain * sized(t, byDims(t, 30.0, 13), byDims(t, 100.0, 20))
		each := int(depth * width * byDims(t, 1, width) * (low + high) / 2 / (t.volume(small) + t.volume(large)))
		size := t.vec(width, 3*depth, width)
		l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Max: size}})
		for _, diameter := range []float64{large, small} {
			l.scatter(l.material(mote.Material{Radius: mote.Fixed(diameter / 2), Restitution: sand.Restitution}), each, vec{}, size, 0)
		}
		l.run(sized(t, 4.0, 8))

		all := l.all()
		heights := make([]float64, len(all))
		for i, p := range all {
			heights[i] = p.Position.Y
		}
		slices.Sort(heights)
		surface := heights[len(heights)*99/100]
		hard := func(from, to float64) float64 {
			mean, _ := overlaps(slices.DeleteFunc(slices.Clone(all), func(p mote.Particle) bool { return p.Position.Y < from || p.Position.Y > to }))
			phi := t.filled(all, t.vec(clearance, from, clearance), t.vec(width-clearance, to, width-clearance))
			return phi * math.Pow(1-mean, float64(t.Dims))
		}
		t.between("Packing fraction", hard(clearance, surface-clearance), low, high)

		var profile []point
		for y := 0.0; y < surface-2*grain; y += 2 * grain {
			profile = append(profile, point{X: y/grain + 1, Y: hard(y, y+2*grain)})
		}
		level := func(name string, y float64) chart.Series {
			return chart.Series{Name: name, Mark: chart.Dashes, Color: chart.Ink, Points: []point{{Y: y}, {X: 30, Y: y}}}
		}
		t.plot(chart.Panel{Title: "Packing of " + t.bodies(), X: "height, in diameters", Y: "packing fraction", Series: []chart.Series{
			level("random close packing", low), level("", high), measured(profile),
		}})
	},
}

// filled returns the share of a box that balls fill, counting twice where two overlap. It samples a fine grid.
func (t *trial) filled(balls []mote.Particle, low, high vec) float64 {
	const cell = grain / 12
	// span returns the grid's points that are in the box and within reach of a centre, on one axis.
	span := func(low, high, centre, reach float64) (first, last float64) {
		return math.Ceil(max(low, centre-reach)/cell - 0.5), math.Floor(min(high, centre+reach)/cell - 0.5)
	}
	covered := func(centre vec, radius float64) (points float64) {
		firstX, lastX := span(low.X, high.X, centre.X, radius)
		firstY, lastY := span(low.Y, high.Y, centre.Y, radius)
		firstZ, lastZ := span(low.Z, high.Z, centre.Z, radius)
		for z := byDims(t, 0, firstZ); z <= byDims(t, 0, lastZ); z++ {
			for y := firstY; y <= lastY; y++ {
				for x := firstX; x <= lastX; x++ {
					if t.vec(x+0.5, y+0.5, z+0.5).Scale(cell).Sub(centre).Len() < radius {
						points++
					}
				}
			}
		}
		return points
	}
	sum := 0.0
	for _, b := range balls {
		sum += covered(b.Position, b.Radius)
	}
	return sum / covered(low, math.Inf(1))
}
