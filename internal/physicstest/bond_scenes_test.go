package physicstest

import "github.com/mote-engine/mote"

// bondedMedley has a rope on a turning peg, a rod, a soft body that shatters, and grains that rain on them all.
func bondedMedley(l *lab) {
	dims := l.Config().Dimensions
	thick := vec{Z: 0.15 * float64(dims-2)}
	place := func(p mote.Placement) { l.must(l.Place(p)) }
	for _, m := range []mote.Material{
		{Name: "bead", Radius: mote.Fixed(0.02), Mass: mote.Fixed(1), Friction: 0.4, Restitution: 0.2},
		{Name: "grain", Radius: mote.Range{Min: 0.02, Max: 0.03}, Mass: mote.Fixed(2), Friction: 0.4, Restitution: 0.5},
	} {
		_, err := l.AddMaterial(m)
		l.must(err)
	}
	_, err := l.AddCollider(mote.Collider{
		Name: "arm", Shape: mote.Capsule{From: vec{X: -0.7, Y: 0.3}, To: vec{X: -0.5, Y: 0.3}, Radius: 0.004}, Motion: mote.Motion{Spin: vec{Z: 2}},
	})
	l.must(err)
	place(mote.Placement{Material: "bead", In: mote.Polyline{{X: -0.45, Y: 0.3}, {X: 0, Y: 0.5}, {X: 0.5, Y: 0.3}}, Spacing: 0.06, Bond: &mote.Bond{
		Bending: 0.1, Strength: 3000, Pins: []mote.Pin{{At: vec{X: -0.45, Y: 0.3}, Collider: "arm"}, {At: vec{X: 0.5, Y: 0.3}}},
	}})
	place(mote.Placement{Material: "bead", In: mote.Segment{From: vec{X: -0.9, Y: 0.7}, To: vec{X: -0.1, Y: 0.7}}, Bond: &mote.Bond{Bending: 0.7}})
	down := vec{X: 1, Y: -4}
	place(mote.Placement{
		Material: "bead", In: mote.Box{Min: vec{X: 0.3, Y: -0.6}, Max: vec{X: 0.6, Y: -0.35}.Add(thick), Rotate: vec{Z: 20}},
		Bond: &mote.Bond{Stiffness: 2e4, Strength: 200}, Launch: mote.Launch{Velocity: mote.VecRange{Min: down, Max: down}},
	})
	place(mote.Placement{Material: "grain", In: mote.Box{Min: vec{X: -0.9, Y: 0.8}, Max: vec{X: 0.9, Y: 0.95}}, Count: new(20)})
}

// tearingCloth has balls enough for several blocks, and strands enough for several threads.
func tearingCloth(l *lab) {
	_, err := l.AddMaterial(mote.Material{Name: "bead", Radius: mote.Fixed(0.01), Mass: mote.Fixed(1), Friction: 0.3})
	l.must(err)
	_, err = l.AddCollider(mote.Collider{Shape: mote.Sphere{Center: vec{X: 0.7, Y: -0.25, Z: 0.6}, Radius: 0.2}})
	l.must(err)
	down := vec{Y: -2}
	l.must(l.Place(mote.Placement{
		Material: "bead", In: mote.Box{Max: vec{X: 1.4, Z: 1.2}}, Launch: mote.Launch{Velocity: mote.VecRange{Min: down, Max: down}},
		Bond: &mote.Bond{Bending: 0.05, Strength: 1500, Pins: []mote.Pin{{At: vec{}}, {At: vec{X: 1.4}}}},
	}))
}
