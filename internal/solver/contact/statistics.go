package contact

import (
	"math"
)

// statistics is what choosing the substeps needs to know of some bodies.
type statistics struct {
	// These are sums over the bodies. A body's bearing is the area that it stands on, over its mass.
	acceleration, velocity              Vec
	accelerationSquare, radius, bearing float64

	leastBearing float64 // that of the body that presses hardest
	wallRate     float64 // the greatest speed of a wall, in radii of a body near it

	// These are measured in a second pass, since they need the sums over all bodies.
	top, bottom float64 // along the mean acceleration
	moveRate    float64 // the greatest speed, in radii, squared
	fastest     float64 // the greatest speed, squared
	energetic   float64 // the greatest mass × speed squared
	leastFall   float64 // the least speed along the mean acceleration
	varied      bool    // whether any body's external force differs from the first's
}

func (s *Solver) sumChunk(c *statistics, from, to int) {
	*c = statistics{leastBearing: math.MaxFloat64}
	radii := s.radius[from:to]
	masses := s.mass[from:to]
	indices := s.forceIndex[from:to]
	sum := 0.0
	bearingSum := 0.0
	leastBearing := c.leastBearing
	for i, r := range radii {
		radius := float64(r)
		bearing := radius / float64(masses[i])
		if s.dims == 3 {
			bearing *= radius
		}
		sum, bearingSum = sum+radius, bearingSum+float64(bearing)
		if bearing < leastBearing && !s.isStuck(from+i) {
			leastBearing = bearing
		}
	}
	c.radius = sum
	c.bearing = bearingSum
	c.leastBearing = leastBearing
	for axis := range s.dims {
		sum = 0
		for _, v := range s.paths.Vel[axis][from:to] {
			sum += float64(v)
		}
		c.velocity = c.velocity.WithAxis(axis, sum)
	}
	for first, end := 0, 0; first < len(indices); first = end {
		for end < len(indices) && indices[end] == indices[first] {
			end++
		}
		d := &s.forces.all[indices[first]]
		n := float64(end - first)
		c.acceleration = c.acceleration.AddScaled(d.acceleration, n)
		c.accelerationSquare += float64(d.acceleration.Dot(d.acceleration) * n)
		if d.wallSpeed > 0 {
			c.wallRate = max(c.wallRate, float64(d.wallSpeed/radii[first]))
		}
	}
}

// measureChunk finishes the statistics of a chunk, and readies it for the first round.
func (s *Solver) measureChunk(_, piece int) {
	from, to := s.chunk(piece)
	down := s.down
	drift := s.drift
	first := s.forceOf(0)
	last := s.forceIndex[0]
	top := math.Inf(1)
	bottom := math.Inf(-1)
	moveRate := 0.0
	fastest := 0.0
	energetic := 0.0
	leastFall := math.Inf(1)
	varied := false
	masses := s.mass[from:to]
	x, y, z := s.paths.Pos[0][from:to], s.paths.Pos[1][from:to], s.paths.Pos[2]
	vx, vy, vz := s.paths.Vel[0][from:to], s.paths.Vel[1][from:to], s.paths.Vel[2]
	for i, radius := range s.radius[from:to] {
		p := Vec{X: float64(x[i]), Y: float64(y[i])}
		v := Vec{X: float64(vx[i]), Y: float64(vy[i])}
		if z != nil {
			p.Z, v.Z = float64(z[from+i]), float64(vz[from+i])
		}
		if depth := p.Dot(down); depth < top || depth > bottom {
			top, bottom = min(top, depth), max(bottom, depth)
		}
		if v.Dot(v) > fastest {
			fastest = v.Dot(v)
		}
		if energy := float64(masses[i]) * v.Dot(v); energy > energetic && !s.isStuck(from+i) {
			energetic = energy
		}
		if fall := v.Dot(down); fall < leastFall {
			leastFall = fall
		}
		// Neither a drift that all share nor a body at rest needs short substeps.
		own := v.Sub(drift)
		square := float64(radius) * float64(radius)
		if s.anyLively && s.isLively(from+i) {
			square /= livelyRate * livelyRate
		}
		if limit := moveRate * square; own.Dot(own) > limit && v.Dot(v) > limit {
			moveRate = min(own.Dot(own), v.Dot(v)) / square
		}
	}
	for _, index := range s.forceIndex[from:to] {
		if d := &s.forces.all[index]; index != last {
			last = index
			varied = varied || d.acceleration != first.acceleration || d.drag != first.drag
		}
	}
	c := &s.chunkStats[piece]
	c.top = top
	c.bottom = bottom
	c.moveRate = moveRate
	c.fastest = fastest
	c.energetic = energetic
	c.leastFall = leastFall
	c.varied = varied
	s.widenPaths(from, to)
}

// gatherStatistics sums up all bodies.
func (s *Solver) gatherStatistics() (all statistics) {
	all = statistics{leastBearing: math.MaxFloat64, top: math.Inf(1), bottom: math.Inf(-1), leastFall: math.Inf(1)}
	for i := range s.chunkStats {
		c := &s.chunkStats[i]
		all.acceleration = all.acceleration.Add(c.acceleration)
		all.velocity = all.velocity.Add(c.velocity)
		all.accelerationSquare += c.accelerationSquare
		all.radius += c.radius
		all.bearing += c.bearing
		all.leastBearing = min(all.leastBearing, c.leastBearing)
		all.wallRate = max(all.wallRate, c.wallRate)
	}
	s.down, _ = all.acceleration.Unit()
	s.drift = all.velocity.Scale(1 / float64(len(s.rows)))
	s.runBodies((*Solver).measureChunk)
	for i := range s.chunkStats {
		c := &s.chunkStats[i]
		all.top = min(all.top, c.top)
		all.bottom = max(all.bottom, c.bottom)
		all.varied = all.varied || c.varied
		all.moveRate = max(all.moveRate, c.moveRate)
		all.fastest = max(all.fastest, c.fastest)
		all.energetic = max(all.energetic, c.energetic)
		all.leastFall = min(all.leastFall, c.leastFall)
	}
	return all
}
