package sim

import (
	"cmp"
	"slices"
)

// generations tells new objects from old ones of the same serial, since Restore gives serials out again.
// Each Restore begins a generation, and a Ref holds the one in which its object was made.
//
// Parts keep theirs in their entries. Particles are too many for that, but their ids rise, so runs of ids do.
type generations struct {
	// current counts the restores. Its address tells a world's own saved states from those of others.
	current *uint64
	runs    []idRun // Ids before the first run are of generation 0.
	pruned  int     // The number of runs after they were last pruned.
}

// An idRun is the ids from first up to the next run's.
type idRun struct{ first, generation uint64 }

func (g *generations) copyFrom(from *generations) {
	g.current = from.current
	g.runs = append(g.runs[:0], from.runs...)
	g.pruned = from.pruned
}

// runOf returns the run that holds an id, or -1.
func (g *generations) runOf(id uint64) int {
	i, found := slices.BinarySearchFunc(g.runs, id, func(r idRun, id uint64) int { return cmp.Compare(r.first, id) })
	if found {
		return i
	}
	return i - 1
}

func (s *State) generation() uint64 { return *s.generations.current }

// ParticleRef returns the Ref of the particle with an id.
func (s *State) ParticleRef(id uint64) Ref {
	if i := s.generations.runOf(id); i >= 0 {
		return Ref{id, s.generations.runs[i].generation}
	}
	return Ref{Serial: id}
}

// beginGeneration puts the objects that are made from now on in a new generation.
func (s *State) beginGeneration() {
	const worthPruning = 64
	g := &s.generations
	if n := len(g.runs); n > 0 && g.runs[n-1].first == s.NextID {
		g.runs = g.runs[:n-1]
	}
	if len(g.runs) > 2*g.pruned+worthPruning {
		s.pruneRuns()
	}
	*g.current++
	g.runs = append(g.runs, idRun{s.NextID, *g.current})
}

// pruneRuns drops the runs whose particles are all dead, so that endless rollback takes bounded memory.
func (s *State) pruneRuns() {
	g := &s.generations
	alive := make([]bool, len(g.runs)+1)
	for _, store := range s.Stores {
		for _, id := range store.ID {
			alive[g.runOf(id)+1] = true
		}
	}
	for i := range s.occupants { // A dead occupant has yet to leave its zone, in an event that names it.
		alive[g.runOf(s.occupants[i].ID)+1] = true
	}
	kept := g.runs[:0]
	for i, run := range g.runs {
		if alive[i+1] {
			kept = append(kept, run)
		}
	}
	g.runs = kept
	g.pruned = len(kept)
}

// invalidateRefs moves every object to a new generation, so that no earlier Ref finds it.
func (s *State) invalidateRefs() {
	*s.generations.current++
	now := s.generation()
	s.generations.runs = []idRun{{0, now}}
	s.generations.pruned = 0
	s.Colliders.setGeneration(now)
	s.Forces.setGeneration(now)
	s.Emitters.setGeneration(now)
	s.Zones.setGeneration(now)
	s.Bodies.setGeneration(now)
	s.Joints.setGeneration(now)
}
