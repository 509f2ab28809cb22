package motion

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/pose"
)

// beginRegion readies the region of a force for the step that starts at time.
func (f *Force) beginRegion(time, step float64) {
	var base pose.Pose
	if f.Base != nil {
		base = *f.Base
	}
	f.swept = collide.NewRegion(f.Region, &f.Track, &base, pose.Always(), time, step)
}

// Swept returns the region of a force that has one, during the step under way.
func (f *Force) Swept() *collide.Region { return &f.swept }

// Confined returns the forces that act in this step, and only within a region.
func (f *Field) Confined() []*Force { return f.confined }

// reaches reports whether a force acts on a particle, were it at a point of the force's own frame.
func (f *Force) reaches(b *Particle, local Vec) bool {
	switch {
	case f.Region == nil:
		return true
	case b.Anchored:
		return f.swept.Holds(b.Anchor, b.Time)
	}
	return f.Region.Contains(local)
}

// reachShare returns the part of the next seconds for which a force acts on a particle that keeps its velocity.
func (f *Force) reachShare(b *Particle, seconds float64) float64 {
	if f.Region == nil {
		return 1
	}
	if b.Anchored {
		return f.swept.Share(b.Anchor, Vec{}, b.Time, 0)
	}
	return f.swept.Share(b.P, b.V.Add(b.gain), b.Time, seconds)
}

// MeanAcceleration is Acceleration for a solver that keeps it the same for the next seconds.
// A force with a region counts for the part of them that the particle would spend inside, at its present velocity.
func (f *Field) MeanAcceleration(b *Particle, seconds float64) Vec {
	if len(f.confined) == 0 || b.Stuck {
		return f.Acceleration(b, b.P)
	}
	a := f.ownAcceleration(b)
	for _, force := range f.acting {
		if force.Kind == Drag || !force.Only.Has(b.Material) {
			continue
		}
		if share := force.reachShare(b, seconds); share > 0 {
			at := f.poseOf(force, b.Time)
			a = a.AddScaled(at.Turn(force.acceleration(b, at.Undo(b.P), f.Time+b.Time)), force.share*share)
		}
	}
	return a
}

// BeforeDrift returns the mean acceleration and the drag for a solver that first changes a particle's velocity,
// and then moves it at that velocity for some seconds. Each of the two depends on the other, so they are iterated.
func (f *Field) BeforeDrift(b *Particle, seconds float64) (a Vec, drag LinearDrag) {
	const iterations = 3
	for range iterations {
		a = f.MeanAcceleration(b, seconds)
		drag = f.LinearDrag(b, a, seconds)
		if len(f.confined) == 0 {
			break
		}
		decay := NewDecay(drag.Rate * seconds)
		b.gain = b.V.Scale(decay.Keep-1).AddScaled(a.Add(drag.Pull), decay.Speed*seconds)
		if !slices.ContainsFunc(f.confined, func(force *Force) bool { return force.swept.MayCross(b.P, (b.V.Len()+b.gain.Len())*seconds) }) {
			break
		}
	}
	return a, drag
}
