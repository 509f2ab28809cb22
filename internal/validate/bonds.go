package validate

import (
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
	"github.com/mote-engine/mote/internal/fmath"
)

// Bonds returns the experiments on ropes, cloth and soft bodies.
func Bonds() []Experiment {
	return []Experiment{catenary, pegs, bondSpring, bondStrength, cantilever, hungBody, fastRope, drape, softBlock}
}

// beadRadius is that of the balls of every rope here.
const beadRadius = 0.015

// rope lays balls along a path, and returns their handles.
func (l lab) rope(p mote.Placement, path ...vec) []mote.ParticleHandle {
	line := mote.Polyline{}
	for _, point := range path {
		line = append(line, point.Scale(l.t.Scale))
	}
	p.In = line
	return l.place(p)
}

// place returns the handles of the particles that it adds. It scales nothing but the spacing and the velocity.
func (l lab) place(p mote.Placement) (added []mote.ParticleHandle) {
	p.Spacing *= l.t.Scale
	p.Velocity = mote.VecRange{Min: p.Velocity.Min.Scale(l.t.Scale), Max: p.Velocity.Max.Scale(l.t.Scale)}
	first := l.Stats().Emitted
	l.t.must(l.Place(p))
	for id := first; id < l.Stats().Emitted; id++ {
		added = append(added, l.ParticleHandle(uint64(id)))
	}
	return added
}

func (l lab) pin(balls ...mote.ParticleHandle) {
	for _, h := range balls {
		l.t.must(l.PinParticle(h, mote.Pin{}))
	}
}

// load adds to the mass of a ball.
func (l lab) load(h mote.ParticleHandle, mass float64) {
	p, err := l.Particle(h)
	l.t.must(err)
	p.Mass += mass
	l.t.must(l.SetParticle(h, p))
}

func (l lab) positions(balls []mote.ParticleHandle) (points []vec) {
	for _, h := range balls {
		points = append(points, l.get(h).Position)
	}
	return points
}

// stretch returns by what share the bonds are longer than they should be, all together.
func (l lab) stretch() float64 {
	var now, rest float64
	for b := range l.Bonds() {
		length := l.get(b.A).Position.Sub(l.get(b.B).Position).Len() * l.t.Scale
		now += length
		rest += b.Length
	}
	return now/rest - 1
}

