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

// Locate does a LocateJob.
func (s Set) Locate(j *LocateJob) {
	n, dims := len(j.Pos[0]), j.Dims()
	done := s.vectored(n)
	if done > 0 && dims == 2 {
		locate2(j, done)
	} else if done > 0 {
		locate3(j, done)
	}
	homes, bits, first := j.Drops.Home[done:n], TileBits(dims), uint8(dims)
	clear(homes)
	for axis := range dims {
		j.locateAlong(axis, done, homes, bits[axis], first)
		first += bits[axis]
	}
}

// locateAlong puts one axis's part into homes: a bit of the corner, and some bits of the spot from the first on.
func (j *LocateJob) locateAlong(axis, from int, homes []int32, bits, first uint8) {
	n := len(homes)
	pos, vel, tiles := j.Pos[axis][from:][:n], j.Vel[axis][from:][:n], j.Tiles[axis][from:][:n]
	velocity, through := j.Drops.Velocity[axis][from:][:n], j.Drops.Through[axis][from:][:n]
	keep, gain, fastest, origin, perSize := j.Keep, j.Gain[axis], j.Fastest, j.Origin[axis], j.PerSize[axis]
	least, most, halves := j.Least[axis], j.Most[axis], j.Halves[axis]
	corner, spot, inTile := int32(1)<<axis, int32(1)<<first, int32(1)<<bits-1
	for i := range homes {
		v, place := float32(vel[i]*keep)+gain, float32((pos[i]-origin)*perSize)
		velocity[i] = v
		if !(place >= least && place <= most && v <= fastest && v >= -fastest) {
			place, homes[i] = 0, Adrift
		}
		half := int32(place + place)
		if float32(half) > place+place {
			half--
		}
		through[i] = place - float32(half>>1)
		if half--; halves != 0 { // from the centre of cell 0
			if half += halves & (half >> 31); half >= halves {
				half -= halves
			}
		}
		homes[i] |= half&1*corner | half>>1&inTile*spot
		tiles[i] = half >> 1 >> (bits & 31)
	}
}
