package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// cull does a CullJob whose marks are clear.
func cull(k *Kernel) {
	j := simd.Arg[*kernel.CullJob](k, "j")
	eachSelection(k, j.Field("Radius").Len(), func(s *selection) {
		reach := j.Field("Radius").At(s.rows).Float().Mul(j.Field("Radii").Float())
		var outside Mask
		for axis, x := range j.Field("Pos").Axes(2).At(s.rows).Vec() {
			outside = outside.Or(x.Add(reach).Less(j.Field("Min").At(axis).Float()))
			outside = outside.Or(x.Sub(reach).Greater(j.Field("Max").At(axis).Float()))
		}
		s.keep(outside, j.Field("Inside"))
	})
}

// ToneMap does a ToneJob.
func ToneMap(k *Kernel) {
	j := simd.Arg[*kernel.ToneJob](k, "j")
	lit := k.Case(j.Field("Light").Len().Greater(0))
	k.Each(j.Field("Paint").Len(), func(i Rows) {
		rgb := func(name string, index any) Vec { return new(j.Field(name).At(index).Floats())[:3] }
		color := rgb("Paint", i)
		if lit {
			at := i.Numbers().Float().Add(0.5).Mul(j.Field("CellsPerPixel").Float()).Sub(0.5).Max(0)
			cell := at.TruncToInt(0, 1<<30)
			left, right := rgb("Halo", cell), rgb("Halo", cell.Add(1))
			light := rollOff(rgb("Light", i).Add(left.AddScaled(right.Sub(left), at.Sub(cell.Float()))))
			for channel, paint := range color {
				color[channel] = paint.Add(light[channel].Mul(paint.From(1)))
			}
		}
		for channel, value := range color {
			j.Field("Levels").At(channel).At(i).Store(value.Mul(kernel.ToneLevels).Add(0.5).TruncToInt(0, kernel.ToneLevels))
		}
	})
}

// rollOff brings light below 1 as film does: dim light is unchanged, and bright
// light leaks into the other channels, so that any colour burns to white.
func rollOff(light Vec) Vec {
	const leak, faintest = 0.045, 1e-5
	peak := light[0].Max(light[1]).Max(light[2]).Max(faintest) // Its cube must not be a denormal number, which is slow.
	white := peak.Square().Mul(peak).Mul(leak).Div(peak.Square().Add(4))
	return simd.Map(light, func(v Float) Float {
		v = v.Add(white)
		shoulder := func() Float { return v.Div(v.Square().Add(1).Sqrt()) }
		return simd.Either(v.Greater(faintest), shoulder, func() Float { return v })
	})
}
