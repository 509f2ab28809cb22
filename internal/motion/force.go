package motion

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/pose"
)

// Kind tells which fields of a Force count.
type Kind uint8

// The kinds of Force.
const (
	Push       Kind = iota // Vector, over the mass
	Accelerate             // Vector
	Drag                   // Strength is the rate; Quadratic; Vector is the wind, unless there is a FlowField
	Spring                 // Strength is the stiffness; Center
	Attractor              // Strength; Center; Radius is the softening
	Vortex                 // Strength; Center; Vector is the unit axis; Radius, Flare, Pull, Lift
	Turbulence             // Waves
	Radial                 // Center; PerParticle
	Orbit                  // Center; PerParticle
)

// MaterialSet is some materials, by index. The nil set has them all.
type MaterialSet []bool

// Has reports whether the material is in the set.
func (s MaterialSet) Has(material uint16) bool {
	return s == nil || int(material) < len(s) && s[material]
}

// Force is one force of a field, as it is before its Track moves it.
type Force struct {
	Kind                      Kind
	Vector, Center            Vec
	Strength, Quadratic       float64
	Radius, Flare, Pull, Lift float64
	Waves                     []Wave
	FlowField                 *FlowField
	PerParticle               *PerParticle

	Only   MaterialSet
	Region *collide.Shape // nil for everywhere
	Window pose.Window
	Track  pose.Track
	// Base, if not nil, moves it on from where its Track has it.
	Base *pose.Pose

	share float64      // of this step that it acts for
	poses [3]pose.Pose // at the step's start, middle and end
	swept collide.Region
}

func (f *Force) begin(time, step float64) {
	if f.Region != nil {
		f.beginRegion(time, step)
	}
	if f.Track.Moves() {
		f.poses = [3]pose.Pose{f.poseAt(time), f.poseAt(time + float64(step/2)), f.poseAt(time + step)}
	} else if f.Base != nil {
		f.poses = [3]pose.Pose{*f.Base, *f.Base, *f.Base}
	}
}

func (f *Force) poseAt(time float64) pose.Pose {
	at := f.Track.At(time)
	if f.Base != nil {
		return f.Base.After(&at)
	}
	return at
}

// turns reports whether its vectors may point another way than they were given.
func (f *Force) turns() bool { return f.Track.Turns() || f.Base != nil }

// poseOf returns a force's pose some seconds into the step.
func (f *Field) poseOf(force *Force, time float64) pose.Pose {
	switch {
	case time == 0 || !force.Track.Moves():
		return force.poses[0]
	case time == f.Step/2:
		return force.poses[1]
	case time == f.Step:
		return force.poses[2]
	}
	return force.poseAt(f.Time + time)
}

func (f *Force) uniform() bool {
	return f.Region == nil && f.FlowField == nil && !f.turns() && (f.Kind == Accelerate || f.Kind == Drag && f.Quadratic == 0)
}

// acceleration returns what the force, unmoved, does to a particle at p.
func (f *Force) acceleration(b *Particle, p Vec, time float64) Vec {
	switch f.Kind {
	case Push:
		return f.Vector.Scale(1 / b.Mass)
	case Spring:
		return f.Center.Sub(p).Scale(f.Strength / b.Mass)
	case Attractor:
		toward := f.Center.Sub(p)
		square := f.softened(toward)
		return toward.Scale(f.Strength / (square * math.Sqrt(square)))
	case Vortex:
		return f.swirl(p.Sub(f.Center))
	case Radial:
		return f.PerParticle.radial(p.Sub(f.Center), b.ID)
	case Turbulence:
		return turbulence(f.Waves, p, time)
	default:
		return f.Vector
	}
}

// softened returns the square of a distance from an attractor, which is never 0.
func (f *Force) softened(offset Vec) float64 {
	return max(offset.Dot(offset)+float64(f.Radius*f.Radius), kernel.LeastSquare)
}

// swirl returns a vortex's acceleration. With R its radius at that height and r the distance
// from its axis, swirl and pull go as 2 R r / (R² + r²), and lift as R² / (R² + r²).
func (f *Force) swirl(offset Vec) Vec {
	height := offset.Dot(f.Vector)
	out := offset.AddScaled(f.Vector, -height)
	radius := f.Radius + float64(f.Flare*max(height, 0))
	return f.Vector.Cross(out).Scale(2*f.Strength).AddScaled(out, -2*f.Pull).AddScaled(f.Vector, f.Lift*radius).
		Scale(radius / (float64(radius*radius) + out.Dot(out)))
}

func (f *Force) potential(b *Particle) float64 {
	at := &f.poses[0]
	switch offset := b.P.Sub(at.Apply(f.Center)); f.Kind {
	case Push:
		return -at.Turn(f.Vector).Dot(b.P)
	case Accelerate:
		return -float64(b.Mass * at.Turn(f.Vector).Dot(b.P))
	case Spring:
		return float64(f.Strength / 2 * offset.Dot(offset))
	case Attractor:
		return -b.Mass * f.Strength / math.Sqrt(f.softened(offset))
	default:
		return 0
	}
}
