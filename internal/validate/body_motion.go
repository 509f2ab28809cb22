package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var tumbling = Experiment{
	Name: "tumbling", Title: "A box that tumbles", Dims: []int{3}, Scalable: true,
	About: "A free box with sides 1 : 2 : 3 spins at 1 to 30 radians a second for 10 s, about any axis or nearly about its unstable middle one. " +
		"Its angular momentum is found from its axes and its spin.",
	run: func(t *trial) {
		size := vec{X: 0.1, Y: 0.2, Z: 0.3}
		square := vec{X: size.X * size.X, Y: size.Y * size.Y, Z: size.Z * size.Z}
		inertia := [3]float64{(square.Y + square.Z) / 12, (square.X + square.Z) / 12, (square.X + square.Y) / 12}
		d := t.dice()
		momentumMiss, energyMiss := 0.0, 0.0
		var flips []point
		for i, spin := range []vec{{X: 0.05, Y: 5}, d.direction(), d.direction().Scale(10), d.direction().Scale(30), {X: 1, Y: 30}} {
			l := t.lab(mote.Config{})
			h := l.body(mote.Body{Shape: t.box(vec{}, size, 0), Spin: spin})
			measure := func() (momentum vec, energy float64) {
				spin := l.state(h).Spin
				for k, axis := range l.axesOf(h) {
					momentum = momentum.Add(axis.Scale(inertia[k] * spin.Dot(axis)))
				}
				return momentum, momentum.Dot(spin) / 2
			}
			momentum, energy := measure()
			for l.Time() < 10 {
				l.step()
				now, nowEnergy := measure()
				momentumMiss = max(momentumMiss, 100*now.Sub(momentum).Len()/momentum.Len())
				energyMiss = max(energyMiss, percentOff(nowEnergy, energy), percentOff(l.energy(), energy))
				if i == 0 {
					flips = append(flips, point{X: l.Time(), Y: l.axesOf(h)[1].Y})
				}
			}
		}
		lowest := 1.0
		for _, p := range flips {
			lowest = min(lowest, p.Y)
		}
		t.atMost("Worst change of angular momentum, %", momentumMiss, 1)
		t.atMost("Worst change of energy, %", energyMiss, 1)
		t.atMost("The middle axis turns over: least cosine with its start", lowest, -0.99)
		t.plot(chart.Panel{Title: "The middle axis turns over", X: "time, s", Y: "cosine with its start", Series: []chart.Series{{Points: flips}}})
	},
}

var pendulum = Experiment{
	Name: "pendulum", Title: "A physical pendulum", Dims: both, Scalable: true,
	About: "A bar hinged at one end swings with the period 2π √(I / m g d) / AGM(1, cos(θ/2)), for an amplitude θ. " +
		"Its length is from 0.1 to 3 m, and θ from 5° to 160°.",
	run: func(t *trial) {
		const periods = 3
		stretch := func(degrees float64) float64 {
			a, b := 1.0, polar(degrees/2).X
			for range 8 {
				a, b = (a+b)/2, math.Sqrt(a*b)
			}
			return 1 / a
		}
		miss, loss := 0.0, 0.0
		var points []point
		for _, length := range []float64{0.1, 1, 3} {
			width := length / 10
			small := 2 * math.Pi * math.Sqrt((length*length/3+width*width/12)/(gravity*length/2))
			for _, degrees := range sized(t, []float64{5, 60, 120}, []float64{5, 30, 60, 90, 120, 140, 160}) {
				l := t.lab(mote.Config{Gravity: earth})
				h := l.body(mote.Body{Shape: t.box(polar(degrees-90).Scale(length/2), vec{X: length, Y: width, Z: width}, degrees-90)})
				l.join(mote.Joint{Hinge: &mote.Hinge{}}, h)
				swing := gravity * length / 2 * (1 - polar(degrees).X)
				// The energy is read at the ends of the swing.
				atEnd := func() float64 {
					l.periodOf(0, func() float64 { return -l.state(h).Spin.Z })
					return l.energy()
				}
				before := atEnd()
				period := l.periodOf(periods, func() float64 { return l.state(h).Position.X })
				miss = max(miss, percentOff(period, small*stretch(degrees)))
				loss = max(loss, 100*math.Abs(atEnd()-before)/swing/(periods+1))
				points = append(points, point{X: degrees, Y: period / small})
			}
		}
		t.atMost("Worst miss of the period, %", miss, 1)
		t.atMost("Worst change of energy in a period, %", loss, 2)
		t.plot(chart.Panel{Title: fmt.Sprintf("A pendulum in %dD", t.Dims), X: "amplitude, degrees", Y: "period, over that of a small swing",
			Series: []chart.Series{theory("theory", 0, 163, stretch), measured(points)}})
	},
}

