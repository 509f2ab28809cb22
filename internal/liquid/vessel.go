package liquid

import "github.com/mote-engine/mote/internal/liquid/cutcell"

// A liquid must behave alike in a vessel that stands and in one that glides. So whatever asks how fast a face is measures
// that against the vessel. So does each cell's equation. Its areas need not close, since a crack lends some to its rim and
// friction holds some of a shore. What is missing then counts as wall, and moves with the vessel. The pressure could
// otherwise do work that no wall pays for, without bound in a pocket that is all but sealed.

// A vessel is the frame of reference of each cell: that of its own walls, or else of those that the most liquid lies against.
// Liquid that touches no wall is its own vessel, where it has bodies to push against.
type vessel struct {
	// frames has an entry for each cell. It is empty if all stand still.
	frames []cellFrame
	// wetted holds the area of each owner's walls that liquid lies against.
	wetted map[*cutcell.Owner]float32
}

// A cellFrame is the rigid motion that a cell is measured against. Its velocity is that at the cell's centre.
type cellFrame struct{ velocity, spin triple }

// findFrames gives each cell its frame of reference.
func (s *Solver) findFrames() {
	g, v := &s.grid, &s.vessel
	v.frames = v.frames[:0]
	main, moves := s.mostWetted()
	adrift := s.bodies.push() && s.findIslands()
	if !moves && !adrift {
		return
	}
	v.frames = resize(v.frames, len(g.cells))
	v.frames[0] = cellFrame{}
	for k := range g.tiles {
		t := &g.tiles[k]
		for spot := range spotsIn(t.cells) {
			s.frameByWalls(t.number(spot), g.coordOf(t, spot), main)
		}
		for i := t.firstVirtual(); i < t.end; i++ {
			s.frameByWalls(i, g.openings[g.cells[i].opening].at, main)
		}
	}
	if adrift {
		s.frameIslands()
	}
}

// frameByWalls gives a cell the motion of its own walls, or of some others if it has none.
func (s *Solver) frameByWalls(i int32, at coord, others *cutcell.Owner) {
	wall, found := s.grid.openings[s.grid.cells[i].opening].mainCollider()
	if !found {
		wall.Owner = others
	}
	s.vessel.frames[i] = cellFrame{s.wallVelocityAt(&wall, at), wall.Owner.Spin().Scale(s.h).Floats()}
}

// frameIslands gives the cells of each island the velocity of its centre of mass.
func (s *Solver) frameIslands() {
	is := &s.islands
	for i, number := range is.ofCell {
		if number != 0 {
			island, mass := &is.all[number-1], float64(s.faces[0][i][0].mass+s.faces[0][i][1].mass)
			island.mass += mass
			island.velocity = island.velocity.AddScaled(s.meanVelocity(int32(i)).vec(), mass)
		}
	}
	for i, number := range is.ofCell {
		if number != 0 {
			island := &is.all[number-1]
			s.vessel.frames[i] = cellFrame{velocity: island.velocity.Scale(1 / (island.mass + leastVolume)).Floats()}
		}
	}
}

// mostWetted returns the owner of the walls that the most liquid lies against, and reports whether any such wall moves.
func (s *Solver) mostWetted() (main *cutcell.Owner, moves bool) {
	g, v := &s.grid, &s.vessel
	if !s.in.Walls.Moves() {
		return nil, false
	}
	if v.wetted == nil {
		v.wetted = map[*cutcell.Owner]float32{}
	}
	clear(v.wetted)
	var most float32
	for k := 1; k < len(g.openings); k++ {
		o := &g.openings[k]
		wall, found := o.mainCollider()
		if !found || !g.cells[o.cell].liquid {
			continue
		}
		moves = moves || wall.Owner.Moves()
		area := v.wetted[wall.Owner] + triple(wall.Area).length()
		v.wetted[wall.Owner] = area
		if area > most {
			main = wall.Owner
			most = area
		}
	}
	return main, moves
}

// frameVelocity returns the vessel's velocity at a cell, along an axis. It is the same at both faces on that axis.
func (s *Solver) frameVelocity(i int32, axis int) float32 {
	if len(s.vessel.frames) == 0 {
		return 0
	}
	return s.vessel.frames[i].velocity[axis]
}

// carriedFlow returns the volume that a body would push into a cell by some term, if it moved with the vessel.
func (s *Solver) carriedFlow(b *body, i int32, t *term) float32 {
	if len(s.vessel.frames) == 0 {
		return 0
	}
	frame := &s.vessel.frames[i]
	if !b.shaped {
		return t.area.dot(frame.velocity)
	}
	arm := s.armTo(b, s.grid.openings[s.grid.cells[i].opening].at)
	return t.area.dot(frame.velocity.minus(frame.spin.cross(arm))) + t.lever.dot(frame.spin)
}
