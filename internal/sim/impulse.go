package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
)

// ApplyImpulse adds to a particle's momentum, unless it is stuck.
// If its speed would leave the range of the arithmetic, it changes nothing and returns false.
func (w *World) ApplyImpulse(at Location, impulse fmath.Vec) bool {
	v := at.Store.Vel.At(at.Row).AddScaled(impulse, 1/float64(at.Store.Mass[at.Row]))
	if !v.InRange() {
		return false
	}
	w.SetVelocity(at, v)
	return true
}

// RadialImpulse is a push away from a point.
type RadialImpulse struct {
	Center         fmath.Vec
	Radius         float64
	Impulse, Speed float64 // Next to the centre. One of them is 0.
	Uniform        bool    // It does not fade toward its radius.
	Sheltered      bool    // Walls stop it.
	Only           motion.MaterialSet
}

// ApplyRadialImpulse is ApplyImpulse for all the particles that a push reaches.
func (w *World) ApplyRadialImpulse(r *RadialImpulse) bool {
	space := w.Config.Space
	r.Center = space.Wrapped(r.Center)
	reach := fmath.Box{Min: r.Center, Max: r.Center}.Grow(r.Radius)
	pushed := w.ParticlesIn(reach, r.Only, func(p fmath.Vec) bool {
		distance := space.Nearest(p.Sub(r.Center)).Len()
		return distance > 0 && distance < r.Radius
	})
	pushed = slices.DeleteFunc(pushed, w.isStuck)
	if r.Sheltered {
		ignored := w.solidsAt(r.Center)
		pushed = slices.DeleteFunc(pushed, func(at Location) bool { return w.isBehindWall(at, r.Center, ignored) })
	}
	if slices.ContainsFunc(pushed, func(at Location) bool { return !r.velocityAfter(at, space).InRange() }) {
		return false
	}
	for _, at := range pushed {
		w.Disturb(at)
		at.Store.Vel.Set(at.Row, r.velocityAfter(at, space))
	}
	return true
}

// isBehindWall reports whether a wall that a particle meets hides it from a point.
func (w *World) isBehindWall(at Location, from fmath.Vec, ignored []uint64) bool {
	const almost = 1 - 0x1p-10 // The ray stops just short, since a point that rests on a wall is not behind it.
	way := w.Config.Space.Nearest(at.Store.Pos.At(at.Row).Sub(from)).Scale(almost)
	return slices.ContainsFunc(w.legsOf(from, way), func(leg collide.Leg) bool {
		wall, _ := castAtWalls(w.walls().Of(at.Store.Material[at.Row]), leg.P, way.Scale(leg.To-leg.From), 0, ignored)
		return wall.Piece != nil
	})
}

func (r *RadialImpulse) velocityAfter(at Location, space *collide.Space) fmath.Vec {
	away, distance := space.Nearest(at.Store.Pos.At(at.Row).Sub(r.Center)).Unit()
	speed := r.Speed + r.Impulse/float64(at.Store.Mass[at.Row])
	if !r.Uniform {
		speed *= 1 - distance/r.Radius
	}
	return at.Store.Vel.At(at.Row).AddScaled(away, speed)
}