var springLink = Experiment{
	Name: "links", Title: "Springs, motors and joints that break", Dims: both,
	About: "A mass on a link with a stiffness k swings with the period 2π √(m/k), down to ten steps a period, and stays put at any greater stiffness. " +
		"A motor with a torque τ spins a wheel up at τ / I. A joint that is loaded slowly breaks at its strength.",
	run: func(t *trial) {
		hang := func(l lab, link mote.Link, strength float64) (mote.BodyHandle, mote.JointHandle) {
			h := l.body(mote.Body{Shape: t.round(vec{Y: -1}, 0.1), Mass: 2})
			link.To = vec{Y: -1}
			return h, l.join(mote.Joint{Link: &link, Strength: strength}, h)
		}
		miss := 0.0
		for _, period := range []float64{10 * tick, 0.5, 2} {
			l := t.lab(mote.Config{})
			h, _ := hang(l, mote.Link{Stiffness: 2 * 4 * math.Pi * math.Pi / (period * period)}, 0)
			t.must(l.SetBodyVelocity(h, vec{Y: 0.1}, vec{}))
			miss = max(miss, percentOff(l.periodOf(10, func() float64 { return l.state(h).Position.Y + 1 }), period))
		}
		t.atMost("Spring: worst miss of the period, %", miss, 1)
		stretch := 0.0
		for _, stiffness := range []float64{1e6, 1e9, 1e15} {
			l := t.lab(mote.Config{Gravity: earth})
			h, _ := hang(l, mote.Link{Stiffness: stiffness}, 0)
			t.must(l.SetBodyVelocity(h, vec{X: 2}, vec{}))
			for range 120 {
				l.step()
				stretch = max(stretch, percentOff(l.state(h).Position.Len(), 1))
			}
		}
		t.atMost("Very stiff springs: greatest stretch, %", stretch, 0.1)

		l := t.lab(mote.Config{Gravity: earth})
		wheel := l.body(mote.Body{Shape: t.round(vec{}, 0.5), Mass: 8})
		l.join(mote.Joint{Hinge: &mote.Hinge{Motor: &mote.HingeMotor{Spin: 10, MaxTorque: 3}}}, wheel)
		l.run(1)
		t.within("Motor: spin after a second", l.state(wheel).Spin.Z, 3/(8*0.25*t.inertia()), 0.01)
		l.run(4)
		t.within("Motor: final spin", l.state(wheel).Spin.Z, 10, 0.001)

		miss = 0
		for _, strength := range []float64{5, 100, 3000} {
			l := t.lab(mote.Config{})
			_, joint := hang(l, mote.Link{}, strength)
			load := 0.0
			for _, err := l.JointState(joint); err == nil && load < 2*strength; _, err = l.JointState(joint) {
				load += strength / 200
				t.must(l.SetGravity(vec{Y: -load / 2}))
				l.step()
			}
			miss = max(miss, percentOff(load, strength))
		}
		t.atMost("Worst miss of the load that breaks a joint, %", miss, 5)
	},
}
