package kernel

import "testing"

// positive returns n numbers from lo to hi, none awkward, whose bits are compared afterwards.
func (t *trial) positive(n int, lo, hi float32) []float32 {
	c := guarded(t, n, float32(777))
	for i := range c {
		c[i] = t.number(lo, hi)
	}
	t.floats = append(t.floats, c)
	return c
}

// contacts returns a job of tr.n contacts among 16 bodies, and one without mass.
func (t *trial) contacts() *ContactJob {
	const bodies = 2 * Lanes
	floats := BodyFloats(t.dims)
	job := &ContactJob{
		Velocity: t.positive((bodies+1)*floats, 0.1, 2), Place: t.positive((bodies+1)*floats, 0.1, 0.2),
		Dims: t.dims, Rolling: t.IntN(2) == 0, PerSecond: 8, Rate: 0.3, Keep: 0.9,
		Batches: make([]Batch, (t.n+Lanes-1)/Lanes),
	}
	clear(job.Velocity[bodies*floats:])
	clear(job.Place[bodies*floats:])
	job.Impacts = t.groups(len(job.Batches) + 1)
	for i := range job.Batches {
		c, order := &job.Batches[i], t.Perm(bodies)
		for lane := range Lanes {
			c.A[lane], c.B[lane], c.Axis[0].Offset[lane] = int32(bodies*floats), int32(bodies*floats), 1
			if i*Lanes+lane >= t.n {
				continue
			}
			c.A[lane], c.B[lane] = int32(order[lane]*floats), int32(order[lane+Lanes]*floats)
			c.Distance[lane], c.Mass[lane], c.Friction[lane] = t.number(0.5, 1.2), t.number(0.2, 0.5), max(0, t.number(-0.2, 1))
			c.Quiet[lane], c.Normal[lane] = t.number(0, 0.5), max(0, t.number(-1, 1))
			c.RollLimit[lane], c.RollMass[lane] = t.number(0, 1), t.number(0.1, 0.3)
			for axis := range t.dims {
				v := &c.Axis[axis]
				v.Offset[lane], v.Turn[lane], v.Roll[lane] = t.number(-1, 1), t.number(-0.2, 0.2), t.number(-0.2, 0.2)
			}
		}
	}
	return job
}

func TestContacts(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		job := tr.contacts()
		s.Warm(job)
		var results []any
		for range 3 {
			results = append(results, append([]Group{}, job.Impacts[:s.Solve(job)]...))
		}
		for i := range tr.n {
			c, lane := &job.Batches[i/Lanes], i%Lanes
			results = append(results, c.Normal[lane])
			for _, v := range c.Axis {
				results = append(results, v.Push[lane], v.Turn[lane], v.Roll[lane])
			}
		}
		return results
	})
}

func TestAdvance(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		s.Advance(&AdvanceJob{
			Velocity: tr.column(-3, 3), Free: tr.column(-3, 3), Place: tr.column(-1, 1),
			Time: tr.column(0, 1), Keep: tr.column(0, 1), Gain: tr.column(-1, 1),
		})
		return nil
	})
}
