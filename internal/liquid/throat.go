package liquid

import "github.com/mote-engine/mote/internal/particles"

// A passage that is barely wider than a drop carries a steady flow on the grid, but drops must find it one by one.

// keepAwake keeps a drop from sleeping at the mouth of a narrow passage that a head drives liquid through.
// Between one drop and the next, the whole pond may seem to be at rest.
func (s *Solver) keepAwake(d *drop) {
	// A passage that holds no drop has no inertia, so its speed is what the slope of the head gives in one substep.
	const leastSlope = 0.2
	g, peaks := &s.grid, d.liquid.Store.Peak
	i := g.corners[d.Home[d.row]]
	c := &g.cells[i]
	o := &g.openings[c.opening]
	if o.cut == nil || !o.cut.HasThroat || !c.liquid || peaks == nil {
		return
	}
	for axis := range s.dims {
		for side, j := range c.next[axis] {
			if f := &s.faces[axis][i][side]; g.cells[j].liquid && abs(f.velocity+f.change) > leastSlope*s.weight {
				peaks[d.firstRow+d.row] = particles.NoPeak
			}
		}
	}
}

// jostle shakes a drop in a full cell at the mouth of a narrow passage, by more the faster the flow through that is.
// Drops would otherwise gather where the flow meets the lip, and the grid's liquid would pass through without them.
func (s *Solver) jostle(d *drop) {
	const leastFill, gain = 0.9, 5
	g := &s.grid
	i := g.corners[d.Home[d.row]]
	o := &g.openings[g.cells[i].opening]
	if o.cut == nil || !o.cut.HasThroat || d.pressure <= 0 || g.cells[i].fill < leastFill {
		return
	}
	var fastest float32
	for _, pair := range s.flows[i].Faces[:s.dims] {
		fastest = max(fastest, abs(pair[0].Travel), abs(pair[1].Travel))
	}
	random := s.randomFor(d)
	d.move = d.move.AddScaled(random.Direction(s.dims), min(float64(gain*fastest), d.size))
}
