package liquid

// Liquid leaves a wall if its pressure is below slack × the weight of a cell of it, and it is
// heading away at more than leaving × what forces add in a substep, plus leastLeaving cells.
const slack, leaving, leastLeaving = 0.25, 0.5, 0.005

// pressed is the fill above which liquid has no room to leave a wall for.
const pressed = 1.2

// closing returns how fast a velocity, in grid units, runs into the wall.
func (s *Solver) closing(wall *wallFace, velocity *[3]float32) (speed float32) {
	perSpeed := float32(1 / s.speed)
	for k, normal := range wall.normal[:s.dims] {
		speed += float32(normal * (float32(wall.velocity[k]*perSpeed) - velocity[k]))
	}
	return speed
}

// wallFlow returns the velocity through a face that a wall closes: the wall's along
// its normal, and along the wall what the liquid had before this substep's forces.
// Without the second part, each stair of a slope would stop the liquid that slides down it.
func (s *Solver) wallFlow(i int32, axis, side int) float32 {
	wall, velocity := &s.grid.cells[i].outline.faces[axis][side], s.meanVelocity(i)
	for k := range s.dims {
		velocity[k] -= s.gainAt(i, k)
	}
	return velocity[axis] + float32(s.closing(wall, &velocity)*wall.normal[axis])
}

// meanVelocity returns the velocity that the drops gave a cell.
func (s *Solver) meanVelocity(i int32) (velocity [3]float32) {
	for k := range s.dims {
		if lo, hi := &s.faces[k][i][0], &s.faces[k][i][1]; lo.mass+hi.mass > 0 {
			velocity[k] = (float32(lo.mass*lo.velocity) + float32(hi.mass*hi.velocity)) / (lo.mass + hi.mass)
		}
	}
	return velocity
}

// parts reports whether liquid is leaving the wall that closes a face. Air then gets
// in, where otherwise suction would hang the liquid from the ceiling.
func (s *Solver) parts(i int32, axis, side int) bool {
	c := &s.grid.cells[i]
	if c.pressure > slack*s.weight || c.fill > pressed {
		return false
	}
	if velocity := s.meanVelocity(i); s.closing(&c.outline.faces[axis][side], &velocity) >= -float32(leaving*s.weight)-leastLeaving {
		return false
	}
	c.parting |= faceBit(axis, side)
	return true
}

// slipWalls sets the faces of a cell that walls close. The cells make a staircase of a slanted
// wall, on which liquid would stick; so such a face gets the liquid's own
// velocity, less its part along the wall's true normal.
func (s *Solver) slipWalls(b *band, i int32) {
	c, velocity := &s.grid.cells[i], s.openVelocity(i)
	for axis := range s.dims {
		for side := range 2 {
			if (c.closed&^c.parting)&faceBit(axis, side) == 0 {
				continue
			}
			wall, f := &c.outline.faces[axis][side], &s.faces[axis][i][side]
			f.change = velocity[axis] + float32(wall.normal[axis]*s.closing(wall, &velocity)) - f.velocity
			c.solved |= faceBit(axis, side)
			if wall.piece != nil && wall.piece.Gauged() {
				// The pressure at the face, half a cell on, over the face's area.
				push := float32(float32(2*side-1)*s.system.solutions[0].x[c.row]*s.grid.aspect[axis]) - float32(f.change*s.densityBetween(i, i)/2)
				wall.piece.Push(&b.log, Vec{}.WithAxis(axis, float64(push)*s.speed), s.density*s.grid.volume)
			}
		}
	}
}

// openVelocity returns a cell's new velocity, by its faces that no wall closes.
func (s *Solver) openVelocity(i int32) (velocity [3]float32) {
	for axis := range s.dims {
		var sum, count float32
		for side := range 2 {
			if f := &s.faces[axis][i][side]; s.grid.cells[i].solved&faceBit(axis, side) != 0 {
				sum, count = sum+(f.velocity+f.change), count+1
			}
		}
		if count > 0 {
			velocity[axis] = sum / count
		}
	}
	return velocity
}
