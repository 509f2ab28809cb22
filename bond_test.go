package mote_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

var downward = vec{Y: -9.81}

// rope places ten balls of clay along x from 0.1 to 1.9, and returns them.
func (r rig) rope(bond mote.Bond) (balls []mote.ParticleHandle) {
	r.t.Helper()
	first := uint64(r.Stats().Emitted)
	r.must(r.Place(mote.Placement{Material: "clay", In: mote.Segment{To: vec{X: 2}}, Bond: &bond}))
	for i := range uint64(10) {
		balls = append(balls, r.ParticleHandle(first+i))
	}
	return balls
}

func (r rig) bondCount() int { return len(slices.Collect(r.Bonds())) }

func TestALatticeHasTheBondsAndTheMeshOfItsForm(t *testing.T) {
	for _, c := range []struct {
		dims                              int
		in                                mote.Shape
		form                              mote.BondForm
		bonds, balls, segments, triangles int
	}{
		{2, mote.Segment{To: vec{X: 2}}, mote.FormRope, 9, 10, 9, 0},
		{3, mote.Polyline{{}, {X: 1}, {X: 1, Z: 1.1}}, mote.FormRope, 9, 10, 9, 0},
		{2, mote.Circle{Radius: 0.5, Hollow: true}, mote.FormRope, 15, 15, 15, 0},
		{2, mote.Box{Max: vec{Y: 1}}, mote.FormRope, 4, 5, 4, 0},
		{2, mote.Box{Max: vec{X: 1, Y: 0.6}, Rotate: vec{Z: 25}}, mote.FormSoftBody, 22 + 16, 15, 0, 16},
		{3, mote.Box{Max: vec{X: 1, Z: 0.6}, Rotate: vec{X: 10, Y: 70}}, mote.FormCloth, 22, 15, 0, 16},
		{3, mote.Box{Max: vec{X: 0.6, Y: 0.6, Z: 0.6}}, mote.FormSoftBody, 54 + 72, 26, 0, 48},
	} {
		for _, bending := range []float64{0, 0.5} {
			r := newRig(t, mote.Config{Dimensions: c.dims})
			r.must(r.Place(mote.Placement{Material: "clay", In: c.in, Bond: &mote.Bond{Bending: bending}}))
			m := r.BondMeshes()[0]
			if m.Form != c.form || r.bondCount() != c.bonds || len(m.Points) != c.balls || len(m.Segments) != c.segments || len(m.Triangles) != c.triangles {
				t.Errorf("%+v: a %s of %d bonds, %d balls, %d segments and %d triangles", c, m.Form, r.bondCount(), len(m.Points), len(m.Segments), len(m.Triangles))
			}
			if r.step(10); r.Stats().KineticEnergy > 1e-5 {
				t.Errorf("%+v: it does not begin at rest, but gains an energy of %v", c, r.Stats().KineticEnergy)
			}
		}
	}
}

func TestTheSurfaceOfASoftBodyFacesOutward(t *testing.T) {
	r := newRig(t, mote.Config{Dimensions: 3})
	r.must(r.Place(mote.Placement{Material: "clay", In: mote.Box{Max: vec{X: 1.2, Y: 0.8, Z: 0.6}}, Bond: &mote.Bond{}}))
	volume := func() (sum float64) {
		m := r.BondMeshes()[0]
		for _, face := range m.Triangles {
			a, b, c := m.Points[face[0]], m.Points[face[1]], m.Points[face[2]]
			sum += (a.X*(b.Y*c.Z-b.Z*c.Y) + a.Y*(b.Z*c.X-b.X*c.Z) + a.Z*(b.X*c.Y-b.Y*c.X)) / 6
		}
		return sum
	}
	whole := volume()
	sure(r.CutBonds(vec{X: 0.6, Y: -9, Z: -9}, vec{X: 0.6, Y: 20, Z: -9}, vec{X: 0.6, Y: -9, Z: 20}))
	if cut := volume(); math.Abs(whole-1*0.6*0.4) > 1e-5 || math.Abs(cut-0.8*0.6*0.4) > 1e-5 {
		t.Errorf("the surface holds %v, and %v once it is cut in two", whole, cut)
	}
}

