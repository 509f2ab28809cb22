package kernel

import (
	"math"
	"testing"
)

// positive returns n numbers from lo to hi, none awkward, whose bits are compared afterwards.
func (t *trial) positive(n int, lo, hi float32) []float32 {
	c := guarded(t, n, float32(777))
	for i := range c {
		c[i] = t.number(lo, hi)
	}
	t.floats = append(t.floats, c)
	return c
}

// contacts returns a job of tr.n contacts among 32 bodies, and one without mass.
func (t *trial) contacts() *ContactJob {
	const bodies = 2 * BatchLanes
	floats, batches := BodyFloats(t.dims), (t.n+BatchLanes-1)/BatchLanes
	job := &ContactJob{
		Velocity: t.positive((bodies+1)*floats, 0.1, 2), Place: t.positive((bodies+1)*floats, 0.1, 0.2),
		Dims: t.dims, Rolling: t.IntN(2) == 0, PerSecond: 8, Rate: 0.3, HardRate: 2, Relief: 0.2, Keep: 0.9, Impacts: t.groups(2 * batches),
	}
	for body := range bodies + 1 {
		trait := job.Place[body*floats+CurvatureFloat(t.dims):]
		trait[0], trait[1] = t.number(2, 4), t.number(0.9, 1.3)
	}
	clear(job.Velocity[bodies*floats:])
	job.BatchFloats = BatchFloats(t.dims, job.Rolling)
	job.Batches = guarded(t, batches*job.BatchFloats, float32(777))
	clear(job.Batches)
	for i := range batches {
		order := t.Perm(bodies)
		for lane := range BatchLanes {
			c, a, b := job.Batches[i*job.BatchFloats+lane:], bodies, bodies
			if c[OffsetX] = 4; i*BatchLanes+lane < t.n {
				a, b = order[lane], order[lane+BatchLanes]
				t.fillContact(job, c)
			}
			c[BodyA], c[BodyB] = math.Float32frombits(uint32(a*floats)), math.Float32frombits(uint32(b*floats))
		}
	}
	return job
}

func (t *trial) fillContact(job *ContactJob, c []float32) {
	c[Distance], c[Mass], c[Friction] = t.number(0.5, 1.2), t.number(0.2, 0.5), max(0, t.number(-0.2, 1))
	c[Quiet], c[Normal] = t.number(0, 0.5), max(0, t.number(-1, 1))
	for axis := range t.dims {
		c[Offset[axis]], c[Push[axis]] = t.number(-1, 1), t.number(-1, 1)
	}
	for axis := 2 * (3 - t.dims); axis < 3; axis++ {
		if c[Turn[axis]] = c[Normal] * t.number(-0.4, 0.4); job.Rolling {
			c[RollLimit], c[RollMass], c[Roll[axis]] = t.number(0, 1), t.number(0.1, 0.3), c[Normal]*t.number(-0.4, 0.4)
		}
	}
}

func TestContacts(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		job := tr.contacts()
		s.Warm(job)
		var impacts []Group
		for range 3 {
			impacts = append(impacts, job.Impacts[:s.Solve(job)]...)
		}
		bits := make([]uint32, len(job.Batches))
		for i, x := range job.Batches {
			bits[i] = math.Float32bits(x + 0) // a zero may have either sign
		}
		return []any{impacts, bits}
	})
}

func TestWeigh(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		job := WeighJob{ContactJob: tr.contacts(), Touch: 1.01}
		job.Tallies = tr.positive(len(job.Place), 1, 2)
		s.Weigh(&job)
		return []any{job.Overlap, job.Virial}
	})
}

func TestAdvance(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		tr.n *= 4
		job := AdvanceJob{Velocity: tr.column(-3, 3), Free: tr.column(-3, 3), Place: tr.column(-1, 1)}
		job.Time, job.Keep, job.Gain = Lane(tr.positive(Lanes, 0, 1)), Lane(tr.positive(Lanes, 0, 1)), Lane(tr.positive(Lanes, -1, 1))
		s.Advance(&job)
		job.Keeps, job.Gains = tr.column(0, 1), tr.column(-1, 1)
		s.Advance(&job)
		return nil
	})
}
