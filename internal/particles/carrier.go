package particles

// A Carrier names the collider that a stuck particle rides, and which of its copies. It is 0 for none.
type Carrier uint64

// copyBits has room for the copies of a collider that spins. Those of any other move as one.
const copyBits = 10

// NewCarrier returns the carrier for a copy of the collider with a serial.
func NewCarrier(collider uint64, copyNumber int) Carrier {
	return Carrier(collider<<copyBits | uint64(copyNumber))
}

// Collider returns the serial of the collider.
func (c Carrier) Collider() uint64 { return uint64(c) >> copyBits }

// Copy returns the number of the copy.
func (c Carrier) Copy() int { return int(c & (1<<copyBits - 1)) }
