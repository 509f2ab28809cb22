package bond

import "slices"

// A Mesh is what is left of a group, as lines and triangles. They index its IDs.
type Mesh struct {
	Kind Kind
	IDs  []uint64
	UV   [][2]float32
	// Segments are the bonds of a rope, and the edges of any other lattice that are in no cell of its surface.
	Segments  [][2]int32
	Triangles [][3]int32
}

// Meshes returns a mesh for each group, and then one for the single bonds, if there are any. The list must be compact.
func (l *List) Meshes() []Mesh {
	meshers := make([]mesher, len(l.Groups))
	for i, g := range l.Groups {
		meshers[i] = mesher{Group: g, edges: make([]uint8, len(g.Sites))}
	}
	singles := Mesh{Kind: Single}
	numbers := map[uint64]int32{}
	numberOf := func(id uint64) int32 {
		if _, found := numbers[id]; !found {
			numbers[id] = int32(len(singles.IDs))
			singles.IDs = append(singles.IDs, id)
			singles.UV = append(singles.UV, [2]float32{})
		}
		return numbers[id]
	}
	for i := range l.Bonds {
		switch b := &l.Bonds[i]; {
		case b.Kind == Single:
			singles.Segments = append(singles.Segments, [2]int32{numberOf(b.A), numberOf(b.B)})
		case b.Visible():
			meshers[l.GroupOf(b.A)].add(b)
		}
	}
	var meshes []Mesh
	for i := range meshers {
		meshes = append(meshes, meshers[i].finish())
	}
	if len(singles.IDs) > 0 {
		meshes = append(meshes, singles)
	}
	return meshes
}

// A mesher makes the mesh of a group. Until it has finished, that indexes the sites.
type mesher struct {
	*Group
	mesh   Mesh
	places map[Site]int32
	// For each ball, a bit for each axis: whether it is bonded to the next along it, and whether that bond is in a cell.
	edges, covered []uint8
}

var axisSteps = [3]Site{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}

func (m *mesher) add(b *Bond) {
	from, to := int32(b.A-m.First), int32(b.B-m.First)
	if m.Kind == Rope {
		m.mesh.Segments = append(m.mesh.Segments, [2]int32{from, to})
		return
	}
	for axis, step := range axisSteps {
		if m.Sites[from].plus(step) == m.Sites[to] {
			m.edges[from] |= 1 << axis
		}
	}
}

func (m *mesher) finish() Mesh {
	if m.Kind != Rope {
		m.places = m.Group.places()
		m.covered = make([]uint8, len(m.Sites))
		m.addCells()
		m.addLooseEdges()
	}
	size := m.Size()
	numbers := slices.Repeat([]int32{None}, len(m.Sites))
	renumber := func(ball *int32) {
		if numbers[*ball] == None {
			numbers[*ball] = int32(len(m.mesh.IDs))
			site := m.Sites[*ball]
			m.mesh.IDs = append(m.mesh.IDs, m.First+uint64(*ball))
			m.mesh.UV = append(m.mesh.UV, [2]float32{float32(site[0]) / float32(max(size[0]-1, 1)), float32(site[1]) / float32(max(size[1]-1, 1))})
		}
		*ball = numbers[*ball]
	}
	for i := range m.mesh.Triangles {
		for corner := range 3 {
			renumber(&m.mesh.Triangles[i][corner])
		}
	}
	for i := range m.mesh.Segments {
		renumber(&m.mesh.Segments[i][0])
		renumber(&m.mesh.Segments[i][1])
	}
	m.mesh.Kind = m.Kind
	return m.mesh
}

// hasEdge reports whether the bond from a site along an axis is there.
func (m *mesher) hasEdge(site Site, axis int) bool {
	ball, found := m.places[site]
	return found && m.edges[ball]&(1<<axis) != 0
}

// addCells visits each square cell that has a ball, once, by its lowest corner.
func (m *mesher) addCells() {
	for normal := range 3 {
		u, v := (normal+1)%3, (normal+2)%3
		if size := m.Size(); size[u] == 1 || size[v] == 1 {
			continue
		}
		for _, site := range m.Sites {
			m.addCell(site, u, v, normal)
			// A cell whose lowest corner is missing needs its highest for any triangle.
			site[u]--
			site[v]--
			if _, found := m.places[site]; !found {
				m.addCell(site, u, v, normal)
			}
		}
	}
}

// addCell adds the triangles of a cell that have both their sides, unless it is inside a soft body.
func (m *mesher) addCell(low Site, u, v, normal int) {
	corners := [4]Site{low, low.plus(axisSteps[u]), low.plus(axisSteps[u]).plus(axisSteps[v]), low.plus(axisSteps[v])}
	// Side i runs from corner i to the next. It belongs to the lower of the two.
	owners, axes := [4]Site{corners[0], corners[1], corners[3], corners[0]}, [4]int{u, v, u, v}
	var sides [4]bool
	for i := range sides {
		sides[i] = m.hasEdge(owners[i], axes[i])
	}
	below := low
	below[normal]--
	solidAbove, solidBelow := m.hasCube(low), m.hasCube(below)
	for corner, added := 0, false; corner < 4; corner++ {
		before := (corner + 3) % 4
		if !sides[before] || !sides[corner] || added && sides != [4]bool{true, true, true, true} || added && corner != 2 {
			continue
		}
		added = true
		m.covered[m.places[owners[before]]] |= 1 << axes[before]
		m.covered[m.places[owners[corner]]] |= 1 << axes[corner]
		triangle := [3]int32{m.places[corners[before]], m.places[corners[corner]], m.places[corners[(corner+1)%4]]}
		if solidAbove {
			slices.Reverse(triangle[:])
		}
		if !solidAbove || !solidBelow {
			m.mesh.Triangles = append(m.mesh.Triangles, triangle)
		}
	}
}

// hasCube reports whether the cube with a lowest corner has all its twelve edges.
func (m *mesher) hasCube(low Site) bool {
	for _, axis := range [...]int{2, 0, 1} {
		u, v := axisSteps[(axis+1)%3], axisSteps[(axis+2)%3]
		for _, site := range [...]Site{low, low.plus(u), low.plus(v), low.plus(u).plus(v)} {
			if !m.hasEdge(site, axis) {
				return false
			}
		}
	}
	return true
}

func (m *mesher) addLooseEdges() {
	for ball, site := range m.Sites {
		for axis, step := range axisSteps {
			if m.edges[ball]&^m.covered[ball]&(1<<axis) != 0 {
				m.mesh.Segments = append(m.mesh.Segments, [2]int32{int32(ball), m.places[site.plus(step)]})
			}
		}
	}
}
