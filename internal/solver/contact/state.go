package contact

// State is all that the solver keeps from one step to the next: what its contacts
// ended the last round with, which starts the next.
type State struct {
	// Stiffness is the number of substeps that the contacts' springs are tuned to.
	Stiffness int
	// Softened is whether they are weakened by contrastSoftening.
	Softened bool
	// Overlap is the deepest between two balls after the last step, as a share of the smaller's diameter.
	Overlap float64
	// Seconds is the substep that the impulses are for.
	Seconds float64

	// Parts are the runs of owners that were solved apart, if any were. The fields above are then the most that any has,
	// but for Seconds, which all impulses are scaled to.
	Parts []PartState

	// Owners are the ids of the balls. Each contact is cached under one of its two balls: owner i
	// has those from First[i] up to First[i+1]. No result depends on their order.
	Owners     []uint64
	Compressed []bool // whether other balls press on it
	First      []int32

	// These are columns of contacts. Those that a world has no use for are empty.
	Other  []int32 // an owner
	Normal []float32
	// Turn is the normal × the tangential impulse, and Roll the rolling impulse on the owner.
	Turn, Roll [3][]float32
	// InitialOverlap is overlap that the balls began with. No spring acts on that, which
	// would shoot them apart; separate removes it by moving them.
	InitialOverlap []float32
	// PlasticOverlap is overlap that a contact has yielded by. No spring acts on that either.
	PlasticOverlap []float32

	Walls []WallImpulse // in order of their owners
}

// PartState is the tuning of the owners before End that are in no earlier part.
type PartState struct {
	End              int32
	Stiffness        int
	Softened         bool
	Overlap, Seconds float64
}

// WallImpulse is the impulses of a wall on a ball, as State has them for two balls.
type WallImpulse struct {
	Key        uint64
	Owner      int32
	Normal     float32
	Turn, Roll [3]float32
}

// CopyFrom makes s equal to from, in its own memory.
func (s *State) CopyFrom(from *State) {
	s.Stiffness = from.Stiffness
	s.Softened = from.Softened
	s.Overlap = from.Overlap
	s.Seconds = from.Seconds
	copyTo(&s.Parts, from.Parts)
	copyTo(&s.Owners, from.Owners)
	copyTo(&s.Compressed, from.Compressed)
	copyTo(&s.First, from.First)
	copyTo(&s.Other, from.Other)
	copyTo(&s.Normal, from.Normal)
	for axis := range 3 {
		copyTo(&s.Turn[axis], from.Turn[axis])
		copyTo(&s.Roll[axis], from.Roll[axis])
	}
	copyTo(&s.InitialOverlap, from.InitialOverlap)
	copyTo(&s.PlasticOverlap, from.PlasticOverlap)
	copyTo(&s.Walls, from.Walls)
}

func copyTo[T any](to *[]T, from []T) { *to = append((*to)[:0], from...) }

func (s *State) reset() {
	if s.Stiffness != 0 || len(s.Owners) != 0 {
		s.CopyFrom(&State{})
	}
}
