package collide

import "github.com/mote-engine/mote/internal/fmath"

// A grid is its own directory. A small query looks at the lines that cross its box, and skips the trees.

// A sideTable holds, for each axis and each tile of a chunk, the number from 1 of the piece on the tile's lower side along that axis.
type sideTable [2][chunkTiles * chunkTiles]uint16

// fewTiles is the most that a query looks at one by one.
const fewTiles = 48

// tilesUnder returns the first and the last tile that a box may reach, where -1 is before the grid. It reports whether they are few.
func (g *gridChunks) tilesUnder(box *fmath.Box) (first, last [2]int, few bool) {
	margin := g.template.skin + g.template.skin
	first = [2]int{g.tileBefore(0, box.Min.X-margin), g.tileBefore(1, box.Min.Y-margin)}
	last = [2]int{g.tileBefore(0, box.Max.X+margin), g.tileBefore(1, box.Max.Y+margin)}
	return first, last, (last[0]-first[0]+1)*(last[1]-first[1]+1) <= fewTiles
}

// tileBefore returns the last line on an axis that is below a coordinate, or -1. Lines are evenly spaced, or nearly so.
func (g *gridChunks) tileBefore(axis int, x float64) int {
	lines := g.shape.TileMap.lines[axis]
	if !(x > lines[0]) {
		return -1
	}
	i := len(lines) - 1
	if guess := (x - lines[0]) * g.perUnit[axis]; guess < float64(i) {
		i = int(guess)
	}
	for lines[i] >= x {
		i--
	}
	for i+1 < len(lines) && lines[i+1] < x {
		i++
	}
	return i
}

// eachSide calls visit once for each piece on a line between some tiles. It stops, and reports false, once visit does.
func (g *gridChunks) eachSide(first, last [2]int, visit func(piece *Piece) bool) bool {
	for axis := range 2 {
		for line := first[1-axis] + 1; line <= last[1-axis]; line++ {
			var before *Piece
			for along := max(first[axis], 0); along <= last[axis]; along++ {
				col, row := uint(along), uint(line)
				if axis == 1 {
					col, row = row, col
				}
				chunk := g.chunks[row/chunkTiles*uint(g.across)+col/chunkTiles].compound
				if chunk.sides == nil {
					continue
				}
				number := chunk.sides[axis][row%chunkTiles*chunkTiles+col%chunkTiles]
				if number == 0 || &chunk.pieces[number-1] == before {
					continue
				}
				if before = &chunk.pieces[number-1]; !visit(before) {
					return false
				}
			}
		}
	}
	return true
}

// overlapping is pieceTree.overlapping, by the tiles of a grid where that is quicker. So are sweep and misses.
func (c *compound) overlapping(box *fmath.Box, visit func(piece *Piece) bool) bool {
	if c.grid != nil {
		if first, last, few := c.grid.tilesUnder(box); few {
			return c.grid.eachSide(first, last, visit)
		}
	}
	return c.pieceTree.overlapping(box, visit)
}

func (c *compound) sweep(path *Path, q *sweepQuery) {
	if c.grid != nil {
		if first, last, few := c.grid.tilesUnder(&q.way.box); few {
			c.grid.eachSide(first, last, func(piece *Piece) bool {
				q.try(path, piece)
				return true
			})
			return
		}
	}
	c.pieceTree.sweep(path, q)
}

func (c *compound) misses(way *corridor) bool {
	if c.grid != nil {
		if first, last, few := c.grid.tilesUnder(&way.box); few {
			return c.grid.eachSide(first, last, way.misses)
		}
	}
	return c.pieceTree.misses(way)
}
