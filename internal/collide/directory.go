package collide

import "github.com/mote-engine/mote/internal/fmath"

// A directory is a uniform grid over a large tree. For each cell of a lattice it lists the branches
// there that are no larger than a cell, so a small query skips all the levels above them.
type directory struct {
	lattice
	start   []int32 // of each cell's entries; nil if there is no directory
	entries []branch
}

// A branch is a node and its box. Rounding keeps the order of numbers, so rounded boxes meet if the true ones do.
type branch struct {
	min, max [3]float32
	node     int32
}

const (
	// fewPieces need no directory: the whole tree is as quick.
	fewPieces = 64
	// entriesPerPiece bounds a directory's memory. Pieces so long that they need more get none.
	entriesPerPiece = 16
	// mostBranches is the most branches, or cells, that a query takes before it walks the whole tree instead.
	mostBranches = 32
)

func newDirectory(dims int, t tree, pieces []Piece) (d directory) {
	leaves := (len(t) + 1) / 2
	if leaves < fewPieces {
		return directory{}
	}
	d.lattice = newLattice(dims, t[0].box, leaves)
	type listing struct{ cell, node int32 }
	listings := make([]listing, 0, 3*leaves)
	for i := range t.cut(1/d.perUnit, 1) {
		n := &t[i]
		var b block
		list := func(cell int32) { listings = append(listings, listing{cell, i}) }
		d.blockOf(&n.box, &b)
		if n.item < 0 || pieces[n.item].compound != nil || b.count() <= 1<<dims {
			d.each(&b, list)
		} else {
			d.trace(&pieces[n.item], b, 0, list)
		}
		if len(listings) > entriesPerPiece*leaves {
			return directory{}
		}
	}
	// A counting sort, whose running places end up as the starts.
	d.start = make([]int32, d.cells+2)
	d.entries = make([]branch, len(listings))
	for _, l := range listings {
		d.start[l.cell+2]++
	}
	for cell := range d.cells {
		d.start[cell+2] += d.start[cell+1]
	}
	for _, l := range listings {
		box := &t[l.node].box
		d.entries[d.start[l.cell+1]] = branch{box.Min.Floats(), box.Max.Floats(), l.node}
		d.start[l.cell+1]++
	}
	return d
}

// branches is some nodes of a tree, none below another, in the tree's order.
type branches struct {
	count int
	nodes [mostBranches]int32
}

// add reports false if there is no room.
func (b *branches) add(node int32) bool {
	at := b.count
	for at > 0 && b.nodes[at-1] > node {
		at--
	}
	if at > 0 && b.nodes[at-1] == node {
		return true
	}
	if b.count == len(b.nodes) {
		return false
	}
	for i := b.count; i > at; i-- {
		b.nodes[i] = b.nodes[i-1]
	}
	b.nodes[at] = node
	b.count++
	return true
}

// find reports false if box is too large for the directory.
func (d *directory) find(box *fmath.Box, found *branches) bool {
	var b block
	d.blockOf(box, &b)
	if b.count() > mostBranches {
		return false
	}
	x0, y0, z0 := float32(box.Min.X), float32(box.Min.Y), float32(box.Min.Z)
	x1, y1, z1 := float32(box.Max.X), float32(box.Max.Y), float32(box.Max.Z)
	for z := b.lo[2]; z <= b.hi[2]; z++ {
		for y := b.lo[1]; y <= b.hi[1]; y++ {
			row := y*d.stride[1] + z*d.stride[2]
			entries := d.entries[d.start[row+b.lo[0]]:d.start[row+b.hi[0]+1]]
			for i := range entries {
				// One branch, seldom taken, instead of six that cannot be guessed.
				e := &entries[i]
				apart := bit(e.min[0] > x1) | bit(x0 > e.max[0]) | bit(e.min[1] > y1) | bit(y0 > e.max[1]) | bit(e.min[2] > z1) | bit(z0 > e.max[2])
				if apart == 0 && !found.add(e.node) {
					return false
				}
			}
		}
	}
	return true
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
