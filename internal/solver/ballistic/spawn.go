package ballistic

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// SpawnBatchRows is the most sparks in a batch: they are still in the cache when they fly.
const SpawnBatchRows = 256

// SpawnBatch is newborn sparks that have the rest of the step still to fly. They have their
// rows in the store, but for their positions and velocities. They were born clear of the walls, and outlive the step.
type SpawnBatch struct {
	System // its Env is never nil
	Rows   []int32
	// Each of these has room for SpawnBatchRows, and Vel for a vector more. Seconds is the rest of the step.
	Pos, Vel particles.Vectors
	Seconds  []float32
}

// Begin readies an empty batch for the sparks of one material.
func (b *SpawnBatch) Begin(s *particles.Store, material uint16, env *Environment) {
	b.Store = s
	b.Material = material
	b.Env = env
	if b.Seconds == nil {
		b.Seconds = make([]float32, SpawnBatchRows)
		b.Pos.Resize(s.Dims, SpawnBatchRows)
		b.Vel.Resize(s.Dims, SpawnBatchRows+kernel.Lanes)
	}
}

// SpawnSolver moves batches of newborn sparks. It keeps only scratch space.
type SpawnSolver struct {
	Kernels kernel.Set

	job           kernel.ExtrapolateJob
	sampler       motion.Sampler
	before, after particles.Vectors // the varying accelerations at both ends of the step
	mass          []float32
	ids           []uint64
	others        []int32
}

// Step takes a batch to the end of the step. It returns the places in the batch of those that need Environment.Advance instead,
// since they may meet a wall or a region on the way, and stores them as they were born. The list is valid until the next call.
func (f *SpawnSolver) Step(b *SpawnBatch, record *Record) []int32 {
	s := b.Store
	job := &f.job
	n := len(b.Rows)
	f.others = f.others[:0]
	drag, varying, byKernel := f.field(b)
	if !byKernel {
		for i := range n {
			f.others = append(f.others, int32(i))
		}
	} else {
		f.extrapolate(b, drag, varying)
		f.listNearWalls(b, record)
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

// field returns the uniform part of a batch's field, whether there is more to it, and whether a kernel can take it all.
func (f *SpawnSolver) field(b *SpawnBatch) (drag motion.LinearDrag, varying, byKernel bool) {
	env := b.Env
	if uniform := &env.Plans[b.Material]; uniform.Uniform {
		drag = uniform.LinearDrag
		byKernel = uniform.Exact
	} else if env.canSample(b.Material) {
		f.sampler.Prepare(env.Field, f.Kernels, b.Material)
		drag = env.Field.VerletStep(b.Material).LinearDrag
		varying = true
		byKernel = !f.sampler.Damps()
	}
	return drag, varying, byKernel && drag.Rate*env.Rules.Step <= kernel.MildDrag
}

// noAcceleration is the extra acceleration of a batch in a uniform field.
var noAcceleration [SpawnBatchRows]float32

// extrapolate finds where a batch would end without walls. If the field varies, that is a Verlet
// step: a flight under the acceleration at birth, and a kick by half its change.
func (f *SpawnSolver) extrapolate(b *SpawnBatch, drag motion.LinearDrag, varying bool) {
	s := b.Store
	job := &f.job
	n := len(b.Rows)
	for axis := range s.Dims {
		job.Pos[axis] = b.Pos[axis][:n]
		job.Vel[axis] = b.Vel[axis][:n]
		job.Extra[axis] = noAcceleration[:n]
		job.End.Pos[axis] = particles.Resize(job.End.Pos[axis], n)
		job.End.Vel[axis] = particles.Resize(job.End.Vel[axis], n)
	}
	job.Seconds = b.Seconds[:n]
	job.Travel = particles.Resize(job.Travel, n)
	job.Sag = particles.Resize(job.Sag, n)
	job.Pull = drag.Pull.Floats()
	job.Rate = float32(drag.Rate)
	if walls := b.Env.Walls.Of(b.Material); n >= kernel.Lanes {
		job.Fence = kernel.NewFence(walls.Safe, walls.Busy, fmath.Splat(float64(s.Widest)))
	} else {
		job.Fence.SafeMin[0] = 2 * fmath.Limit // a look at each of so few costs less than a fence
	}
	if !varying {
		f.Kernels.Extrapolate(job)
		return
	}
	f.mass = particles.Resize(f.mass, n)
	f.ids = particles.Resize(f.ids, n)
	for i, row := range b.Rows {
		f.mass[i] = s.Mass[row]
		f.ids[i] = s.ID[row]
	}
	f.before.Resize(s.Dims, n)
	f.after.Resize(s.Dims, n)
	f.sampler.Sample(motion.Start, &job.Pos, f.mass, f.ids, (*[3][]float32)(&f.before))
	job.Extra = f.before
	f.Kernels.Extrapolate(job)
	f.sampler.Sample(motion.End, &job.End.Pos, f.mass, f.ids, (*[3][]float32)(&f.after))
	for axis := range s.Dims {
		vel := job.End.Vel[axis]
		before := f.before[axis]
		after := f.after[axis]
		for i, travel := range job.Travel {
			vel[i] += float32(float32((after[i]-before[i])*0.5) * travel)
		}
	}
}

// listNearWalls lists those of a batch that may meet a wall, and ages the rest.
func (f *SpawnSolver) listNearWalls(b *SpawnBatch, record *Record) {
	s := b.Store
	job := &f.job
	walls := b.Env.Walls.Of(b.Material)
	pos := (*particles.Vectors)(&job.End.Pos)
	vel := (*particles.Vectors)(&job.End.Vel)
	f.others = slices.DeleteFunc(job.Stopped.Append(f.others, 0), func(i int32) bool {
		end := pos.At(int(i))
		return end.InRange() && vel.At(int(i)).InRange() && walls.Misses(b.Pos.At(int(i)), end, fmath.Splat(float64(s.Widest+job.Sag[i])), nil)
	})
	if b.Env.hasRegions() {
		f.listNearRegions(b, record)
	}
	if s.Left == nil {
		return
	}
	perStep := float32(1 / b.Env.Rules.Step)
	others := f.others
	for i, row := range b.Rows {
		if len(others) > 0 && int(others[0]) == i {
			others = others[1:]
		} else {
			s.Left[row] -= float32(job.Seconds[i] * perStep)
		}
	}
}
