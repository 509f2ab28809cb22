package mote

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// MaterialName identifies a material within a world.
type MaterialName string

// Kind is the way a material's particles behave.
type Kind string

// The kinds of material.
const (
	Ball   Kind = "ball"   // hits everything
	Spark  Kind = "spark"  // hits bounds and colliders only
	Boid   Kind = "boid"   // a spark that flocks
	Liquid Kind = "liquid" // flows, and keeps its volume
)

// Material is what particles are made of.
type Material struct {
	_ struct{}

	// Name identifies the material. If it is empty, AddMaterial makes one up.
	Name MaterialName
	// Kind is the way its particles behave.
	Kind Kind `key:"kind" default:"ball"`
	// Radius is required for balls and liquids. A spark's or boid's is 0 by default: a true point.
	// A liquid's particles rest two radii apart, each standing for a square or cube of that side.
	Radius Range `key:"radius"`
	// Mass is each particle's mass. Without it, mass comes from density, and a point has mass 1.
	Mass Range `key:"mass,positive" excludes:"density"`
	// Density is mass per area in 2D, and per volume in 3D.
	Density float64 `key:"density,positive" default:"1000"`
	// Restitution is the part of the normal velocity that an impact gives back, from 0 to 1.
	// Two materials meet with the geometric mean of theirs.
	Restitution float64 `key:"restitution" default:"0"`
	// Friction is Coulomb's coefficient. It makes balls spin, as uniform discs or spheres.
	// Two materials meet with the geometric mean of theirs.
	Friction float64 `key:"friction" default:"0"`
	// RollingFriction resists rolling with a torque of up to itself × the reduced radius ×
	// the normal force, also at rest. It stands in for grains that are not round.
	RollingFriction float64 `key:"rolling_friction" default:"0"`
	// Sensor makes a ball pass through other balls, and still report touching them.
	Sensor bool `key:"sensor" default:"false"`
	// PassThrough names the balls and liquids that it does not meet; it may name its own material.
	// Either of two materials may say so. Liquids all meet each other, and a ball meets all of them or none.
	PassThrough []MaterialName `key:"pass_through,oneOrList"`
	// Lifetime is how long each particle lives, in seconds. Without it, for ever.
	Lifetime Range `key:"lifetime,positive"`
	// Drag slows a particle: its velocity decays as exp(-drag × seconds).
	Drag float64 `key:"drag" default:"0"`
	// GravityScale multiplies the world's gravity. Negative rises.
	GravityScale *float64 `key:"gravity_scale" default:"1"`
	// Viscosity is a liquid's kinematic viscosity, in units² per second. 0 is as thin as stays stable.
	Viscosity float64 `key:"viscosity" default:"0"`
	// SurfaceTension is the energy of a liquid's free surface, per area, or per length in 2D.
	SurfaceTension float64 `key:"surface_tension" default:"0"`
	// Flock is how boids steer.
	Flock Flock `key:"flock"`
	// OnDeath spawns particles from each one as its lifetime ends.
	OnDeath []Action `key:"on_death,oneOrList"`
	// OnHit is what happens as a particle hits something.
	OnHit []Action `key:"on_hit,oneOrList"`
	// Report lists its particles' deaths, and their crossings of zones, for a Go program to read.
	Report bool `key:"report" default:"false"`

	Look
}

const (
	maxMaterials   = math.MaxUint16
	defaultDensity = 1000
	// Masses stay where float32 holds both them and their reciprocals.
	minMass, maxMass = 1e-36, 1e36
)

// A material is a Material as a world holds it.
type material struct {
	Material
	index uint16
	step  float64          // the world's
	store *particles.Store // the world's balls, or sparks of its own
}

// AddMaterial adds a material and returns its name.
func (w *World) AddMaterial(m Material) (MaterialName, error) {
	if w.calling {
		return "", ErrStepping
	}
	for n := len(w.materials); m.Name == ""; n++ {
		if name := MaterialName(fmt.Sprint("material", n)); w.material(name) == nil {
			m.Name = name
		}
	}
	m = m.withDefaults()
	check := w.checker()
	m.check(check)
	w.checkPassing(check, &m)
	if w.material(m.Name) != nil {
		check.fail("", "there is a material named %q already; choose another name", m.Name)
	}
	if len(w.materials) == maxMaterials {
		check.fail("", "a world holds at most %d materials", maxMaterials)
	}
	if err := check.err(); err != nil {
		return "", err
	}
	added := material{Material: m, index: uint16(len(w.materials)), step: w.config.Step, store: w.balls}
	if m.Kind != Ball {
		added.store = w.newStore()
	}
	w.materialIndex[m.Name] = added.index
	w.materials = append(w.materials, added)
	w.stale, w.filtered = true, w.filtered || len(m.PassThrough) > 0
	return m.Name, nil
}

