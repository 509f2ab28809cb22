package kernel

// Deposit is what drops have put in a cell. Each share is linear in the drop's place.
type Deposit struct {
	Faces [3][2]FaceDeposit // for each axis, the inner sides of its lower and upper face
	// Pressure and Viscosity are weighted by the volume.
	Volume, Pressure, Mass, Viscosity float32
}

// FaceDeposit is what drops have put on one side of a face.
type FaceDeposit struct{ Mass, Momentum float32 }

// SpreadJob adds drops to the deposits of the cells from First to First + Count, in the order of the drops.
// So each sum is the same however the cells are divided among jobs.
type SpreadJob struct {
	Drops    *Drops
	Pressure []float32 // of each drop
	Corners  []int32
	Deposits []Deposit
	// Spare is a cell that takes the shares of all others.
	First, Count, Spare uint32
	// If Mixed is 1, the cells' Mass and Viscosity are summed too; if 0, not.
	Mixed, Viscosity float32
	Dims             int
}
