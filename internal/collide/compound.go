package collide

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A compound is the pieces of one fixed collider, in a tree of their own. Unless it is a
// grid's, it never changes, so walls that are built anew share it with the walls before.
type compound struct {
	pieceTree
	source Collider
	// whole is the box round the collider's shape, and extent the box round its pieces, which are all segments.
	whole, extent fmath.Box
	// ownSkin and ownSize are what its pieces have when it touches no other wall.
	ownSkin, ownSize float64
	grid             *gridChunks // nil for any other shape
	sides            *sideTable  // of a chunk of a grid
}

// leastCompoundPieces is the fewest that get a tree of their own. Fewer cost
// little to index again, and queries are quicker without the second level.
const leastCompoundPieces = 16

// newCompound indexes a copy of the pieces of a collider.
func newCompound(source *Collider, pieces []Piece) *compound {
	c := &compound{source: *source, whole: source.Shape.Bounds(), ownSkin: pieces[0].skin, ownSize: pieces[0].size}
	c.pieces = slices.Clone(pieces)
	c.extent = fmath.EmptyBox()
	for i := range pieces {
		c.extent = c.extent.Include(pieces[i].a).Include(pieces[i].b)
	}
	c.build(source.Shape.Dims)
	return c
}

// leaf returns the piece that stands for c in the tree of all walls.
func (c *compound) leaf() Piece {
	return Piece{Collider: c.source.Serial, form: compoundLeaf, compound: c, skin: c.ownSkin, size: c.ownSize}
}

func (c *compound) hasSkin(skin, size float64) bool {
	if c.grid != nil {
		return c.grid.template.Skin() == Skin{skin, size}
	}
	return len(c.pieces) > 0 && c.pieces[0].Skin() == Skin{skin, size}
}

// count returns how many simple pieces c holds.
func (c *compound) count() (n int) {
	if c.grid == nil {
		return len(c.pieces)
	}
	for _, chunk := range c.grid.chunks {
		n += len(chunk.compound.pieces)
	}
	return n
}

// isGrid reports whether c is that of a grid, with or without its chunks.
func (c *compound) isGrid() bool { return c.source.Shape.Kind == Grid }

// withSkin returns a copy of c whose pieces have another skin and size. Its
// tree keeps its shape, so it does not matter which skins c has had on the way.
func (c *compound) withSkin(skin, size float64) *compound {
	if c.isGrid() {
		return newGridCompound(c, skin, size)
	}
	other := *c
	other.pieces = slices.Clone(c.pieces)
	for i := range other.pieces {
		other.pieces[i].skin, other.pieces[i].size = skin, size
	}
	if skin != c.pieces[0].skin {
		other.bounded = slices.Clone(c.bounded)
		other.refit(c.source.Shape.Dims)
	}
	return &other
}
