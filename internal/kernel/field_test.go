package kernel

import "testing"

func (t *trial) field() *FieldJob {
	job := &FieldJob{
		Weight: t.column(0, 2), Axis: [3]float32{0, 0, 1}, Center: [3]float32{t.number(-1, 1), t.number(-1, 1)},
		Strength: t.number(-3, 3), Radius: t.number(0.1, 1), Pull: t.number(-1, 1),
	}
	if t.dims == 3 {
		job.Axis, job.Center[2], job.Flare, job.Lift = [3]float32{0.48, 0.6, 0.64}, t.number(-1, 1), t.number(0, 1), t.number(-2, 2)
	}
	for axis := range t.dims {
		job.Pos[axis], job.Sum[axis] = t.column(-3, 3), t.column(1, 2)
		for wave := range Waves {
			job.Across[3*wave+axis], job.Push[3*wave+axis], job.Phase[wave] = t.number(-2, 2), t.number(-1, 1), t.number(0, 1)
		}
	}
	return job
}

func TestFields(t *testing.T) {
	for name, kernel := range map[string]func(Set, *FieldJob){"attract": Set.Attract, "swirl": Set.Swirl, "stir": Set.Stir} {
		t.Run(name, func(t *testing.T) {
			sameAsTwin(t, func(s Set, tr *trial) any {
				kernel(s, tr.field())
				return nil
			})
		})
	}
}

func TestAddScaled(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		s.AddScaled(tr.column(0, 1), tr.column(-3, 3), tr.column(-3, 3), tr.number(-1, 1))
		return nil
	})
}
