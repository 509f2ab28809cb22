package validate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote"
)

// A bed is sand at rest, twelve diameters deep, in a box with thin walls that stands in open space.
type bed struct {
	lab
	size vec
	top  mote.Particle // the highest grain in the middle
	id   uint64        // its id
}

func (t *trial) bed(height float64) bed {
	width := byDims(t, 1.2, 0.48)
	b := bed{lab: t.lab(mote.Config{Gravity: earth}), size: t.vec(width, height, width)}
	b.wall(mote.Box{Max: b.size, Hollow: true})
	b.stack(sand, t.grainsFor(12*grain, width), width)
	b.run(3)
	for id, p := range b.all() {
		if off := p.Position.Sub(b.size.Scale(0.5)); max(math.Abs(off.X), math.Abs(off.Z)) < width/4 && p.Position.Y > b.top.Position.Y {
			b.top, b.id = p, uint64(id)
		}
	}
	return b
}

// load lays a ball just above the middle of a copy of the bed.
func (b bed) load(radius, mass float64) (lab, mote.ParticleHandle) {
	l, m, at := b.clone(), sand, b.size.Scale(0.5)
	m.Radius, m.Mass, at.Y = mote.Fixed(radius), mote.Fixed(mass), b.top.Position.Y+grain+radius
	return l, l.add(l.material(m), at, vec{})
}

var heavyBall = Experiment{
	Name: "heavy", Title: "A heavy ball on a bed", Dims: both,
	About: "A ball 100 times as heavy as a grain is laid on sand 12 deep, whose floor is infinitely thin. It is 1 or 4 grains wide.",
	run: func(t *trial) {
		b := t.bed(2)
		for _, width := range []float64{1, 4} {
			l, h := b.load(width*grain/2, 100)
			sunk := 0.0
			for range 50 {
				l.run(0.1)
				for _, p := range l.all() {
					sunk = max(sunk, (p.Radius-p.Position.Y)/(2*p.Radius))
				}
			}
			label := fmt.Sprintf("%g wide: ", width)
			t.atMost(label+"its speed after 5 s", l.get(h).Velocity.Len(), restSpeed)
			t.atMost(label+"deepest in the floor, % of a diameter", 100*sunk, 15)
			t.exactly(label+"grains lost", l.Len()-countIn(l.all(), b.size), 0)
		}
	},
}

var bullet = Experiment{
	Name: "bullet", Title: "A fast ball strikes a bed", Dims: both,
	About: "A ball of a grain's size and three times its mass is shot down at that bed, at up to 100 diameters a step. " +
		"Its first impact is that of two free balls, with the impulse (1 + e) × reduced mass × closing speed.",
	run: func(t *trial) {
		const mass, radius, when = 3.0, grain / 2, 0.4 * tick
		b := t.bed(4)
		var impulseMiss, timeMiss, deepest, gain float64
		wrong, lost := 0, 0
		for _, speed := range []float64{10, 60, 300} {
			l, m := b.clone(), sand
			m.Radius, m.Mass = mote.Fixed(radius), mote.Fixed(mass)
			normal := t.vec(0.28, 0.96, 0)
			touch := b.top.Position.Add(normal.Scale(radius + b.top.Radius))
			h := l.add(l.material(m), touch.Add(vec{Y: speed*when + gravity*when*when/2}), vec{Y: -speed})
			start, before := l.Time(), l.stats()
			l.step()
			first := mote.Hit{Impulse: math.NaN()}
			if at := slices.IndexFunc(l.Hits(), func(hit mote.Hit) bool { return hit.Particle == h || hit.Other == h }); at >= 0 {
				first = l.Hits()[at]
			}
			if first.Particle.ID() != b.id {
				wrong++
			}
			closing := (speed + gravity*when) * normal.Y
			impulseMiss = max(impulseMiss, math.Abs(first.Impulse/((1+sand.Restitution)*closing/(1+1/mass))-1))
			timeMiss = max(timeMiss, math.Abs(first.Time-start-when)*speed/grain)
			for ; l.Time() < start+1; l.step() {
				deepest = max(deepest, touch.Y-l.get(h).Position.Y)
				gain = max(gain, (l.energy()-before.KineticEnergy-before.PotentialEnergy)/before.KineticEnergy)
			}
			lost += l.Len() - countIn(l.all(), b.size)
		}
		t.exactly("First impacts on the wrong grain", wrong, 0)
		t.atMost("Their place: worst miss, % of a diameter", 100*timeMiss, 5)
		t.atMost("Their impulse: worst miss, %", 100*impulseMiss, 2)
		t.atMost("Deepest that it gets, in diameters", deepest/grain, 10)
		t.atMost("Gain in energy, % of the ball's", 100*gain, 0.1)
		t.exactly("Grains lost", lost, 0)
	},
}

var overload = Experiment{
	Name: "overload", Title: "Loads that cannot be met", Dims: both,
	About: "A box with thin walls is given 1.3 times its volume of sand, and a ball a million times as heavy as a grain is laid on the bed. " +
		"No result is right here, but nothing may be lost, or move faster than twice the speed of a fall through the box.",
	run: func(t *trial) {
		calm := func(label string, l lab, size vec) {
			fastest := 0.0
			for range 180 {
				l.step()
				fastest = max(fastest, topSpeed(l.all()))
			}
			t.atMost(label+": top speed", fastest, 2*math.Sqrt(2*gravity*size.Y))
			t.exactly(label+": grains lost", l.Len()-countIn(l.all(), size), 0)
		}
		l, side, d := t.lab(mote.Config{Gravity: earth}), byDims(t, 0.8, 0.3), t.dice()
		size, material := t.vec(side, side, side), l.material(sand)
		l.wall(mote.Box{Max: size, Hollow: true})
		for range int(1.3 * side * side * cmp.Or(size.Z, 1) / t.volume(grain)) {
			l.add(material, size.Scale(0.5).Add(d.jitter(side/2-0.6*grain)), vec{})
		}
		calm("Overfilled", l, size)

		b := t.bed(1.2)
		l, _ = b.load(2*grain, 1e6)
		calm("Mass ratio of a million", l, b.size)
	},
}
