package mote

import (
	"cmp"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/solver/flock"
)

// Flock is how boids steer. They heed the boids of their own material, and the walls.
// Sight and speed set its scale, and the rest suits any scale.
type Flock struct {
	_ struct{}

	// Sight is how far a boid sees others and walls. Without it, ten radii; for points,
	// a tenth of the shortest side of the bounds, or 1 in open space.
	Sight float64 `key:"sight,positive"`
	// Speed is the range that a boid's speed stays in. Without it, 2 to 4 sights a second.
	Speed Range `key:"speed"`
	// Spacing is the distance within which boids push apart. Without it, half the sight.
	Spacing float64 `key:"spacing,positive"`
	// Separation weighs the urge to keep apart, from 0 to 100.
	Separation *float64 `key:"separation" default:"1"`
	// Alignment weighs the urge to match the velocity of neighbours, from 0 to 100.
	Alignment *float64 `key:"alignment" default:"1"`
	// Cohesion weighs the urge toward the middle of neighbours, from 0 to 100.
	Cohesion *float64 `key:"cohesion" default:"1"`
	// Avoid weighs the urge to steer round colliders and the walls of the bounds, from 0 to 100.
	Avoid *float64 `key:"avoid" default:"1"`
}

func (f Flock) clone() Flock {
	f.Separation = copied(f.Separation)
	f.Alignment = copied(f.Alignment)
	f.Cohesion = copied(f.Cohesion)
	f.Avoid = copied(f.Avoid)
	return f
}

func (f *Flock) check(check checker, kind Kind) {
	check = check.under("flock")
	if kind != Boid && *f != (Flock{}) {
		check.fail("", "only boids flock; remove it, or use kind: boid")
		return
	}
	seen := f.Sight != 0 && check.positive("sight", f.Sight)
	if f.Spacing != 0 && check.positive("spacing", f.Spacing) && seen && f.Spacing > f.Sight {
		check.fail("spacing", "%v is beyond the sight of %v; use less, or see further", f.Spacing, f.Sight)
	}
	if check.span("speed", f.Speed, check.nonNegative) && f.Speed.Max > 0 {
		check.positive("speed", f.Speed.Max)
	}
	const heaviest = 100
	check.between("separation", valueOr(f.Separation, 1), 0, heaviest)
	check.between("alignment", valueOr(f.Alignment, 1), 0, heaviest)
	check.between("cohesion", valueOr(f.Cohesion, 1), 0, heaviest)
	check.between("avoid", valueOr(f.Avoid, 1), 0, heaviest)
}

// rules returns the flock's numbers, for boids up to some radius.
func (f *Flock) rules(radius float64, space *collide.Space) flock.Rules {
	sight := cmp.Or(f.Sight, 2*f.Spacing, 10*radius)
	if size := space.Box.Size(); sight == 0 && size.X <= 2*maxMagnitude {
		sight = min(size.X, size.Y, size.Z) / 10 // In two dimensions, the size along z is endless.
	}
	sight = max(cmp.Or(sight, 1), 1/maxMagnitude)
	speed := cmp.Or(f.Speed, Range{Min: 2 * sight, Max: 4 * sight})
	return flock.Rules{
		Sight: sight, Radius: radius, Spacing: cmp.Or(f.Spacing, sight/2), Slowest: speed.Min, Fastest: speed.Max,
		Separation: valueOr(f.Separation, 1), Alignment: valueOr(f.Alignment, 1),
		Cohesion: valueOr(f.Cohesion, 1), Avoid: valueOr(f.Avoid, 1),
	}
}
