package place

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// BallOccupancy finds room for balls that are born one at a time. It indexes only the
// balls near the places that it is asked about, and keeps its memory between uses.
type BallOccupancy struct {
	grid   ballGrid
	stores []*particles.Store
	// sleeping is one more store, which has particles only in the boxes that anyAsleepIn allows.
	sleeping    *particles.Store
	anyAsleepIn func(fmath.Box) bool
	covered     fmath.Box // every ball that reaches into it is in the grid
	// The grid holds only the balls that this material meets.
	filter   *collide.Filter
	material uint16
}

// Reset starts afresh. From then on, every ball that is added to the stores must be claimed first.
func (v *BallOccupancy) Reset(space *collide.Space, stores ...*particles.Store) {
	v.grid.space = space
	v.grid.wraps = space.Wraps()
	v.stores = append(v.stores[:0], stores...)
	v.sleeping = nil
	v.covered = fmath.EmptyBox()
}

// IncludeSleeping adds a store that may be nil, and is searched only for a box that passes a test.
func (v *BallOccupancy) IncludeSleeping(s *particles.Store, anyIn func(fmath.Box) bool) {
	v.sleeping = s
	v.anyAsleepIn = anyIn
}

// For returns v, ready for questions about a ball of some material.
func (v *BallOccupancy) For(filter *collide.Filter, material uint16) *BallOccupancy {
	if filter != v.filter || filter != nil && material != v.material {
		v.filter = filter
		v.material = material
		v.covered = fmath.EmptyBox()
	}
	return v
}

// Claim is Free, and if there is room, counts the ball as there.
func (v *BallOccupancy) Claim(p Vec, radius float64) bool {
	free := v.Free(p, radius)
	if free && v.filter.Collides(v.material, v.material) {
		v.grid.add(p, radius)
	}
	return free
}

// Free reports whether a ball at p would overlap no other.
func (v *BallOccupancy) Free(p Vec, radius float64) bool {
	p = p.Rounded()
	v.cover(p, radius, radius)
	return !v.grid.overlaps(p, radius)
}

// cover indexes the balls within reach of p, for questions about balls of that radius.
func (v *BallOccupancy) cover(p Vec, reach, radius float64) {
	if box := (fmath.Box{Min: p, Max: p}).Grow(reach); !v.covered.Encloses(&box) {
		// Each new index at least doubles the box, so there are few.
		const firstReach = 16 // radii
		box = box.Union(v.covered)
		size := box.Size()
		v.reindex(box.Grow(max(size.X/2, size.Y/2, size.Z/2, firstReach*radius)), radius)
	}
}

func (v *BallOccupancy) reindex(box fmath.Box, radius float64) {
	c := &v.grid
	v.covered = box
	c.balls = c.balls[:0]
	c.finest = magnitude(box) * 0x1p-50
	for _, s := range v.stores {
		v.gather(s, box)
	}
	if v.sleeping != nil && v.anyAsleepIn(box) {
		v.gather(v.sleeping, box)
	}
	c.tune(radius, 0)
}

func (v *BallOccupancy) gather(s *particles.Store, box fmath.Box) {
	c := &v.grid
	center := box.Center()
	half := box.Size().Scale(0.5).Add(fmath.Splat(float64(magnitude(box) * roundoff)))
	holes := s.Holes()
	for i, own := range s.Radius {
		p := s.Pos.At(i)
		d, reach := p.Sub(center), float64(own)
		if c.wraps {
			d = c.space.Nearest(d)
		}
		if math.Abs(d.Y) <= half.Y+reach && math.Abs(d.X) <= half.X+reach && math.Abs(d.Z) <= half.Z+reach &&
			(s.Flags == nil || s.Flags[i]&particles.Sensor == 0) && v.filter.Collides(v.material, s.Material[i]) && !slices.Contains(holes, int32(i)) {
			c.balls = append(c.balls, newBall(p, reach))
		}
	}
}