// bisect returns where a function that rises passes 0.
func bisect(low, high float64, f func(float64) float64) float64 {
	for range 100 {
		if middle := (low + high) / 2; f(middle) < 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

func cosh(x float64) float64 { return (fmath.Exp(x) + fmath.Exp(-x)) / 2 }
func sinh(x float64) float64 { return (fmath.Exp(x) - fmath.Exp(-x)) / 2 }

var catenary = Experiment{
	Name: "catenary", Title: "A hanging chain", Dims: both,
	About: "A chain of 100 balls begins as a V, with its ends pinned 0.4 to 0.95 of its length apart. After 20 s it should be the catenary " +
		"y = a cosh(x / a) of that length. It is then hung again with the mass of 100 more balls on its middle one, and by one end with that mass on the other.",
	run: func(t *trial) {
		const length = 100.2 * 2 * beadRadius
		hang := func(path ...vec) (lab, []mote.ParticleHandle) {
			l := t.lab(mote.Config{Gravity: earth})
			bead := l.material(mote.Material{Radius: mote.Fixed(beadRadius)})
			chain := l.rope(mote.Placement{Material: bead, Bond: &mote.Bond{}}, path...)
			l.pin(chain[0])
			return l, chain
		}
		panel := chart.Panel{Title: "A chain of 100 " + t.bodies(), X: "x", Y: "y"}
		var miss, plain, loaded float64
		watch := func(l lab, most *float64, seconds int) {
			for range 10 * seconds {
				l.run(0.1)
				*most = max(*most, l.stretch())
			}
		}
		for i, share := range sized(t, []float64{0.5, 0.9}, []float64{0.4, 0.6, 0.8, 0.95}) {
			end := vec{X: share * length / 2, Y: math.Sqrt(1-share*share) * length / 2}
			l, chain := hang(vec{X: -end.X, Y: end.Y}, vec{}, end)
			l.pin(chain[len(chain)-1])
			heavy := l.clone()
			watch(l, &plain, 20)

			points := l.positions(chain)
			first, last := points[0], points[len(points)-1]
			span, rise, arc := last.X-first.X, last.Y-first.Y, 2*beadRadius*float64(len(points)-1)
			// A catenary's arc and rise over a span satisfy arc² - rise² = (2a sinh(span / 2a))².
			a := bisect(span/50, 50*span, func(a float64) float64 { return math.Sqrt(arc*arc-rise*rise) - 2*a*sinh(span/(2*a)) })
			lowest := (first.X+last.X)/2 - a*fmath.Log((arc+rise)/(arc-rise))/2
			curve := func(x float64) float64 { return first.Y + a*(cosh((x-lowest)/a)-cosh((first.X-lowest)/a)) }
			var dots []point
			for k, p := range points {
				across := math.Abs(p.Y-curve(p.X)) / cosh((p.X-lowest)/a)
				miss = max(miss, across/(first.Y-curve(lowest)))
				if k%3 == 0 {
					dots = append(dots, point{X: p.X, Y: p.Y})
				}
			}
			panel.Series = append(panel.Series, theory(map[int]string{0: "catenary"}[i], first.X, last.X, curve),
				chart.Series{Name: map[int]string{0: "every third ball"}[i], Mark: chart.Dots, Points: dots})

			heavy.load(heavy.ParticleHandle(chain[len(chain)/2].ID()), 100)
			watch(heavy, &loaded, 3)
		}
		l, chain := hang(vec{}, polar(-30).Scale(length))
		l.load(chain[len(chain)-1], 100)
		watch(l, &loaded, 3)
		t.atMost("Worst distance from the catenary, % of its sag", 100*miss, 2)
		t.atMost("Greatest stretch, %", 100*plain, 1)
		t.atMost("Greatest stretch with the load, %", 100*loaded, 3)
		t.plot(panel)
	},
}

var pegs = Experiment{
	Name: "pegs", Title: "A chain on a peg", Dims: both,
	About: "A chain of 100 balls falls across a peg, with the mass of 50 balls on each end. Pegs have from 0.02 to 5 times the balls' radius, " +
		"and the balls are 1 to 2 diameters apart. The chain must still hang on the peg after 3 s.",
	run: func(t *trial) {
		slipped := 0
		for _, peg := range sized(t, []float64{0.02, 1}, []float64{0.02, 0.1, 0.3, 1, 5}) {
			for _, spacing := range sized(t, []float64{1, 2}, []float64{1, 1.2, 1.5, 2}) {
				l := t.lab(mote.Config{Gravity: earth})
				radius := peg * beadRadius * t.Scale
				l.wall(byDims[mote.Shape](t, mote.Circle{Radius: radius}, mote.Cylinder{From: vec{Z: -t.Scale}, To: vec{Z: t.Scale}, Radius: radius}))
				bead := l.material(mote.Material{Radius: mote.Fixed(beadRadius), Friction: 0.5})
				half := 100 * beadRadius * spacing
				chain := l.rope(mote.Placement{Material: bead, Spacing: 2 * beadRadius * spacing, Bond: &mote.Bond{}}, vec{X: -half, Y: 0.3}, vec{X: half, Y: 0.3})
				l.load(chain[0], 50)
				l.load(chain[len(chain)-1], 50)
				l.run(3)
				if !slices.ContainsFunc(l.positions(chain), func(p vec) bool { return p.Y > -0.2 }) {
					slipped++
				}
			}
		}
		t.exactly("Chains that fell off", slipped, 0)
	},
}

// swing returns the mean period of a quantity that swings about 0, over some periods, and how its last peak compares with its first.
func (l lab) swing(periods int, seconds float64, measure func() float64) (period, kept float64) {
	var crossings, peaks []float64
	before, peak := measure(), 0.0
	for l.Time() < seconds && len(crossings) <= periods {
		l.step()
		now := measure()
		peak = max(peak, now*now)
		if before < 0 && now >= 0 {
			crossings = append(crossings, l.Time()-l.Config().Step*now/(now-before))
			peaks = append(peaks, peak)
			peak = 0
		}
		before = now
	}
	if len(crossings) <= periods {
		return math.NaN(), math.NaN()
	}
	return (crossings[periods] - crossings[0]) / float64(periods), math.Sqrt(peaks[periods] / peaks[1])
}

var bondSpring = Experiment{
	Name: "bond-spring", Title: "A mass on a bond", Dims: both, Scalable: true,
	About: "A ball hangs from a pinned one by a bond with a stiffness k and no damping. Its period should be 2π √(m / k), from 300 steps down to 10. " +
		"With a damping ratio ζ = 0.05, ten swings should shrink it by exp(-20πζ). At any stiffness up to 10¹⁵ it must gain no energy. " +
		"On a bond that does not stretch, it should swing as a pendulum.",
	run: func(t *trial) {
		hang := func(bond mote.Bond, at, velocity vec) (lab, mote.ParticleHandle) {
			l := t.lab(mote.Config{Gravity: earth})
			bead := l.material(mote.Material{Radius: mote.Fixed(beadRadius)})
			top, ball := l.add(bead, vec{}, vec{}), l.add(bead, at, velocity)
			l.pin(top)
			t.must(l.SetBond(top, ball, bond))
			return l, ball
		}
		bounce := func(steps, damping float64) (period, kept float64) {
			rate := 2 * math.Pi / (steps * tick)
			l, ball := hang(mote.Bond{Stiffness: rate * rate, Damping: &damping}, vec{Y: -1}, vec{})
			return l.swing(11, 15*steps*tick, func() float64 { return l.get(ball).Position.Y + 1 + gravity/(rate*rate) })
		}
		var miss float64
		for _, steps := range sized(t, []float64{10, 13.7, 60}, []float64{10, 11.3, 13.7, 20, 60, 300}) {
			period, _ := bounce(steps, 0)
			miss = max(miss, math.Abs(period/(steps*tick)-1))
		}
		t.atMost("Worst miss of the period, %", 100*miss, 1)
		_, kept := bounce(60, 0)
		t.within("Amplitude left after ten swings, undamped", kept, 1, 0.01)
		_, kept = bounce(60, 0.05)
		t.within("The same with ζ = 0.05", kept, fmath.Exp(-math.Pi), 0.05)

		var gain float64
		for stiffness := 1e3; stiffness <= 1e15; stiffness *= sized(t, 31.6, 3.16) {
			l, _ := hang(mote.Bond{Stiffness: stiffness, Damping: new(0.0)}, vec{X: 1}, t.vec(1, 0, 1))
			start := l.energy()
			for range 120 {
				l.step()
				gain = max(gain, (l.energy()-start)/(start+gravity))
			}
		}
		t.atMost("Greatest gain of energy at any stiffness, %", 100*gain, 2)

		const degrees = 10
		l, ball := hang(mote.Bond{}, polar(degrees-90), vec{})
		period, kept := l.swing(11, 30, func() float64 { return l.get(ball).Position.X })
		const angle = degrees * math.Pi / 180
		t.within("Period of a pendulum, s", period, 2*math.Pi/math.Sqrt(gravity)*(1+angle*angle/16), 0.01)
		t.within("Its amplitude left after ten swings", kept, 1, 0.01)
	},
}

var bondStrength = Experiment{
	Name: "bond-strength", Title: "Breaking", Dims: both, Scalable: true,
	About: "A chain of 2 to 100 balls hangs by one end, stiff or stretchy, while gravity grows over 10 s. " +
		"Its top bond should break, and no other, when the weight below it reaches its strength.",
	run: func(t *trial) {
		var miss float64
		strays := 0
		for _, balls := range sized(t, []float64{2, 40}, []float64{2, 3, 10, 40, 100}) {
			for _, stiffness := range []float64{0, 1e4 * balls} {
				l := t.lab(mote.Config{})
				bead := l.material(mote.Material{Radius: mote.Fixed(beadRadius)})
				bond := mote.Bond{Stiffness: stiffness, Strength: (balls - 1) * gravity * t.Scale}
				chain := l.rope(mote.Placement{Material: bead, Bond: &bond}, vec{}, vec{Y: -2 * beadRadius * balls})
				l.pin(chain[0])
				for l.Time() < 15 && len(l.Breaks()) == 0 {
					t.must(l.SetGravity(earth.Scale(l.Time() / 10 * t.Scale)))
					l.step()
				}
				miss = max(miss, math.Abs(l.Time()/10-1))
				l.run(0.5)
				if _, err := l.BondBetween(chain[0], chain[1]); err == nil || l.Stats().Broken != 1 {
					strays++
				}
			}
		}
		t.atMost("Worst miss of the breaking load, %", 100*miss, 5)
		t.exactly("Chains that broke anywhere else", strays, 0)
	},
}

var cantilever = Experiment{
	Name: "cantilever", Title: "A rod held at one end", Dims: both, Scalable: true,
	About: "A level rope of 20 to 100 balls has its first two pinned. With a `bending` b, its lowest frequency should be ω = 100 b³ rad/s, " +
		"so that by beam theory its tip swings about a sag of 1.545 g / ω².",
	run: func(t *trial) {
		var miss float64
		for _, balls := range sized(t, []float64{50}, []float64{20, 50, 100}) {
			for _, bending := range []float64{0.5, 0.65, 0.8} {
				l := t.lab(mote.Config{Gravity: earth})
				bead := l.material(mote.Material{Radius: mote.Fixed(beadRadius)})
				rod := l.rope(mote.Placement{Material: bead, Spacing: 3 / balls, Bond: &mote.Bond{Bending: bending}}, vec{}, vec{X: 3})
				l.pin(rod[0], rod[1])
				sag := 0.0
				for range 360 {
					l.step()
					sag -= l.get(rod[len(rod)-1]).Position.Y / 360
				}
				rate := 100 * bending * bending * bending
				free := (balls - 1) / balls // The pins take one ball's length.
				miss = max(miss, math.Abs(sag/(1.545*gravity/(rate*rate)*free*free*free*free)-1))
			}
		}
		t.atMost("Worst miss of the sag, %", 100*miss, 10)
	},
}

var fastRope = Experiment{
	Name: "fast-rope", Title: "A rope thrown at a thin wall", Dims: both, Scalable: true,
	About: "A rope of 10 to 100 balls flies at 100 of its lengths a second, end on, broadside or aslant, in a closed box of walls without thickness.",
	run: func(t *trial) {
		escaped := 0
		var gain, stretch float64
		for _, balls := range sized(t, []float64{20}, []float64{10, 30, 100}) {
			for _, degrees := range sized(t, []float64{0, 40, 90}, []float64{0, 3, 20, 40, 70, 90}) {
				length := 2 * beadRadius * balls
				l := t.lab(mote.Config{})
				side := t.vec(1, 1, 1).Scale(2 * length * t.Scale)
				l.wall(mote.Box{Min: side.Scale(-1), Max: side, Hollow: true})
				bead := l.material(mote.Material{Radius: mote.Fixed(beadRadius), Restitution: 0.3, Friction: 0.3})
				velocity := vec{X: 100 * length}
				launch := mote.Launch{Velocity: mote.VecRange{Min: velocity, Max: velocity}}
				rope := l.rope(mote.Placement{Material: bead, Bond: &mote.Bond{}, Launch: launch}, vec{}, polar(degrees).Scale(length))
				start := l.energy()
				for range 30 {
					l.step()
					gain = max(gain, l.energy()/start-1)
				}
				for _, p := range l.positions(rope) {
					if max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) > 2*length {
						escaped++
					}
				}
				stretch = max(stretch, l.stretch())
			}
		}
		t.exactly("Balls that passed a wall", escaped, 0)
		t.atMost("Greatest gain of energy, %", 100*gain, 2)
		t.atMost("Greatest stretch of the rope after half a second, %", 100*stretch, 3)
	},
}

var hungBody = Experiment{
	Name: "hung-body", Title: "A body on a rope", Dims: both,
	About: "A round body of 100 to 100,000 times the mass of a ball hangs from a rope of 30 balls, and is pushed gently. It should swing with the period of " +
		"a physical pendulum. It is then let go from 80°, and the rope must not stretch. Last, without gravity, a moving body takes up a slack rope that is pinned to another.",
	run: func(t *trial) {
		const balls, radius = 30, 0.05
		const length = balls * 2 * beadRadius
		hang := func(mass, degrees, speed float64) (lab, mote.BodyHandle) {
			l, way := t.lab(mote.Config{Gravity: earth}), polar(degrees-90)
			body := l.body(mote.Body{Name: "bob", Shape: t.round(way.Scale(length+radius), radius), Mass: mass, Velocity: vec{X: speed}})
			bead := l.material(mote.Material{Radius: mote.Fixed(beadRadius)})
			pins := []mote.Pin{{At: vec{}}, {At: way.Scale(length * t.Scale), Body: "bob"}}
			l.rope(mote.Placement{Material: bead, Bond: &mote.Bond{Pins: pins}}, vec{}, way.Scale(length))
			return l, body
		}
		var miss, stretch, gain float64
		for _, mass := range sized(t, []float64{100, 1e4}, []float64{100, 1e3, 1e4, 1e5}) {
			l, body := hang(mass, 0, 0.2)
			// The pivot is the centre of the first ball.
			arm := length + radius - beadRadius
			inertia, moment := mass*(arm*arm+t.inertia()*radius*radius), mass*arm
			for k := range balls {
				depth := 2 * beadRadius * float64(k)
				inertia += depth * depth
				moment += depth
			}
			period := l.periodOf(sized(t, 1, 4), func() float64 { return l.state(body).Position.X })
			miss = max(miss, percentOff(period, 2*math.Pi*math.Sqrt(inertia/(moment*gravity))))

			l, body = hang(mass, 80, 0)
			start := l.energy()
			for range 90 {
				l.step()
				stretch = max(stretch, l.state(body).Position.Len()/(length+radius)-1)
				gain = max(gain, (l.energy()-start)/(mass*gravity*length))
			}
		}
		t.atMost("Worst miss of the period, %", miss, 1)
		t.atMost("Greatest stretch, %", 100*stretch, 1)
		t.atMost("Greatest gain of energy, %", 100*gain, 2)

		l := t.lab(mote.Config{})
		tug := l.body(mote.Body{Name: "tug", Shape: t.box(vec{X: 0.6}, cube(0.2), 0), Mass: 300, Velocity: vec{X: 2}})
		barge := l.body(mote.Body{Name: "barge", Shape: t.box(vec{X: -0.6}, cube(0.2), 0), Mass: 100})
		pins := []mote.Pin{{At: vec{X: -0.5 * t.Scale}, Body: "barge"}, {At: vec{X: 0.5 * t.Scale}, Body: "tug"}}
		l.rope(mote.Placement{Material: l.material(mote.Material{Radius: mote.Fixed(beadRadius)}), Bond: &mote.Bond{Pins: pins}}, vec{X: -0.48}, vec{Y: -0.3}, vec{X: 0.48})
		l.run(1)
		t.within("Momentum of the two bodies and the rope", l.stats().Momentum.X, 600, 1e-4)
		t.atLeast("Speed of the one that is towed, over the other's", l.state(barge).Velocity.X/l.state(tug).Velocity.X, 1)
	},
}