// Materials returns the world's materials in the order they were added, defaults
// filled in. [Batch.Material] holds indexes into it.
func (w *World) Materials() []Material {
	all := make([]Material, len(w.materials))
	for i := range all {
		all[i] = w.materials[i].withDefaults()
	}
	return all
}

// material returns the material of that name, or nil.
func (w *World) material(name MaterialName) *material {
	if i, ok := w.materialIndex[name]; ok {
		return &w.materials[i]
	}
	return nil
}

// checkMaterial is material for a name that a user gave under key.
func (w *World) checkMaterial(check checker, key string, name MaterialName) *material {
	m := w.material(name)
	if m != nil {
		return m
	}
	const mostListed = 12
	var known []MaterialName
	for i := range min(len(w.materials), mostListed) {
		known = append(known, w.materials[i].Name)
	}
	slices.Sort(known)
	if len(known) == 0 {
		check.fail(key, "there is no material named %q; define it first", name)
	} else {
		check.fail(key, "there is no material named %q; use one of %q", name, known)
	}
	return nil
}

func (m Material) withDefaults() Material {
	m.Kind = cmp.Or(m.Kind, Ball)
	m.GravityScale = new(valueOr(m.GravityScale, 1))
	m.Flock, m.PassThrough = m.Flock.clone(), slices.Clone(m.PassThrough)
	m.Look, m.OnDeath, m.OnHit = m.clone(), cloneActions(m.OnDeath), cloneActions(m.OnHit)
	return m
}

func (m *Material) check(check checker) {
	oneOf(check, "kind", m.Kind, Ball, Spark, Boid, Liquid)
	if check.span("radius", m.Radius, check.nonNegative) && (m.Kind == Ball || m.Kind == Liquid) && m.Radius.Min < 1/maxMagnitude {
		check.fail("radius", "a %s needs a radius above 0; give one, or use kind: spark for points", m.Kind)
	}
	if m.Mass != (Range{}) {
		check.span("mass", m.Mass, check.mass)
		if m.Density != 0 {
			check.fail("density", "cannot be given together with mass; keep one")
		}
	} else if m.Density != 0 {
		check.positive("density", m.Density)
	}
	check.between("restitution", m.Restitution, 0, 1)
	check.friction("friction", m.Friction)
	check.friction("rolling_friction", m.RollingFriction)
	if m.Sensor && m.Kind != Ball {
		check.fail("sensor", "only balls can be sensors; remove it, or use kind: ball")
	}
	check.nonNegative("drag", m.Drag)
	check.finite("gravity_scale", *m.GravityScale)
	check.span("lifetime", m.Lifetime, check.nonNegative)
	checkActions(check, "on_death", m.OnDeath)
	checkActions(check, "on_hit", m.OnHit)
	m.Flock.check(check, m.Kind)
	m.checkLiquid(check)
	m.Look.check(check)
}

func (c checker) mass(key string, value float64) bool {
	if value <= 0 {
		return c.positive(key, value)
	}
	return c.between(key, value, minMass, maxMass)
}

// newRow draws a particle of m, at rest at the origin and without an id.
func (m *material) newRow(random *fmath.Rand) (row particles.Row) {
	m.draw(&row, random)
	return row
}

// draw fills in all that a row takes from its material.
func (m *material) draw(row *particles.Row, random *fmath.Rand) {
	row.Material, row.Radius = m.index, float64(float32(m.Radius.draw(random)))
	row.Mass = m.massFor(row.Radius, random)
	if m.Lifetime.Max > 0 {
		row.Span = float64(m.drawSpan(random))
		row.Left = row.Span
	}
	if m.Sensor {
		row.Flags = particles.Sensor
	}
}

// drawSpan returns a lifetime in steps.
func (m *material) drawSpan(random *fmath.Rand) float32 {
	const instant = 0x1p-100 // a span of 0 would be for ever
	return float32(m.Lifetime.draw(random)/m.step + instant)
}

// massFor returns the mass of a particle of m with that radius.
func (m *material) massFor(radius float64, random *fmath.Rand) float64 {
	switch {
	case m.Mass != (Range{}):
		return m.Mass.draw(random)
	case radius == 0:
		return 1
	}
	volume := math.Pi * radius * radius
	if m.store.Dims == 3 {
		volume *= radius * 4 / 3
	}
	if m.Kind == Liquid {
		volume = 4 * radius * radius
		if m.store.Dims == 3 {
			volume *= 2 * radius
		}
	}
	return fmath.Clamp(volume*cmp.Or(m.Density, defaultDensity), minMass, maxMass)
}
