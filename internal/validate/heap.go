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
		"gives 25.0° and 23.7° for these pours: `go test ./internal/validate -run HeapInLAMMPS -v -lammps` repeats that.",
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

// gentleAngle is that of the gentle pour in LAMMPS, with a critically damped rolling spring.
const gentleAngle = 44

var gentleHeap = Experiment{
	Name: "gentle-heap", Title: "A gently poured heap", Dims: []int{3},
	About: "About 2,000 spheres of that sand are let go just above the summit, nine at a time. The angle is the mean of several pours, since they differ by a degree or two. " +
		"In LAMMPS it depends on the damping of the spring that stands for rolling friction, where mote has none: it is 44° with critical damping, " +
		"and 41° with a sixth of that, which lets the grains rock.",
	run: func(t *trial) {
		rough, stream := sand, gentlePour
		rough.RollingFriction = heapRolling
		angle, count := 0.0, sized(t, 2, 4)
		for range count {
			angle += stream.angleOf(t.pour(rough, stream).all()) / float64(count)
			stream.height += grain / 20
		}
		t.near("Angle of repose, degrees", angle, gentleAngle, 3)
	},
}

func degreesOf(gradient float64) float64 { return math.Atan(gradient) * 180 / math.Pi }

const (
	heapRolling  = 0.6
	spoutSpacing = 1.4 * grain // between the grains of a layer
)

// A pour is a stream of layers of grains, each a row or a square.
type pour struct {
	layers, across int
	// reach is from the axis to the walls, which are beyond the foot of the heap.
	reach float64
	// The nth layer starts at height + rise × ∛n, since a cone's height grows as the cube root of its volume.
	height, rise float64
	// Layers start at a speed, so many ticks apart that each is clear of the next.
	speed float64
	ticks int
}

// pours has one for each number of dimensions. Their widths are those at which LAMMPS comes nearest to 26°.
var pours = map[int]pour{
	2: {layers: 167, across: 6, reach: 3.2, height: 56 * grain, speed: 2, ticks: 2},
	3: {layers: 57, across: 8, reach: 2, height: 56 * grain, speed: 2, ticks: 2},
}

// gentlePour lets spheres go from rest, two diameters above a cone of 45°.
var gentlePour = pour{layers: 220, across: 3, reach: 1.5, height: 2 * grain, rise: 2 * grain, ticks: 7}

// pour drops the grains, and waits for them to rest.
func (t *trial) pour(m mote.Material, p pour) lab {
	l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Min: t.vec(-p.reach, 0, -p.reach), Max: t.vec(p.reach, 10, p.reach)}})
	material, d, middle := l.material(m), t.dice(), float64(p.across-1)/2
	for layer := range p.layers {
		spout := vec{Y: p.height + p.rise*math.Cbrt(float64(layer+1))}
		for i := range p.across * byDims(t, 1, p.across) {
			site := t.vec(float64(i%p.across)-middle, 0, float64(i/p.across)-middle).Scale(spoutSpacing)
			l.add(material, site.Add(spout).Add(d.jitter(0.005)), vec{Y: -p.speed})
		}
		l.run(float64(p.ticks) * tick)
	}
	l.run(4)
	return l
}

// angleOf returns the angle of repose of a heap, in degrees.
func (p pour) angleOf(balls []mote.Particle) float64 {
	gradient, _ := fitLine(flankOf(surfaceOf(balls, p.reach)))
	return degreesOf(-gradient)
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
