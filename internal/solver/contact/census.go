package contact

import (
	"math"
)

// A census is what choosing the substeps needs to know of some bodies.
type census struct {
	// Sums. A body's bearing is the area that it stands on, over its mass.
	press, velocity            Vec
	pressSquare, radius, light float64
	heaviest                   float64 // the least bearing
	stirred                    float64 // the most speed of a wall, in radii of a body near it
	// These need the sums of all.
	top, bottom float64 // along the mean press
	hurry       float64 // the most speed, in radii, squared
	fastest     float64 // the most speed, squared
	varied      bool    // whether any body's drive differs from the first's
}

func (s *Solver) count(c *census, from, to int) {
	*c = census{heaviest: math.MaxFloat64}
	radii, masses, drives := s.radius[from:to], s.mass[from:to], s.drive[from:to]
	sum, light, heaviest := 0.0, 0.0, c.heaviest
	for i, r := range radii {
		radius := float64(r)
		bearing := radius / float64(masses[i])
		if s.dims == 3 {
			bearing *= radius
		}
		if sum, light = sum+radius, light+float64(bearing); bearing < heaviest && !s.isStuck(from+i) {
			heaviest = bearing
		}
	}
	c.radius, c.light, c.heaviest = sum, light, heaviest
	for axis := range s.dims {
		sum = 0
		for _, v := range s.paths.Vel[axis][from:to] {
			sum += float64(v)
		}
		c.velocity = c.velocity.WithAxis(axis, sum)
	}
	for first, end := 0, 0; first < len(drives); first = end {
		for end < len(drives) && drives[end] == drives[first] {
			end++
		}
		d, n := &s.drives.all[drives[first]], float64(end-first)
		c.press, c.pressSquare = c.press.AddScaled(d.press, n), c.pressSquare+float64(d.press.Dot(d.press)*n)
		if d.haste > 0 {
			c.stirred = max(c.stirred, float64(d.haste/radii[first]))
		}
	}
}

// spreadChunk finishes the census of a chunk, and readies it for the first round.
func (s *Solver) spreadChunk(_, piece int) {
	from, to := s.chunk(piece)
	down, drift, first, last := s.down, s.drift, s.driveOf(0), s.drive[0]
	top, bottom, hurry, fastest, varied := math.Inf(1), math.Inf(-1), 0.0, 0.0, false
	x, y, z := s.paths.Pos[0][from:to], s.paths.Pos[1][from:to], s.paths.Pos[2]
	vx, vy, vz := s.paths.Vel[0][from:to], s.paths.Vel[1][from:to], s.paths.Vel[2]
	for i, radius := range s.radius[from:to] {
		p, v := Vec{X: float64(x[i]), Y: float64(y[i])}, Vec{X: float64(vx[i]), Y: float64(vy[i])}
		if z != nil {
			p.Z, v.Z = float64(z[from+i]), float64(vz[from+i])
		}
		if depth := p.Dot(down); depth < top || depth > bottom {
			top, bottom = min(top, depth), max(bottom, depth)
		}
		if v.Dot(v) > fastest {
			fastest = v.Dot(v)
		}
		// Neither a drift that all share nor a body at rest needs short substeps.
		own, square := v.Sub(drift), float64(radius)*float64(radius)
		if limit := hurry * square; own.Dot(own) > limit && v.Dot(v) > limit {
			hurry = min(own.Dot(own), v.Dot(v)) / square
		}
	}
	for _, drive := range s.drive[from:to] {
		if d := &s.drives.all[drive]; drive != last {
			last, varied = drive, varied || d.press != first.press || d.drag != first.drag
		}
	}
	c := &s.censuses[piece]
	c.top, c.bottom, c.hurry, c.fastest, c.varied = top, bottom, hurry, fastest, varied
	s.widenPaths(from, to)
}

// takeCensus sums up all bodies.
func (s *Solver) takeCensus() (all census) {
	all = census{heaviest: math.MaxFloat64, top: math.Inf(1), bottom: math.Inf(-1)}
	for i := range s.censuses {
		c := &s.censuses[i]
		all.press, all.velocity, all.pressSquare = all.press.Add(c.press), all.velocity.Add(c.velocity), all.pressSquare+c.pressSquare
		all.radius, all.light = all.radius+c.radius, all.light+c.light
		all.heaviest, all.stirred = min(all.heaviest, c.heaviest), max(all.stirred, c.stirred)
	}
	s.down, _ = all.press.Unit()
	s.drift = all.velocity.Scale(1 / float64(len(s.rows)))
	s.runBodies((*Solver).spreadChunk)
	for i := range s.censuses {
		c := &s.censuses[i]
		all.top, all.bottom, all.varied = min(all.top, c.top), max(all.bottom, c.bottom), all.varied || c.varied
		all.hurry, all.fastest = max(all.hurry, c.hurry), max(all.fastest, c.fastest)
	}
	return all
}
