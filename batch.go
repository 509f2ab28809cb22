package mote

import (
	"image/color"
	"iter"
	"math"

	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/sim"
)

// Batch is some of a world's particles, as columns with one row for each. Its methods take a row below Len.
// The columns are the world's own: they are read-only, in no promised order,
// and valid until the world changes. Removing a particle moves another into its row,
// so to remove several, note their ids first.
type Batch struct {
	// ID holds the particles' ids.
	ID []uint64
	// Material holds indexes into [World.Materials].
	Material []uint16
	// X, Y and Z hold the centres. Z is nil in 2D.
	X, Y, Z []float32
	// VX, VY and VZ hold the velocities. VZ is nil in 2D.
	VX, VY, VZ []float32
	// SpinX, SpinY and SpinZ are in radians per second. They are nil if none of the batch spins.
	SpinX, SpinY, SpinZ []float32
	// Radius and Mass hold each particle's own.
	Radius, Mass []float32
	// Color holds colours that particles have of their own, and the zero value
	// for those that take their material's. It is nil if none has one.
	Color []color.NRGBA
	// Pressure is the sum of the forces of a ball's lasting contacts, over its
	// surface. It is nil until a ball has had one.
	Pressure []float32
	// Tag holds each particle's; see [Particle]. It is nil until one of the batch has had one.
	Tag []uint64

	left, span []float32
	touched    []uint32
	tint       []uint32
	scale      []float32
	step       uint32
	hitSteps   uint32  // How many steps a hit shows for. It is at most step, so a ball that never touched shows none.
	seconds    float32 // The length of a step.
	lag        float32 // How many steps the batch is behind left and span.
}

// hitSeconds is how long an impact shows: a few frames, so that the eye catches it.
const hitSeconds = 0.05

// Particles yields every particle alive, in batches. None is empty. It copies nothing.
func (w *World) Particles() iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		for i := 0; i < len(w.sim.Stores); i++ { //nolint:intrange // yield may remove a store, with its emitter
			if s := w.sim.Stores[i]; s.Len() > 0 && !yield(batchOf(w.sim, s)) {
				return
			}
		}
	}
}

// InterpolatedParticles is [World.Particles] with the positions, lives and ages of [World.InterpolatedTime].
//
// Each particle is on the straight line from where the last step found it to where it left it, the short way round
// an edge that wraps. One born in that step comes from its birthplace if it has a lifetime, which tells its age.
// One that was added, set or stuck since is where it is now. Those that died in the step are not shown.
func (w *World) InterpolatedParticles() iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		for i := 0; i < len(w.sim.Stores); i++ { //nolint:intrange // yield may remove a store, with its emitter
			s := w.sim.Stores[i]
			if s.Len() == 0 {
				continue
			}
			at := w.sim.InterpolatedPositions(i)
			batch := batchOf(w.sim, s)
			batch.X = at[0]
			batch.Y = at[1]
			batch.Z = at[2]
			batch.lag = float32(w.sim.Lag())
			if !yield(batch) {
				return
			}
		}
	}
}

func batchOf(w *sim.World, s *particles.Store) Batch {
	hitSteps := uint32(min(max(math.Round(hitSeconds/w.Config.Step), 1), math.MaxInt32))
	batch := Batch{
		ID: s.ID, Material: s.Material, X: s.Pos[0], Y: s.Pos[1], Z: s.Pos[2],
		VX: s.Vel[0], VY: s.Vel[1], VZ: s.Vel[2], SpinX: s.Spin[0], SpinY: s.Spin[1], SpinZ: s.Spin[2],
		Radius: s.Radius, Mass: s.Mass, Color: s.Color, Pressure: s.Pressure, Tag: s.Tag,
		tint: s.Tint, scale: s.Scale, left: s.Left, span: s.Span, touched: s.Touched, step: uint32(w.Steps), seconds: float32(w.Config.Step),
		hitSteps: min(hitSteps, uint32(w.Steps)),
	}
	if w.Sleeps(s) {
		batch.step = sim.TouchingAsleep
	}
	return batch
}

// Len returns the number of rows.
func (b *Batch) Len() int { return len(b.ID) }

// Touching reports whether row i is a ball that touched another in the last
// step, or in the last twentieth of a second. It is when hit_color shows.
func (b *Batch) Touching(i int) bool {
	since := b.step
	if b.touched != nil {
		since -= b.touched[i]
	}
	return since < b.hitSteps // With one comparison, callers need no branch.
}

// Life returns the part of its lifetime that row i has used, from 0 to 1.
// It is 0 for a particle that lives for ever.
func (b *Batch) Life(i int) float32 {
	if b.left == nil || b.span[i] > math.MaxFloat32 {
		return 0
	}
	return min(max(1-(b.left[i]+b.lag)/b.span[i], 0), 1)
}

// Age returns the seconds since row i was born. It is 0 for a particle that lives for ever.
func (b *Batch) Age(i int) float32 {
	if b.left == nil || b.span[i] > math.MaxFloat32 {
		return 0
	}
	return max(b.span[i]-b.left[i]-b.lag, 0) * b.seconds
}
