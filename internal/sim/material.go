package sim

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/flock"
)

// Kind selects the solver that moves a material's particles.
type Kind uint8

// The kinds of material.
const (
	Ball   Kind = iota // The impact and contact solvers.
	Spark              // The ballistic solver.
	Boid               // The flock's steering, and then the ballistic solver.
	Liquid             // The liquid solver.
)

// Material is what particles are made of.
type Material struct {
	Source any

	Name string
	Kind Kind
	// Each particle draws these as it is born. Without a Mass it has the Density, and without a Lifetime it lives for ever.
	Radius, Mass, Lifetime Range
	Density                float64
	Sensor                 bool

	Surface                   collide.Surface
	Motion                    motion.Material
	PassThrough               []string // Names of materials.
	Viscosity, SurfaceTension float64
	Flock                     flock.Rules
	OnHit, OnDeath            []Action
	Report                    bool // Its deaths and crossings are events.

	// InheritsColor gives a particle the colour that its parent had.
	InheritsColor bool
	// ColorOf returns the colour that a particle without one of its own hands to its children.
	ColorOf func(id uint64, life, speed float64) color.NRGBA

	// The world fills in the rest.
	Index uint16
	Store *particles.Store // The world's balls, or a store of its own.
	step  float64
}

// AddMaterial adds a material with a new name.
func (w *World) AddMaterial(m Material) {
	added := Material{Index: uint16(len(w.Materials)), Store: w.Balls}
	if m.Kind != Ball {
		added.Store = w.newStore()
	}
	w.materialIndex[m.Name] = added.Index
	w.Materials = append(w.Materials, added)
	w.SetMaterial(&w.Materials[added.Index], m)
}

// SetMaterial replaces a material with one of the same name and kind.
func (w *World) SetMaterial(old *Material, m Material) {
	m.Index = old.Index
	m.Store = old.Store
	m.step = w.Config.Step
	if !m.movesAs(old) {
		only := make(motion.MaterialSet, m.Index+1)
		only[m.Index] = true
		w.disturb(fmath.Everywhere(), only)
	}
	*old = m
	w.Filtered = w.Filtered || len(m.PassThrough) > 0
	w.tables.current = false
}

// movesAs reports whether two materials differ in nothing that could end a particle's rest.
func (m *Material) movesAs(other *Material) bool {
	return m.Surface == other.Surface && m.Motion == other.Motion && slices.Equal(m.PassThrough, other.PassThrough) &&
		m.Viscosity == other.Viscosity && m.SurfaceTension == other.SurfaceTension
}

// Material returns the material of that name, or nil.
func (s *State) Material(name string) *Material {
	if i, ok := s.materialIndex[name]; ok {
		return &s.Materials[i]
	}
	return nil
}

// NoSuchMaterial words the problem with a name that no material has.
func (s *State) NoSuchMaterial(name string) string {
	const mostListed = 12
	var known []string
	for i := range min(len(s.Materials), mostListed) {
		known = append(known, s.Materials[i].Name)
	}
	if len(known) == 0 {
		return fmt.Sprintf("there is no material named %q; define it first", name)
	}
	slices.Sort(known)
	return fmt.Sprintf("there is no material named %q; use one of %q", name, known)
}

// NewRow draws a particle of m, at rest at the origin and without an id.
func (m *Material) NewRow(random *fmath.Rand) (row particles.Row) {
	m.draw(&row, random)
	return row
}

// draw fills in all that a row takes from its material.
func (m *Material) draw(row *particles.Row, random *fmath.Rand) {
	row.Material = m.Index
	row.Radius = float64(float32(m.Radius.draw(random)))
	row.Mass = m.MassFor(row.Radius, random)
	if m.Lifetime.Max > 0 {
		row.Span = float64(m.drawSpan(random))
		row.Left = row.Span
	}
	if m.Sensor {
		row.Flags = particles.Sensor
	}
}

// redraw is draw for some rows of a store, which differ only in what m draws from a range.
func (m *Material) redraw(s *particles.Store, rows []int32, random *fmath.Rand) {
	if m.Radius.Min != m.Radius.Max || m.Mass.Min != m.Mass.Max {
		for _, row := range rows {
			radius := float32(m.Radius.draw(random))
			s.SetRadius(int(row), radius)
			s.Mass[row] = float32(m.MassFor(float64(radius), random))
		}
	}
	if m.Lifetime.Min != m.Lifetime.Max {
		for _, row := range rows {
			s.Span[row] = m.drawSpan(random)
			s.Left[row] = s.Span[row]
		}
	}
}

// drawSpan returns a lifetime in steps.
func (m *Material) drawSpan(random *fmath.Rand) float32 {
	const instant = 0x1p-100 // A span of 0 would mean for ever.
	return float32(m.Lifetime.draw(random)/m.step + instant)
}

// MassFor returns the mass of a particle of m with that radius.
func (m *Material) MassFor(radius float64, random *fmath.Rand) float64 {
	switch {
	case m.Mass != (Range{}):
		return m.Mass.draw(random)
	case radius == 0:
		return 1
	}
	volume := math.Pi * radius * radius
	if m.Store.Dims == 3 {
		volume *= radius * 4 / 3
	}
	if m.Kind == Liquid { // A drop stands for a square or a cube.
		volume = 4 * radius * radius
		if m.Store.Dims == 3 {
			volume *= 2 * radius
		}
	}
	return fmath.Clamp(volume*m.Density, particles.MinMass, particles.MaxMass)
}

// mayHold reports whether a store may have particles of the wanted materials. It reads one row at most.
func (s *State) mayHold(store *particles.Store, wanted func(material uint16) bool) bool {
	if store.Len() == 0 {
		return false
	}
	if store != s.Balls && store != s.Stuck && !s.Sleeps(store) {
		return wanted(store.Material[0])
	}
	for i := range s.Materials {
		if (s.Materials[i].Kind == Ball) == (store.Flags != nil) && wanted(uint16(i)) {
			return true
		}
	}
	return false
}

// vary gives a variation to a row of m that has just been drawn, and returns its scale. A liquid's drops keep their size.
func (w *World) vary(row *particles.Row, m *Material, v particles.Variation) (scale float64) {
	row.Variation = v
	if v.Scale == 0 {
		return 1
	}
	scale = float64(v.Scale)
	if m.Kind != Liquid {
		row.Radius = float64(float32(min(row.Radius*scale, w.Config.Space.LargestRadius(), fmath.Limit)))
		for range w.Config.Dims {
			row.Mass = fmath.Clamp(row.Mass*scale, particles.MinMass, particles.MaxMass)
		}
	}
	return scale
}
