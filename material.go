package mote

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/internal/sim"
)

// MaterialName identifies a material within a world.
type MaterialName string

// Kind is the way a material's particles behave.
type Kind string

// The kinds of material.
const (
	Ball   Kind = "ball"   // hits everything
	Spark  Kind = "spark"  // bounces off bounds and colliders only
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
)

// AddMaterial adds a material and returns its name. A material stays for as long as its world.
// The materials that it names may be added later, up to the next step.
func (w *World) AddMaterial(m Material) (MaterialName, error) {
	if w.sim.Busy() {
		return "", ErrStepping
	}
	for n := len(w.sim.Materials); m.Name == ""; n++ {
		if name := MaterialName(fmt.Sprint("material", n)); w.material(name) == nil {
			m.Name = name
		}
	}
	check := w.checker()
	compiled := w.compileMaterial(check, m, uint16(len(w.sim.Materials)))
	if w.material(m.Name) != nil {
		check.fail("", "there is a material named %q already; choose another name", m.Name)
	}
	if len(w.sim.Materials) == maxMaterials {
		check.fail("", "a world holds at most %d materials", maxMaterials)
	}
	if err := check.err(); err != nil {
		return "", err
	}
	w.sim.AddMaterial(compiled)
	return m.Name, nil
}

// Materials returns the world's materials in the order they were added, defaults
// filled in. [Batch.Material] holds indexes into it.
func (w *World) Materials() []Material {
	all := make([]Material, len(w.sim.Materials))
	for i := range all {
		all[i] = givenMaterial(&w.sim.Materials[i]).withDefaults()
	}
	return all
}

// material returns the material of that name, or nil.
func (w *World) material(name MaterialName) *sim.Material { return w.sim.Material(string(name)) }

// checkMaterial is material for a name that a user gave under key.
func (w *World) checkMaterial(check checker, key string, name MaterialName) *sim.Material {
	m := w.material(name)
	if m == nil {
		check.fail(key, "%s", w.sim.NoSuchMaterial(string(name)))
	}
	return m
}

func (m Material) withDefaults() Material {
	m.Kind = cmp.Or(m.Kind, Ball)
	m.GravityScale = new(valueOr(m.GravityScale, 1))
	m.Flock = m.Flock.clone()
	m.PassThrough = slices.Clone(m.PassThrough)
	m.Look = m.clone()
	m.OnDeath = cloneActions(m.OnDeath)
	m.OnHit = cloneActions(m.OnHit)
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
}

// SetMaterial replaces the material that has m's name, from the next step on. To change one
// property, start from the material as [World.Materials] returns it. On an error nothing changes.
//
// A particle gets its radius, mass and lifetime, and whether it is a sensor, as it is born, so those
// that are alive keep theirs. Every other property, and the look, acts on all of them at once.
//
// The kind cannot change, nor the radius of a liquid that has particles.
func (w *World) SetMaterial(m Material) error {
	if w.sim.Busy() {
		return ErrStepping
	}
	check := w.checker()
	old := w.checkMaterial(check, "", m.Name)
	if old == nil {
		return check.err()
	}
	compiled := w.compileMaterial(check, m, old.Index)
	if from, to := givenMaterial(old).Kind, givenMaterial(&compiled).Kind; from != to {
		check.fail("kind", "cannot change from %s to %s; add another material", from, to)
	}
	if compiled.Radius != old.Radius {
		// An emitter's material was checked against the bounds when the emitter was added.
		w.checkFit(check, "radius", m.Radius.Max)
		if old.Kind == sim.Liquid && w.sim.Count(old) > 0 {
			check.fail("radius", "cannot change while the liquid has particles, since it sets their spacing; add another material")
		}
	}
	if err := check.err(); err != nil {
		return err
	}
	w.sim.SetMaterial(old, compiled)
	return nil
}

// FindMaterial returns the index of a material in [World.Materials], which is what [Batch.Material] holds.
func (w *World) FindMaterial(name MaterialName) (uint16, error) {
	check := w.checker()
	if m := w.checkMaterial(check, "name", name); m != nil {
		return m.Index, nil
	}
	return 0, check.err()
}

func (m *Material) checkLiquid(check checker) {
	for _, property := range [...]struct {
		key   string
		value float64
	}{{"viscosity", m.Viscosity}, {"surface_tension", m.SurfaceTension}} {
		if check.nonNegative(property.key, property.value) && property.value > 0 && m.Kind != Liquid {
			check.fail(property.key, "only liquids have it; remove it, or use kind: liquid")
		}
	}
}

