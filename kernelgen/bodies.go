package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// IntegrateBodies does an IntegrateJob.
func IntegrateBodies(k *Kernel) {
	j := simd.Arg[*kernel.IntegrateJob](k, "j")
	alike := k.Case(j.Field("Keeps").Len().Equal(0))
	integrate := func(i Rows) {
		pattern := simd.Span(k.Index(0), i.Lanes)
		keep, gain := j.Field("Keep").At(pattern), j.Field("Gain").At(pattern)
		if !alike {
			keep, gain = j.Field("Keeps").At(i), j.Field("Gains").At(i)
		}
		velocity, free := j.Field("Velocity").At(i), j.Field("Free").At(i)
		v := velocity.Float()
		j.Field("Place").At(i).Add(v.Mul(j.Field("Time").At(pattern).Float()))
		next := v.Mul(keep.Float()).Add(gain.Float())
		velocity.Store(next.Add(v.Sub(free.Float())))
		free.Store(next)
	}
	floats := j.Field("Velocity").Len()
	whole := floats.And(-kernel.Lanes)
	k.For(0, whole, kernel.Lanes, func(i Index) { integrate(simd.Span(i, kernel.Lanes)) })
	k.If(whole.Less(floats), func() { integrate(simd.Span(whole, 4)) }) // one body in 2D
}

// MeasureContacts does a MeasureJob.
func MeasureContacts(k *Kernel) {
	j := simd.Arg[*kernel.MeasureJob](k, "j")
	dims := dimsIn(k, j)
	eachContact(k, j, dims, k.Lanes(), false, func(c contact) {
		// traits returns 1/radius and the hold. In 2D they end a body's four floats, and in 3D they start its second four.
		traits := func(side int) (curvature, hold Float) {
			first := kernel.CurvatureFloat(dims)
			floats := c.body(j.Field("Place"), side, first&^3).Floats()
			return floats[first%4], floats[first%4+1]
		}
		_, distance := c.offset()
		curveA, holdA := traits(kernel.BodyA)
		curveB, holdB := traits(kernel.BodyB)
		radii, impulse := curveA.Inverse().Add(curveB.Inverse()), c.get(kernel.Normal)

		lanes := simd.Span(c.lanes.First.And(kernel.Lanes-1), c.lanes.Lanes)
		overlap, virial := j.Field("Overlap").At(lanes), j.Field("Virial").At(lanes)
		depth := radii.Sub(distance).Mul(curveA.Max(curveB))
		overlap.Store(depth.Max(overlap.Float()))
		j.Field("OverlapSum").At(lanes).Add(depth.Where(depth.Greater(0)))
		j.Field("Overlapping").At(lanes).Add(k.Float(1).Where(depth.Greater(0)))
		virial.Store(virial.Double().Add(impulse.Double().Mul(distance.Double())))

		within := func(scale Float) Float { return k.Float(1).Where(distance.Less(radii.Mul(scale))) }
		for lane, quad := range simd.Quads(impulse, within(j.Field("Touch").Float()), within(holdA.Max(holdB)), k.Float(0)) {
			for _, side := range []int{kernel.BodyA, kernel.BodyB} {
				c.body(j.Field("Tallies"), side, 0).Lane(lane).Quad().Add(quad)
			}
		}
	})
}
