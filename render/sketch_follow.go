package render

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote"
)

func (a *artist) Follow(only []mote.MaterialName) error {
	world := a.main.world
	a.main.interpolated = true
	err := errors.Join(a.looks.update(world), a.looks.choose(only))
	switch now := world.Time(); {
	case a.followed == nil || now < *a.followed:
		a.followed = new(now)
		a.Forget()
		a.adapt(math.Inf(1))
	case now > *a.followed:
		a.Track()
		a.adapt(now - *a.followed)
		*a.followed = now
	}
	if slices.ContainsFunc(a.looks.all, func(l look) bool { return l.surface && !l.omitted }) {
		a.Stage() // a liquid ends at its walls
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

// adapt moves the colour ranges that are left open toward what the particles do now, since a
// game's future cannot be surveyed. A range grows quickly and shrinks slowly, so that rest looks like rest.
func (a *artist) adapt(elapsed float64) {
	const samples, growing, shrinking = 500, 0.25, 10 // particles; seconds
	if !slices.ContainsFunc(a.looks.all, func(l look) bool { return l.needsEnds() }) {
		return
	}
	s := &a.glance
	s.balls = s.balls[:0]
	for material, measures := range s.measures {
		s.measures[material] = measures[:0]
	}
	s.sample(a.main.world, a.looks.all, samples)
	for i := range a.looks.all {
		if l := &a.looks.all[i]; l.needsEnds() {
			high, seconds := s.high(i), float64(shrinking)
			if high > l.ends.Max {
				seconds = growing
			}
			l.ends.Max = lerp(high, l.ends.Max, math.Exp(-elapsed/seconds))
		}
	}
}
