package validate

import (
	"math"

	"github.com/mote-engine/mote"
)

var drape = Experiment{
	Name: "drape", Title: "A cloth over a sphere", Dims: []int{3},
	About: "A square cloth of 40 × 40 balls, with a friction of 0.5, falls on a sphere a quarter as wide in radius. A second falls edge first on a floor, and crumples. " +
		"A thread that passes through a triangle of the cloth, at any tenth of the first three seconds, counts as a crossing.",
	run: func(t *trial) {
		side := 2 * beadRadius * sized(t, 20.0, 40)
		radius := side / 4
		crossings := 0
		drop := func(obstacle mote.Shape, sheet mote.Box, seconds int) (lab, []vec) {
			l := t.lab(mote.Config{Gravity: earth})
			l.wall(obstacle)
			bead := l.material(mote.Material{Radius: mote.Fixed(beadRadius), Friction: 0.5})
			sheet.Min, sheet.Max = sheet.Min.Scale(t.Scale), sheet.Max.Scale(t.Scale)
			cloth := l.place(mote.Placement{Material: bead, In: sheet, Bond: &mote.Bond{}})
			for range 10 * seconds {
				l.run(0.1)
				if l.Time() < 3 {
					crossings += selfCrossings(&l.BondMeshes()[0])
				}
			}
			return l, l.positions(cloth)
		}
		level := mote.Box{Min: vec{X: -side / 2, Y: 1.5 * radius, Z: -side / 2}, Max: vec{X: side / 2, Y: 1.5 * radius, Z: side / 2}}
		l, points := drop(mote.Sphere{Radius: radius * t.Scale}, level, 10)
		depth, lowest, highest := 0.0, 0.0, 0.0
		for _, p := range points {
			depth = max(depth, radius+beadRadius-p.Len())
			lowest = min(lowest, p.Y)
			highest = max(highest, p.Y)
		}
		// A corner is side / √2 from the middle, and a quarter of the sphere's girth takes it to the equator.
		hang := side/math.Sqrt2 - math.Pi/2*(radius+beadRadius)
		t.within("Height of the top, in radii", highest/(radius+beadRadius), 1, 0.02)
		t.atLeast("Depth of the corners below the equator, over the cloth that is left there", -lowest/hang, 0.8)
		t.atMost("Deepest ball in the sphere, % of a diameter", 100*depth/(2*beadRadius), 5)
		t.atMost("Stretch, %", 100*l.stretch(), 1)
		t.atMost("Rms speed after 10 s, % of √(g × side)", 100*rmsSpeed(l.all())/math.Sqrt(gravity*side), 1)

		upright := mote.Box{Min: vec{Y: side / 2}, Max: vec{X: side, Y: 1.5 * side}, Rotate: vec{X: 3, Z: 20}}
		drop(mote.Plane{Normal: vec{Y: 1}}, upright, 3)
		t.exactly("Crossings", crossings, 0)
	},
}

// selfCrossings counts the sides of a mesh's triangles that pass through a triangle with which they share no ball.
func selfCrossings(m *mote.BondMesh) (count int) {
	reach := 8 * float64(m.Radii[0])
	for _, face := range m.Triangles {
		corner := m.Points[face[0]]
		u, v := m.Points[face[1]].Sub(corner), m.Points[face[2]].Sub(corner)
		for _, other := range m.Triangles {
			if d := m.Points[other[1]].Sub(corner); d.Dot(d) > reach*reach {
				continue
			}
			for _, end := range [...]int32{other[0], other[2]} { // A triangle's middle ball is the corner of its cell.
				shares := func(ball int32) bool { return ball == face[0] || ball == face[1] || ball == face[2] }
				if !shares(end) && !shares(other[1]) && pierces(m.Points[end].Sub(corner), m.Points[other[1]].Sub(corner), u, v) {
					count++
				}
			}
		}
	}
	return count
}

// pierces reports whether the segment from p to q passes through the triangle that u and v span, clear of its plane at both ends.
func pierces(p, q, u, v vec) bool {
	normal := cross(u, v)
	clearance := 1e-3 * normal.Len() * u.Len()
	if above, below := p.Dot(normal), q.Dot(normal); above*below >= 0 || min(math.Abs(above), math.Abs(below)) < clearance {
		return false
	}
	way := q.Sub(p)
	a, b := way.Dot(cross(p, v))/way.Dot(normal), way.Dot(cross(u, p))/way.Dot(normal)
	return a > 0 && b > 0 && a+b < 1
}

var softBlock = Experiment{
	Name: "soft-block", Title: "A soft block dropped", Dims: both,
	About: "A block 16 balls wide (10 in 3D) falls five times its side, flat or on a corner. Its bonds do not stretch, or have stiffnesses at which the bottom ones " +
		"would give by 0.5% or 3% under a column of its balls. After 8 s, the distance between each two of its balls is compared with what it was.",
	run: func(t *trial) {
		balls := sized(t, byDims(t, 10.0, 5), byDims(t, 16.0, 10))
		side := 2 * beadRadius * balls
		var miss, speed float64
		for _, give := range sized(t, []float64{0, 0.03}, []float64{0, 0.005, 0.03}) {
			for _, tilt := range sized(t, []float64{30}, []float64{0, 30, 44}) {
				l := t.lab(mote.Config{Gravity: earth})
				l.wall(mote.Plane{Normal: vec{Y: 1}})
				bead := l.material(mote.Material{Radius: mote.Fixed(beadRadius), Friction: 0.5})
				bond := mote.Bond{}
				if give > 0 {
					bond.Stiffness = balls * gravity / (give * 2 * beadRadius)
				}
				box := mote.Box{Min: vec{Y: 5 * side * t.Scale}, Max: t.vec(side, 6*side, side).Scale(t.Scale), Rotate: vec{X: byDims(t, 0, tilt/2), Z: tilt}}
				block := l.place(mote.Placement{Material: bead, In: box, Bond: &bond})
				before := l.positions(block)
				l.run(8)
				after := l.positions(block)
				for i := range block {
					for j := range i {
						miss = max(miss, math.Abs(after[i].Sub(after[j]).Len()/before[i].Sub(before[j]).Len()-1))
					}
				}
				speed = max(speed, rmsSpeed(l.all()))
			}
		}
		t.atMost("Greatest change of any distance, %", 100*miss, 5)
		t.atMost("Rms speed, % of √(g × side)", 100*speed/math.Sqrt(gravity*side), 1)
	},
}
