package contact

import "github.com/mote-engine/mote/internal/fmath"

// Partition divides the state among some parts, by the ids of its balls. A contact between two parts is dropped.
func (s *State) Partition(parts []*State, partOf func(id uint64) int) {
	type place struct{ part, owner int32 }
	for _, part := range parts {
		*part = State{Stiffness: s.Stiffness, Softened: s.Softened, Overlap: s.Overlap, Seconds: s.Seconds}
	}
	places := make([]place, len(s.Owners))
	lastPart := make([]int, len(parts)) // of s.Parts, for each of parts
	source := 0
	for owner, id := range s.Owners {
		number := partOf(id)
		part := parts[number]
		if len(part.Owners) == 0 {
			part.First = append(part.First, 0)
		}
		places[owner] = place{int32(number), int32(len(part.Owners))}
		part.Owners = append(part.Owners, id)
		part.Compressed = append(part.Compressed, s.Compressed[owner])
		if len(s.Parts) == 0 {
			continue
		}
		if int32(owner) == s.Parts[source].End {
			source++
		}
		if len(part.Parts) == 0 || lastPart[number] != source {
			part.Parts = append(part.Parts, s.Parts[source])
			lastPart[number] = source
		}
		part.Parts[len(part.Parts)-1].End = int32(len(part.Owners))
	}
	for _, part := range parts {
		if len(part.Parts) > 0 {
			part.takeTuning()
		}
	}
	from := s.columns()
	for owner, at := range places {
		part := parts[at.part]
		to := part.columns()
		for i := s.First[owner]; i < s.First[owner+1]; i++ {
			other := places[s.Other[i]]
			if other.part != at.part {
				continue
			}
			part.Other = append(part.Other, other.owner)
			for k, column := range from {
				if len(*column) > 0 {
					*to[k] = append(*to[k], (*column)[i])
				}
			}
		}
		part.First = append(part.First, int32(len(part.Other)))
	}
	for _, wall := range s.Walls {
		at := places[wall.Owner]
		wall.Owner = at.owner
		parts[at.part].Walls = append(parts[at.part].Walls, wall)
	}
}

// columns returns the columns of floats that have an entry for each contact, or none. All but the overlaps are impulses.
func (s *State) columns() [9]*[]float32 {
	return [...]*[]float32{&s.Normal, &s.Turn[0], &s.Turn[1], &s.Turn[2], &s.Roll[0], &s.Roll[1], &s.Roll[2], &s.InitialOverlap, &s.PlasticOverlap}
}

// appendParts appends the state's parts to a list. If it has none, all its owners are one.
func (s *State) appendParts(list []PartState) []PartState {
	if len(s.Parts) > 0 || len(s.Owners) == 0 {
		return append(list, s.Parts...)
	}
	return append(list, PartState{int32(len(s.Owners)), s.Stiffness, s.Softened, s.Overlap, s.Seconds})
}

// takeTuning gives the state the stiffest springs and the deepest overlap of its parts.
func (s *State) takeTuning() {
	s.Stiffness = 0
	s.Softened = false
	s.Overlap = 0
	for _, part := range s.Parts {
		if part.Stiffness > s.Stiffness {
			s.Stiffness = part.Stiffness
			s.Softened = part.Softened
		}
		s.Overlap = max(s.Overlap, part.Overlap)
	}
}

// Append adds the contacts of a state that has other balls.
func (s *State) Append(other *State) {
	if len(other.Owners) == 0 {
		return
	}
	if len(s.Owners) == 0 {
		s.CopyFrom(other)
		return
	}
	owners := int32(len(s.Owners))
	s.Parts = s.appendParts(s.Parts[:0])
	before := len(s.Parts)
	s.Parts = other.appendParts(s.Parts)
	for i := range s.Parts[before:] {
		s.Parts[before+i].End += owners
	}
	s.takeTuning()
	contacts := len(s.Other)
	s.Owners = append(s.Owners, other.Owners...)
	s.Compressed = append(s.Compressed, other.Compressed...)
	for _, first := range other.First[1:] {
		s.First = append(s.First, int32(contacts)+first)
	}
	for _, owner := range other.Other {
		s.Other = append(s.Other, owners+owner)
	}

	// An impulse is in proportion to the substep that it is for.
	scale := float32(s.Seconds / other.Seconds)
	from := other.columns()
	for k, column := range s.columns() {
		if len(*column)+len(*from[k]) == 0 {
			continue
		}
		*column = append(*column, make([]float32, len(s.Other)-len(*column))...)
		added := (*column)[contacts:]
		copy(added, *from[k])
		for i := 0; i < len(added) && column != &s.InitialOverlap && column != &s.PlasticOverlap; i++ {
			added[i] *= scale
		}
	}
	for _, wall := range other.Walls {
		wall.Owner += owners
		wall.Normal *= scale
		for axis := range 3 {
			wall.Turn[axis] *= scale
			wall.Roll[axis] *= scale
		}
		s.Walls = append(s.Walls, wall)
	}
}

// Virial returns the sum of force × distance over the contacts between balls, whose radii it looks up by id.
func (s *State) Virial(radiusOf func(id uint64) float64) float64 {
	radii := make([]float64, len(s.Owners))
	for owner, id := range s.Owners {
		radii[owner] = radiusOf(id)
	}
	var total fmath.Sum
	for owner, radius := range radii {
		for i := s.First[owner]; i < s.First[owner+1]; i++ {
			total.Add(float64(s.Normal[i]) * (radius + radii[s.Other[i]]) / s.Seconds)
		}
	}
	return total.Value()
}
