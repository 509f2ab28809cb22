package collide

import "github.com/mote-engine/mote/internal/fmath"

// chunkTiles is the side of a chunk, in tiles.
const chunkTiles = 16

// gridChunks is the pieces of one copy of a grid. Its compound has a leaf for each square of tiles, whose box never changes
// and which is a compound in turn. So an edit cuts only the chunks round it again, in the memory that they have.
type gridChunks struct {
	shape    Shape // with tiles of its own, which lag the collider's until follow is called
	template Piece // what all its pieces have in common
	chunks   []Piece
	across   int        // chunks in a row
	perUnit  [2]float64 // tiles in a unit of length
	firstKey int        // within its collider
	oneWay   Vec
	scratch  treeScratch
}

// noSides stands for every chunk that has never had a piece.
var noSides compound

// gridLeaf returns the piece that stands for a grid. It has no chunks until its skin is known.
//
// The skin depends on the grid's box alone, so that no edit of its cells changes it.
func gridLeaf(c *Collider) Piece {
	box := c.Shape.Bounds()
	extent := box.Min.Abs().Max(box.Max.Abs())
	size := extent.Sum()
	made := &compound{source: *c, whole: box, extent: box, ownSize: size, ownSkin: skinFor(max(extent.X, extent.Y), size)}
	return made.leaf()
}

// newGridCompound cuts the sides of a grid into chunks, with that skin and size.
func newGridCompound(of *compound, skin, size float64) *compound {
	source := &of.source
	g := &gridChunks{shape: *source.Shape, template: source.template(skin, size), oneWay: source.Traits.OneWay}
	g.shape.TileMap = source.Shape.TileMap.Copy()
	tiles := g.shape.TileMap
	cols, rows := tiles.Size()
	g.across = cols/chunkTiles + 1 // A chunk has the lower side of each of its tiles, so the last line needs one too.
	extent := of.whole.Size()
	g.perUnit = [2]float64{float64(cols) / extent.X, float64(rows) / extent.Y}
	g.firstKey = source.Copy * 2 * (cols + 1) * (rows + 1)
	g.chunks = make([]Piece, g.across*(rows/chunkTiles+1))
	leaves := make([]node, len(g.chunks))
	for i := range g.chunks {
		g.chunks[i] = Piece{Collider: source.Serial, form: compoundLeaf, compound: &noSides}
		leaves[i] = node{box: tiles.Box(g.rangeOf(i).Intersect(tiles.All())).Grow(2 * skin), item: int32(i)}
		g.cutChunk(i)
	}
	c := *of
	c.grid = g
	c.pieceTree = pieceTree{pieces: g.chunks, bounded: newTree(leaves)}
	c.directory = newDirectory(2, c.bounded, c.pieces)
	return &c
}

func (g *gridChunks) rangeOf(chunk int) TileRange {
	col, row := chunk%g.across*chunkTiles, chunk/g.across*chunkTiles
	return TileRange{From: [2]int{col, row}, To: [2]int{col + chunkTiles, row + chunkTiles}}
}

// cutChunk makes the pieces of a chunk from the tiles. A side's key comes from where it starts, so it outlasts edits elsewhere.
func (g *gridChunks) cutChunk(chunk int) {
	tiles := g.shape.TileMap
	cols, _ := tiles.Size()
	c := g.chunks[chunk].compound
	if c != &noSides {
		c.pieces = c.pieces[:0]
		*c.sides = sideTable{}
	}
	tiles.sides(g.rangeOf(chunk), g.oneWay, func(from [2]int, axis, length int) bool {
		if c == &noSides {
			c = &compound{sides: new(sideTable)}
			g.chunks[chunk].compound = c
		}
		piece := g.template
		piece.a, piece.b = tiles.ends(from, axis, length)
		number := uint64(g.firstKey + 2*(from[1]*(cols+1)+from[0]) + axis)
		piece.Key = piece.Collider<<24 ^ number&keyBits ^ number>>24<<48 // What a huge grid needs past its bits goes above the serial's.
		c.pieces = append(c.pieces, piece)
		for at := from; at[axis] < from[axis]+length; at[axis]++ {
			c.sides[axis][at[1]%chunkTiles*chunkTiles+at[0]%chunkTiles] = uint16(len(c.pieces))
		}
		return true
	})
	if c != &noSides {
		c.bounded = g.scratch.build(c.bounded, len(c.pieces), func(i int) fmath.Box { return c.pieces[i].bounds() })
	}
}

// follow copies the tiles of a map within a range, and cuts the chunks that this changes. It returns the range that differed.
func (g *gridChunks) follow(from *TileMap, within TileRange) TileRange {
	differing := g.shape.TileMap.copyFrom(from, within)
	if differing.IsEmpty() {
		return differing
	}
	for row := differing.From[1] / chunkTiles; row <= differing.To[1]/chunkTiles; row++ {
		for col := differing.From[0] / chunkTiles; col <= differing.To[0]/chunkTiles; col++ {
			g.cutChunk(row*g.across + col)
		}
	}
	return differing
}

// moveWith makes every piece, present and future, a part of a kinematic collider.
func (g *gridChunks) moveWith(k *Kinematic) {
	g.template.kinematic = k
	for _, chunk := range g.chunks {
		for i := range chunk.compound.pieces {
			chunk.compound.pieces[i].kinematic = k
		}
	}
}
