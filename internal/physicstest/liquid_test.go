package physicstest

import "github.com/mote-engine/mote"

// The liquid scenes of the determinism table. What liquids must do is tested in internal/validate.

func (l *lab) fillWith(m mote.Material, low, high vec) {
	l.t.Helper()
	m.Kind, m.Radius = mote.Liquid, mote.Fixed(0.0125)
	l.place(mote.Placement{Material: l.material(m), In: mote.Box{Min: low, Max: high}})
}

// twoLiquidsAndBalls has enough particles for several threads to share them.
func twoLiquidsAndBalls(l *lab) {
	l.wall(mote.Segment{From: vec{X: 0.6, Y: -2}, To: vec{X: 0.9, Y: -1.4}})
	l.wall(l.round(vec{X: 0.1, Y: -1.6}, 0.17, false))
	l.fillWith(mote.Material{}, vec{X: -2, Y: -2}, vec{X: -0.2, Y: 1})
	l.fillWith(mote.Material{Density: 700, Viscosity: 0.02, SurfaceTension: 5}, vec{X: 1, Y: -2}, vec{X: 2, Y: -0.5})
	above := mote.Box{Min: vec{X: -0.1, Y: -1.2}, Max: vec{X: 0.9, Y: 0.5}}
	l.scatter(l.material(mote.Material{Radius: mote.Fixed(0.12), Density: 500, Friction: 0.3}), 4, above, 1)
	l.scatter(l.material(mote.Material{Radius: mote.Range{Min: 0.01, Max: 0.05}, Density: 2000, Restitution: 0.5}), 40, above, 1)
}

func waterInSpace(l *lab) {
	l.wall(l.round(vec{X: 0.2, Y: -0.4}, 0.12, false))
	l.fillWith(mote.Material{}, vec{X: -0.4, Y: -0.4, Z: -0.4}, vec{Y: 0.1, Z: 0.4})
	l.add(l.material(mote.Material{Radius: mote.Fixed(0.09), Density: 500}), vec{X: 0.15, Y: -0.2, Z: 0.25}, vec{X: -1})
}

func waterThroughASeam(l *lab) {
	l.fillWith(mote.Material{}, vec{X: 0.1, Y: -0.51}, vec{X: 0.5, Y: 0.3})
}