// materialSet checks the key materials. Without names, the set has every material.
func (w *World) materialSet(check checker, names []MaterialName) (set motion.MaterialSet) {
	for i, name := range names {
		if m := w.checkMaterial(check, "materials."+strconv.Itoa(i), name); m != nil {
			set = append(set, make([]bool, max(int(m.Index)+1-len(set), 0))...)
			set[m.Index] = true
		}
	}
	return set
}

// passes reports whether either of two materials says that they pass through each other.
func (m *Material) passes(other *Material) bool {
	return slices.Contains(m.PassThrough, other.Name) || slices.Contains(other.PassThrough, m.Name)
}

// meetsParticles reports whether its particles can touch others at all.
func (m *Material) meetsParticles() bool { return m.Kind == Ball || m.Kind == Liquid }

// maxPassing is the length of one pass_through, and the number of materials that can take part in any.
const maxPassing = 1024

// checkPassing checks the key pass_through between a new or changed material and the others.
func (w *World) checkPassing(check checker, m *Material) {
	switch {
	case len(m.PassThrough) == 0 && !w.sim.Filtered:
		return
	case len(m.PassThrough) > 0 && !m.meetsParticles():
		check.fail("pass_through", "a %s meets no particles anyway; remove it. To pass a collider, give the collider materials", m.Kind)
		return
	case len(m.PassThrough) > maxPassing || len(w.sim.Materials) > maxPassing || len(w.sim.Materials) == maxPassing && w.material(m.Name) == nil:
		check.fail("pass_through", "works among at most %d materials; use fewer", maxPassing)
		return
	}
	all := []*Material{m}
	for i := range w.sim.Materials {
		if other := givenMaterial(&w.sim.Materials[i]); other.Name != m.Name {
			all = append(all, other)
		}
	}
	first := slices.IndexFunc(all[1:], func(o *Material) bool { return o.Kind == Liquid }) + 1
	for _, other := range all {
		ball, liquid := m, other
		if m.Kind == Liquid {
			ball = other
			liquid = m
		}
		switch {
		case m.Kind == Liquid && other.Kind == Liquid && m.passes(other):
			check.fail("pass_through", "%q and %q are liquids, which always meet; remove it", m.Name, other.Name)
		case ball.Kind == Ball && liquid.Kind == Liquid && first > 0 && ball.passes(liquid) != ball.passes(all[first]):
			check.fail("pass_through", "%q passes through only one of the liquids %q and %q; name all liquids, or none", ball.Name, all[first].Name, liquid.Name)
		}
	}
}

func (w *World) materialName(index uint16) MaterialName {
	return MaterialName(w.sim.Materials[index].Name)
}

func givenMaterial(m *sim.Material) *Material { return m.Source.(*Material) }

var materialKinds = map[Kind]sim.Kind{Ball: sim.Ball, Spark: sim.Spark, Boid: sim.Boid, Liquid: sim.Liquid}

// compileMaterial checks a material that is to have some index, and returns it in the engine's terms.
func (w *World) compileMaterial(check checker, m Material, index uint16) sim.Material {
	m = m.withDefaults()
	m.check(check)
	seed := *w.config.Seed
	compiled := sim.Material{
		Source: &m, Name: string(m.Name), Kind: materialKinds[m.Kind], Sensor: m.Sensor, Report: m.Report,
		Radius: sim.Range(m.Radius), Mass: sim.Range(m.Mass), Lifetime: sim.Range(m.Lifetime), Density: cmp.Or(m.Density, defaultDensity),
		Surface:   collide.Surface{Restitution: m.Restitution, Friction: m.Friction, Rolling: m.RollingFriction},
		Motion:    motion.Material{GravityScale: *m.GravityScale, Drag: m.Drag},
		Viscosity: m.Viscosity, SurfaceTension: m.SurfaceTension,
		Flock:   m.Flock.rules(m.Radius.Max, w.sim.Config.Space),
		OnDeath: compileActions(check, "on_death", m.OnDeath), OnHit: compileActions(check, "on_hit", m.OnHit),
		InheritsColor: m.Color.Inherit,
		ColorOf: func(id uint64, life, speed float64) color.NRGBA {
			if m.isPlainWater() {
				return paint.Water
			}
			return m.colorOf(index, seed, id, life, speed)
		},
	}
	for _, name := range m.PassThrough {
		compiled.PassThrough = append(compiled.PassThrough, string(name))
	}
	m.Flock.check(check, m.Kind)
	m.checkLiquid(check)
	m.Look.check(check)
	w.checkPassing(check, &m)
	return compiled
}
