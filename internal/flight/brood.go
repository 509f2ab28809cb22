package flight

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// Brood is newborn sparks that are stored as they were born, clear of the walls, and have the rest of the step still to fly.
type Brood struct {
	Swarm // its Sky is never nil
	Rows  []int32
	Times []float64 // of birth, in seconds into the step
}

// Fledger flies broods. It keeps only scratch space.
type Fledger struct {
	Kernels kernel.Set

	sampler            motion.Sampler
	pos, before, after store.Vectors // of a stirred brood: where it is, and its accelerations at both ends
	mass               []float32
	ids                []uint64
	kicks              []float32 // the seconds for which each feels the change of acceleration
	others             Brood
}

// mildDrag is the rate × time below which four terms of the decay reach float32's precision.
const mildDrag = 0.1

// Fly takes a brood to the end of the step, and empties it. It returns those that must Travel
// instead, since they may meet a wall or die on the way. They are valid until the next call.
func (f *Fledger) Fly(brood *Brood) *Brood {
	sky := brood.Sky
	f.others.Swarm = brood.Swarm
	f.others.Rows, f.others.Times = f.others.Rows[:0], f.others.Times[:0]
	steady := &sky.Steady[brood.Material]
	mild := func(drag motion.Resistance) bool { return drag.Rate*sky.Rules.Step <= mildDrag }
	switch {
	case steady.Exact && mild(steady.Resistance):
		f.fly(brood, steady.Resistance, nil)
	case !steady.Uniform && sky.stirs(brood.Material):
		f.sampler.Prepare(sky.Field, f.Kernels, brood.Material)
		if drag := sky.Field.Leap(brood.Material).Resistance; mild(drag) && !f.sampler.Damps() {
			f.flyStirred(brood, drag)
			break
		}
		fallthrough
	default:
		f.others, *brood = *brood, f.others
	}
	brood.Rows, brood.Times = brood.Rows[:0], brood.Times[:0]
	return &f.others
}

// flyStirred is a Verlet step: a flight under the acceleration at birth, and a kick by half its change.
func (f *Fledger) flyStirred(brood *Brood, drag motion.Resistance) {
	s, n := brood.Store, len(brood.Rows)
	sample := func(stage motion.Stage, sum *store.Vectors) {
		for axis := range s.Dims {
			f.Kernels.Gather(f.pos[axis], s.Pos[axis], brood.Rows)
		}
		sum.Resize(s.Dims, n)
		f.sampler.Sample(stage, (*[3][]float32)(&f.pos), f.mass, f.ids, (*[3][]float32)(sum))
	}
	f.pos.Resize(s.Dims, n)
	f.mass, f.kicks = store.Resize(f.mass, n), store.Resize(f.kicks, n)
	f.Kernels.Gather(f.mass, s.Mass, brood.Rows)
	f.ids = store.Resize(f.ids, n)
	for i, row := range brood.Rows {
		f.ids[i] = s.ID[row]
	}
	sample(motion.Start, &f.before)
	clear(f.kicks)
	f.fly(brood, drag, &f.before)
	sample(motion.End, &f.after)
	for axis := range s.Dims {
		vel, before, after := s.Vel[axis], f.before[axis], f.after[axis]
		for i, row := range brood.Rows {
			if kick := f.kicks[i]; kick > 0 {
				vel[row] += float32((after[i] - before[i]) * kick)
			}
		}
	}
}

// fly moves a brood by dv/dt = Pull - Rate × v, plus each one's own acceleration if there are any.
func (f *Fledger) fly(brood *Brood, drag motion.Resistance, own *store.Vectors) {
	s, step, walls := brood.Store, brood.Sky.Rules.Step, brood.Sky.Walls.Of(brood.Material)
	perStep, widest := 1/step, fmath.Splat(float64(s.Widest))
	for i, row := range brood.Rows {
		t, pull := step-brood.Times[i], drag.Pull
		if own != nil {
			pull = pull.Add(own.At(i))
		}
		// These are the first terms of motion.Decay.
		z := float64(drag.Rate * t)
		fall := (1 - float64(z*(1.0/3))) + float64(float64(z*z)*(1.0/12-float64(z*(1.0/60))))
		speed := 1 - float64(z*fall*0.5)
		from, v, drop := s.Pos.At(int(row)), s.Vel.At(int(row)), pull.Scale(fall*t*t*0.5)
		to := from.AddScaled(v, speed*t).Add(drop)
		v = v.Scale(1-float64(z*speed)).AddScaled(pull, speed*t)
		spent := float32(t * perStep)
		if s.Left != nil && s.Left[row] <= spent || !(to.Dot(to)+v.Dot(v) <= kernel.Limit*kernel.Limit) ||
			!walls.Misses(from, to, widest.AddScaled(drop.Abs(), 0.5), nil) {
			f.others.Rows, f.others.Times = append(f.others.Rows, row), append(f.others.Times, brood.Times[i])
			continue
		}
		s.Pos.Set(int(row), to)
		s.Vel.Set(int(row), v)
		if s.Left != nil {
			s.Left[row] -= spent
		}
		if own != nil {
			f.kicks[i] = float32(speed * t * 0.5)
		}
	}
}
