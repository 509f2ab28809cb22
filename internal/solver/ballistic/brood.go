package ballistic

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// SpawnBatchRows is the most sparks in a brood: they are still in the cache when they fly.
const SpawnBatchRows = 256

// SpawnBatch is newborn sparks that have the rest of the step still to fly. They have their
// rows in the store, but for their positions and velocities. They were born clear of the walls, and outlive the step.
type SpawnBatch struct {
	System // its Sky is never nil
	Rows   []int32
	// Each of these has room for BroodRows, and Vel for a vector more. Seconds is the rest of the step.
	Pos, Vel particles.Vectors
	Seconds  []float32
}

// Begin makes an empty brood one of a swarm.
func (b *SpawnBatch) Begin(s *particles.Store, material uint16, sky *Environment) {
	if b.Store, b.Material, b.Env = s, material, sky; b.Seconds == nil {
		b.Seconds = make([]float32, SpawnBatchRows)
		b.Pos.Resize(s.Dims, SpawnBatchRows)
		b.Vel.Resize(s.Dims, SpawnBatchRows+kernel.Lanes)
	}
}

// SpawnSolver flies broods. It keeps only scratch space.
type SpawnSolver struct {
	Kernels kernel.Set

	job           kernel.ExtrapolateJob
	sampler       motion.Sampler
	before, after particles.Vectors // a stirred brood's accelerations at both ends
	mass          []float32
	ids           []uint64
	others        []int32
}

// Step takes a brood to the end of the step. It returns the places in the brood of those that must Travel instead,
// since they may meet a wall on the way, and stores them as they were born. The list is valid until the next call.
func (f *SpawnSolver) Step(b *SpawnBatch) []int32 {
	s, job, n := b.Store, &f.job, len(b.Rows)
	f.others = f.others[:0]
	drag, stirred, soars := f.field(b)
	if !soars {
		for i := range n {
			f.others = append(f.others, int32(i))
		}
	} else {
		f.soar(b, drag, stirred)
		f.sortOut(b)
		for axis := range s.Dims {
			scatter(s.Pos[axis], job.End.Pos[axis], b.Rows)
			scatter(s.Vel[axis], job.End.Vel[axis], b.Rows)
		}
	}
	for _, i := range f.others {
		s.Pos.Set(int(b.Rows[i]), b.Pos.At(int(i)))
		s.Vel.Set(int(b.Rows[i]), b.Vel.At(int(i)))
	}
	return f.others
}

func scatter(to, from []float32, rows []int32) {
	from = from[:len(rows)]
	for i, row := range rows {
		to[row] = from[i]
	}
}

// field returns the uniform part of a brood's field, whether there is more to it, and whether a kernel can take it all.
func (f *SpawnSolver) field(b *SpawnBatch) (drag motion.LinearDrag, stirred, soars bool) {
	sky := b.Env
	if steady := &sky.Plans[b.Material]; steady.Uniform {
		drag, soars = steady.LinearDrag, steady.Exact
	} else if sky.stirs(b.Material) {
		f.sampler.Prepare(sky.Field, f.Kernels, b.Material)
		drag, stirred, soars = sky.Field.VerletStep(b.Material).LinearDrag, true, !f.sampler.Damps()
	}
	return drag, stirred, soars && drag.Rate*sky.Rules.Step <= kernel.MildDrag
}

// calm is the extra acceleration of a brood that nothing stirs.
var calm [SpawnBatchRows]float32

// soar finds where a brood would end without walls. If it is stirred, that is a Verlet
// step: a flight under the acceleration at birth, and a kick by half its change.
func (f *SpawnSolver) soar(b *SpawnBatch, drag motion.LinearDrag, stirred bool) {
	s, job, n := b.Store, &f.job, len(b.Rows)
	for axis := range s.Dims {
		job.Pos[axis], job.Vel[axis], job.Extra[axis] = b.Pos[axis][:n], b.Vel[axis][:n], calm[:n]
		job.End.Pos[axis], job.End.Vel[axis] = particles.Resize(job.End.Pos[axis], n), particles.Resize(job.End.Vel[axis], n)
	}
	job.Seconds, job.Travel, job.Sag = b.Seconds[:n], particles.Resize(job.Travel, n), particles.Resize(job.Sag, n)
	job.Pull, job.Rate = drag.Pull.Floats(), float32(drag.Rate)
	if walls := b.Env.Walls.Of(b.Material); n >= kernel.Lanes {
		job.Fence = kernel.NewFence(walls.Safe, walls.Busy, fmath.Splat(float64(s.Widest)))
	} else {
		job.Fence.SafeMin[0] = 2 * fmath.Limit // a look at each of so few costs less than a fence
	}
	if !stirred {
		f.Kernels.Extrapolate(job)
		return
	}
	f.mass, f.ids = particles.Resize(f.mass, n), particles.Resize(f.ids, n)
	for i, row := range b.Rows {
		f.mass[i], f.ids[i] = s.Mass[row], s.ID[row]
	}
	f.before.Resize(s.Dims, n)
	f.after.Resize(s.Dims, n)
	f.sampler.Sample(motion.Start, &job.Pos, f.mass, f.ids, (*[3][]float32)(&f.before))
	job.Extra = f.before
	f.Kernels.Extrapolate(job)
	f.sampler.Sample(motion.End, &job.End.Pos, f.mass, f.ids, (*[3][]float32)(&f.after))
	for axis := range s.Dims {
		vel, before, after := job.End.Vel[axis], f.before[axis], f.after[axis]
		for i, travel := range job.Travel {
			vel[i] += float32(float32((after[i]-before[i])*0.5) * travel)
		}
	}
}

// sortOut lists those of a brood that may meet a wall, and ages the rest.
func (f *SpawnSolver) sortOut(b *SpawnBatch) {
	s, job, walls := b.Store, &f.job, b.Env.Walls.Of(b.Material)
	pos, vel := (*particles.Vectors)(&job.End.Pos), (*particles.Vectors)(&job.End.Vel)
	f.others = slices.DeleteFunc(job.Stopped.Append(f.others, 0), func(i int32) bool {
		end := pos.At(int(i))
		return end.InRange() && vel.At(int(i)).InRange() && walls.Misses(b.Pos.At(int(i)), end, fmath.Splat(float64(s.Widest+job.Sag[i])), nil)
	})
	if s.Left == nil {
		return
	}
	perStep, others := float32(1/b.Env.Rules.Step), f.others
	for i, row := range b.Rows {
		if len(others) > 0 && int(others[0]) == i {
			others = others[1:]
		} else {
			s.Left[row] -= float32(job.Seconds[i] * perStep)
		}
	}
}
