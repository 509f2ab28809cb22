package kernel

import (
	"math"
	"testing"
)

func TestSpray(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		job := SprayJob{
			Vel: tr.paths().Vel, Nozzle: Nozzle{
				Axis: [3]float32{0, 0, 1}, Across: [2][3]float32{{0.6, 0.8}, {-0.8, 0.6}},
				Drop: [2]float32{0.5, 1.5}, Speed: [2]float32{-1, 4}, Arc: 2,
			},
		}
		for word := range job.Random {
			for range tr.n {
				job.Random[word] = append(job.Random[word], tr.Uint32())
			}
		}
		s.Spray(&job)
		for i := range tr.n {
			share := func(word int) float64 { return float64(job.Random[word][i]>>8) / (1 << 24) }
			height, speed := 0.5-1.5*share(0), 4*share(2)-1
			sin, cos := math.Sincos(2*math.Pi*(share(1)-0.5) + math.Atan2(0.8, 0.6))
			out := math.Sqrt(1 - height*height)
			for axis, want := range []float64{cos * out, sin * out, height}[:tr.dims] {
				// Near a pole, the rounding of the height moves a direction the most.
				if got := float64(job.Vel[axis][i]); math.Abs(got-speed*want) > 1e-6*(1+math.Abs(speed))/out {
					t.Errorf("axis %d is %v, not %v", axis, got, speed*want)
				}
			}
		}
		return nil
	})
}

func TestSoar(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		job := SoarJob{
			Motion: tr.paths().Motion, Seconds: tr.column(0.01, 0.1), Extra: tr.paths().Pos, Pull: [3]float32{1, -9, 2}, Rate: 1, Fence: tr.fence(),
			End: tr.paths().Motion, Travel: tr.column(0, 1), Sag: tr.column(0, 1),
		}
		s.Soar(&job)
		for i, seconds := range job.Seconds {
			x, v, pull := float64(job.Pos[1][i]), float64(job.Vel[1][i]), float64(job.Extra[1][i])-9
			want := x + pull*float64(seconds) - (v-pull)*math.Expm1(-float64(seconds))
			if got := float64(job.End.Pos[1][i]); math.Abs(got-want) > 1e-7*(math.Abs(x)+math.Abs(v)+math.Abs(pull)) {
				t.Errorf("from %v at %v, pulled by %v for %v seconds, it ends at %v, not %v", x, v, pull, seconds, got, want)
			}
		}
		return job.Stopped
	})
}
