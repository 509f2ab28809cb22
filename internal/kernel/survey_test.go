package kernel

import "testing"

func TestSurvey(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		if tr.n == 0 {
			return nil
		}
		paths, weights := tr.paths(), tr.column(1, 3)
		job := SurveyJob{Dims: tr.dims, Others: make([]Boid, tr.n), PerSight: 0.1, PerSpacing: 0.6}
		for i := range job.Others {
			boid := &job.Others[i]
			boid.Weight, boid.Row = weights[i], int32(i)
			for axis := range tr.dims {
				boid.Pos[axis], boid.Vel[axis] = paths.Pos[axis][i-i%5/4], paths.Vel[axis][i] // some share a place
			}
		}
		for lane := range Lanes {
			boid := &job.Others[tr.IntN(tr.n)]
			job.Row[lane], job.Pos[0][lane], job.Pos[1][lane], job.Pos[2][lane] = boid.Row, boid.Pos[0], boid.Pos[1], boid.Pos[2]
		}
		for range 1 + tr.IntN(4) {
			from := tr.IntN(tr.n)
			job.Runs = append(job.Runs, Run{int32(from), int32(from + 1 + tr.IntN(tr.n-from))})
		}
		s.Survey(&job, Lanes)
		return job
	})
}
