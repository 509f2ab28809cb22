package validate

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var heap = Experiment{
	Name: "heap", Title: "A poured heap", Dims: both,
	About: "Sand with a rolling friction of 0.6 is poured on a floor of the same frictions: 3,000 discs from a spout 55 diameters high, or 2,400 spheres " +
		"from just above the summit. The angle is that of the surface between 20% and 80% of its height. It depends on the pour: LAMMPS (`pair granular`, " +
		"`rolling sds`) gives 35.1° for 1,000 discs poured as gently as the spheres, and 38.3° for the spheres. Without friction, between nearer walls, " +
		"its gentle pours give 6.5° and 3.8°, and mote's, poured as the rough sand is, may be 3° above those.",
	run: func(t *trial) {
		few := byDims(t, 1000, 2400) // as poured in LAMMPS
		count := byDims(t, sized(t, few, 3000), few)
		// reachFor is beyond the foot of a heap of 20°.
		reachFor := func(count int) float64 { return byDims(t, 0.1*math.Sqrt(float64(count)), 1.2) }
		reach := reachFor(count)
		rough, smooth := sand, sand
		rough.RollingFriction, smooth.Friction = 0.6, 0

		l := t.pour(rough, count, reach, byDims(t, reach/2, 0))
		standing := l.all()
		surface := surfaceOf(standing, reach)
		summit := 0.0
		for _, p := range surface {
			summit = max(summit, p.Y)
		}
		var flank []point
		for _, p := range surface {
			if p.Y > 0.2*summit && p.Y < 0.8*summit {
				flank = append(flank, p)
			}
		}
		gradient, intercept := fitLine(flank)
		if t.Dims == 2 {
			t.between("Angle of repose, degrees", degreesOf(-gradient), 20, 35)
		} else {
			t.near("Angle of repose against LAMMPS, degrees", degreesOf(-gradient), 38.3, 5)
		}

		l.run(sized(t, 5.0, 10))
		creep := 0.0
		for i, p := range l.all() {
			creep += p.Position.Sub(standing[i].Position).Len() / float64(len(standing))
		}
		t.atMost("Mean creep in 10 s, % of a diameter", 100*creep/grain*sized(t, 2.0, 1), 1)

		level := surfaceOf(t.pour(smooth, few, reachFor(few)/2, byDims(t, reachFor(few)/2, 0)).all(), reachFor(few)/2)
		levelGradient, _ := fitLine(level)
		t.atMost("Angle without friction, degrees", math.Abs(degreesOf(levelGradient)), byDims(t, 6.5, 3.8)+3)

		t.plot(chart.Panel{Title: "Surface of a heap of " + t.bodies(), X: "distance from the axis, in diameters", Y: "height, in diameters", FromZero: true, Series: []chart.Series{
			theory("fitted slope", 0, -intercept/gradient, func(x float64) float64 { return intercept + gradient*x }),
			{Name: "with friction", Mark: chart.Dots, Points: surface},
			{Name: "without", Mark: chart.Dots, Color: 1, Points: level},
		}})
	},
}

func degreesOf(gradient float64) float64 { return math.Atan(gradient) * 180 / math.Pi }

// pour drops grains in a narrow stream, in a box that reaches so far from the y axis, and waits for them to rest.
// They start at the height of the spout, or just above the summit if that is higher.
func (t *trial) pour(m mote.Material, count int, reach, spout float64) lab {
	const across, spacing, speed, interval = 4, 0.07, 1.0, 4 * tick
	l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Min: t.vec(-reach, 0, -reach), Max: t.vec(reach, 10, reach)}})
	material, d, summit := l.material(m), t.dice(), 0.0
	for l.Len() < count {
		for batch := range l.Particles() {
			for i, y := range batch.Y {
				if batch.Pressure != nil && batch.Pressure[i] > 0 && math.Abs(float64(batch.VY[i])) < speed/10 {
					summit = max(summit, float64(y))
				}
			}
		}
		for i := range across * byDims(t, 1, across) {
			site := t.vec(float64(i%across)-(across-1)/2.0, 0, float64(i/across)-(across-1)/2.0).Scale(spacing)
			l.add(material, site.Add(vec{Y: max(spout, summit+4*grain)}).Add(d.jitter(0.005)), vec{Y: -speed})
		}
		l.run(interval)
	}
	l.run(4)
	return l
}

// surfaceOf returns the height of a heap against the distance from its axis, both in diameters.
// It is the mean of the highest grain in each square of the floor.
func surfaceOf(balls []mote.Particle, reach float64) (surface []point) {
	const side = 1.5 * grain
	squares := 2*int(reach/side) + 2
	tops := make([]float64, squares*squares)
	for _, b := range balls {
		at := int(b.Position.X/side+float64(squares/2)) + squares*int(b.Position.Z/side+float64(squares/2))
		tops[at] = max(tops[at], b.Position.Y+b.Radius)
	}
	rings, counts := make([]float64, int(reach/side)), make([]float64, int(reach/side))
	for at, top := range tops {
		middle := vec{X: float64(at%squares-squares/2) + 0.5, Z: float64(at/squares-squares/2) + 0.5}
		if ring := int(middle.Len()); top > 0 && ring < len(rings) {
			rings[ring], counts[ring] = rings[ring]+top, counts[ring]+1
		}
	}
	for ring, sum := range rings {
		if counts[ring] > 0 {
			surface = append(surface, point{X: (float64(ring) + 0.5) * side / grain, Y: sum / counts[ring] / grain})
		}
	}
	return surface
}
