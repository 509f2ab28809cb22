package validate

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestLiquids(t *testing.T) { testLiquids(t, Liquids()) }

func TestLiquidInOtherPlaces(t *testing.T) {
	testLiquids(t, []Experiment{inABowl, onASlope, inWrappedBounds, inOpenSpace})
}

// Each row must keep its tolerance at other steps, and off the lattice of cells.
func TestLiquidsAreIndifferent(t *testing.T) {
	t.Parallel()
	for _, e := range Liquids() {
		for _, s := range []Setting{{Step: 1.0 / 30, Shift: 0.37}, {Step: 1.0 / 240, Shift: 1.2}} {
			s.Dims = 2
			s.Scale = 1
			t.Run(fmt.Sprintf("%s/step_%.0f_shift_%g", e.Name, 1/s.Step, s.Shift), func(t *testing.T) {
				t.Parallel()
				testLiquid(t, e, s)
			})
		}
	}
}

// testLiquids is testAll with other scales tried in 2D alone, for time.
func testLiquids(t *testing.T, experiments []Experiment) {
	t.Parallel()
	for _, e := range experiments {
		var settings []Setting
		for _, dims := range e.Dims {
			settings = append(settings, Setting{Dims: dims, Scale: 1})
		}
		if e.Scalable {
			settings = append(settings, Setting{Dims: 2, Scale: 1000}, Setting{Dims: 2, Scale: 0.001})
		}
		for _, s := range settings {
			t.Run(fmt.Sprintf("%s/%dD_x%g", e.Name, s.Dims, s.Scale), func(t *testing.T) {
				t.Parallel()
				testLiquid(t, e, s)
			})
		}
	}
}

func testLiquid(t *testing.T, e Experiment, s Setting) {
	if testing.Short() {
		t.Skip("long")
	}
	result := e.Run(s)
	for _, c := range result.Checks {
		if c.OK() {
			t.Log(c)
		} else {
			t.Error("OUT OF RANGE:", c)
		}
	}
	if result.Err != nil || len(result.Checks) == 0 {
		t.Errorf("stopped after %d checks: %v", len(result.Checks), result.Err)
	}
}

func TestLiquidLevelIsReadFromPositions(t *testing.T) {
	for _, size := range []vec{{X: 20, Y: 10}, {X: 20, Y: 10, Z: 4}} {
		for _, squeeze := range []float64{1, 0.9} {
			s := sample{{at: vec{X: 3, Y: 30}}} // spray
			for _, site := range sites(size) {
				site.Y *= squeeze
				s = append(s, drop{at: site})
			}
			if got, want := s.level(0, size.X, size.Z), size.Y*squeeze; math.Abs(got-want) > 0.06 {
				t.Errorf("a block of %v squeezed to %g has level %g, want %g", size, squeeze, got, want)
			}
		}
	}
}

var inABowl = Experiment{Name: "bowl", Dims: both, run: func(t *trial) {
	// Water that fills the left half of a hollow ball comes to fill the lower half.
	radius := byDims(t, 30.0, 12)
	middle := t.vec(radius, radius, radius)
	l := t.lab(mote.Config{Gravity: earth})
	l.wall(byDims[mote.Shape](t,
		mote.Circle{Center: middle.Scale(pitch), Radius: radius * pitch, Hollow: true},
		mote.Sphere{Center: middle.Scale(pitch), Radius: radius * pitch, Hollow: true}))
	water := l.water()
	l.fill(water, middle.Scale(2), func(site vec) bool { return site.Sub(middle).Len() < radius-0.5 && site.X < radius })
	farthest, spread := 0.0, func(d drop) float64 { return d.at.Sub(middle).Len() }
	before := l.energy()
	l.watch(8, 2, func() { farthest = max(farthest, l.sample(water).most(spread)) })
	s := l.sample(water)
	t.atMost("Farthest from the middle, in radii", farthest/radius, 1)
	t.atMost("Energy at the end, over the start", l.energy()/before, 1)
	// It may still be swinging in a smooth bowl, so the test is of how far out its centre is, not which way.
	const slice = 0.001
	var volume, moment float64
	for depth := radius - slice/2; volume < float64(len(s)); depth -= slice {
		squared := radius*radius - depth*depth
		part := slice * byDims(t, 2*math.Sqrt(squared), math.Pi*squared)
		volume, moment = volume+part, moment+part*depth
	}
	t.within("Centre of mass from the middle, in spacings", s.center().Sub(middle).Len(), moment/volume, 0.05)
}}

var onASlope = Experiment{Name: "slope", Dims: both, run: func(t *trial) {
	// Without friction, the centre of mass slides as a block would, however the water spreads.
	down, normal := polar(-20), polar(70)
	l := t.lab(mote.Config{Gravity: earth})
	l.wall(mote.Plane{Normal: normal})
	water := l.water()
	for _, site := range sites(t.vec(40, 12, 12)) {
		l.add(water, down.Scale(site.X).Add(normal.Scale(site.Y)).Add(vec{Z: site.Z}).Scale(pitch), vec{})
	}
	start := l.sample(water).center()
	l.run(1)
	s := l.sample(water)
	t.within("Distance slid, in spacings", s.center().Sub(start).Dot(down), -fall*down.Y/2, 0.1)
	t.atMost("Deepest in the slope, in spacings", s.most(func(d drop) float64 { return -d.at.Dot(normal) }), 0)
	t.atMost("Mean height over the slope, which starts at 6", s.center().Dot(normal), 3)
}}

var inWrappedBounds = Experiment{Name: "wrapped", Dims: both, run: func(t *trial) {
	// A stream passes through the seam as if there were none. An odd length is no whole number of cells.
	const speed = 40
	for _, length := range []float64{40, 41} {
		size := t.vec(length, 20, 6)
		edges := []mote.Edge{mote.EdgeWrap, mote.EdgeWall, mote.EdgeWrap}[:t.Dims]
		l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Max: size.Add(vec{Y: 20}).Scale(pitch), Edge: edges}})
		water := l.water()
		for _, site := range sites(size) {
			l.add(water, site.Scale(pitch), vec{X: speed * pitch})
		}
		l.run(3)
		s, at := l.sample(water), fmt.Sprintf(", at a length of %g", length)
		t.within("Speed of the stream"+at, s.mean(func(d drop) float64 { return d.velocity.X }), speed, 0.05)
		t.within("Level"+at, s.level(0, size.X, size.Z), size.Y, 0.03)
		t.near("Level beside the seam"+at, s.level(0, 4, size.Z), size.Y, 1)
	}
}}

var inOpenSpace = Experiment{Name: "open", Dims: both, run: func(t *trial) {
	// A thrown block feels no pressure: it keeps its shape and follows a parabola.
	size, velocity := t.vec(16, 16, 10), t.vec(-110, 170, 30)
	l := t.lab(mote.Config{Gravity: earth})
	water, start := l.water(), sites(size)
	for _, site := range start {
		l.add(water, site.Scale(pitch), velocity.Scale(pitch))
	}
	l.run(1)
	s := l.sample(water)
	moved := s.center().Sub(size.Scale(0.5))
	t.atMost("Miss of the parabola, % of the fall", 100*moved.Sub(velocity).Add(vec{Y: fall / 2}).Len()/(fall/2), 2)
	t.atMost("Mean change of shape, in spacings", s.mean(func(d drop) float64 { return d.at.Sub(moved).Sub(start[d.id]).Len() }), 1)
}}
