package draw

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
)

// alwaysTracked is how many particles cost little to track. A world of no more keeps its trails when the camera jumps.
const alwaysTracked = 4096

// Follow replaces Track, SavePositions and ClearHistory for a game, which steps the world without telling the
// builder. Call it before each Trace, which then shows only the materials named, or all if none is. In a large world it tracks
// only what is near the view of a camera, unless that is nil. The error
// names an unknown material, or a texture that had to be left out.
func (r *Builder) Follow(cam *camera.Camera, only []mote.MaterialName) error {
	world := r.main.world
	r.main.interpolated = true
	err := errors.Join(r.updateLooks(), r.looks.choose(only))
	switch now := world.Time(); {
	case r.followed == nil || now < *r.followed:
		r.followed = new(now)
		r.ClearHistory()
		r.adapt(math.Inf(1))
	case now > *r.followed:
		r.main.watched = viewport{}
		if cam != nil && world.Len() > alwaysTracked {
			r.main.watched = r.main.newViewport(cam, r.looks.all)
		}
		r.Track()
		r.adapt(now - *r.followed)
		*r.followed = now
	}
	return err
}

// choose omits all materials but some, or none if none is named.
func (ls *looks) choose(only []mote.MaterialName) error {
	for i := range ls.all {
		ls.all[i].omitted = len(only) > 0 && !slices.Contains(only, ls.all[i].material.Name)
	}
	for _, name := range only {
		if !slices.ContainsFunc(ls.all, func(l look) bool { return l.material.Name == name }) {
			return fmt.Errorf("there is no material named %q to draw", name)
		}
	}
	return nil
}

// adapt moves each automatic colour range toward the particles' present values, since a game's future cannot be
// surveyed. A range grows quickly and shrinks slowly, so that particles at rest keep the colour of a low speed.
func (r *Builder) adapt(elapsed float64) {
	const samples, growing, shrinking = 500, 0.25, 10 // particles; seconds
	if !slices.ContainsFunc(r.looks.all, func(l look) bool { return l.needsColorRange() }) {
		return
	}
	s := &r.recent
	s.balls = s.balls[:0]
	s.bodies = s.bodies[:0]
	for material, measures := range s.measures {
		s.measures[material] = measures[:0]
	}
	s.sample(r.main.world, r.looks.all, samples)
	for i := range r.looks.all {
		if l := &r.looks.all[i]; l.needsColorRange() {
			high, seconds := s.highValue(i), float64(shrinking)
			if high > l.colorRange.Max {
				seconds = growing
			}
			l.colorRange.Max = lerp(high, l.colorRange.Max, math.Exp(-elapsed/seconds))
		}
	}
}
