package kernel

// DropRows is the most drops of liquid that one job takes.
const DropRows = 1024

// A DropColumn has a spare cache line, so that the same row of several does not crowd one set of the cache.
type DropColumn = [DropRows + 16]float32

// Drops is what the kernels of a liquid hand on to each other about some drops.
//
// A drop shares with the 4 or 8 cells whose centres are round it: a node's corners. Bit k of a corner's
// number is its step along axis k. The corner whose cell holds the drop is its home.
type Drops struct {
	Velocity     [3]DropColumn // with the forces' gain
	Through      [3]DropColumn // how far through its home it is, from 0 to 1
	Mass, Volume DropColumn
	// Home is its home's place in a list of nodes' corners. The next cell along axis k is at Home ^ 1<<k.
	Home [DropRows + 16]int32
}

// TileSpots is the nodes in a tile, which is a block of 8 × 8, or 8 × 4 × 2. A node's spot in it counts along x first.
const TileSpots = 64

// TileBits returns the logarithms of a tile's sides.
func TileBits(dims int) [3]uint8 {
	if dims == 2 {
		return [3]uint8{3, 3, 0}
	}
	return [3]uint8{3, 2, 1}
}

// Adrift is the Home of a drop that is too far or too fast for the grid.
const Adrift = -1

// LocateJob accelerates drops, and finds them on a grid. It sets their Velocity and Through,
// their Tiles, and their Home as it would be if the list of corners were that of one whole tile.
type LocateJob struct {
	Motion
	Drops *Drops
	Tiles *[3][DropRows + 16]int32
	// The new velocity is Keep × the old + Gain.
	Keep float32
	Gain [3]float32
	// A place on the grid is (position - Origin) × PerSize. Cell i is from i to i + 1.
	Origin, PerSize [3]float32
	Halves          [3]int32 // twice the cells round an axis that wraps; else 0
	// A drop is adrift unless its place is between Least and Most, and its speed is at most Fastest, on each axis.
	Least, Most [3]float32
	Fastest     float32
}
