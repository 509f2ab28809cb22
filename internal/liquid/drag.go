package liquid

// The grid is too coarse to hold the wake of a ball, or the eddies in the pores between several. A drag law stands in for
// those, as in unresolved CFD-DEM. A backward Euler step of a drag k is the same as letting a mass k of liquid stick to the ball for one
// substep. So the drag joins the pressure's equations as a little more cover and mass, and stays right and stable however strong it is.

// A ball of radius r that slips at the speed u drags on each face that it covers by the share s, of which w is open and other bodies cover o:
//
//	k = s (formDrag w + bedDrag o) u / r + s (slowDrag w + slowBedDrag o) blend / r
//
// The first part is a drag coefficient near 1 for a lone ball, and the inertial term of Ergun's law in a bed.
// The second is the small viscosity that the grid has of its own, without which slow motion would never end.
const (
	formDrag, bedDrag     = 0.3, 0.9
	slowDrag, slowBedDrag = 0.05, 1
)

// waveDrag is about twice the damping ratio of a ball that bobs at the surface, which loses energy to the waves that it sends out.
const waveDrag = 0.1

// attachLiquid lets the liquid that each ball drags stick to it.
func (s *Solver) attachLiquid() {
	g, all := &s.grid, s.bodies.all
	if !s.bodies.any() {
		return
	}
	for i := range all {
		s.measureWetness(&all[i])
	}
	for i := range all {
		if b := &all[i]; len(b.patches) > 0 {
			s.measureDrag(b)
			s.dragSpin(b)
		}
	}
	for i := range all {
		s.attachTo(&all[i])
	}
	for k := range s.bodies.patches {
		g.openBy(&s.bodies.patches[k], -1)
	}
	s.findAreas()
}

// measureDrag puts each face's drag in its patch's attached.
func (s *Solver) measureDrag(b *body) {
	g := &s.grid
	var slip triple
	var displaced, volume float32
	for axis := range s.dims {
		var mass, momentum float32
		for k := range b.patches {
			p := &b.patches[k]
			share := float32(p.upper[axis] * p.wet[axis])
			displaced += share / float32(s.dims)
			share = float32(share * g.openings[g.cells[p.cell].opening].open[axis][1])
			volume += share / (s.densityBetween(p.cell, p.cell) * float32(s.dims))
			mass += share
			momentum += float32(share * s.faces[axis][p.cell][1].velocity)
		}
		if mass > leastVolume {
			slip[axis] = momentum/mass - float32(b.v.Axis(axis))
		}
	}
	speed := s.slipAfter(b, slip.length(), displaced)
	alone := (float32(formDrag*speed) + float32(slowDrag*s.blend)) / b.radius
	// The lift on a floating ball is a spring of stiffness g × its waterplane, which is too stiff for a light one to take
	// explicitly. A backward Euler step of it is a drag too. The rest is the damping of the waves that it would send out.
	alone += float32(b.waterplane*(s.weight+float32(waveDrag*sqrt(s.weight*b.radius)))) / (volume + leastVolume)
	crowded := (float32(bedDrag*speed) + float32(slowBedDrag*s.blend)) / b.radius
	for k := range b.patches {
		p := &b.patches[k]
		o := &g.openings[g.cells[p.cell].opening]
		for axis := range s.dims {
			if p.wet[axis] > 0 {
				others := max(o.covered[axis][1]-p.upper[axis], 0)
				p.attached[axis] = float32(p.upper[axis] * (float32(alone*o.open[axis][1]) + float32(crowded*others)))
				o.drag[axis] += p.attached[axis]
			}
		}
	}
}

// slipAfter estimates a ball's slip at the end of the substep. Buoyancy alone would give a light one many times its terminal speed.
// With the mass m, the displaced mass d and c = formDrag d / r, the slip u solves (m + c u) u = m u₀ + |d - m| g.
func (s *Solver) slipAfter(b *body, slip, displaced float32) float32 {
	mass := float32(b.mass)
	if displaced <= mass {
		return slip
	}
	momentum := float32(mass*slip) + float32((displaced-mass)*s.weight)
	c := formDrag * displaced / b.radius
	return 2 * momentum / (mass + sqrt(float32(mass*mass)+float32(4*c*momentum)))
}

// attachTo turns the drags on a body's faces into shares of their liquid, and merges that liquid's momentum with the body's.
func (s *Solver) attachTo(b *body) {
	g := &s.grid
	var impulse Vec
	b.attached = triple{}
	for axis := range s.dims {
		var momentum float32
		velocity := float32(b.v.Axis(axis))
		for k := range b.patches {
			p := &b.patches[k]
			if p.attached[axis] == 0 {
				continue
			}
			o, f := &g.openings[g.cells[p.cell].opening], &s.faces[axis][p.cell][1]
			p.attached[axis] *= o.open[axis][1] / (o.open[axis][1] + o.drag[axis])
			mass := float32(p.attached[axis] * p.wet[axis])
			b.attached[axis] += mass
			momentum += float32(mass * (f.velocity + f.change - velocity))
		}
		impulse = impulse.WithAxis(axis, float64(momentum)*b.mass/(b.mass+float64(b.attached[axis])))
	}
	if impulse != (Vec{}) {
		b.push(impulse, Vec{})
	}
}

// openBy adds a patch's attached liquid to the open shares of its faces, or takes it away.
func (g *grid) openBy(p *patch, sign float32) {
	c := &g.cells[p.cell]
	for axis, attached := range p.attached[:g.Dims] {
		if attached > 0 {
			open := &g.openings[c.opening].open[axis][1]
			*open = max(*open+float32(sign*attached), 0)
			g.openings[g.cells[c.next[axis][1]].opening].open[axis][0] = *open
		}
	}
}

// releaseLiquid mixes the attached liquid back into its faces, with the velocity that its body now has.
func (s *Solver) releaseLiquid() {
	g := &s.grid
	for i := range s.bodies.all {
		b := &s.bodies.all[i]
		for k := range b.patches {
			p := &b.patches[k]
			for axis, attached := range p.attached[:s.dims] {
				if attached == 0 {
					continue
				}
				f := &s.faces[axis][p.cell][1]
				share := attached / (attached + g.openings[g.cells[p.cell].opening].open[axis][1])
				f.change += float32(share * (float32(b.v.Axis(axis)) - (f.velocity + f.change)))
				s.twin(p.cell, axis, 1).change = f.change
			}
			g.openBy(p, 1)
			p.attached = triple{}
		}
	}
}

// spinDrag × blend / r is the rate at which a ball as dense as the liquid loses its spin.
const spinDrag = 0.2

// dragSpin slows a ball's spin, by the grid's own small viscosity. The pressure cannot, so it would otherwise spin for ever.
func (s *Solver) dragSpin(b *body) {
	var displaced float64
	for k := range b.patches {
		displaced += float64(b.patches[k].upper[0] * b.patches[k].wet[0])
	}
	rate := float64(spinDrag*s.blend/b.radius) * displaced / b.mass
	b.push(Vec{}, b.inertia.Apply(b.spin).Scale(-rate/(1+rate)))
}
