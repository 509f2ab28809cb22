package audit

import (
	"cmp"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
)

// totals are sums over all particles and bodies at one instant.
type totals struct {
	time float64
	mass float64
	// kinetic includes spin, and potential counts from the vessel's lowest point at the start.
	kinetic, potential float64
	stored             float64 // In the springs of joints.
	momentum           vec
	// agitation is the sum of the magnitudes of the particles' momenta.
	agitation float64
	// angularMomentum and massMoment, which is the sum of mass × position, are about the vessel's centre at the start.
	angularMomentum, massMoment vec
	// rmsSpeed is the greater of the means by count and by mass.
	rmsSpeed float64
	// strays counts the particles that are outside the vessel or inside a solid, and stray is the place of one.
	strays int
	stray  vec
	// wallHits are the impulses that colliders gave in the last step's impacts. They are listed only if the vessel swings.
	wallHits []timedImpulse
	// withoutSparks is the same sums for all else, if there are sparks and bodies.
	withoutSparks *totals
}

func (t *totals) energy() float64 { return t.kinetic + t.potential + t.stored }

// withoutFreeEnergy returns the totals that the laws of energy hold for.
func (t *totals) withoutFreeEnergy() *totals { return cmp.Or(t.withoutSparks, t) }

// A timedImpulse is some momentum that was given at one instant.
type timedImpulse struct {
	time    float64
	impulse vec
}

func measure(world *mote.World, f *facts) totals {
	t := measureSome(world, f, true)
	if f.sparksMeetBodies() {
		t.withoutSparks = new(measureSome(world, f, false))
	}
	return t
}

// sparksMeetBodies reports whether there are both. Sparks bounce off bodies, but deflect nothing, so they get momentum and energy for free.
func (f *facts) sparksMeetBodies() bool { return f.sparks && len(f.bodies) > 0 }

func measureSome(world *mote.World, f *facts, withSparks bool) totals {
	t := totals{time: world.Time()}
	if f.motion.period != 0 {
		t.listWallHits(world, withSparks)
	}
	gravity := world.Config().Gravity
	center := f.frame.point(vec{})
	floor := f.frame.point(vec{Y: f.vessel.lowest})
	inertia := 2 / float64(f.frame.dims+2) // of a uniform disc or sphere, over m r²
	undoMotion := f.motion.inverseAt(t.time)
	squares := t.measureBodies(world, f)
	for b := range world.Particles() {
		for i := range b.Len() {
			if isSpark := b.Radius[i] == 0; isSpark && !withSparks {
				continue
			}
			p := row(b.X, b.Y, b.Z, i)
			v := row(b.VX, b.VY, b.VZ, i)
			spin := row(b.SpinX, b.SpinY, b.SpinZ, i)
			mass := float64(b.Mass[i])
			moment := inertia * mass * float64(b.Radius[i]) * float64(b.Radius[i])
			arm := p.Sub(center)

			t.mass += mass
			t.kinetic += (mass*v.Dot(v) + moment*spin.Dot(spin)) / 2
			t.potential -= mass * gravity.Dot(p.Sub(floor))
			t.momentum = t.momentum.Add(v.Scale(mass))
			t.agitation += mass * v.Len()
			t.angularMomentum = t.angularMomentum.Add(cross(arm, v).Scale(mass)).Add(spin.Scale(moment))
			t.massMoment = t.massMoment.Add(arm.Scale(mass))
			squares += v.Dot(v)
			// A point cannot hold a body off a wall, so it may be crushed into one.
			if !f.vessel.admits(f.frame.local(center.Add(undoMotion(arm)))) || b.Radius[i] > 0 && isInsideBody(world, f, p) {
				t.strays++
				t.stray = p
			}
		}
	}
	t.rmsSpeed = math.Sqrt(max(squares/float64(world.Len()+len(f.bodies)), 2*t.kinetic/t.mass))
	return t
}

func (t *totals) listWallHits(world *mote.World, withSparks bool) {
	counts := map[mote.MaterialName]bool{}
	for _, material := range world.Materials() {
		counts[material.Name] = withSparks || material.Kind != mote.Spark
	}
	for _, hit := range world.Hits() {
		if hit.Collider != (mote.ColliderHandle{}) && counts[hit.Material] {
			t.wallHits = append(t.wallHits, timedImpulse{hit.Time, hit.Normal.Scale(hit.Impulse)})
		}
	}
	for _, hit := range world.BodyHits() {
		if hit.Collider != (mote.ColliderHandle{}) {
			t.wallHits = append(t.wallHits, timedImpulse{hit.Time, hit.Normal.Scale(hit.Impulse)})
		}
	}
}

// row reads one vector from columns, any of which may be absent.
func row(x, y, z []float32, i int) vec {
	at := func(column []float32) float64 {
		if column == nil {
			return 0
		}
		return float64(column[i])
	}
	return vec{X: at(x), Y: at(y), Z: at(z)}
}

func cross(a, b vec) vec { return vec(fmath.Vec(a).Cross(fmath.Vec(b))) }
