package validate

import (
	"math"

	"github.com/mote-engine/mote"
)

var sunkenCrate = Experiment{
	Name: "sunken-crate", Title: "Crates on the bottom", Dims: both,
	About: "A crate twice as dense as water sinks at a tilt. It must come to rest, and press on the floor with its weight less Archimedes' lift. " +
		"One of 0.7 times the density starts flat on the floor, in a corner, with no water under it. It must rise to the surface within 10 s.",
	run: func(t *trial) {
		var unrest, miss, depth float64
		buried := 0
		for _, side := range sized(t, byDims(t, []float64{5, 12}, []float64{6}), byDims(t, []float64{2, 3, 4, 5, 8, 12, 20}, []float64{4, 6, 10})) {
			size, tank := t.vec(side, side*0.6, side), t.vec(2*math.Round(side+2), math.Round(1.5*side+4), 2*math.Round(0.6*side+2))
			p := t.pond(tank, side+4)
			crate := p.body(mote.Body{Shape: t.block(tank.Scale(0.51), size, 10), Density: 2 * waterDensity, Friction: 0.5})
			p.pour()
			r, state := p.settle(crate, vec{Y: 1}), p.state(crate)
			unrest, buried = max(unrest, r.unrest), max(buried, r.buried)
			miss = max(miss, percentOff(state.Support.Y, state.Mass*gravity/2))

			p = t.pond(tank, side+4)
			crate = p.body(mote.Body{Shape: t.block(size.Scale(0.5), size, 0), Density: 0.7 * waterDensity, Friction: 0.5})
			p.pour()
			under := func() float64 { return p.surface(0.7*volumeOf(size)) - p.state(crate).Position.Y/pitch - size.Y/2 }
			for p.Time() < 10 && under() > 0 {
				p.step()
			}
			depth = max(depth, under())
		}
		t.atMost("Heavy: speed at the end, in % of √(g × depth)", unrest, restingSpeed)
		t.atMost("Heavy: miss of the load on the floor, in %", miss, 5)
		t.exactly("Heavy: drops inside it", buried, 0)
		t.atMost("Light: depth of its top under the surface at the end, in spacings", depth, 0.5)
	},
}

var paddleWheel = Experiment{
	Name: "paddle-wheel", Title: "A wheel in a stream", Dims: both,
	About: "A wheel of eight blades, a fifth of a spacing thick, hangs on a hinge over an endless stream, and dips a third of its radius into it. " +
		"It is from a tenth to eight times as dense as water. Nothing brakes it, so its tips must come to move about as fast as the stream.",
	run: func(t *trial) {
		const depth, speed = 10, 25
		radius := byDims(t, 12.0, 9)
		slowest, fastest, gain := math.Inf(1), 0.0, 0.0
		for _, density := range sized(t, byDims(t, []float64{0.1, 8}, []float64{0.7}), []float64{0.1, 0.7, 8}) {
			size := t.vec(byDims(t, 80.0, 40), depth, 6)
			l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Max: size.Add(vec{Y: 3 * radius}).Scale(pitch), Edge: []mote.Edge{mote.EdgeWrap, mote.EdgeWall, mote.EdgeWall}[:t.Dims]}})
			hub := t.vec(size.X/2+0.3, depth+radius*2/3, size.Z/2)
			var blades []mote.Shape
			for k := range 4 {
				blades = append(blades, t.block(hub, vec{X: 2 * radius, Y: 0.2, Z: size.Z - 1}, 45*float64(k)+7))
			}
			wheel := l.body(mote.Body{Shapes: blades, Density: density * waterDensity})
			l.join(mote.Joint{Hinge: &mote.Hinge{At: hub.Scale(pitch), Axis: vec{Z: byDims(t, 0.0, 1)}}}, wheel)
			water := l.water()
			for _, site := range sites(size) {
				if !l.isInBody(site) {
					l.add(water, site.Scale(pitch), vec{X: speed * pitch})
				}
			}
			start := l.energy()
			var tips, stream float64
			l.watch(1, 2, func() { gain = max(gain, l.energy()/start-1) })
			l.watch(2, 2, func() {
				gain = max(gain, l.energy()/start-1)
				tips += l.state(wheel).Spin.Z * radius
				stream += l.sample(water).mean(func(d drop) float64 { return d.velocity.X })
			})
			slowest, fastest = min(slowest, tips/stream), max(fastest, tips/stream)
		}
		t.atLeast("Least speed of the tips, over the stream's", slowest, 0.7)
		t.atMost("Greatest speed of the tips, over the stream's", fastest, 1.4)
		t.atMost("Greatest rise of the energy, in %", 100*gain, 2)
	},
}

var bodyThroughDrop = Experiment{
	Name: "body-through-drop", Title: "A cup thrown at a drop", Dims: both,
	About: "Without gravity, a cup with walls a tenth of a spacing thick flies open side first at a blob of water, at 2 to 100 of its widths a second. " +
		"It has from a tenth to ten times the blob's mass. No drop may cross its bottom, momentum must be kept, and no energy gained.",
	run: func(t *trial) {
		size := t.vec(12, 8, 12)
		var drift, gain float64
		crossed := 0
		for _, speed := range sized(t, []float64{5, 100}, []float64{2, 5, 20, 100}) {
			for _, heavier := range []float64{0.1, 10} {
				l := t.lab(mote.Config{})
				water, blob := l.water(), t.vec(8, 8, 8)
				l.fill(water, blob, nil)
				cup := l.body(mote.Body{
					Shapes: t.hull(t.vec(4.3, -11, 3.8), size, 0.1, false), Velocity: vec{Y: speed * size.X * pitch},
					Mass: heavier * waterDensity * volumeOf(blob.Scale(pitch)),
				})
				rise := l.state(cup).Position.Y/pitch + 11
				before, under := l.stats(), map[uint64]bool{}
				l.watch(0.5, 1, func() {
					after, center, axes := l.stats(), l.state(cup).Position.Scale(1/pitch), l.axesOf(cup)
					drift = max(drift, after.Momentum.Sub(before.Momentum).Len()/before.Momentum.Len())
					gain = max(gain, after.KineticEnergy/before.KineticEnergy-1)
					for _, d := range l.sample(water) {
						offset := d.at.Sub(center)
						// A drop has crossed if it goes from over the bottom to under it, and is well within the rim at both times.
						within := math.Abs(offset.Dot(axes[0])) < size.X/4 && math.Abs(offset.Dot(axes[2])) <= size.Z/4
						below := offset.Dot(axes[1]) < -rise
						if wasUnder, known := under[d.id]; known && !wasUnder && within && below {
							crossed++
						}
						under[d.id] = below || !within
					}
				})
			}
		}
		t.exactly("Drops that crossed its bottom", crossed, 0)
		t.atMost("Greatest change of momentum, in %", 100*drift, 1)
		t.atMost("Greatest rise of the energy, in %", 100*gain, 2)
	},
}
