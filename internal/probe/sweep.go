package probe

import "github.com/mote-engine/mote/internal/fmath"

// These questions come in thousands, so the first builds the tree. The store must not be empty.

// Reaches reports whether any particle may reach into a box.
func (p *Probe) Reaches(box fmath.Box) bool {
	p.build()
	return p.tree.reaches(p.tree.depth-1, 0, &box)
}

// Along appends every row that a ray touches, and perhaps some others, in no particular order.
func (p *Probe) Along(r *Ray, rows []int32) []int32 {
	p.build()
	box := fmath.Box{Min: r.From, Max: r.From}.Include(r.From.Add(r.Offset)).Grow(r.reach())
	if r.Offset.Abs().Sum() <= 4*r.Radius {
		return p.tree.gather(p.tree.depth-1, 0, &box, rows)
	}
	return p.tree.along(p.tree.depth-1, 0, r, &box, rows)
}

func (p *Probe) build() {
	if !p.built {
		p.tree.build(p.store)
		p.built = true
	}
}

func (t *tree) reaches(level, i int, box *fmath.Box) bool {
	if !box.Overlaps(&t.levels[level][i]) {
		return false
	}
	for k := i * fan; level > 0 && k < min(i*fan+fan, len(t.levels[level-1])); k++ {
		if t.reaches(level-1, k, box) {
			return true
		}
	}
	return level == 0
}

// along is gather for a ray, which fills little of the box round it.
func (t *tree) along(level, i int, r *Ray, box *fmath.Box, rows []int32) []int32 {
	if node := &t.levels[level][i]; !box.Overlaps(node) || r.enters(node) == missed {
		return rows
	}
	if level == 0 {
		return append(rows, t.leaf(i)...)
	}
	for k := i * fan; k < min(i*fan+fan, len(t.levels[level-1])); k++ {
		rows = t.along(level-1, k, r, box, rows)
	}
	return rows
}
