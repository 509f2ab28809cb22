package validate

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// Each of these is a way in which a liquid could gain energy, or be kept from rest.
func TestLiquidGetsNoEnergyFromNothing(t *testing.T) {
	testLiquids(t, []Experiment{glidingTank, driftingBodies, jammedCorks, stonyPuddle, shutInNook, abuttingLayers})
}

// slipOf returns the rms speed of some drops against a velocity, in percent of sqrt(g × depth).
func slipOf(s sample, velocity vec, depth float64) float64 {
	return 100 * math.Sqrt(s.mean(func(d drop) float64 { return d.velocity.Sub(velocity).Dot(d.velocity.Sub(velocity)) })/(fall*depth))
}

var glidingTank = Experiment{Name: "gliding", Dims: flat, run: func(t *trial) {
	// By Galileo's principle, water round a sunken crate is as still in a tank that glides as in one that stands.
	d, size, worst := t.dice(), vec{X: 24, Y: 14}, 0.0
	for range 4 {
		velocity := polar(d.Between(0, 360)).Scale(d.Between(10, 40))
		l := t.lab(mote.Config{Gravity: earth})
		_, err := l.AddCollider(mote.Collider{
			Shape: mote.Box{Max: size.Add(vec{Y: 10}).Scale(pitch), Hollow: true}, Motion: mote.Motion{Velocity: velocity.Scale(pitch)},
		})
		t.must(err)
		crate := t.block(vec{X: d.Between(8, 16), Y: 2}, vec{X: 10, Y: 4}, 0)
		l.body(mote.Body{Shape: crate, Density: 3 * waterDensity, Friction: 0.5, Velocity: velocity.Scale(pitch)})
		water := l.water()
		for _, site := range sites(size) {
			if !l.isInBody(site) {
				l.add(water, site.Scale(pitch), velocity.Scale(pitch))
			}
		}
		l.run(1)
		l.watch(0.5, 3, func() { worst = max(worst, slipOf(l.sample(water), velocity, size.Y)) })
	}
	t.atMost("Speed against the tank, in % of √(g × depth)", worst, 3)
}}

var driftingBodies = Experiment{Name: "drifting", Dims: flat, run: func(t *trial) {
	// What a blob does to the bodies that it meets cannot depend on how fast they all drift.
	d, worst := t.dice(), 0.0
	for range 6 {
		drift, closing := polar(d.Between(0, 360)).Scale(100*pitch), vec{X: d.Between(10, 20) * pitch}
		l := t.lab(mote.Config{})
		for _, y := range []float64{3, 8.2} {
			l.body(mote.Body{Shape: t.block(vec{X: 24, Y: y}, vec{X: 6, Y: 5}, 0), Density: d.Between(0.2, 4) * waterDensity, Velocity: drift})
		}
		water := l.water()
		for _, site := range sites(vec{X: 20, Y: 12}) {
			l.add(water, site.Scale(pitch), drift.Add(closing))
		}
		// This is the kinetic energy in the frame that drifts, but for a constant.
		energy := func() float64 { return l.stats().KineticEnergy - l.stats().Momentum.Dot(drift) }
		least, scale := energy(), waterDensity*float64(l.Len())*pitch*pitch*closing.Dot(closing)/2
		l.watch(1.5, 1, func() {
			least = min(least, energy())
			worst = max(worst, (energy()-least)/scale)
		})
	}
	t.atMost("Rise of the energy, in % of the blob's", 100*worst, 2)
}}

var jammedCorks = Experiment{Name: "jammed", Dims: flat, run: func(t *trial) {
	// A light cork is jammed under a sloping roof, where a stream of thin or slightly thick liquid must pass it.
	// Its support is hundreds of times its weight.
	const patience = 12
	d, longest, gain := t.dice(), 0.0, 0.0
	for k := range 6 {
		size, radius := vec{X: 20, Y: 8}, d.Between(1.2, 2.4)
		l, center := t.tank(size.Add(vec{Y: 12})), vec{X: d.Between(11, 13), Y: radius}
		touch := center.Add(polar(75).Scale(radius))
		eaves, tip := touch.Add(polar(165).Scale(3)), touch.Add(polar(-15).Scale(2))
		l.wall(mote.Polyline{eaves.Add(vec{Y: 18}).Scale(pitch), eaves.Scale(pitch), tip.Scale(pitch)})
		cork, err := l.AddMaterial(mote.Material{Radius: mote.Fixed(radius * pitch), Density: 0.02 * waterDensity, Friction: 0.8, RollingFriction: 0.2})
		t.must(err)
		l.add(cork, center.Scale(pitch), vec{})
		p := pond{l, l.liquid(mote.Material{Viscosity: []float64{0, 0.004, 0.012}[k%3]}), size}
		l.fill(p.water, vec{X: center.X - 3, Y: 16}, nil)
		start := l.energy()
		least := start
		l.watch(3, 1, func() {
			least = min(least, l.energy())
			gain = max(gain, (l.energy()-least)/start)
		})
		longest = max(longest, p.timeToRest(patience))
	}
	t.atMost("Rise of the energy, in % of its start", 100*gain, 2)
	t.atMost("Seconds until rest", longest, patience-1)
}}

