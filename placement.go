package mote

// Placement describes particles to add at once: at a point, in a shape, or from a file.
type Placement struct {
	// Material is what they are made of. A file may name its own instead.
	Material MaterialName `key:"material"`
	// At is the place of one particle, or of count sparks.
	At Vec `key:"at,choice"`
	// In is the shape that holds their centres. In a segment or polyline means along it.
	In Shape `key:"in,choice"`
	// File is a CSV file with the columns x, y and, in 3D, z, and any of the others that mote writes, or color.
	File string `key:"file,choice"`
	// Count is how many to place. Without it, a shape is filled with a lattice.
	Count *int `key:"count"`
	// Layout is how they are arranged in a shape: at random if there is a count, else as a lattice.
	Layout Layout `key:"layout"`
	// Spacing is the distance between a lattice's sites. Without it, the largest diameter.
	Spacing float64 `key:"spacing,positive"`
	// Jitter moves each particle of a lattice by up to this distance on each axis.
	Jitter float64 `key:"jitter" default:"0"`

	Launch
}

// Layout is an arrangement of particles in a shape.
type Layout string

// The layouts.
const (
	LayoutRandom  Layout = "random"  // uniformly, no ball overlapping another
	LayoutLattice Layout = "lattice" // square or cubic, filled along x, then z, then y
)

// Launch is how new particles move: with a velocity, or with a speed in some directions.
type Launch struct {
	// Velocity is each particle's velocity.
	Velocity VecRange `key:"velocity" excludes:"speed,direction,spread,ring"`
	// Speed is each particle's speed. Without a direction, all directions are equally likely.
	Speed Range `key:"speed"`
	// Direction is the axis of the cone that particles leave in.
	Direction Vec `key:"direction"`
	// Spread is the cone's half-angle, from 0 to 180 degrees.
	Spread float64 `key:"spread" default:"0"`
	// Ring keeps to the cone's rim.
	Ring bool `key:"ring" default:"false"`
	// Spin is in radians per second about each axis. In 2D there is one number, about z.
	Spin VecRange `key:"spin,axial"`
}

// Place adds particles, with consecutive ids. On an error it adds none.
func (w *World) Place(p Placement) error {
	panic("being written")
}