func TestBadBondsAreRefused(t *testing.T) {
	line, around := mote.Segment{To: vec{X: 2}}, mote.Circle{Center: vec{Y: 5}, Radius: 1}
	for key, p := range map[string]mote.Placement{
		"bond":                 {In: line, Count: new(3), Bond: &mote.Bond{}},
		"bond.stiffness":       {In: line, Bond: &mote.Bond{Stiffness: -1}},
		"bond.strength":        {In: line, Bond: &mote.Bond{Strength: math.NaN()}},
		"bond.damping":         {In: line, Bond: &mote.Bond{Damping: new(-1.0)}},
		"bond.bending":         {In: line, Bond: &mote.Bond{Bending: 2}},
		"bond.length":          {In: line, Bond: &mote.Bond{Length: 2}},
		"bond.pins.1.at":       {In: line, Bond: &mote.Bond{Pins: []mote.Pin{{}, {At: vec{X: 3}}}}},
		"bond.pins.0.in":       {In: line, Bond: &mote.Bond{Pins: []mote.Pin{{In: around}}}},
		"bond.pins.0.collider": {In: line, Bond: &mote.Bond{Pins: []mote.Pin{{Collider: "hook"}}}},
		"bond.pins.0.body":     {In: line, Bond: &mote.Bond{Pins: []mote.Pin{{Body: "raft"}}}},
	} {
		r := newRig(t, mote.Config{})
		p.Material = "clay"
		blames(t, r.Place(p), key)
		if r.Len() > 0 {
			t.Errorf("%s: it added balls", key)
		}
	}
	r := newRig(t, mote.Config{})
	blames(t, r.Place(mote.Placement{Material: "spark", In: line, Spacing: 1, Bond: &mote.Bond{}}), "bond")
	blames(t, r.Place(mote.Placement{Material: "clay", In: mote.Box{Max: vec{X: 1, Y: 1}, Hollow: true}, Bond: &mote.Bond{}}), "bond")
	ball, spark := r.add("clay", vec{}, vec{}), r.add("spark", vec{X: 1}, vec{})
	blames(t, r.SetBond(ball, spark, mote.Bond{}), "b")
	blames(t, r.SetBond(ball, ball, mote.Bond{}), "b")
	blames(t, r.SetBond(ball, r.add("clay", vec{}, vec{}), mote.Bond{}), "length")
	_, err := r.CutBonds(vec{})
	blames(t, err, "blade")
}

func TestBondsAreAddedChangedAndRemoved(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		r := newRig(t, mote.Config{Dimensions: dims, Gravity: downward})
		top, ball := r.add("clay", vec{}, vec{}), r.add("clay", vec{Y: -1}, vec{})
		r.must(r.PinParticle(top, mote.Pin{}))
		loose := r.Hash()
		r.must(r.SetBond(top, ball, mote.Bond{}))
		if r.Hash() == loose {
			t.Error("the hash leaves out bonds")
		}
		r.step(5)
		if b := sure(r.BondBetween(ball, top)); b.Length != 1 || math.Abs(b.Tension-9.81) > 0.01 {
			t.Errorf("the bond is %+v", b)
		}
		r.must(r.SetBond(ball, top, mote.Bond{Stiffness: 98.1}))
		r.step(200)
		if y, energy := r.get(ball).Position.Y, r.Stats().PotentialEnergy; math.Abs(y+1.1) > 1e-3 || math.Abs(energy+9.81*1.05) > 1e-2 || r.bondCount() != 1 {
			t.Errorf("on a spring it hangs at %v, with an energy of %v", y, energy)
		}
		r.must(r.SetBond(ball, top, mote.Bond{Length: 2}))
		r.step(60)
		if y := r.get(ball).Position.Y; math.Abs(y+2) > 1e-3 {
			t.Errorf("on a longer bond it hangs at %v", y)
		}
		r.step(120)
		if r.Stats().Asleep != 2 {
			t.Error("it does not sleep")
		}
		r.must(r.RemoveBond(top, ball))
		r.gone("the bond", r.RemoveBond(top, ball))
		r.must(r.UnpinParticle(top))
		r.step(60)
		if a, b := r.get(top).Velocity.Y, r.get(ball).Velocity.Y; math.Abs(a+9.81) > 0.01 || math.Abs(b+9.81) > 0.01 || len(r.BondMeshes()) > 0 {
			t.Errorf("once free they fall at %v and %v", a, b)
		}
	})
}

