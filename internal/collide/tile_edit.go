package collide

import (
	"math/bits"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A TileRange is the tiles from a column and a row, up to but without another. Both count from the least x and y.
type TileRange struct{ From, To [2]int }

// IsEmpty reports whether the range holds no tile.
func (r TileRange) IsEmpty() bool { return r.From[0] >= r.To[0] || r.From[1] >= r.To[1] }

// Include returns the least range that holds r and a tile.
func (r TileRange) Include(col, row int) TileRange {
	if r.IsEmpty() {
		return TileRange{[2]int{col, row}, [2]int{col + 1, row + 1}}
	}
	return TileRange{[2]int{min(r.From[0], col), min(r.From[1], row)}, [2]int{max(r.To[0], col+1), max(r.To[1], row+1)}}
}

// Intersect returns the tiles that are in both ranges.
func (r TileRange) Intersect(other TileRange) TileRange {
	for axis := range 2 {
		r.From[axis] = max(r.From[axis], other.From[axis])
		r.To[axis] = min(r.To[axis], other.To[axis])
	}
	return r
}

// All returns the range of every tile.
func (t *TileMap) All() TileRange {
	cols, rows := t.Size()
	return TileRange{To: [2]int{cols, rows}}
}

// Box returns the box round some tiles.
func (t *TileMap) Box(r TileRange) fmath.Box {
	return fmath.Box{Min: t.corner(r.From[0], r.From[1]), Max: t.corner(r.To[0], r.To[1])}
}

// RangeIn returns the tiles that a box meets.
func (t *TileMap) RangeIn(box fmath.Box) TileRange {
	return t.All().Intersect(TileRange{
		From: [2]int{t.index(0, box.Min.X), t.index(1, box.Min.Y)},
		To:   [2]int{t.index(0, box.Max.X) + 1, t.index(1, box.Max.Y) + 1},
	})
}

// TileAt returns the column and row that hold a point. They are out of range beyond the edge.
func (t *TileMap) TileAt(p Vec) (col, row int) { return t.index(0, p.X), t.index(1, p.Y) }

// Fork returns a map that can be edited, and shares each row with t until then. Nobody may edit t any more.
func (t *TileMap) Fork() *TileMap {
	return &TileMap{lines: t.lines, solid: slices.Clone(t.solid), owned: make([]bool, len(t.solid)), Fenced: t.Fenced}
}

// Copy returns a map that shares no row with t.
func (t *TileMap) Copy() *TileMap {
	c := t.Fork()
	for row := range c.solid {
		c.own(row)
	}
	return c
}

// Crop returns a map of only some of the tiles, which must be at least one.
func (t *TileMap) Crop(r TileRange) *TileMap {
	if r == t.All() {
		return t.Copy()
	}
	c := emptyTileMap([2][]float64{t.lines[0][r.From[0] : r.To[0]+1], t.lines[1][r.From[1] : r.To[1]+1]})
	for row := r.From[1]; row < r.To[1]; row++ {
		for col := r.From[0]; col < r.To[0]; col++ {
			c.Set(col-r.From[0], row-r.From[1], t.At(col, row))
		}
	}
	return c
}

func (t *TileMap) own(row int) {
	if !t.owned[row] {
		t.solid[row] = slices.Clone(t.solid[row])
		t.owned[row] = true
	}
}

// Set makes a tile of the map solid or open, and reports whether that changed it.
func (t *TileMap) Set(col, row int, solid bool) bool {
	if t.At(col, row) == solid {
		return false
	}
	t.own(row)
	t.solid[row][col/64] ^= 1 << (col % 64)
	return true
}

// copyFrom copies the tiles of a map that differs from t only within a range. It returns the range that did.
func (t *TileMap) copyFrom(from *TileMap, within TileRange) (differing TileRange) {
	for row := within.From[1]; row < within.To[1]; row++ {
		for word := within.From[0] / 64; 64*word < within.To[0]; word++ {
			if flipped := t.solid[row][word] ^ from.solid[row][word]; flipped != 0 {
				t.solid[row][word] ^= flipped
				differing = differing.Include(64*word+bits.TrailingZeros64(flipped), row).Include(64*word+bits.Len64(flipped)-1, row)
			}
		}
	}
	return differing
}

// Words returns the tiles as bits, 64 to a word from the lowest bit on. Each row begins a word.
func (t *TileMap) Words() []uint64 { return slices.Concat(t.solid...) }

// SetWords undoes Words. It reports false, and does nothing, if they are those of a map of another size.
func (t *TileMap) SetWords(words []uint64) bool {
	cols, rows := t.Size()
	perRow := len(t.solid[0])
	if len(words) != rows*perRow {
		return false
	}
	for row := range rows {
		t.own(row)
		copy(t.solid[row], words[row*perRow:])
		t.solid[row][perRow-1] &= ^uint64(0) >> (64*perRow - cols)
	}
	return true
}
