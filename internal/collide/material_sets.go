package collide

import "slices"

// materialSets is the different sets of materials that colliders are limited to. They decide which materials share walls.
type materialSets struct {
	sets  [][]bool
	uses  []int          // of each set
	setOf map[uint64]int // by serial, for the colliders that have one
}

// meets reports whether a material is in a set. All are in a nil one.
func meets(only []bool, material int) bool {
	return only == nil || material < len(only) && only[material]
}

func (m *materialSets) find(only []bool) int {
	return slices.IndexFunc(m.sets, func(set []bool) bool { return slices.Equal(set, only) })
}

// add notes the set of a collider, unless it has none or has been noted.
func (m *materialSets) add(serial uint64, only []bool) {
	if _, known := m.setOf[serial]; known || only == nil {
		return
	}
	if m.setOf == nil {
		m.setOf = map[uint64]int{}
	}
	if m.find(only) < 0 {
		m.sets = append(m.sets, only)
		m.uses = append(m.uses, 0)
	}
	m.setOf[serial] = m.find(only)
	m.uses[m.setOf[serial]]++
}

// replace gives a collider another set, or none. It reports whether the sets in use are still the same.
func (m *materialSets) replace(serial uint64, only []bool) bool {
	before := len(m.sets)
	old, had := m.setOf[serial]
	if had {
		delete(m.setOf, serial)
		m.uses[old]--
	}
	m.add(serial, only)
	return len(m.sets) == before && (!had || m.uses[old] > 0)
}

// materials returns the length of the longest set.
func (m *materialSets) materials() (n int) {
	for _, set := range m.sets {
		n = max(n, len(set))
	}
	return n
}

// separate reports whether some set holds one of two materials, and not the other.
func (m *materialSets) separate(a, b int) bool {
	return slices.ContainsFunc(m.sets, func(set []bool) bool { return meets(set, a) != meets(set, b) })
}