// timeToRest returns the seconds until a pond has been at rest for two, up to some limit.
func (p pond) timeToRest(limit float64) float64 {
	since := 0.0
	for p.Time() < min(since+2, limit) {
		p.run(0.1)
		if slipOf(p.sample(p.water), vec{}, p.size.Y) > restingSpeed {
			since = p.Time()
		}
	}
	return p.Time()
}

var stonyPuddle = Experiment{Name: "stony", Dims: flat, run: func(t *trial) {
	// Drops lodge in nooks between stones that are too small for them. That must not keep the surface stirring.
	const patience = 20
	d, worst := t.dice(), 0.0
	for range 8 {
		p := t.pond(vec{X: 24, Y: 3}, 8)
		for x := 2.0; x < p.size.X; x += 3 {
			stone, err := p.AddMaterial(mote.Material{Radius: mote.Fixed(d.Between(0.7, 1.4) * pitch), Density: 2.5 * waterDensity, Friction: 0.4, RollingFriction: 0.1})
			t.must(err)
			p.add(stone, vec{X: x, Y: d.Between(4.5, 6)}.Scale(pitch), vec{})
		}
		p.pour()
		worst = max(worst, p.timeToRest(patience))
	}
	t.atMost("Seconds until rest", worst, patience-1)
}}

var shutInNook = Experiment{Name: "nook", Dims: flat, run: func(t *trial) {
	// A pebble sinks into a wedge, on more drops than there is room for under it. They must get out.
	d, worst := t.dice(), 0.0
	for range 6 {
		l, tip, radius := t.lab(mote.Config{Gravity: earth}), d.jitter(1), d.Between(1.1, 1.4)
		l.wall(mote.Polyline{tip.Add(vec{X: -8, Y: 24}).Scale(pitch), tip.Scale(pitch), tip.Add(vec{X: 8, Y: 24}).Scale(pitch)})
		pebble := l.body(mote.Body{Shape: t.round(tip.Add(vec{Y: 4.5}).Scale(pitch), radius*pitch), Density: 20 * waterDensity, Friction: 0.5})
		water := l.water()
		for range 12 {
			l.add(water, tip.Add(vec{Y: 2.3}).Add(d.jitter(0.2)).Scale(pitch), vec{})
		}
		l.run(5)
		center := l.state(pebble).Position.Y / pitch
		under := l.sample(water).count(func(d drop) bool { return d.at.Y < center })
		height := center - tip.Y
		worst = max(worst, float64(under)-(height*height/3-math.Pi*radius*radius/2))
	}
	t.atMost("Drops under it, beyond the room there", worst, 3)
}}

var abuttingLayers = Experiment{Name: "abutting", Dims: flat, run: func(t *trial) {
	// Two boxes that only touch must not be filled with lattices that are pressed together, whichever comes first.
	worst := 0.0
	for k, depth := range []float64{4.5, 4.6, 4.75, 6.51, 8.55, 4.9} {
		l := t.tank(vec{X: 12, Y: 30})
		layers := []mote.Placement{
			{Material: l.water(), In: mote.Box{Max: vec{X: 12, Y: depth}.Scale(pitch)}},
			{Material: l.water(), In: mote.Box{Min: vec{Y: depth * pitch}, Max: vec{X: 12, Y: 2 * depth}.Scale(pitch)}},
		}
		t.must(l.Place(layers[k%2]))
		t.must(l.Place(layers[1-k%2]))
		start := l.energy()
		l.watch(1, 2, func() { worst = max(worst, l.energy()/start-1) })
	}
	t.atMost("Rise of the energy, in %", 100*worst, 2)
}}
