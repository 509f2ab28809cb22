package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// addForce adds a force's accelerations to the sums of a kernel.FieldJob.
// From the offset to the centre, the force returns a vector, and what to scale it by unless that is 1.
func addForce(k *Kernel, force func(j Ref, offset Vec) (Vec, *Float)) {
	j := simd.Arg[*kernel.FieldJob](k, "j")
	dims := dimsOf(k, j.Field("Pos"))
	k.Each(j.Field("Pos").At(0).Len(), func(i Rows) {
		push, scale := force(j, j.Field("Pos").Axes(dims).At(i).Vec().Sub(j.Field("Center").Axes(dims).Vec()))
		weight := j.Field("Weight").At(i).Float()
		if scale != nil {
			weight = scale.Mul(weight)
		}
		for axis, sum := range j.Field("Sum").Axes(dims).At(i) {
			sum.Add(push[axis].Mul(weight))
		}
	})
}

// softened returns radius² + |offset|².
func softened(radius Float, offset Vec) Float {
	all := append(Vec{radius}, offset...)
	return all.Dot(all)
}

// Attractor adds Strength × d / (|d|² + Radius²)^1.5, for the offset d from Center.
func Attractor(k *Kernel) {
	addForce(k, func(j Ref, offset Vec) (Vec, *Float) {
		square := softened(j.Field("Radius").Float(), offset).Max(kernel.LeastSquare)
		return offset, new(j.Field("Strength").Float().Div(square.Mul(square.Sqrt())))
	})
}

// Vortex adds (Strength × Axis × d - Pull × d + Lift × R × Axis) × R / (R² + |d|²), for the offset d
// from the axis, where R is Radius, plus Flare for each unit of height. In 2D the axis is z.
func Vortex(k *Kernel) {
	addForce(k, func(j Ref, offset Vec) (Vec, *Float) {
		axis := j.Field("Axis").Axes(3).Vec()
		offset = append(offset, k.Float(0))[:3]
		height := offset.Dot(axis)
		out := offset.Sub(axis.Scale(height))
		radius := height.Max(0).Mul(j.Field("Flare").Float()).Add(j.Field("Radius").Float())
		push := axis.Cross(out).Scale(j.Field("Strength").Float()).Sub(out.Scale(j.Field("Pull").Float()))
		return push.AddScaled(axis, radius.Mul(j.Field("Lift").Float())), new(radius.Div(softened(radius, out)))
	})
}

// rounder rounds a float32 below 2²² to a whole number when it is added and taken away again.
const rounder = 0x1.8p23

// Turbulence adds Push × c × (1/2 - |c|) for each wave, where c is its cycles less the nearest whole number.
func Turbulence(k *Kernel) {
	k.Wide()
	addForce(k, func(j Ref, offset Vec) (Vec, *Float) {
		sum := make(Vec, len(offset))
		for wave := range kernel.Waves {
			cycles := j.Field("Phase").At(wave).Float()
			for axis, d := range offset {
				cycles = cycles.Add(d.Mul(j.Field("Across").At(3*wave + axis).Float()))
			}
			c := cycles.Sub(cycles.Add(rounder).Sub(rounder))
			ripple := c.Mul(c.Abs().From(0.5).Max(0))
			for axis := range sum {
				sum[axis] = sum[axis].Add(ripple.Mul(j.Field("Push").At(3*wave + axis).Float()))
			}
		}
		return sum, nil
	})
}
