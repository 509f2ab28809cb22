package kernel

import "testing"

func TestFields(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		paths := tr.paths()
		job := FieldJob{
			Pos: paths.Pos, Sum: paths.Vel, Weight: paths.Reach, Center: [3]float32{0.1, -0.2}, Axis: [3]float32{0, 0, 1},
			Strength: 2, Radius: 0.3, Flare: 0.1, Pull: 0.5, Lift: 0.7,
		}
		for i := range job.Across {
			job.Across[i], job.Push[i], job.Phase[i/3] = tr.number(-2, 2), tr.number(-1, 1), tr.number(0, 1)
		}
		[]func(*FieldJob){s.Attract, s.Swirl, s.Stir, s.Stir}[tr.shift%4](&job)
		s.AddScaled(job.Sum[0], job.Sum[1], job.Weight, 0.3)
		return nil
	})
}
