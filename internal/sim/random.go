package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// A StreamFamily is a kind of thing that draws random numbers. Each member has a stream of its own,
// so that what one draws does not depend on the others.
type StreamFamily uint64

// The families of streams, and what numbers their members.
const (
	ParticleStreams  StreamFamily = iota // The particle's id.
	PlacementStreams                     // Progress.Placements.
	emitterStreams                       // The emitter's serial.
	ForceStreams                         // The force's serial.
	childStreams                         // The eventKey of the parent.
	changeStreams                        // The eventKey of the particle that changes.
)

// Random returns the stream of one member of a family.
func (s *State) Random(family StreamFamily, member uint64) fmath.Rand {
	return fmath.NewRand(uint64(s.Config.Seed), uint64(family)<<56^member)
}

// eventKey returns a member's number for what happens to a particle some seconds into this step.
func (s *State) eventKey(id uint64, seconds float64) uint64 {
	return fmath.Mix(fmath.Mix(fmath.Mix(id)+uint64(s.Steps))+math.Float64bits(seconds+0)) >> 9
}

// Range is a number that is drawn uniformly from Min to Max.
type Range struct{ Min, Max float64 }

func (r Range) draw(random *fmath.Rand) float64 { return random.Between(r.Min, r.Max) }
