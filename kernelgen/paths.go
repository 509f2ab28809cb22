package main

import (
	"slices"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// A path is a ball on a straight path, in each lane: a row of kernel.Paths.
type path struct {
	pos, vel Vec
	reach    Float
}

// pathColumns returns the fields Pos, Vel and Reach of a struct, in the order that newPath takes.
func pathColumns(paths Ref, dims int) Axes {
	return slices.Concat(paths.Field("Pos").Axes(dims), paths.Field("Vel").Axes(dims), Axes{paths.Field("Reach")})
}

func newPath(numbers Vec) path {
	dims := len(numbers) / 2
	return path{numbers[:dims], numbers[dims : 2*dims], numbers[2*dims]}
}

func (p path) numbers() Vec { return slices.Concat(p.pos, p.vel, Vec{p.reach}) }

// A probe is a path between two times.
type probe struct {
	path
	from, to Float
}

// loadProbe loads a kernel.Probe.
func loadProbe(q Ref, dims int) probe {
	return probe{newPath(pathColumns(q, dims).Vec()), q.Field("From").Float(), q.Field("To").Float()}
}

// meets tests whether a path comes within reach of the probe. With d and v the
// differences of position and velocity, they are nearest at t = -d·v / v·v.
func (q probe) meets(p path) Mask {
	d, v := q.pos.Sub(p.pos), q.vel.Sub(p.vel)
	t := d.Dot(v).Div(v.Dot(v).From(-kernel.Still)).Clamp(q.from, q.to)
	nearest := d.AddScaled(v, t)
	return nearest.Dot(nearest).AtMost(q.reach.Add(p.reach).Square())
}

// apart is a quick test that rules out most paths, from the differences in x and y alone.
// It rests on (reach + travel)² ≤ 2 (reach² + travel²).
func (q probe) apart(p path) Mask {
	d, travel := q.pos[:2].Sub(p.pos), q.vel[:2].Sub(p.vel).Scale(q.to)
	return d.Dot(d).Greater(softened(q.reach.Add(p.reach), travel).Mul(2.01))
}

// eachVector runs a body for a run of rows, a vector at a time. The last may reach past the run's end.
func eachVector(k *Kernel, from, to Index, body func(rows Rows)) {
	if k.Scalar() {
		k.For(from, to, 1, func(row Index) { body(simd.Span(row, 1)) })
		return
	}
	// An empty run goes round once too. Most runs fit one vector, so the loop's branch is then predictable.
	next := simd.NewVar(from)
	k.Repeat(func() Condition {
		rows := simd.Span(next.Get(), k.Lanes())
		body(rows)
		next.Set(rows.First.Add(rows.Lanes))
		return next.Get().Less(to)
	})
}

// bitsBefore returns a bit for each of some rows where a mask is true, unless it is past the end of their run.
func bitsBefore(end Index, rows Rows, m Mask) Index {
	if rows.Lanes == 1 {
		return m.Bits()
	}
	return m.Bits().LowBits(end.Sub(rows.First).Min(rows.Lanes))
}

// scanRun tries the probe against a run of rows. It calls found with a bit for each of some rows that meets it.
func (q probe) scanRun(k *Kernel, columns Axes, from, to Index, found func(rows Rows, bits Index)) {
	eachVector(k, from, to, func(rows Rows) {
		k.Shortcuts(func(skipUnless func(Mask)) {
			other := newPath(columns.At(rows).Vec())
			skipUnless(q.apart(other).Not())
			found(rows, bitsBefore(to, rows, q.meets(other)))
		})
	})
}

// widened returns a radius widened into a reach, for a path whose coordinates add up to some size.
func widened(radius, size Float) Float {
	return radius.Mul(kernel.TouchScale).Add(size.Mul(kernel.BlurScale))
}

// BoundPaths does a BoundJob, and returns the number of groups of each kind.
func BoundPaths(k *Kernel) {
	j := simd.Arg[*kernel.BoundJob](k, "j")
	dims := dimsOf(k, j.Field("Pos"))
	enclosed := k.Case(j.Field("Spheres", "XY").Len().Greater(0))
	oversized, nearWall := newGroupList(k, j.Field("Oversized")), newGroupList(k, j.Field("NearWall"))
	k.Each(j.Field("Rows").Len(), func(i Rows) {
		p := newPath(pathColumns(j.Field("From"), dims).At(j.Field("Rows").At(i).Indices()).Vec())
		move := p.vel.Scale(j.Field("HalfTime").Float())
		middle, half := p.pos.Add(move), simd.Map(move, Float.Abs)
		var size Float
		for axis := range dims {
			size = size.Add(middle[axis].Abs().Add(half[axis].Add(half[axis])))
		}
		p.reach = widened(p.reach, size)
		pathColumns(j, dims).At(i).Store(p.numbers())
		j.Field("Keys").At(i).Store(cellKey(j.Field("Grid"), middle))
		if halfTime := j.Field("HalfTime").Float(); enclosed {
			p.enclose(halfTime, halfTime, j.Field("Grid", "PerCell").Float()).store(j.Field("Spheres"), i)
		}
		var far Mask
		for axis := range half {
			half[axis] = half[axis].Add(p.reach)
			far = far.Or(half[axis].Greater(j.Field("HalfCell").Float()))
		}
		crosses := around(middle, half).crosses(j.Field("Fence"))
		oversized.add(0, i, far.Bits())
		nearWall.add(0, i, crosses.Bits())
	})
	k.Result("oversized", oversized.count.Get())
	k.Result("nearWall", nearWall.count.Get())
}

// Meets reports whether a row of some paths comes within reach of a probe.
func Meets(k *Kernel) {
	paths, q := simd.Arg[*kernel.Paths](k, "paths"), simd.Arg[*kernel.Probe](k, "probe")
	row := k.IndexArg("row")
	dims := dimsOf(k, paths.Field("Pos"))
	k.Result("meets", loadProbe(q, dims).meets(newPath(pathColumns(paths, dims).At(row).Vec())))
}

// Scan does a ScanJob, and returns the number of groups found.
func Scan(k *Kernel) {
	j := simd.Arg[*kernel.ScanJob](k, "j")
	dims := dimsOf(k, j.Field("Paths", "Pos"))
	q, found := loadProbe(j.Field("Probe"), dims), newGroupList(k, j.Field("Found"))
	k.For(0, j.Field("Runs").Len(), 1, func(n Index) {
		run := j.Field("Runs").At(n)
		q.scanRun(k, pathColumns(j.Field("Paths"), dims), run.Field("From").Index(), run.Field("To").Index(), func(rows Rows, bits Index) {
			found.add(0, rows, bits)
		})
	})
	k.Result("found", found.count.Get())
}
