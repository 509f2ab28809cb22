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
		velocity[k] -= s.contents[i].gain[k]
	}
	return velocity[axis] + float32(s.closing(wall, &velocity)*wall.normal[axis])
}

// meanVelocity returns the velocity that the drops gave a cell.
func (s *Solver) meanVelocity(i int32) (velocity [3]float32) {
	for k := range s.dims {
		if lo, hi := &s.sums[k][i][0], &s.sums[k][i][1]; lo.volume+hi.volume > leastVolume {
			velocity[k] = (lo.momentum + hi.momentum) / (lo.mass + hi.mass)
		}
	}
	return velocity
}

// parts reports whether liquid is leaving the wall that closes a face. Air then gets
// in, where otherwise suction would hang the liquid from the ceiling.
func (s *Solver) parts(i int32, axis, side int) bool {
	c := &s.grid.cells[i]
	if s.contents[i].pressure > slack*s.weight || c.fill > pressed {
		return false
	}
	if velocity := s.meanVelocity(i); s.closing(&c.outline.faces[axis][side], &velocity) >= -float32(leaving*s.weight)-leastLeaving {
		return false
	}
	c.parting |= faceBit(axis, side)
	return true
}

// slipWalls sets the faces that walls close. The cells make a staircase of a slanted
// wall, on which liquid would stick; so such a face gets the liquid's own
// velocity, less its part along the wall's true normal.
func (s *Solver) slipWalls() {
	for row, i := range s.system.cells {
		c := &s.grid.cells[i]
		if c.outline == nil || c.outline.closed&^c.parting == 0 {
			continue
		}
		velocity := s.openVelocity(i)
		for axis := range s.dims {
			for side := range 2 {
				if (c.outline.closed&^c.parting)&faceBit(axis, side) == 0 {
					continue
				}
				wall, f := &c.outline.faces[axis][side], &s.flows[axis][i][side]
				f.change, f.state = velocity[axis]+float32(wall.normal[axis]*s.closing(wall, &velocity))-f.velocity, solved
				if wall.piece != nil && wall.piece.Gauged() {
					// The pressure at the face, half a cell on, over the face's area.
					push := float32(float32(2*side-1)*s.system.solutions[0].x[row]*s.grid.aspect[axis]) - float32(f.change*f.density/2)
					wall.piece.Push(&s.chunks[0].log, Vec{}.WithAxis(axis, float64(push)*s.speed), s.density*s.grid.volume)
				}
			}
		}
	}
}

// openVelocity returns a cell's new velocity, by its faces that no wall closes.
func (s *Solver) openVelocity(i int32) (velocity [3]float32) {
	for axis := range s.dims {
		var sum, count float32
		for _, f := range &s.flows[axis][i] {
			if f.state == solved {
				sum, count = sum+(f.velocity+f.change), count+1
			}
		}
		if count > 0 {
			velocity[axis] = sum / count
		}
	}
	return velocity
}
