package lattice

// A Coord is a place in a lattice of cells, strips or tiles.
type Coord struct{ X, Y, Z int32 }

// Limit bounds coordinates. Beyond it, float32 cannot place a particle within a cell.
const Limit = 1 << 22

// Along returns one coordinate.
func (c Coord) Along(axis int) int32 {
	switch axis {
	case 0:
		return c.X
	case 1:
		return c.Y
	}
	return c.Z
}

// Moved returns c moved along one axis.
func (c Coord) Moved(axis int, by int32) Coord {
	switch axis {
	case 0:
		c.X += by
	case 1:
		c.Y += by
	default:
		c.Z += by
	}
	return c
}

// Add returns c + d.
func (c Coord) Add(d Coord) Coord { return Coord{c.X + d.X, c.Y + d.Y, c.Z + d.Z} }

// Sub returns c - d.
func (c Coord) Sub(d Coord) Coord { return Coord{c.X - d.X, c.Y - d.Y, c.Z - d.Z} }

// Vec returns c as a vector.
func (c Coord) Vec() Vec { return Vec{X: float64(c.X), Y: float64(c.Y), Z: float64(c.Z)} }

// Corner returns a corner of the unit cube. Bit k of a corner's number is its step along axis k.
func Corner(number int) Coord {
	return Coord{int32(number & 1), int32(number >> 1 & 1), int32(number >> 2)}
}
