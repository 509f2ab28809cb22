package validate

import (
	"math"

	"github.com/mote-engine/mote"
)

var narrowPipe = Experiment{
	Name: "narrow-pipe", Title: "A narrow pipe", Dims: both,
	About: "Two vessels are joined by a pipe 2.5 liquid radii wide, at several places and slopes, with thin walls or cut through a solid. " +
		"In 3D it is a slot between solids, or a round tube. One vessel starts 18 spacings deep and the other empty. Within 40 s their levels must meet.",
	run: func(t *trial) {
		d, worst := t.dice(), 0.0
		for k := range sized(t, byDims(t, 6, 2), 16) {
			degrees := []float64{0, 17, -30, 45}[k/2%4]
			if t.Dims == 3 && !t.Full {
				degrees = 17
			}
			apart := t.drainThroughPipe(d.jitter(1), degrees, k%2 == 1)
			worst = max(worst, apart)
		}
		t.atMost("Levels at the end: farthest apart, in spacings", worst, 2)
	},
}

// drainThroughPipe returns how far apart the levels of two vessels end. A wall between them has a pipe through it.
func (t *trial) drainThroughPipe(offset vec, degrees float64, thin bool) float64 {
	const width, vessel, wall, depth, height = 2.5 * dropRadius, 6, 4, 18, 24
	size := t.vec(2*vessel+wall+2, height, 4)
	l := t.tank(size)
	left := vessel + 1 + offset.X
	right := left + wall
	along := polar(degrees)
	rise := along.Y / along.X * wall
	from := t.vec(left, 4+offset.Y/2-rise/2, 2+offset.Z/2)
	to := from.Add(vec{X: wall, Y: rise})
	if t.Dims == 2 {
		l.pipeInPlane(from, to, width/along.X, height, thin)
	} else {
		l.pipeInSpace(from, to, width, size, thin)
	}
	water := l.water()
	l.fill(water, t.vec(left, depth, size.Z), func(site vec) bool { return site.X < left-dropRadius })

	// The vessels have upright sides, so counts give their levels.
	levels := func() (high, low float64) {
		s, floor := l.sample(water), max(1, size.Z)
		high = float64(s.count(func(d drop) bool { return d.at.X < left })) / (left * floor)
		low = float64(s.count(func(d drop) bool { return d.at.X > right })) / ((size.X - right) * floor)
		return high, low
	}
	apart := math.Inf(1)
	for l.Time() < 40 && apart > 1 {
		l.run(1)
		high, low := levels()
		apart = math.Abs(high - low)
	}
	return apart
}

// pipeInPlane adds a wall from the floor to some height, with a pipe through it whose ends are some way high.
func (l lab) pipeInPlane(from, to vec, opening, height float64, thin bool) {
	for _, side := range []float64{-1, 1} {
		lip, far := vec{Y: side * opening / 2}, vec{Y: side * height}
		outline := []vec{from.Add(far), from.Add(lip), to.Add(lip), to.Add(far)}
		for i := range outline {
			outline[i] = outline[i].Scale(pitch)
		}
		if thin {
			l.wall(mote.Polyline(outline))
		} else {
			l.wall(mote.Polygon(outline))
		}
	}
}

// pipeInSpace adds a wall across a tank, with a round tube through it if it is thin, and a slot if not.
func (l lab) pipeInSpace(from, to vec, width float64, size vec, thin bool) {
	along := to.Sub(from).Unit()
	if thin {
		// A cone that is nearly flat is a wall with a round hole in it.
		const wide = 1000
		l.wall(mote.Cone{From: from.Scale(pitch), To: to.Scale(pitch), Radii: [2]float64{width / 2 * pitch, width / 2 * pitch}})
		for _, end := range []vec{from, to} {
			l.wall(mote.Cone{From: end.Scale(pitch), To: end.Add(along.Scale(0.01)).Scale(pitch), Radii: [2]float64{width / 2 * pitch, wide * pitch}})
		}
		return
	}
	degrees := math.Atan2(along.Y, along.X) * 180 / math.Pi
	half := vec{X: to.Sub(from).Len() / 2, Y: size.Y, Z: size.Z}
	for _, side := range []float64{-1, 1} {
		center := from.Add(to).Scale(0.5).Add(along.Rotate(90).Scale(side * (half.Y + width/2)))
		l.wall(mote.Box{Min: center.Sub(half).Scale(pitch), Max: center.Add(half).Scale(pitch), Rotate: vec{Z: degrees}})
	}
}

var sieve = Experiment{
	Name: "sieve", Title: "A wall for one liquid", Dims: both,
	About: "Two layers of liquid, each 8 spacings deep, lie on a wall that names one of them. The other is under it, or is denser and lies over it. " +
		"Each case runs for 8 s with the materials in both orders.",
	run: func(t *trial) {
		var leaked, held, volume float64
		for _, heldOnTop := range []bool{true, false} {
			for _, heldFirst := range []bool{true, false} {
				a, b, c := t.strain(heldOnTop, heldFirst)
				leaked, held, volume = max(leaked, a), max(held, b), max(volume, c)
			}
		}
		t.atMost("The liquid that it names: most that passed, %", 100*leaked, 0)
		t.atMost("Worst change of that liquid's depth, in spacings", volume, 1)
		t.atMost("The other: most that stayed, %", 100*held, 5)
	},
}

// strain returns the shares of the named liquid below a sieve and of the other above it, and how far the first is from its depth.
func (t *trial) strain(heldOnTop, heldFirst bool) (leaked, stayed, depthChange float64) {
	const level, layer = 16, 8
	size := t.vec(byDims(t, 20.0, 6), level+2*layer, 6)
	l := t.tank(size.Add(vec{Y: 8}))
	var oil, water mote.MaterialName
	if heldFirst {
		oil = l.liquid(mote.Material{Density: 0.8 * waterDensity})
		water = l.water()
	} else {
		water = l.water()
		oil = l.liquid(mote.Material{Density: 0.8 * waterDensity})
	}
	sieve := byDims[mote.Shape](t,
		mote.Segment{From: vec{X: -1, Y: level * pitch}, To: vec{X: 2, Y: level * pitch}},
		mote.Box{Min: vec{X: -1, Y: (level - 0.5) * pitch, Z: -1}, Max: vec{X: 2, Y: level * pitch, Z: 2}})
	_, err := l.AddCollider(mote.Collider{Shape: sieve, Materials: []mote.MaterialName{oil}})
	t.must(err)
	// The interface slopes, or a denser layer on top could balance there for long.
	isOil := func(site vec) bool { return site.Y > level+layer+2*(site.X/size.X-0.5) == heldOnTop }
	l.fill(oil, size, func(site vec) bool { return site.Y > level && isOil(site) })
	l.fill(water, size, func(site vec) bool { return site.Y > level && !isOil(site) })
	l.run(8)
	share := func(s sample, is func(drop) bool) float64 { return float64(s.count(is)) / float64(len(s)) }
	leaked = share(l.sample(oil), func(d drop) bool { return d.at.Y < level })
	stayed = share(l.sample(water), func(d drop) bool { return d.at.Y > level })
	return leaked, stayed, math.Abs(2*(l.sample(oil).center().Y-level) - layer)
}
