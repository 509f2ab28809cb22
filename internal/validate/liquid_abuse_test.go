package validate

import (
	"fmt"
	"math"
	"runtime"
	"testing"

	"github.com/mote-engine/mote"
)

func TestLiquidTakesBadInput(t *testing.T) {
	testLiquids(t, []Experiment{overfilled, placedTwice, placedAtOnePoint, mercuryOnAir, pitchDrop})
}

func speedOf(d drop) float64 { return d.velocity.Len() }

var overfilled = Experiment{Name: "overfilled", Dims: both, run: func(t *trial) {
	// A tap pours four times what a sealed box holds.
	const seconds, tapSpeed = 4, 40
	side := byDims(t, 24.0, 10)
	size := t.vec(side, side, side)
	room := len(sites(size))
	l := t.lab(mote.Config{Gravity: earth})
	l.wall(mote.Box{Max: size.Scale(pitch), Hollow: true})
	water, mouth := l.water(), t.vec(side/2, side-2, side/2)
	_, err := l.AddEmitter(mote.Emitter{
		Material: water, Rate: float64(room), Stop: new(float64(seconds)),
		In:     mote.Box{Min: mouth.Sub(t.vec(3, 1, 3)).Scale(pitch), Max: mouth.Add(t.vec(3, 1, 3)).Scale(pitch)},
		Launch: mote.Launch{Speed: mote.Fixed(tapSpeed * pitch), Direction: vec{Y: -1}},
	})
	t.must(err)
	fastest, escaped := 0.0, 0
	l.watch(seconds+2, 1, func() {
		if s := l.sample(water); len(s) > 0 {
			fastest, escaped = max(fastest, s.most(speedOf)), max(escaped, len(s)-countIn(asBalls(s), size))
		}
	})
	natural := math.Sqrt(tapSpeed*tapSpeed + 2*fall*side)
	t.exactly("Particles outside", escaped, 0)
	t.atLeast("Particles inside, over what fits", float64(l.Len())/float64(room), 0.9)
	t.atMost("Top speed, over that of a fall from the tap", fastest/natural, 3)
	t.atMost("Rms speed 2 s after the tap closes, over the same", l.sample(water).rmsSpeed()/natural, 0.25)
}}

func asBalls(s sample) (balls []mote.Particle) {
	for _, d := range s {
		balls = append(balls, mote.Particle{Position: d.at})
	}
	return balls
}

var placedTwice = Experiment{Name: "twice", Dims: both, run: func(t *trial) {
	// Whether the second lot is refused or makes room for itself, the pool ends as deep as its particles ask.
	size := t.vec(byDims(t, 40.0, 8), 20, 8)
	l := t.tank(size.Add(vec{Y: 200}))
	water := l.water()
	block := mote.Placement{Material: water, In: mote.Box{Max: size.Scale(pitch)}}
	t.must(l.Place(block))
	if err := l.Place(block); err != nil {
		l.fill(water, size, nil)
	}
	t.settles(l, water, size)
}}

var placedAtOnePoint = Experiment{Name: "one-point", Dims: both, run: func(t *trial) {
	size := t.vec(byDims(t, 20.0, 6), 20, 6)
	l := t.tank(size.Add(vec{Y: 200}))
	water := l.water()
	l.fill(water, size, nil)
	for range 200 {
		l.add(water, size.Scale(0.5*pitch), vec{})
	}
	t.settles(l, water, size)
}}

// settles checks that crowded water swells to its volume over a floor, and is not thrown about.
func (t *trial) settles(l lab, water mote.MaterialName, floor vec) {
	depth := float64(l.Len()) / (floor.X * max(1, floor.Z))
	var fastest, highest float64
	l.watch(6, 1, func() {
		s := l.sample(water)
		fastest, highest = max(fastest, s.most(speedOf)), max(highest, s.most(func(d drop) float64 { return d.at.Y }))
	})
	t.atMost("Top speed, over that of a fall from the surface", fastest/math.Sqrt(2*fall*depth), 1.5)
	t.atMost("Highest drop, in depths", highest/depth, 2)
	t.within("Level at the end", l.sample(water).level(0, floor.X, floor.Z), depth, 0.05)
}

