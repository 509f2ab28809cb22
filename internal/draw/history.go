package draw

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
)

// A trackedWorld is a world, with the history that trails, spin marks and interpolation need.
type trackedWorld struct {
	world *mote.World
	// trails holds the past positions of each material that has a trail, oldest first.
	trails [][]positionTable
	// previous is every particle a step ago, kept when a frame falls between steps.
	previous     positionTable
	orientations orientations
	// interpolated is set to show the world between two steps, where Advance has left it.
	interpolated bool
	// watched is the part of the world whose trails and spins are tracked. Only a game narrows it.
	watched viewport
}

func (l *trackedWorld) particles() iter.Seq[mote.Batch] {
	if l.interpolated {
		return l.world.InterpolatedParticles()
	}
	return l.world.Particles()
}

func (l *trackedWorld) time() float64 {
	if l.interpolated {
		return l.world.InterpolatedTime()
	}
	return l.world.Time()
}

// A positionTable holds positions at one time. It is a hash table by id, since rows move between steps.
type positionTable struct {
	time    float64
	count   int
	fastest float64 // of its particles
	slots   []slot
	shift   int
}

type slot struct {
	key     uint64 // the id plus one; 0 is empty
	x, y, z float32
}

const (
	// A material's trails share this many remembered places, so they grow coarser as they grow many.
	trailPlaces   = 1 << 19
	maxTables     = 1024
	everyMaterial = -1
)

// track integrates spins, records the positions that are due, and drops those that no trail reaches any more.
func (l *trackedWorld) track(looks []look) {
	l.orientations.track(l.world, looks, &l.watched)
	now := l.world.Time()
	for material := range looks {
		seconds := looks[material].Trail
		if seconds == 0 {
			continue
		}
		for len(l.trails) <= material {
			l.trails = append(l.trails, nil)
		}
		past := l.trails[material]
		if n := len(past); n > 0 {
			// A trail longer than the run so far is spaced for the run, and thinned as it grows.
			room := min(max(trailPlaces/max(past[n-1].count, 1), 2), maxTables)
			if now-past[n-1].time <= min(seconds, now-past[0].time)/float64(room) {
				continue
			}
			if n > 2*room {
				past = thinned(past)
			}
		}
		var next positionTable
		for len(past) > 1 && past[1].time < now-seconds {
			next = past[0] // for its memory
			past = slices.Delete(past, 0, 1)
		}
		next.take(l.world, material, &l.watched)
		l.trails[material] = append(past, next)
	}
}

// thinned drops every other table.
func thinned(past []positionTable) []positionTable {
	var kept []positionTable
	for i := 0; i < len(past); i += 2 {
		kept = append(kept, past[i])
	}
	return kept
}

// take fills s with the particles of one material, or of everyMaterial, that are in or near a viewport.
func (s *positionTable) take(world *mote.World, material int, view *viewport) {
	each := func(do func(b *mote.Batch, i int)) {
		for batch := range world.Particles() {
			for first, end := range view.blocks(&batch) {
				for i := first; i < end; i++ {
					if material == everyMaterial || material == int(batch.Material[i]) {
						do(&batch, i)
					}
				}
			}
		}
	}
	s.time, s.count = world.Time(), 0
	each(func(*mote.Batch, int) { s.count++ })
	width := bits.Len(uint(s.count + s.count/2))
	s.slots, s.shift = slices.Grow(s.slots[:0], 1<<width)[:1<<width], 64-width
	clear(s.slots)
	squaredSpeed := 0.0
	each(func(b *mote.Batch, i int) {
		v := velocity(b, i)
		squaredSpeed = max(squaredSpeed, v.Dot(v))
		at := position(b, i)
		*s.slotFor(b.ID[i]) = slot{b.ID[i] + 1, float32(at.X), float32(at.Y), float32(at.Z)}
	})
	s.fastest = math.Sqrt(squaredSpeed)
}

// slotFor returns the slot that holds id, or the empty one where it belongs.
func (s *positionTable) slotFor(id uint64) *slot {
	const golden = 0x9e3779b97f4a7c15
	for i := int(id * golden >> s.shift); ; i = (i + 1) & (len(s.slots) - 1) {
		if found := &s.slots[i]; found.key == 0 || found.key == id+1 {
			return found
		}
	}
}

func (s *positionTable) find(id uint64) (fmath.Vec, bool) {
	if s.count == 0 {
		return fmath.Vec{}, false
	}
	found := s.slotFor(id)
	return fmath.Vec{X: float64(found.x), Y: float64(found.y), Z: float64(found.z)}, found.key != 0
}
