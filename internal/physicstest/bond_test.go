package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// The rows on ropes, cloth and soft bodies alone are in package validate. These are bonds with everything else.

// hangRope places twenty balls of radius 0.025 below a point, and returns the last.
func (l *lab) hangRope(top vec, m mote.Material, pins ...mote.Pin) mote.ParticleHandle {
	m.Radius = mote.Fixed(0.025)
	l.must(l.Place(mote.Placement{Material: l.material(m), In: mote.Segment{From: top, To: top.Sub(vec{Y: 1})}, Bond: &mote.Bond{Pins: pins}}))
	return l.ParticleHandle(uint64(l.Stats().Emitted - 1))
}

func expectNear(t *testing.T, what string, got, want, slack float64) {
	t.Helper()
	if !(math.Abs(got-want) <= slack) {
		t.Errorf("%s is %.5g, want %.5g ± %.2g", what, got, want, slack)
	}
}

func TestAHookCarriesItsRopeAwakeAndAsleep(t *testing.T) {
	atUnitScale(t, []int{2, 3}, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		hook := l.collider(mote.Collider{Name: "hook", Shape: s.round(vec{X: 0.1}, 0.05, false)})
		l.hangRope(vec{}, mote.Material{Mass: mote.Fixed(1)}, mote.Pin{Collider: "hook"})
		for _, steps := range []int{10, 120} {
			l.step(steps)
			stats, err := l.ColliderStats(hook)
			l.must(err)
			expectNear(t, "the force", stats.Force.Y, 20*earth.Y, 0.5)
			expectNear(t, "the torque", stats.Torque.Z, -0.1*20*earth.Y, 0.05)
		}
		expectNear(t, "the number asleep", float64(l.Stats().Asleep), 20, 0)
	})
}

func TestARopeFollowsItsCollider(t *testing.T) {
	atUnitScale(t, []int{2, 3}, func(t *testing.T, s setting) {
		for _, speed := range []float64{0.5, 5, 30} {
			l := s.lab(t, mote.Config{Gravity: earth})
			l.collider(mote.Collider{Name: "crane", Shape: s.round(vec{Y: 0.2}, 0.05, false), Motion: mote.Motion{Velocity: vec{X: speed}, Start: 2}})
			l.hangRope(vec{}, mote.Material{Mass: mote.Fixed(1)}, mote.Pin{Collider: "crane"})
			l.run(2)
			for range 60 {
				l.step(1)
				for b := range l.Bonds() {
					expectNear(t, "a bond's length", l.get(b.A).Position.Sub(l.get(b.B).Position).Len(), 0.05, 0.0025)
				}
			}
			expectNear(t, "the top", l.get(l.ParticleHandle(0)).Position.X, speed, 1e-3)
		}
	})
}

func TestABodySleepsAndWakesWithItsRope(t *testing.T) {
	atUnitScale(t, []int{2, 3}, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		bob, err := l.AddBody(mote.Body{Name: "bob", Shape: s.round(vec{Y: -2}, 0.1, false), Mass: 50})
		l.must(err)
		last := l.hangRope(vec{}, mote.Material{Mass: mote.Fixed(1)}, mote.Pin{}, mote.Pin{At: vec{Y: -1}, Body: "bob"})
		height := func() float64 {
			state, err := l.BodyState(bob)
			l.must(err)
			return state.Position.Y
		}
		l.run(3)
		expectNear(t, "the number asleep", float64(l.Stats().Asleep), 20, 0)
		expectNear(t, "the body's height", height(), -2, 1e-3)
		l.must(l.UnpinParticle(last))
		l.run(1)
		expectNear(t, "its height once it is let go", height(), -2+earth.Y/2, 0.05)
		expectNear(t, "that of the rope's end", l.get(last).Position.Y, -0.975, 0.01)
	})
}

func TestWindLeansARope(t *testing.T) {
	atUnitScale(t, []int{2, 3}, func(t *testing.T, s setting) {
		for _, wind := range []float64{1, 5, 20} {
			l := s.lab(t, mote.Config{Gravity: earth})
			l.force(mote.Force{Drag: &mote.Drag{Rate: 3, Wind: vec{X: wind}}})
			last := l.hangRope(vec{}, mote.Material{Mass: mote.Fixed(1)}, mote.Pin{})
			l.run(5)
			end := l.get(last).Position.Sub(vec{Y: -0.025})
			expectNear(t, "its slope", end.X/end.Y, 3*wind/earth.Y, 0.02*3*wind/-earth.Y)
		}
	})
}

