package validate

import (
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var hopper = Experiment{
	Name: "hopper", Title: "Flow from a hopper", Dims: flat,
	About: "Sand drains through an opening D in the flat floor of a hopper 60 diameters σ wide, for 10 s. What leaves is put back on top, so the fill stays the same. " +
		"Beverloo's law has the flow go as (D - kσ)^1.5, whatever the fill. LAMMPS gives k from 1.5 to 1.9.",
	run: func(t *trial) {
		shallow, deep := t.silo(60), t.silo(100)
		var flows, roots []point
		for _, opening := range sized(t, []float64{8, 13, 20}, []float64{8, 10, 12, 14, 16, 18, 20}) {
			flow := shallow.flow(opening, sized(t, 32/opening, 10))
			flows, roots = append(flows, point{X: opening, Y: flow}), append(roots, point{X: opening, Y: math.Cbrt(flow * flow)})
		}
		deepFlow := deep.flow(8, sized(t, 4.0, 10))
		gradient, intercept := fitLine(roots)
		k := -intercept / gradient
		beverloo := func(opening float64) float64 { return math.Pow(gradient*max(0, opening-k), 1.5) }
		t.within("Flow at a fill of 100 over that at 60, for D = 8σ", deepFlow/flows[0].Y, 1, 0.1)
		t.between("Beverloo's k", k, 1, 3)
		t.atMost("Flow: worst miss of the fitted law, %", worstMiss(flows, beverloo), 5)
		t.plot(chart.Panel{Title: "Flow against the opening", X: "D / σ", Y: "grains a second", Series: []chart.Series{
			theory("Beverloo, fitted", 0, 21, beverloo),
			{Name: "fill of 60", Mark: chart.Dots, Points: flows},
			{Name: "fill of 100", Mark: chart.Rings, Color: 1, Points: []point{{X: 8, Y: deepFlow}}},
		}})
	},
}

const siloWidth = 60 * grain

// A silo is a hopper full of sand at rest. Its opening is yet to be made.
type silo struct {
	lab
	top float64
}

func (t *trial) silo(fill float64) silo {
	l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Min: vec{Y: -2}, Max: vec{X: siloWidth, Y: 2 * fill * grain}}})
	l.wall(mote.Segment{To: vec{X: siloWidth}})
	l.stack(sand, t.grainsFor(fill*grain, siloWidth), siloWidth)
	l.run(1.5)
	return silo{l, fill * grain}
}

// flow returns the grains a second that leave a copy of the silo, once the flow is steady. The opening is in diameters.
func (s silo) flow(opening, seconds float64) float64 {
	const startUp, inlets = 1.0, 50
	l := s.clone()
	var floor mote.ColliderHandle
	for h := range l.Colliders() {
		floor = h
	}
	lip := (siloWidth - opening*grain) / 2
	l.t.must(l.SetCollider(floor, mote.Collider{Shape: mote.Segment{To: vec{X: lip}}}))
	l.wall(mote.Segment{From: vec{X: siloWidth - lip}, To: vec{X: siloWidth}})
	returned := 0
	drain := func(seconds float64) float64 {
		before := returned
		steps := math.Round(seconds / tick)
		for range int(steps) {
			l.step()
			for _, id := range below(l.World, -5*grain) {
				p, inlet := l.get(l.ParticleHandle(id)), returned*19%inlets // 19 spreads them, and comes to each in turn
				p.Position = vec{X: (float64(inlet) + 0.5) * siloWidth / inlets, Y: s.top + 15*grain}
				p.Velocity, p.Spin = vec{Y: -2}, vec{}
				l.set(l.ParticleHandle(id), p)
				returned++
			}
		}
		return float64(returned-before) / (steps * tick)
	}
	drain(startUp)
	return drain(seconds)
}

// below returns the ids of the particles under a height, in order.
func below(w *mote.World, height float32) (ids []uint64) {
	for batch := range w.Particles() {
		for i, y := range batch.Y {
			if y < height {
				ids = append(ids, batch.ID[i])
			}
		}
	}
	slices.Sort(ids)
	return ids
}
