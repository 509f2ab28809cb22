package main

import "github.com/mote-engine/mote/kernelgen/simd"

// A sphere encloses a path, in each lane: a row of kernel.Spheres. Testing two takes a fifth of the work of testing their paths.
type sphere struct{ xy, rz Int }

const (
	// unitsPerCell is the grain of a sphere. Coordinates wrap round every 16 cells, which can only add overlaps.
	unitsPerCell = 1 << 12
	// widestSphere is more than the radius of any path that stays at home, in a cube two cells wide.
	widestSphere = 1.75 * unitsPerCell
	// sphereMargin covers the rounding of two spheres' centres and radii, and the carries between halves: under 7 units in all.
	sphereMargin = 4
)

// loadSphere loads some rows of a struct with the fields XY and RZ.
func loadSphere(spheres Ref, rows any) sphere {
	return sphere{spheres.Field("XY").At(rows).Int(), spheres.Field("RZ").At(rows).Int()}
}

func (s sphere) store(spheres Ref, rows any) {
	spheres.Field("XY").At(rows).Store(s.xy)
	spheres.Field("RZ").At(rows).Store(s.rz)
}

// enclose returns the sphere round a path, from half some time before its middle to as long after.
func (p path) enclose(middle, half, perCell Float) sphere {
	perUnit := perCell.Mul(unitsPerCell)
	center := simd.Map(p.pos.AddScaled(p.vel, middle), func(x Float) Int { return x.Mul(perUnit).TruncToInt(-1<<30, 1<<30) })
	radius := p.vel.Dot(p.vel).Sqrt().Mul(half).Add(p.reach)
	s := sphere{center[0].Add(center[1].ShiftLeft(16)), radius.Mul(perUnit).Min(widestSphere).TruncToInt(0, widestSphere).Add(sphereMargin)}
	if len(center) == 3 {
		s.rz = s.rz.Add(center[2].ShiftLeft(16))
	}
	return s
}

// overlaps tests whether dx² + dy² < (the sum of the radii)² - dz². Complementing the upper half negates it, to within a unit.
func (s sphere) overlaps(other sphere) Mask {
	const upper = -1 << 16
	across, along := other.xy.Sub(s.xy), other.rz.Add(s.rz.Xor(upper))
	return across.DotHalves(across).Less(along.DotHalves(along.Xor(upper)))
}

// siftRun is scanRun for paths that have spheres. It tries only the rows whose spheres overlap the probe's.
func (q probe) siftRun(k *Kernel, paths Ref, own sphere, from, to Index, found func(rows Rows, bits Index)) {
	eachVector(k, from, to, func(rows Rows) {
		k.Block(func(doneIf func(Condition)) {
			near := own.overlaps(loadSphere(paths.Field("Spheres"), rows))
			doneIf(near.Any().Not())
			found(rows, bitsBefore(to, rows, near.And(q.meets(newPath(pathColumns(paths, len(q.pos)).At(rows).Vec())))))
		})
	})
}

// widen adds to the reach of a row of some paths, and to the radius of its sphere. The ball must stay at home.
func widen(paths Ref, row Index, by, perCell Float) {
	paths.Field("Reach").At(row).Add(by)
	rz := paths.Field("Spheres", "RZ").At(row)
	rz.Store(rz.Int().Add(by.Mul(perCell.Mul(unitsPerCell)).TruncToInt(0, 2*widestSphere).Add(1)))
}