func TestALightRopeStandsUpInWaterAndPullsWithItsLift(t *testing.T) {
	l := plane2.lab(t, mote.Config{Gravity: earth, Bounds: &mote.Bounds{Min: vec{X: -0.4, Y: -1.1}, Max: vec{X: 0.4, Y: 1}}})
	const density = 500
	cork := mote.Material{Name: "cork", Radius: mote.Fixed(0.025), Density: density}
	_, err := l.AddMaterial(cork)
	l.must(err)
	l.must(l.Place(mote.Placement{Material: "cork", In: mote.Segment{From: vec{Y: -1}, To: vec{X: 0.3, Y: -0.6}}, Bond: &mote.Bond{Pins: []mote.Pin{{At: vec{Y: -1}}}}}))
	water := l.material(mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(0.0125)})
	l.place(mote.Placement{Material: water, In: mote.Box{Min: vec{X: -0.4, Y: -1.1}, Max: vec{X: 0.4, Y: -0.3}}})
	l.run(6)
	b, err := l.BondBetween(l.ParticleHandle(0), l.ParticleHandle(1))
	l.must(err)
	lift := 9 * (1000 - density) * math.Pi * 0.025 * 0.025 * -earth.Y
	expectNear(t, "the tension", b.Tension, lift, 0.1*lift)
	expectNear(t, "the height of its tip over its foot", l.get(l.ParticleHandle(9)).Position.Sub(l.get(l.ParticleHandle(0)).Position).Y, 0.45, 0.01)
}

func TestARopeHoldsOnASlopeByFriction(t *testing.T) {
	atUnitScale(t, []int{2, 3}, func(t *testing.T, s setting) {
		for _, slope := range []float64{0.2, 0.45, 0.6, 1} {
			const mu = 0.5
			l := s.lab(t, mote.Config{Gravity: vec{X: slope, Y: -1}.Scale(8)})
			l.wall(mote.Plane{Normal: vec{Y: 1}})
			bead := l.material(mote.Material{Radius: mote.Fixed(0.025), Mass: mote.Fixed(1), Friction: mu})
			l.must(l.Place(mote.Placement{Material: bead, In: mote.Segment{From: vec{Y: 0.025}, To: vec{X: 1, Y: 0.025}}, Bond: &mote.Bond{}}))
			l.run(1)
			want := 8 * max(slope-mu, 0)
			expectNear(t, "its speed after a second", l.get(l.ParticleHandle(5)).Velocity.X, want, 0.02*want+1e-4)
		}
	})
}

func TestNewtonsCradleOnBonds(t *testing.T) {
	atUnitScale(t, []int{2, 3}, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth})
		steel := l.body(mote.Ball, 0.05, 1)
		var balls []mote.ParticleHandle
		for i := range 5 {
			top, at := vec{X: 0.1001 * float64(i)}, vec{Y: -1}
			if i == 0 {
				at = vec{X: -0.6, Y: -0.8}
			}
			hook := l.add(steel, top, vec{})
			balls = append(balls, l.add(steel, top.Add(at), vec{}))
			l.must(l.PinParticle(hook, mote.Pin{}))
			l.must(l.SetBond(hook, balls[i], mote.Bond{}))
		}
		highest := -1.0
		for range 80 {
			l.step(1)
			highest = max(highest, l.get(balls[4]).Position.Y)
		}
		expectNear(t, "the last ball's rise", highest+1, 0.2, 0.01)
	})
}

func TestAClothStopsABullet(t *testing.T) {
	for _, speed := range []float64{2, 10, 40} {
		l := space3.lab(t, mote.Config{})
		bead := l.material(mote.Material{Radius: mote.Fixed(0.02), Mass: mote.Fixed(1)})
		l.must(l.Place(mote.Placement{Material: bead, In: mote.Box{Max: vec{X: 0.6, Z: 0.6}}, Bond: &mote.Bond{}}))
		bullet := l.add(bead, vec{X: 0.32, Y: 0.3, Z: 0.32}, vec{Y: -speed})
		l.run(0.3)
		expectNear(t, "the momentum", l.Stats().Momentum.Y, -speed, 1e-4*speed)
		if v := l.get(bullet).Velocity.Y; v < -0.2*speed {
			t.Errorf("from %v it goes on at %v", speed, v)
		}
	}
}

func TestBondsReachAcrossAnEdgeThatWraps(t *testing.T) {
	atUnitScale(t, []int{2, 3}, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Bounds: s.cube(1, mote.EdgeWrap)})
		last := l.hangRope(vec{Y: 0.5}, mote.Material{Mass: mote.Fixed(1)})
		l.must(l.SetVelocity(last, vec{Y: -40}))
		l.run(0.5)
		expectNear(t, "where the end has come to", l.get(last).Position.Y, -0.475-1+2, 0.01)
		expectNear(t, "the kinetic energy", l.Stats().KineticEnergy, 20*2*2/2, 0.1)
	})
}

func TestALockedBodyRestsOnAPinnedBall(t *testing.T) {
	l := plane2.lab(t, mote.Config{Gravity: earth})
	ball := l.material(mote.Material{Radius: mote.Fixed(0.1), Mass: mote.Fixed(1), Friction: 0.5, RollingFriction: 0.1})
	l.must(l.PinParticle(l.add(ball, vec{}, vec{}), mote.Pin{}))
	lid, err := l.AddBody(mote.Body{Shape: mote.Box{Min: vec{X: -0.3, Y: 0.2}, Max: vec{X: 0.5, Y: 0.4}}, Mass: 1, Friction: 0.5, LockRotation: true})
	l.must(err)
	l.run(1)
	state, err := l.BodyState(lid)
	l.must(err)
	expectNear(t, "its height", state.Position.Y, 0.2, 0.01)
}
