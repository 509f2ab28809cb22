package liquid

// A ball of radius r that slips through liquid at u slows, over the liquid that it
// displaces, at the rate formDrag u / r + stokesDrag ν / r². The grid gives a large
// ball a wake of its own, so the first part fades out above a few cells.
const formDrag, stokesDrag = 0.3, 4.5

// drag trades momentum between a ball and the faces round it, and returns the ball's change of velocity.
func (s *Solver) drag(f *float) (change Vec) {
	patches := s.floats.patches[f.first:f.last]
	var mass, momentum [3]float64
	var viscosity float64
	for _, p := range patches {
		if p.cover == 0 {
			continue
		}
		face, deposit := &s.faces[p.axis][p.cell][p.side], &s.deposits[p.cell]
		m := float64(face.mass)
		mass[p.axis], momentum[p.axis] = mass[p.axis]+m, momentum[p.axis]+float64(m*float64(face.velocity+face.change))
		viscosity = max(viscosity, float64(deposit.Viscosity/(deposit.Volume+leastVolume)))
	}
	var slip Vec
	for axis := range s.dims {
		if mass[axis] > leastVolume {
			slip = slip.WithAxis(axis, momentum[axis]/mass[axis]-f.v.Axis(axis)/s.speed)
		}
	}
	radius := f.radius / s.grid.cell
	rate := formDrag*slip.Len()/radius/(1+float64(radius*radius/8)) + stokesDrag*viscosity/(radius*radius)
	var taken [3]float32
	for axis := range s.dims {
		if mass[axis] <= leastVolume {
			continue
		}
		// Implicit, so that they never pass their common velocity.
		grip := float64(rate * min(s.ballVolume(f.radius)/s.grid.volume, 4*mass[axis]))
		impulse := slip.Axis(axis) * grip / (1 + float64(grip*(1/float64(f.mass)+1/mass[axis])))
		change, taken[axis] = change.WithAxis(axis, impulse/float64(f.mass)*s.speed), float32(impulse/mass[axis])
	}
	for _, p := range patches {
		if p.cover == 0 {
			continue
		}
		s.faces[p.axis][p.cell][p.side].change -= taken[p.axis]
		if p.next != 0 {
			s.faces[p.axis][p.next][1-p.side].change -= taken[p.axis]
		}
	}
	return change
}
