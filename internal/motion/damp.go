package motion

import "math"

// stiffDrag is the rate × time past which drag cannot be applied apart from the other forces.
const stiffDrag = 0.05

// Damps reports whether Damp has anything to do.
func (s *Sampler) Damps() bool { return len(s.drags[Start]) > 0 }

// Damp applies half a step of the drag that is not uniform; one half comes before a VerletStep, and one after.
// At the Start, a particle whose drag is too strong for that gets an infinite speed, which kernels refuse.
//
// With l and q the linear and quadratic rates × time, u shrinks by exp(l) + q (exp(l) - 1) / l.
func (s *Sampler) Damp(stage Stage, pos, vel *[3][]float32, mass []float32) {
	for i := range s.drags[stage] {
		p := &s.drags[stage][i]
		weight := s.weights(p, pos, mass)
		wind := p.job.Axis
		if weight == nil {
			continue
		}
		time := float64(s.step * p.share / 2)
		l := float64(p.Strength * time)
		decay := NewDecay(min(l, 1))
		quadratic := float32(p.Quadratic * time)
		grow := float32(1 / decay.Keep)
		share := float32(decay.Speed / decay.Keep)
		room := float32(stiffDrag - l)
		xs, ys, zs := vel[0], vel[1], vel[2]
		for row, m := range mass {
			if weight[row] == 0 {
				continue
			}
			x, y, z := xs[row]-wind[0], ys[row]-wind[1], float32(0)
			if zs != nil {
				z = zs[row] - wind[2]
			}
			q := float32(quadratic*float32(math.Sqrt(float64(float32(x*x)+float32(y*y)+float32(z*z))))) / m
			if stage == Start && !(q <= room) {
				xs[row] = float32(math.Inf(1))
				continue
			}
			keep := 1 / (grow + float32(q*share))
			xs[row] = wind[0] + float32(x*keep)
			ys[row] = wind[1] + float32(y*keep)
			if zs != nil {
				zs[row] = wind[2] + float32(z*keep)
			}
		}
	}
}