func TestABondEndsWithEitherBall(t *testing.T) {
	for name, end := range map[string]func(rig, mote.ParticleHandle){
		"removed": func(r rig, h mote.ParticleHandle) { r.must(r.RemoveParticle(h)) },
		"a spark for a moment": func(r rig, h mote.ParticleHandle) {
			r.must(r.SetParticle(h, mote.Particle{Material: "spark"}))
			r.must(r.SetParticle(h, mote.Particle{Material: "clay", Position: vec{Y: 3}}))
		},
		"in a zone": func(r rig, h mote.ParticleHandle) {
			sure(r.AddZone(mote.Zone{In: mote.Circle{Center: r.get(h).Position, Radius: 0.05}, Remove: true}))
			r.step(1)
		},
	} {
		r := newRig(t, mote.Config{})
		r.must(r.Place(mote.Placement{Material: "clay", In: mote.Circle{Radius: 0.5, Hollow: true}, Bond: &mote.Bond{Bending: 1}}))
		end(r, r.ParticleHandle(4))
		if n := r.bondCount(); n != 13 || r.Stats().Broken != 0 {
			t.Errorf("%s: %d bonds are left", name, n)
		}
		// Nothing unseen may still join the neighbours: with both next bonds gone too, they are free.
		r.must(r.RemoveBond(r.ParticleHandle(2), r.ParticleHandle(3)))
		r.must(r.SetVelocity(r.ParticleHandle(3), r.get(r.ParticleHandle(3)).Position))
		r.step(10)
		r.near(name+": the velocity of the other side", r.get(r.ParticleHandle(5)).Velocity, vec{})
	}
}

func TestAKnifeCutsTheBondsThatCrossIt(t *testing.T) {
	r := newRig(t, mote.Config{Gravity: downward})
	balls := r.rope(mote.Bond{Pins: []mote.Pin{{At: vec{}}, {At: vec{X: 2}}}})
	for r.Stats().Asleep == 0 && r.Time() < 20 {
		r.step(1)
	}
	if missed := sure(r.CutBonds(vec{X: 1, Y: 1}, vec{X: 1, Y: 0.1})); missed != 0 || r.Stats().Asleep != 10 {
		t.Errorf("a stroke above it cut %d, and %d sleep", missed, r.Stats().Asleep)
	}
	cut := sure(r.CutBonds(vec{X: 1, Y: 1}, vec{X: 1, Y: -1}))
	_, err := r.BondBetween(balls[4], balls[5])
	r.gone("the middle bond", err)
	r.step(20)
	if y := r.get(balls[4]).Position.Y; cut != 1 || y > -0.3 || len(r.BondMeshes()[0].Segments) != 8 {
		t.Errorf("it cut %d, and the end is at %v", cut, y)
	}
}

func TestABreakIsAnEvent(t *testing.T) {
	r := newRig(t, mote.Config{})
	balls := r.rope(mote.Bond{Strength: 10, Pins: []mote.Pin{{At: vec{}}}})
	r.step(3)
	r.must(r.SetVelocity(balls[9], vec{X: 20}))
	r.advance(3)
	breaks := r.Breaks()
	if len(breaks) != 1 || r.Stats().Broken != 1 || r.bondCount() != 8 {
		t.Fatalf("the breaks are %+v", breaks)
	}
	if b := breaks[0]; b.B.ID() != b.A.ID()+1 || math.Abs(b.Time-3.0/60) > 0.002 {
		t.Errorf("the break is %+v", b)
	}
	r.must(r.SetVelocity(balls[9], vec{}))
	if r.Stats().Broken != 1 {
		t.Error("it counts again")
	}
}

