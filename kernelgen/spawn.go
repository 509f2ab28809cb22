package main

import (
	"math"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// horner returns a polynomial in x, whose coefficients come from the highest.
func horner(x Float, coefficients ...float32) Float {
	sum := x.Mul(coefficients[0]).Add(coefficients[1])
	for _, c := range coefficients[2:] {
		sum = sum.Mul(x).Add(c)
	}
	return sum
}

// series returns the coefficients in x² of cos(πx/2), for power 0, or of sin(πx/2) / x, for power 1:
// every other term of (π/2)ⁿ / n!, with signs that alternate. They reach float32's precision for x from -1 to 1.
func series(power float64) []float32 {
	terms, term := make([]float32, 7), 1.0
	if power == 1 {
		term = math.Pi / 2
	}
	for n := range terms {
		terms[len(terms)-1-n] = float32(term)
		term = term * -(math.Pi * math.Pi / 4) / ((power + 1) * (power + 2))
		power += 2
	}
	return terms
}

// SampleCone does a ConeJob.
func SampleCone(k *Kernel) {
	const bits = 24 // of a random word that make a number
	j := simd.Arg[*kernel.ConeJob](k, "j")
	dims := dimsOf(k, j.Field("Vel"))
	k.For(0, j.Field("Vel").At(0).Len(), k.Lanes(), func(first Index) {
		i := simd.Span(first, k.Lanes())
		share := func(word int) Float {
			return j.Field("Random").At(word).At(i).Int().ShiftRightUnsigned(32 - bits).Float().Mul(1.0 / (1 << bits))
		}
		within := func(span Ref, share Float) Float { return span.At(0).Float().Add(share.Mul(span.At(1).Float())) }
		drop, speed := within(j.Field("Drop"), share(0)), within(j.Field("Speed"), share(2))
		// These are the sine and the cosine of half the angle.
		x := share(1).Sub(0.5).Mul(j.Field("Arc").Float())
		sin, cos := horner(x.Square(), series(1)...).Mul(x), horner(x.Square(), series(0)...)
		out := speed.Mul(drop.Mul(drop.From(2)).Sqrt())
		vel := j.Field("Axis").Axes(dims).Vec().Scale(speed.Mul(drop.From(1)))
		vel = vel.AddScaled(j.Field("Across").At(0).Axes(dims).Vec(), cos.Sub(sin).Mul(cos.Add(sin)).Mul(out))
		vel = vel.AddScaled(j.Field("Across").At(1).Axes(dims).Vec(), sin.Add(sin).Mul(cos).Mul(out))
		// Adding zero turns -0 into 0, which reads better in output.
		j.Field("Vel").Axes(dims).At(i).Store(simd.Map(vel, func(v Float) Float { return v.Add(0) }))
	})
}

// extrapolate does an ExtrapolateJob whose marks are clear.
func extrapolate(k *Kernel) {
	j := simd.Arg[*kernel.ExtrapolateJob](k, "j")
	dims := dimsOf(k, j.Field("Pos"))
	eachSelection(k, j.Field("Seconds").Len(), func(s *selection) {
		i := s.rows
		at := func(names ...string) Axes { return j.Field(names...).Axes(dims).At(i) }
		// These are the first terms of motion.Decay.
		t := j.Field("Seconds").At(i).Float()
		z := t.Mul(j.Field("Rate").Float())
		fall := horner(z, -1.0/120, 1.0/24, -1.0/6, 0.5)
		speed := z.Mul(fall).From(1)
		travel, keep := speed.Mul(t), z.Mul(speed).From(1)

		from, vel, pull := at("Pos").Vec(), at("Vel").Vec(), at("Extra").Vec().Add(j.Field("Pull").Axes(dims).Vec())
		fallen := pull.Scale(fall.Mul(t).Mul(t))
		to := from.Add(vel.Scale(travel).Add(fallen))
		vel = vel.Scale(keep).AddScaled(pull, travel)
		at("End", "Pos").Store(to)
		at("End", "Vel").Store(vel)

		// A parabola strays from its chord by a quarter of its fall; twice that allows for rounding too.
		pad := simd.Map(fallen, Float.Abs).Scale(0.5).AddScaled(simd.Map(to.Sub(from), Float.Abs), kernel.BlurScale)
		box := between(from, to, pad)
		var sag Float
		free := slow(vel.Dot(vel)).AndNot(box.busy(j.Field("Fence")))
		for axis := range dims {
			sag, free = sag.Max(pad[axis]), free.And(safeOn(j.Field("Fence"), axis, box.lo[axis], box.hi[axis]))
		}
		j.Field("Travel").At(i).Store(travel)
		j.Field("Sag").At(i).Store(sag)
		s.keep(free, j.Field("Stopped"))
	})
}
