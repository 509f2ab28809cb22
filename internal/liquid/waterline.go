package liquid

import "math"

// A body's cover is blurred by a cell, so at the surface it would feel the liquid before touching it, and a
// light ball would hover. So the wet part of a ball's cover is fitted to the volume that is truly below the surface.

// measureWetness gives each of a body's patches the wet mass of its upper faces.
func (s *Solver) measureWetness(b *body) {
	b.waterplane = 0
	var line waterline
	cells := s.grid.cells
	for k := range b.patches {
		p := &b.patches[k]
		c := &cells[p.cell]
		for axis := range s.dims {
			p.wet[axis] = 0
			j := c.next[axis][1]
			if p.upper[axis] == 0 || c.isClosed(axis, 1) || !c.liquid && !cells[j].liquid {
				continue
			}
			depth := float32(1)
			if !cells[j].liquid {
				depth, _ = s.surfaceAcross(p.cell, j, axis, 1)
				line.add(p, axis, 1, depth/s.grid.Aspect[axis])
			} else if !c.liquid {
				depth, _ = s.surfaceAcross(j, p.cell, axis, 0)
				line.add(p, axis, 0, (1-depth)/s.grid.Aspect[axis])
			}
			p.wet[axis] = depth
		}
	}
	if level, ok := line.level(); ok {
		s.fitToSurface(b, level)
	}
	for k := range b.patches {
		p := &b.patches[k]
		for axis := range s.dims {
			p.wet[axis] *= s.densityBetween(p.cell, cells[p.cell].next[axis][1])
		}
	}
}

// A waterline sums the places where the surface crosses a body's faces, by how much the body covers each.
type waterline struct {
	// normal points out of the liquid, and point is an offset from the body's centre.
	normal, point triple
	weight        float32
}

// add includes a crossing that is some way along a patch's upper face. Side is the face as the liquid sees it.
func (w *waterline) add(p *patch, axis, side int, way float32) {
	cover, point := p.upper[axis], p.arm
	point[axis] += way
	w.normal[axis] += float32(outward(side) * cover)
	w.point = w.point.plus(point.times(cover))
	w.weight += cover
}

// level returns the surface's height over the body's centre, if its crossings lie in something like a plane.
func (w *waterline) level() (float32, bool) {
	// The faces of a plane all look one way along each axis.
	const leastAgreement = 0.75
	if !(abs(w.normal[0])+abs(w.normal[1])+abs(w.normal[2]) > leastAgreement*w.weight) {
		return 0, false
	}
	return w.point.dot(w.normal) / (w.weight * w.normal.length()), true
}

// fitToSurface scales the odds of a ball's shares until the wet ones sum to its volume below a level.
func (s *Solver) fitToSurface(b *body, level float32) {
	g, bs := &s.grid, &s.bodies
	wanted, waterplane := ballBelow(b.radius, level, s.dims)
	// Cells that are fitted to the bounds are not quite cubes, and volumes count in cells.
	whole, _ := ballBelow(b.radius, b.radius, s.dims)
	wanted *= b.volume / whole
	b.waterplane = waterplane * (b.volume / whole)
	if b.radius > s.patchReach() {
		// A larger ball has a core that no patch counts. The blur matters only to its shallowest draughts, which miss that.
		const dryCore = -0.25
		if b.radius+level-s.patchReach() > dryCore {
			return
		}
	}
	bs.shares = resize(bs.shares, len(b.patches))
	for axis := range s.dims {
		shares := bs.shares[:0]
		for k := range b.patches {
			if p := &b.patches[k]; p.wet[axis] > 0 {
				o := &g.openings[g.cells[p.cell].opening]
				p.attached[axis] = p.upper[axis]
				shares = append(shares, share{&p.upper[axis], p.upper[axis] + o.open[axis][1], p.wet[axis]})
			}
		}
		fitShares(shares, wanted)
		for k := range b.patches {
			if p := &b.patches[k]; p.wet[axis] > 0 {
				g.coverBy(p, axis, p.upper[axis]-p.attached[axis])
				p.attached[axis] = 0
			}
		}
	}
}

// coverBy adds to what bodies cover of a patch's upper face.
func (g *grid) coverBy(p *patch, axis int, share float32) {
	c := &g.cells[p.cell]
	lower, upper := &g.openings[c.opening], &g.openings[g.cells[c.next[axis][1]].opening]
	lower.open[axis][1] = max(lower.open[axis][1]-share, 0)
	lower.covered[axis][1] = max(lower.covered[axis][1]+share, 0)
	upper.open[axis][0] = lower.open[axis][1]
	upper.covered[axis][0] = lower.covered[axis][1]
}

// ballBelow returns the volume of a disc or a sphere that lies below a level over its centre, and its cross-section there.
func ballBelow(radius, level float32, dims int) (volume, section float32) {
	depth := clamp(radius+level, 0, 2*radius)
	halfChordSquared := float32(depth * (2*radius - depth))
	if dims == 3 {
		return math.Pi * depth * depth * (radius - depth/3), math.Pi * halfChordSquared
	}
	// A segment of a circle with the height h and the chord c is within 0.2% of (2/3) h sqrt(c² + 1.56 h²).
	chord, height := 2*sqrt(halfChordSquared), min(depth, 2*radius-depth)
	segment := float32(2.0 / 3 * height * sqrt(float32(chord*chord)+float32(1.5517*height*height)))
	if depth > radius {
		return float32(math.Pi*radius*radius) - segment, chord
	}
	return segment, chord
}
