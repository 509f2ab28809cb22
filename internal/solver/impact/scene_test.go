package impact_test

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/impact"
)

type vec = fmath.Vec

const step = 1.0 / 60

// A recipe describes one step of a gas of balls about 1 across, which move about 0.3 a step.
type recipe struct {
	dims, count int
	edge        collide.Edge
	size        vec
	scale       float64
	gravity     float64
	large, fast []float64 // factors on the radius and the speed of the first balls
	restitution float64
	// The shares of balls that are held, that are sensors and that have forces of their own.
	held, sensors, pushed float64
}

// randomRecipe returns a long, thin gas, which can be cut into many subdomains.
func randomRecipe(r *fmath.Rand, count int) recipe {
	pick := func(values ...float64) float64 { return values[r.Uint64()%uint64(len(values))] }
	c := recipe{
		dims: int(pick(2, 3)), count: count, edge: collide.Edge(pick(float64(collide.Open), float64(collide.Wall), float64(collide.Wrap))),
		scale: pick(1, 1000, 0.001), gravity: pick(0, 0, 10, 500), restitution: pick(1, 0.9),
		large: []float64{pick(1, 1, 2, 4), pick(1, 2)}, fast: []float64{1, 1, pick(1, 1, 5, 30), pick(1, 1, 1, 5, 300)},
	}
	c.size = vec{X: float64(count) * r.Between(3, 10) / 10, Y: 10}
	if c.dims == 3 {
		c.size.X, c.size.Z = c.size.X/10, 10
	}
	return c
}

func (c *recipe) input(r *fmath.Rand) *impact.Input {
	var edges [3]collide.Edge
	for axis := range c.dims {
		edges[axis] = c.edge
	}
	space := collide.NewSpace(c.dims, fmath.Box{Max: c.size.Scale(c.scale)}, edges)
	in := &impact.Input{
		Balls: particles.New(c.dims, true), Surfaces: []collide.Surface{{Restitution: c.restitution}}, Walls: collide.NewWalls(&space, collide.Surface{Restitution: -1}, nil),
		Rules: collide.Rules{Step: step}, Gravity: vec{X: 0.6, Y: -0.8}.Scale(c.gravity * c.scale),
	}
	factor := func(factors []float64, i int) float64 {
		if i < len(factors) {
			return factors[i]
		}
		return 1
	}
	var rows []particles.Row
	for i := 0; i < c.count; {
		radius := r.Between(0.45, 0.5) * factor(c.large, i)
		inset := vec{X: radius, Y: radius, Z: radius * float64(c.dims-2)}.Scale(1.01)
		if c.edge == collide.Wrap {
			inset = vec{}
		}
		row := particles.Row{
			ID: uint64(i), Pos: r.InBox(fmath.Box{Min: inset, Max: c.size.Sub(inset)}).Scale(c.scale), Radius: radius * c.scale,
			Vel: r.Direction(c.dims).Scale(r.Between(0.2, 0.4) / step * factor(c.fast, i) * c.scale), Mass: r.Between(1, 3),
		}
		if !slices.ContainsFunc(rows, func(o particles.Row) bool {
			return space.Nearest(o.Pos.Sub(row.Pos)).Len() < 1.01*(o.Radius+row.Radius)
		}) {
			rows, i = append(rows, row), i+1
		}
	}
	slices.SortFunc(rows, func(a, b particles.Row) int { return cmp.Compare(a.Pos.X, b.Pos.X) })
	for _, row := range rows {
		plan := motion.Plan{V: row.Vel, A: in.Gravity}
		if r.Float() < c.pushed {
			plan.A = r.Direction(c.dims).Scale(300 * c.scale)
		}
		if r.Float() < c.sensors {
			row.Flags |= particles.Sensor
		}
		bend, speed := plan.A, 0.0
		if r.Float() < c.held {
			row.Flags, in.Held, bend, speed = row.Flags|particles.Held, in.Held+1, vec{}, row.Vel.Len()
		}
		if in.Balls.Append(&row); c.pushed > 0 {
			in.Plans = append(in.Plans, plan)
		}
		in.Padded = append(in.Padded, float32(row.Radius)+float32(impact.Pad(bend, in.Gravity, speed, step)))
	}
	return in
}

// merged returns the results of all subdomains as one, in an order that does not depend on the decomposition.
func merged(results []*impact.Result) (all impact.Result) {
	for _, r := range results {
		all.Outcomes, all.Handovers = append(all.Outcomes, r.Outcomes...), append(all.Handovers, r.Handovers...)
		all.Released, all.Touched = append(all.Released, r.Released...), append(all.Touched, r.Touched...)
		all.Log.Hits = append(all.Log.Hits, r.Log.Hits...)
		all.Log.Collisions, all.Log.WallHits = all.Log.Collisions+r.Log.Collisions, all.Log.WallHits+r.Log.WallHits
		all.Log.Virial.Merge(&r.Log.Virial)
	}
	slices.SortFunc(all.Outcomes, func(a, b impact.Outcome) int { return cmp.Compare(a.Row, b.Row) })
	slices.SortFunc(all.Handovers, func(a, b event.Handover) int { return cmp.Compare(a.Row, b.Row) })
	slices.Sort(all.Released)
	slices.Sort(all.Touched)
	slices.SortStableFunc(all.Log.Hits, func(a, b event.Hit) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.A, b.A)) })
	return all
}

// firstRoot returns when gap + rate t + accel t²/2 falls through zero, or infinity.
func firstRoot(gap, rate, accel float64) float64 {
	root := math.Sqrt(rate*rate - 2*accel*max(gap, 0))
	switch {
	case rate < 0 && root >= 0:
		return 2 * max(gap, 0) / (root - rate)
	case accel < 0:
		return (rate + root) / -accel
	}
	return math.Inf(1)
}
