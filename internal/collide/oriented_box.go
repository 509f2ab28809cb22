package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// An orientedBox lies along a surface, so it is thin where that is flat, at any slant. A box along the world's
// axes is not, and a ball would be as near to hundreds of those as to the surface. A search of a large mesh waits
// mostly for memory, so the box is kept in float32, and with a node's children it fills less than a cache line.
type orientedBox struct {
	center, half [3]float32
	axes         [2][3]float32 // the third lies across both
}

// squareShare allows for axes that rounding has left not quite orthonormal.
const squareShare = 1 - 0x1p-20

func (b *orientedBox) frame() (first, second, third Vec) {
	first = fmath.FromFloats(b.axes[0])
	second = fmath.FromFloats(b.axes[1])
	return first, second, first.Cross(second)
}

// squareTo returns a lower bound on the square of the distance to p.
func (b *orientedBox) squareTo(p Vec) float64 {
	d := p.Sub(fmath.FromFloats(b.center))
	first := fmath.FromFloats(b.axes[0])
	second := fmath.FromFloats(b.axes[1])
	x := math.Abs(d.Dot(first)) - float64(b.half[0])
	y := math.Abs(d.Dot(second)) - float64(b.half[1])
	z := math.Abs(d.Dot(first.Cross(second))) - float64(b.half[2])
	// x + |x| is twice x if that is positive, and 0 if not, without a branch.
	twice := Vec{X: x + math.Abs(x), Y: y + math.Abs(y), Z: z + math.Abs(z)}
	return float64(twice.Dot(twice) * (squareShare / 4))
}

// away returns a plane that has the box behind it, as its normal and its distance from p. That is 0 if p is in the box.
func (b *orientedBox) away(p Vec) (normal Vec, distance float64) {
	d := p.Sub(fmath.FromFloats(b.center))
	first, second, third := b.frame()
	past := func(at float64, half float32) float64 { return at - fmath.Clamp(at, -float64(half), float64(half)) }
	beyond := Vec{X: past(d.Dot(first), b.half[0]), Y: past(d.Dot(second), b.half[1]), Z: past(d.Dot(third), b.half[2])}
	normal, length := first.Scale(beyond.X).AddScaled(second, beyond.Y).AddScaled(third, beyond.Z).Unit()
	if length == 0 {
		return normal, 0
	}
	return normal, beyond.Dot(beyond) / length
}

// meetsLine reports whether the line through a point meets the box between two multiples of way.
func (b *orientedBox) meetsLine(from, way Vec, least, most float64) bool {
	d := from.Sub(fmath.FromFloats(b.center))
	first, second, third := b.frame()
	for k, axis := range [...]Vec{first, second, third} {
		at := d.Dot(axis)
		rate := way.Dot(axis)
		half := float64(b.half[k])
		if rate < 0 {
			at = -at
		}
		// A line along the slab gives infinities, or on its face NaN, which fails both tests.
		if enter := (-half - at) / math.Abs(rate); enter > least {
			least = enter
		}
		if leave := (half - at) / math.Abs(rate); leave < most {
			most = leave
		}
		if least > most {
			return false
		}
	}
	return true
}

// boxRound returns a box round some triangles. Its first axis is their mean normal, and its second
// the way in which they spread most, unless a box along the world's axes is smaller.
func boxRound(triangles []Triangle) orientedBox {
	const mostSampled = 64
	stride := (len(triangles)+mostSampled-1)/mostSampled | 1
	var normal, mean Vec
	count := 0.0
	for i := 0; i < len(triangles); i += stride {
		t := &triangles[i]
		normal = normal.AddScaled(t.Normal, math.Copysign(1, normal.Dot(t.Normal)))
		mean = mean.Add(t.Corners[0]).Add(t.Corners[1]).Add(t.Corners[2])
		count += 3
	}
	normal, _ = normal.Unit()
	mean = mean.Scale(1 / count)
	axes := Frame(normal)
	var uu, uv, vv float64
	for i := 0; i < len(triangles); i += stride {
		for _, p := range triangles[i].Corners {
			u, v := p.Sub(mean).Dot(axes[1]), p.Sub(mean).Dot(axes[2])
			uu += float64(u * u)
			uv += float64(u * v)
			vv += float64(v * v)
		}
	}
	// The principal axis lies at half the angle of (uu - vv, 2 uv), which is that of its sum with (its length, 0).
	double := Vec{X: uu - vv, Y: uv + uv}
	principal, _ := double.Add(Vec{X: double.Len()}).Unit()
	along := axes[1].Scale(principal.X).AddScaled(axes[2], principal.Y)
	plain := boxAlong(normal, axes[1], triangles)
	turned := boxAlong(normal, along, triangles)
	if float64(turned.half[1])*float64(turned.half[2]) < float64(plain.half[1])*float64(plain.half[2]) {
		return turned
	}
	return plain
}

func boxAlong(normal, along Vec, triangles []Triangle) orientedBox {
	b := orientedBox{axes: [2][3]float32{normal.Floats(), along.Floats()}}
	first, second, third := b.frame()
	axes := [...]Vec{first, second, third}
	var lows, highs [3]float64
	var center Vec
	for k, axis := range axes {
		low, high := Never, -Never
		for i := range triangles {
			for j := range 3 {
				at := triangles[i].Corners[j].Dot(axis)
				if at < low {
					low = at
				}
				if at > high {
					high = at
				}
			}
		}
		lows[k] = low
		highs[k] = high
		center = center.AddScaled(axis, (low+high)/2)
	}
	// The sides are measured from the centre as it was rounded, and then rounded outward.
	b.center = center.Floats()
	for k, axis := range axes {
		middle := center.Rounded().Dot(axis)
		half := max(highs[k]-middle, middle-lows[k])
		b.half[k] = float32(float64(half*(1+0x1p-22)) + float64(0x1p-40*center.Abs().Sum()) + 1e-37)
	}
	return b
}
