package draw

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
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
	// These lend their memory to watchedRows.
	rows []int32
	cull kernel.CullJob
}

// watchedRows returns the rows of a batch that are tracked. The next call overwrites them.
func (l *trackedWorld) watchedRows(b *mote.Batch) []int32 {
	l.rows = l.watched.appendRows(l.rows[:0], b, &l.cull)
	return l.rows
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
// An id is its own first hash, so particles that were born together lie together, and seldom collide.
type positionTable struct {
	time    float64
	count   int
	fastest float64 // of its particles
	slots   []slot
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
	l.orientations.track(l, looks)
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
		next.take(l, material)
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

// take fills s with the watched particles of one material, or of everyMaterial.
func (s *positionTable) take(l *trackedWorld, material int) {
	each := func(do func(b *mote.Batch, rows []int32)) {
		for batch := range l.world.Particles() {
			others := func(i int32) bool { return int(batch.Material[i]) != material }
			switch {
			case material == everyMaterial:
				do(&batch, l.watchedRows(&batch))
			case !allEqual(batch.Material):
				do(&batch, slices.DeleteFunc(l.watchedRows(&batch), others))
			case !others(0):
				do(&batch, l.watchedRows(&batch))
			}
		}
	}
	s.time, s.count = l.world.Time(), 0
	each(func(_ *mote.Batch, rows []int32) { s.count += len(rows) })
	s.slots = particles.Resize(s.slots, 1<<bits.Len(uint(s.count+s.count/4)))
	clear(s.slots)
	squaredSpeed := 0.0
	each(func(b *mote.Batch, rows []int32) {
		for _, i := range rows {
			if v := velocity(b, int(i)); v.Dot(v) > squaredSpeed {
				squaredSpeed = v.Dot(v)
			}
			at := position(b, int(i))
			*s.slotFor(b.ID[i]) = slot{b.ID[i] + 1, float32(at.X), float32(at.Y), float32(at.Z)}
		}
	})
	s.fastest = math.Sqrt(squaredSpeed)
}

// slotFor returns the slot that holds id, or the empty one where it belongs.
func (s *positionTable) slotFor(id uint64) *slot {
	for i := id; ; i += probeStep(id) {
		if found := &s.slots[i&uint64(len(s.slots)-1)]; found.key == id+1 || found.key == 0 {
			return found
		}
	}
}

// probeStep is the second hash of double hashing. It is odd, so it visits every slot of a table whose length is a power of two.
func probeStep(key uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	return key*golden>>32 | 1
}

func (s *positionTable) find(id uint64) (fmath.Vec, bool) {
	if s.count == 0 {
		return fmath.Vec{}, false
	}
	found := s.slotFor(id)
	return fmath.Vec{X: float64(found.x), Y: float64(found.y), Z: float64(found.z)}, found.key != 0
}
