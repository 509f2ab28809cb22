package liquid

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// Balls makes bodies of the balls in a store. Each step is Begin, the solver's Step, Push, the balls' own step, and End.
//
// The liquid is solved before the balls' contacts are. It would see a stone on the floor fall a little in every step, and
// be stirred by that for ever. So it takes each ball to have the support that its contacts gave it in the last step.
// That is Dykstra's method of alternating projections, and it is exact at rest.
type Balls struct {
	// Supports is all that is kept from one step to the next. It is in order of id.
	Supports []Support
	// Accelerations holds what the liquid does to each row of the store in this step. It is nil if the liquid touches none.
	Accelerations []Vec

	store   *particles.Store
	field   *motion.Field
	filter  *collide.Filter
	liquids []Liquid
	// These have an entry for each body.
	bodies []Body
	rows   []int32
	before []ballStart

	accelerations []Vec
}

// A ballStart is what a ball began the step with.
type ballStart struct {
	Support
	// mass is its own, without ballast.
	mass float32
	// weight is the acceleration that the field gives it.
	weight Vec
}

// A Support is the acceleration that a ball's contacts give it.
type Support struct {
	ID              uint64
	Linear, Angular [3]float32
}

// Begin starts a step.
func (b *Balls) Begin(balls *particles.Store, field *motion.Field, filter *collide.Filter, liquids []Liquid) {
	b.store = balls
	b.field = field
	b.filter = filter
	b.liquids = liquids
	b.bodies = b.bodies[:0]
	b.rows = b.rows[:0]
	b.before = b.before[:0]
	b.Accelerations = nil
}

// bodiesNear returns at least the balls that may enter a box in this step. The solver writes its results into them.
func (b *Balls) bodiesNear(box fmath.Box) []Body {
	balls := b.store
	liquid := b.liquids[0].Material // A ball meets all liquids, or none.
	for row, flags := range balls.Flags {
		particle := motion.ParticleAt(balls, row)
		radius := float64(balls.Radius[row])
		near := box.Grow(radius + float64(particle.V.Len()*b.field.Step))
		if flags&particles.Sensor != 0 || !near.Contains(particle.P) || !b.filter.Collides(particle.Material, liquid) {
			continue
		}
		start := ballStart{b.supportOf(balls.ID[row]), balls.Mass[row], b.field.Acceleration(&particle, particle.P)}
		b.rows = append(b.rows, int32(row))
		b.before = append(b.before, start)
		support := fmath.FromFloats(start.Linear)
		ballast := Ballast(particle.Mass, float64(particle.Mass*support.Len()), start.weight.Len(), b.field.Step, b.liquids)
		mass := float64(float32(min(particle.Mass+ballast, math.MaxFloat32)))

		body := particles.Grow(&b.bodies)
		*body = Body{P: particle.P, V: particle.V, Radius: radius, Mass: mass}
		body.Gyration = fmath.Diagonal(radius * radius / collide.SpinGain(balls.Dims))
		body.Acceleration = start.weight.Add(support).Scale(particle.Mass / mass)
		body.SpinAcceleration = fmath.FromFloats(start.Angular).Scale(particle.Mass / mass)
		if balls.Spin[0] != nil {
			body.Spin = balls.Spin.At(row)
		}
		if particle.Stuck {
			body.Mass = math.Inf(1)
		}
	}
	return b.bodies
}

func (b *Balls) supportOf(id uint64) Support {
	i, found := slices.BinarySearchFunc(b.Supports, id, func(s Support, id uint64) int { return cmp.Compare(s.ID, id) })
	if !found {
		return Support{ID: id}
	}
	return b.Supports[i]
}

// Push fills in Accelerations, and gives the balls the liquid's torque. They have their ballast from now until End.
func (b *Balls) Push() {
	for i := range b.bodies {
		body, row := &b.bodies[i], int(b.rows[i])
		if body.Force == (Vec{}) {
			continue
		}
		if b.Accelerations == nil {
			b.accelerations = particles.Resize(b.accelerations, b.store.Len())
			clear(b.accelerations)
			b.Accelerations = b.accelerations
		}
		b.Accelerations[row] = body.Force.Scale(1 / body.Mass)
		if start := &b.before[i]; body.isBallasted(start) {
			b.store.Mass[row] = float32(body.Mass)
			particle := motion.ParticleAt(b.store, row)
			// The field acts on the ballast too, which must be taken back.
			excess := b.field.Acceleration(&particle, particle.P).AddScaled(start.weight, -float64(start.mass)/body.Mass)
			b.Accelerations[row] = b.Accelerations[row].Sub(excess)
		}
		body.Spin = body.Spin.AddScaled(body.Torque, b.field.Step/(body.Mass*body.Gyration[2].Z))
		if body.Spin != (Vec{}) && body.Spin.InRange() {
			b.store.AddSpin()
			b.store.Spin.Set(row, body.Spin)
		}
	}
}

func (b *Body) isBallasted(start *ballStart) bool {
	return b.Mass > float64(start.mass) && !math.IsInf(b.Mass, 1)
}

// End takes the ballast away, and notes what their contacts did to the balls in the liquid.
// Their rows must not have moved since Begin.
func (b *Balls) End() {
	b.Supports = b.Supports[:0]
	perSecond := 1 / b.field.Step
	for i := range b.bodies {
		body, row, before := &b.bodies[i], int(b.rows[i]), &b.before[i]
		b.store.Mass[row] = before.mass
		if body.Force == (Vec{}) || b.store.Flags[row]&particles.Held == 0 || math.IsInf(body.Mass, 1) {
			continue
		}
		// A support is an acceleration of the ball's own mass.
		rate := perSecond * body.Mass / float64(before.mass)
		unbalanced := before.weight.AddScaled(body.Force, 1/float64(before.mass))
		linear := b.store.Vel.At(row).Sub(body.V).Scale(rate).Sub(unbalanced)
		// An impact will not be repeated. So a support may grow only by a share in a step, and by what a ball's weight and lift call for.
		const growth = 1.5
		limit := float64(growth*fmath.FromFloats(before.Linear).Len()) + unbalanced.Len()
		support := Support{ID: before.ID, Linear: collide.Limited(linear, limit).Floats()}
		if b.store.Spin[0] != nil {
			angular := b.store.Spin.At(row).Sub(body.Spin).Scale(rate)
			support.Angular = collide.Limited(angular, limit*collide.SpinGain(b.store.Dims)/body.Radius).Floats()
		}
		if fmath.FromFloats(support.Linear).InRange() && fmath.FromFloats(support.Angular).InRange() {
			b.Supports = append(b.Supports, support)
		}
	}
	slices.SortFunc(b.Supports, func(s, t Support) int { return cmp.Compare(s.ID, t.ID) })
}
