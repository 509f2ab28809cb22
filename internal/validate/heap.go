package validate

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var heap = Experiment{
	Name: "heap", Title: "A poured heap", Dims: both,
	About: "Sand with a rolling friction of 0.6 falls from a spout 56 diameters high on a floor of the same frictions: 1,002 discs in a stream 6 wide, " +
		"or 3,648 spheres in one of 8 by 8. The angle is that of the surface between 20% and 80% of its height. LAMMPS (`pair granular`, `rolling sds`) " +
		"gives 25.0° and 23.7° for these pours: `go test ./internal/validate -run HeapInLAMMPS -v -lammps` repeats that. " +
		"A gentler pour stands steeper in both engines: spheres let go just above the summit reach 38° in LAMMPS, and 44° in mote.",
	run: func(t *trial) {
		rough, smooth := sand, sand
		rough.RollingFriction, smooth.Friction = heapRolling, 0
		stream := pours[t.Dims]

		l := t.pour(rough, stream)
		standing := l.all()
		surface := surfaceOf(standing, stream.reach)
		gradient, intercept := fitLine(flankOf(surface))
		t.between("Angle of repose, degrees", degreesOf(-gradient), 20, 35)

		l.run(sized(t, 5.0, 10))
		creep := 0.0
		for i, p := range l.all() {
			creep += p.Position.Sub(standing[i].Position).Len() / float64(len(standing))
		}
		t.atMost("Mean creep in 10 s, % of a diameter", 100*creep/grain*sized(t, 2.0, 1), 1)

		level := surfaceOf(t.pour(smooth, stream).all(), stream.reach)
		levelGradient, _ := fitLine(level)
		t.atMost("Angle without friction, degrees", math.Abs(degreesOf(levelGradient)), 3)

		t.plot(chart.Panel{Title: "Surface of a heap of " + t.bodies(), X: "distance from the axis, in diameters", Y: "height, in diameters", FromZero: true, Series: []chart.Series{
			theory("fitted slope", 0, -intercept/gradient, func(x float64) float64 { return intercept + gradient*x }),
			{Name: "with friction", Mark: chart.Dots, Points: surface},
			{Name: "without", Mark: chart.Dots, Color: 1, Points: level},
		}})
	},
}

func degreesOf(gradient float64) float64 { return math.Atan(gradient) * 180 / math.Pi }

const (
	heapRolling  = 0.6
	spoutHeight  = 56 * grain
	spoutSpacing = 1.4 * grain // between the grains of a layer
	spoutTicks   = 2           // from one layer to the next
	spoutSpeed   = 2.0         // in metres a second: a layer is clear of the next
)

// A pour is a stream of layers of grains, each a row or a square.
type pour struct {
	layers, across int
	// reach is from the axis to the walls, which are beyond the foot of a heap of 20°.
	reach float64
}

// pours has one for each number of dimensions. Their widths are those at which LAMMPS comes nearest to 26°.
var pours = map[int]pour{2: {layers: 167, across: 6, reach: 3.2}, 3: {layers: 57, across: 8, reach: 2}}

// pour drops the grains, and waits for them to rest.
func (t *trial) pour(m mote.Material, p pour) lab {
	l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Min: t.vec(-p.reach, 0, -p.reach), Max: t.vec(p.reach, 10, p.reach)}})
	material, d, middle := l.material(m), t.dice(), float64(p.across-1)/2
	for range p.layers {
		for i := range p.across * byDims(t, 1, p.across) {
			site := t.vec(float64(i%p.across)-middle, 0, float64(i/p.across)-middle).Scale(spoutSpacing)
			l.add(material, site.Add(vec{Y: spoutHeight}).Add(d.jitter(0.005)), vec{Y: -spoutSpeed})
		}
		l.run(spoutTicks * tick)
	}
	l.run(4)
	return l
}

// flankOf returns the part of a surface between 20% and 80% of its height.
func flankOf(surface []point) (flank []point) {
	summit := 0.0
	for _, p := range surface {
		summit = max(summit, p.Y)
	}
	for _, p := range surface {
		if p.Y > 0.2*summit && p.Y < 0.8*summit {
			flank = append(flank, p)
		}
	}
	return flank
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
