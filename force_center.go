package mote

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
)

// Radial accelerates away from a point and round it, as strongly at any distance.
// A range gives each particle a value of its own, and needs materials of kind spark.
type Radial struct {
	_ struct{}

	// Center is the point.
	Center Vec `key:"center"`
	// Outward is the acceleration away from it. Negative pulls toward it.
	Outward Range `key:"outward" default:"0"`
	// Around is the acceleration round it, about z. Positive turns +x toward +y.
	Around Range `key:"around" default:"0"`
}

func (r *Radial) compile(check checker, random fmath.Rand) motion.Force {
	check.vec("center", r.Center)
	check.span("outward", r.Outward, check.finite)
	check.span("around", r.Around, check.finite)
	own := &motion.PerParticle{Seed: random.Uint64(), Outward: motion.Range(r.Outward), Around: motion.Range(r.Around)}
	return motion.Force{Kind: motion.Radial, Center: r.Center.inner(), PerParticle: own}
}

func (r *Radial) varies() bool {
	return r != nil && (r.Outward.Min != r.Outward.Max || r.Around.Min != r.Around.Max)
}

// Orbit carries sparks round a point, about z, on circles or spirals. It overrules
// their launch and every other force, and needs materials of kind spark.
type Orbit struct {
	_ struct{}

	// Center is the point.
	Center Vec `key:"center"`
	// Radius is the distance from it; a list is a curve over life. Negative is on the far side.
	Radius []Range `key:"radius,oneOrList,required"`
	// Angle is where each spark begins, in degrees from +x toward +y.
	Angle Range `key:"angle" default:"0"`
	// Rate is how fast it goes round, in degrees per second.
	Rate Range `key:"rate" default:"0"`
}

func (o *Orbit) compile(check checker, random fmath.Rand) motion.Force {
	check.vec("center", o.Center)
	check.span("angle", o.Angle, check.finite)
	check.span("rate", o.Rate, check.finite)
	checkCurve(check, "radius", o.Radius, func(key string, radius Range) { check.span(key, radius, check.finite) })
	if len(o.Radius) == 0 {
		check.fail("radius", "is missing; give the distance from the centre")
	}
	own := &motion.PerParticle{Seed: random.Uint64(), Angle: motion.Range(o.Angle), Around: motion.Range(o.Rate)}
	for _, radius := range o.Radius {
		own.Radius = append(own.Radius, motion.Range(radius))
	}
	return motion.Force{Kind: motion.Orbit, Center: o.Center.inner(), PerParticle: own}
}

func (o *Orbit) clone() *Orbit {
	if o = copied(o); o != nil {
		o.Radius = slices.Clone(o.Radius)
	}
	return o
}

// checkPersonal keeps forces that differ from particle to particle to sparks, the only ones that fly with their ids.
func (w *World) checkPersonal(check checker, f *Force) {
	if f.Orbit == nil && !f.Radial.varies() {
		return
	}
	notSpark := func(name MaterialName) bool { m := w.material(name); return m != nil && m.Kind != Spark }
	if len(f.Materials) == 0 || slices.ContainsFunc(f.Materials, notSpark) {
		check.fail("materials", "an orbit, or a radial force with a range, acts on sparks only; list materials of kind spark")
	}
	if f.Orbit != nil && f.In != nil {
		check.fail("in", "cannot limit an orbit, which sets its sparks' places; remove it")
	}
}
