package kernel

// A solver's body is a few consecutive floats in each of several arrays, laid out
// so that four of them load at once:
//
//	     velocities                          places
//	2D   x, y, spin, 1/mass                  x, y, 1/radius, hold
//	3D   x, y, z, 1/mass, spin x, y, z,      x, y, z, -, 1/radius, hold, -, -
//	     1/radius
//
// Spin is angular velocity × radius, which takes the radius out of friction.
// A place is the displacement since the body's contacts were listed. Hold is for MeasureContacts.

// BodyFloats returns the floats of one body.
func BodyFloats(dims int) int { return 4 * (dims - 1) }

// The spin that a tangential impulse gives is the velocity that it gives times
// SpinGain: m r² / I, for a uniform disc and sphere.
const (
	SpinGain2 = 2
	SpinGain3 = 2.5
)

// Slack × its mass is the impulse of a contact that has carried load, and carries
// none now but has not opened. It marks the contact as lasting, and moves nothing.
const Slack = 0x1p-60

// Lane is one number of each row in a vector.
type Lane = [Lanes]float32

// BatchLanes is the most contacts in a batch. They share no body. Every set of kernels gets the same batches.
const BatchLanes = WideLanes

// A batch holds one field of all its contacts, then the next. A contact is known by the
// place of its first float, and these are the distances from there to its fields.
const (
	// BodyA and BodyB are the first floats of its bodies, as the bits of an integer.
	// Unused lanes come last. They join a body without mass to itself, far apart.
	BodyA = iota * BatchLanes
	BodyB
	Distance // between the centres when they touch
	Mass     // reduced
	Friction
	ImpactSpeed // the speed of approach above which closing is an impact
	OffsetX     // from B to A, when listed
	OffsetY
	// In the last substep: the impulse along the normal, the whole impulse on A, and
	// the normal × its tangential part.
	Normal
	PushX
	PushY
	TurnZ

	// Only 3D has these.
	OffsetZ
	PushZ
	TurnX
	TurnY

	// Only rolling friction has these. Its torque is at most RollLimit × the normal force,
	// RollMass is the reduced moment of inertia, and Roll the impulse in the last substep.
	RollLimit
	RollMass
	RollZ
	RollX
	RollY
)

// Offset, Push, Turn and Roll are those fields by axis.
var (
	Offset = [3]int{OffsetX, OffsetY, OffsetZ}
	Push   = [3]int{PushX, PushY, PushZ}
	Turn   = [3]int{TurnX, TurnY, TurnZ}
	Roll   = [3]int{RollX, RollY, RollZ}
)

// BatchFloats returns the size of a batch.
func BatchFloats(dims int, rolling bool) int {
	switch {
	case rolling:
		return RollY + BatchLanes
	case dims == 3:
		return TurnY + BatchLanes
	}
	return TurnZ + BatchLanes
}

// ContactJob asks for one pass over some batches.
//
// Velocities already hold each contact's impulse of the last substep, so the pass
// applies only changes. A gap may close in this substep, and no more. An overlap x is
// a damped spring, taken implicitly: the impulse becomes Keep (old - m (v + Rate x)).
// In a deep one, HardRate x + Relief × Distance is further below 0 than Rate x, and takes its place.
//
// Go passes over a contact that stays idle, where vectors add zeros. So
// the sets may differ in the sign of a zero, which nothing that outlasts a step may keep.
type ContactJob struct {
	Batches          []float32
	BatchFloats      int
	Velocity, Place  []float32
	Dims             int
	Rolling          bool // whether any contact has rolling friction
	PerSecond        float32
	Rate, Keep       float32
	HardRate, Relief float32
	// Closing at a speed v is an impact if Mass × (v - ImpactSpeed) exceeds ImpactLoads × the old normal impulse.
	ImpactLoads float32
	// Impacts gets the contacts that would close at speed, which keep their old normal impulses.
	// It has room for a group for each Lanes contacts.
	Impacts []Group
}
