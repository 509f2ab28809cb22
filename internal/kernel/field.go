package kernel

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Waves is the number of waves in turbulence.
const Waves = 12

// LeastSquare is the least square of a distance from an attractor, which keeps its pull within a float32.
const LeastSquare = 1e-15

// FieldJob asks for one force's accelerations at Pos to be added to Sum, times Weight.
type FieldJob struct {
	Pos, Sum [3][]float32 // the third of each is nil in 2D
	Weight   []float32

	Center, Axis              [3]float32
	Strength                  float32
	Radius, Flare, Pull, Lift float32
	// Each wave's direction in cycles per unit, its phase at Center, and its push.
	Across, Push [3 * Waves]float32
	Phase        [Waves]float32
}

func (j *FieldJob) offset(i int) (x, y, z float32) {
	if j.Pos[2] != nil {
		z = j.Pos[2][i] - j.Center[2]
	}
	return j.Pos[0][i] - j.Center[0], j.Pos[1][i] - j.Center[1], z
}

func (j *FieldJob) add(i int, x, y, z, scale float32) {
	scale = float32(scale * j.Weight[i])
	j.Sum[0][i] += float32(x * scale)
	j.Sum[1][i] += float32(y * scale)
	if j.Pos[2] != nil {
		j.Sum[2][i] += float32(z * scale)
	}
}

// vectors runs the assembly for the job's dimensions, and returns the rows done.
func (s Set) vectors(j *FieldJob, flat, solid func(*FieldJob, int)) int {
	done := s.vectored(len(j.Pos[0]))
	if done > 0 && j.Pos[2] == nil {
		flat(j, done)
	} else if done > 0 {
		solid(j, done)
	}
	return done
}

// Attract adds Strength × d / (|d|² + Radius²)^1.5, for the offset d from Center.
func (s Set) Attract(j *FieldJob) {
	for i := s.vectors(j, attract2, attract3); i < len(j.Pos[0]); i++ {
		x, y, z := j.offset(i)
		square := greater(float32(j.Radius*j.Radius)+float32(x*x)+float32(y*y)+float32(z*z), LeastSquare)
		j.add(i, x, y, z, j.Strength/float32(square*float32(math.Sqrt(float64(square)))))
	}
}

// Swirl adds (Strength × Axis × d - Pull × d + Lift × R × Axis) × R / (R² + |d|²), for the offset d
// from the axis, where R is Radius, plus Flare for each unit of height. In 2D the axis is z.
func (s Set) Swirl(j *FieldJob) {
	u, v, w := j.Axis[0], j.Axis[1], j.Axis[2]
	for i := s.vectors(j, swirl2, swirl3); i < len(j.Pos[0]); i++ {
		x, y, z := j.offset(i)
		height := float32(x*u) + float32(y*v) + float32(z*w)
		x, y, z = x-float32(u*height), y-float32(v*height), z-float32(w*height)
		radius := float32(greater(height, 0)*j.Flare) + j.Radius
		lift := float32(radius * j.Lift)
		part := func(round, out, along float32) float32 {
			return float32(round*j.Strength) - float32(out*j.Pull) + float32(along*lift)
		}
		j.add(i,
			part(float32(v*z)-float32(w*y), x, u), part(float32(w*x)-float32(u*z), y, v), part(float32(u*y)-float32(v*x), z, w),
			radius/(float32(radius*radius)+float32(x*x)+float32(y*y)+float32(z*z)))
	}
}

// Rounder rounds a float32 below 2²² to a whole number when it is added and taken away again.
const Rounder = 0x1.8p23

// Stir adds Push × c × (1/2 - |c|) for each wave, where c is its cycles less the nearest whole number.
func (s Set) Stir(j *FieldJob) {
	flat, solid := stir2, stir3
	if s == AVX512 && len(j.Pos[0])%WideLanes < Lanes { // so that its vectors are all wide
		flat, solid = stir2Wide, stir3Wide
	}
	for i := s.vectors(j, flat, solid); i < len(j.Pos[0]); i++ {
		x, y, z := j.offset(i)
		var u, v, w float32
		for k, phase := range &j.Phase {
			across, push := j.Across[3*k:3*k+3], j.Push[3*k:3*k+3]
			c := phase + float32(x*across[0]) + float32(y*across[1]) + float32(z*across[2])
			c -= float32(c+Rounder) - Rounder
			ripple := float32(c * greater(0.5-fmath.Abs32(c), 0))
			u, v, w = u+float32(ripple*push[0]), v+float32(ripple*push[1]), w+float32(ripple*push[2])
		}
		j.add(i, u, v, w, 1)
	}
}

// AddScaled sets to = a + b × scale. The columns may be the same.
func (s Set) AddScaled(to, a, b []float32, scale float32) {
	done := s.vectored(len(to))
	if a, b = a[:len(to)], b[:len(to)]; done > 0 {
		addScaled(&to[0], &a[0], &b[0], scale, done)
	}
	for i := done; i < len(to); i++ {
		to[i] = a[i] + float32(b[i]*scale)
	}
}
