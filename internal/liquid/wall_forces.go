package liquid

import "github.com/mote-engine/mote/internal/collide"

// wallVelocityAt returns the velocity of some walls at a cell's centre, in grid units.
func (s *Solver) wallVelocityAt(p *wallPatch, at coord) triple {
	return p.Owner.VelocityAt(s.grid.Point(at.Vec())).Scale(1 / s.speed).Floats()
}

// surfaceVelocityAt is wallVelocityAt with the sliding of a belt, which drags liquid but displaces none.
func (s *Solver) surfaceVelocityAt(p *wallPatch, at coord) triple {
	v := s.wallVelocityAt(p, at)
	if p.Owner == nil || p.Owner.Belt == (Vec{}) {
		return v
	}
	var normal Vec
	if area := s.scaledArea(p.Area).vec(); area != (Vec{}) {
		normal, _ = area.Unit()
	}
	return v.plus(collide.Tangential(p.Owner.Belt, normal).Scale(1 / s.speed).Floats())
}

// scaledArea returns an area in faces of a cell as one in the grid's units.
func (s *Solver) scaledArea(area triple) triple {
	aspect := &s.grid.Aspect
	return triple{area[0] * aspect[0], area[1] * aspect[1], area[2] * aspect[2]}
}

// wallInflow returns the volume that walls push into a cell, by moving against its frame. What bodies push is still unknown.
func (s *Solver) wallInflow(o *opening) (inflow float32) {
	if len(s.vessel.frames) == 0 || o.region == nil || o.region.Patches == nil {
		return 0
	}
	var buffer [4]wallPatch
	for _, p := range o.wallPatches(buffer[:]) {
		if !p.Owner.IsBody() {
			inflow += s.scaledArea(p.Area).dot(s.wallVelocityAt(&p, o.at).minus(s.vessel.frames[o.cell].velocity))
		}
	}
	return inflow
}

// mainWall returns the walls that have the most area round an opening.
func (o *opening) mainWall() (main wallPatch) {
	if !o.hasOwner() {
		return main
	}
	main, _ = o.largestPatch(true)
	return main
}

// mainCollider is mainWall without the bodies. It reports whether there is any such wall.
func (o *opening) mainCollider() (main wallPatch, found bool) {
	if o.cut == nil || !o.cut.HasWalls {
		return main, false
	}
	return o.largestPatch(false)
}

func (o *opening) largestPatch(withBodies bool) (largest wallPatch, found bool) {
	var buffer [4]wallPatch
	most := float32(-1)
	for _, p := range o.wallPatches(buffer[:]) {
		if area := triple(p.Area).length(); area > most && (withBodies || !p.Owner.IsBody()) {
			largest = p
			most = area
		}
	}
	return largest, most >= 0
}

// pushWalls logs the impulse of a pressure on the colliders that measure their load.
func (s *Solver) pushWalls(pressure []float32) {
	g := &s.grid
	var buffer [4]wallPatch
	for k := range g.openings {
		o := &g.openings[k]
		if !o.hasOwner() || !g.cells[o.cell].liquid {
			continue
		}
		for _, p := range o.wallPatches(buffer[:]) {
			s.pushWall(&p, o.at, s.scaledArea(p.Area).times(-pressure[g.cells[o.cell].row]))
		}
	}
}

// pushWall logs an impulse on some walls at a cell, in grid units, if they measure their load.
func (s *Solver) pushWall(p *wallPatch, at coord, impulse triple) {
	if p.Owner != nil && p.Owner.Collider != 0 {
		momentum := impulse.vec().Scale(s.mass * s.speed)
		s.log.Push(p.Owner.Collider, momentum, s.grid.Point(at.Vec()).Sub(p.Owner.TorqueOrigin).Cross(momentum))
	}
}