// It counts what the whole process allocates, so it does not run in parallel.
func TestLiquidFlungFarAwayCostsLittle(t *testing.T) {
	for _, dims := range both {
		t.Run(fmt.Sprintf("%dD", dims), func(t *testing.T) { testLiquid(t, Experiment{run: flung}, Setting{Dims: dims, Scale: 1}) })
	}
}

func flung(t *trial) {
	const far = 1e6
	size := t.vec(20, 20, 6)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	l := t.lab(mote.Config{Gravity: earth})
	l.wall(mote.Box{Max: size.Add(vec{Y: 20}).Scale(pitch), Hollow: true})
	water := l.water()
	l.fill(water, size, nil)
	pool := uint64(l.Len())
	l.add(water, t.vec(-far, far, far), vec{})
	l.add(water, vec{X: -1}, t.vec(-far, -far, far))
	shot := l.add(water, vec{X: 2}, vec{X: far})
	l.run(1)
	runtime.ReadMemStats(&after)

	var rest sample
	for _, d := range l.sample(water) {
		if d.id < pool {
			rest = append(rest, d)
		}
	}
	t.atMost("Megabytes allocated", float64(after.TotalAlloc-before.TotalAlloc)/1e6, 32)
	t.within("Distance flown", l.get(shot).Position.X, far, 0.01)
	t.within("Level of the pool left behind", rest.level(0, size.X, size.Z), size.Y, 0.03)
	t.atMost("Its rms speed, % of √(g × depth)", 100*rest.rmsSpeed()/math.Sqrt(fall*size.Y), 1)
	t.atMost("Energy is a number", l.energy(), math.MaxFloat64)
}

var mercuryOnAir = Experiment{Name: "density-ratio", Dims: both, run: func(t *trial) {
	// A liquid lies on one a thousand times lighter. They trade places.
	size := t.vec(byDims(t, 24.0, 8), 16, 8)
	l := t.tank(size.Add(vec{Y: 24}))
	light, heavy := l.liquid(mote.Material{Density: 1}), l.water()
	isLight := func(site vec) bool { return site.Y < 7+2*site.X/size.X }
	l.fill(light, size, isLight)
	l.fill(heavy, size, func(site vec) bool { return !isLight(site) })
	t.gainsNothing(l, 8)
	t.within("Centre of the heavy liquid, in spacings", l.sample(heavy).center().Y, size.Y/4, 0.15)
	t.atLeast("Centre of the light one", l.sample(light).center().Y, 0.65*size.Y)
}}

var pitchDrop = Experiment{Name: "pitch", Dims: both, run: func(t *trial) {
	// A block of pitch falls, lands with a stone in it, and keeps its shape.
	side := byDims(t, 20.0, 8)
	block := t.vec(side, side, side)
	l := t.tank(block.Scale(3))
	tar, center := l.liquid(mote.Material{Viscosity: 1e6}), block.Scale(1.5)
	stone := l.add(l.ball(2, mote.Material{Density: 3 * waterDensity}), center.Scale(pitch), vec{})
	l.fill(tar, block.Scale(2), func(site vec) bool {
		return min(site.X, site.Y) > side && (t.Dims == 2 || site.Z > side) && site.Sub(center).Len() > 2
	})
	t.gainsNothing(l, 3)
	s := l.sample(tar)
	t.near("Height of its centre, in spacings", s.center().Y, side/2+0.5, 1.5)
	t.atMost("The stone from that centre", l.get(stone).Position.Scale(1/pitch).Sub(s.center()).Len(), 1)
	t.atMost("Rms speed, % of √(g × height)", 100*s.rmsSpeed()/math.Sqrt(fall*side), 1)
}}

// gainsNothing runs for some seconds, and checks that the energy stays below its start.
func (t *trial) gainsNothing(l lab, seconds float64) {
	start, most := l.energy(), 0.0
	l.watch(seconds, 1, func() { most = max(most, l.energy()) })
	t.atMost("Most energy, over the start", most/start, 1.02)
}