func TestABallThatJumpsIsReeledIn(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		r := newRig(t, mote.Config{Dimensions: dims})
		balls := r.rope(mote.Bond{})
		r.step(2)
		r.must(r.SetParticle(balls[9], mote.Particle{Material: "clay", Position: vec{X: 3, Y: 2}}))
		r.must(r.PinParticle(balls[9], mote.Pin{}))
		for range 40 {
			r.step(1)
			for _, h := range balls {
				if speed := r.get(h).Velocity.Len(); speed > 50 {
					t.Fatalf("a ball is shot away at %v", speed)
				}
			}
		}
		if length := r.get(balls[9]).Position.Sub(r.get(balls[8]).Position).Len(); math.Abs(length-0.2) > 0.01 {
			t.Errorf("the bond is still %v long", length)
		}
	})
}

func TestBondsContinueAlikeFromSnapshotsAndAfterRollback(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		r := newRig(t, mote.Config{Dimensions: dims, Gravity: downward, Bounds: cube(dims, 4)})
		sure(r.AddBody(mote.Body{Name: "bob", Shape: round(dims, vec{X: 2.3}, 0.3), Mass: 20}))
		balls := r.rope(mote.Bond{Strength: 500, Bending: 0.1, Pins: []mote.Pin{{At: vec{}}, {At: vec{X: 2}, Body: "bob"}}})
		r.must(r.Place(mote.Placement{Material: "clay", In: mote.Box{Min: vec{X: 3, Y: -3.99}, Max: vec{X: 3.6, Y: -3.4}}, Bond: &mote.Bond{Stiffness: 1e4}}))
		extra := r.add("steel", vec{Y: 1}, vec{})
		for _, edit := range []func(){
			func() {},
			func() { r.must(r.SetBond(balls[3], extra, mote.Bond{Length: 0.5})) },
			func() { r.must(r.RemoveParticle(extra)) },
			func() {},
		} {
			r.step(15)
			edit()
			var saved, read mote.Snapshot
			r.Save(&saved)
			r.must(read.UnmarshalBinary(sure(saved.MarshalBinary())))
			other := newRig(t, mote.Config{Dimensions: dims})
			other.must(other.Restore(&read))
			other.step(30)
			r.step(30)
			want := r.Stats()
			hash := r.Hash()
			r.must(r.Restore(&saved))
			r.step(30)
			if r.Hash() != hash || other.Hash() != hash || r.Stats() != want || other.Stats() != want {
				t.Fatalf("at %v s the worlds differ:\n%+v\n%+v\n%+v", r.Time(), want, r.Stats(), other.Stats())
			}
			r.must(r.Restore(&saved))
		}
		if r.step(60); r.Stats().Broken == 0 {
			t.Error("nothing broke")
		}
	})
}

func TestSingleBondsHoldInAnyOrderAndNumber(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		balls    int
		position func(i int) vec
		partners func(i int) []int // among the earlier balls
	}{
		"a chain": {100, func(i int) vec { return vec{X: 0.2 * float64(i)} }, func(i int) []int { return []int{i - 1} }},
		"a hub": {90, func(i int) vec {
			return vec{X: math.Cos(float64(i) / 15), Y: math.Sin(float64(i) / 15)}.Scale(4 * min(float64(i), 1))
		},
			func(int) []int { return []int{0} }},
		"a truss": {12, func(i int) vec { return vec{X: 0.3 * float64(i), Y: 0.5 * float64(i%2)} }, func(i int) []int { return []int{i - 1, i - 2}[:min(i, 2)] }},
	} {
		r := newRig(t, mote.Config{Gravity: downward})
		var balls []mote.ParticleHandle
		for i := range c.balls {
			balls = append(balls, r.add("clay", c.position(i), vec{}))
		}
		r.must(r.PinParticle(balls[0], mote.Pin{}))
		for _, i := range random.Perm(c.balls - 1) {
			for _, j := range c.partners(i + 1) {
				ends := []mote.ParticleHandle{balls[i+1], balls[j]}
				flip := random.IntN(2)
				r.must(r.SetBond(ends[flip], ends[1-flip], mote.Bond{}))
			}
		}
		r.step(60)
		for b := range r.Bonds() {
			if strain := r.get(b.A).Position.Sub(r.get(b.B).Position).Len()/b.Length - 1; !(math.Abs(strain) < 0.002) {
				t.Fatalf("%s has a strain of %v", name, strain)
			}
		}
	}
}
