package kernel

import "math"

// A solver's body is a few consecutive floats in each of several arrays, laid out
// so that four of them load at once:
//
//	     velocities                          places
//	2D   x, y, spin, 1/mass                  x, y, 1/radius, -
//	3D   x, y, z, 1/mass, spin x, y, z,      x, y, z, -, -, -, -, -
//	     1/radius
//
// Spin is angular velocity × radius, which takes the radius out of friction.
// A place is the displacement since the body's contacts were listed.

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

// Lane is one number of each contact in a batch.
type Lane = [Lanes]float32

// Batch is up to eight contacts that share no body. Unused lanes join a body
// without mass to itself.
type Batch struct {
	A, B     [Lanes]int32 // the first float of each body
	Distance Lane         // between the centres when they touch
	Mass     Lane         // reduced
	Friction Lane
	// Quiet is the speed of approach above which closing is an impact.
	Quiet Lane
	// The rolling torque is at most RollLimit × the normal force. RollMass is the reduced moment of inertia.
	RollLimit, RollMass Lane
	// Normal is the impulse along the normal in the last substep.
	Normal Lane
	Axis   [3]BatchAxis
}

// BatchAxis is a batch's vectors along one axis. In 2D, Turn and Roll are about
// z, and are kept under x.
type BatchAxis struct {
	Offset Lane // from B to A, when listed
	// In the last substep: the whole impulse on A, the normal × its tangential part, and the rolling impulse.
	Push, Turn, Roll Lane
}

// ContactJob asks for one pass over some batches.
//
// Velocities already hold each contact's impulse of the last substep, so the pass
// applies only changes. A gap may close in this substep, and no more. An overlap x is
// a damped spring, taken implicitly: the impulse becomes Keep (old - m (v + Rate x)).
type ContactJob struct {
	Batches         []Batch
	Velocity, Place []float32
	Dims            int
	Rolling         bool // whether any contact has rolling friction
	PerSecond       float32
	Rate, Keep      float32
	// Impacts gets the idle contacts that would close at speed, which are left idle.
	// Its rows are batch × Lanes + lane. It has room for a group for each batch.
	Impacts []Group
}

// Warm applies the impulses that the batches were given, which no velocity holds yet.
func (s Set) Warm(j *ContactJob) {
	switch {
	case len(j.Batches) == 0:
	case s == Go:
		j.pass(true)
	case j.Dims == 2:
		warm2(j)
	default:
		warm3(j)
	}
}

// Solve does a ContactJob, and returns the number of groups in Impacts.
func (s Set) Solve(j *ContactJob) int {
	switch {
	case len(j.Batches) == 0:
		return 0
	case s == Go:
		return j.pass(false)
	case j.Dims == 2:
		return solve2(j)
	}
	return solve3(j)
}

func (j *ContactJob) pass(warm bool) (impacts int) {
	for i := range j.Batches {
		c := &j.Batches[i]
		for lane := range Lanes {
			if c.A[lane] == c.B[lane] {
				break
			}
			if j.Dims == 2 && j.contact2(c, lane, warm) || j.Dims == 3 && j.contact3(c, lane, warm) {
				impacts = mark(j.Impacts, impacts, i*Lanes+lane)
			}
		}
	}
	return impacts
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// normalImpulse solves a contact along its normal, given the distance and the speed of parting.
func (j *ContactJob) normalImpulse(c *Batch, lane int, distance, parting float32) (impulse float32, impact bool) {
	gap, old := distance-c.Distance[lane], c.Normal[lane]
	rate, keep, least := j.Rate, j.Keep, lesser(old, c.Mass[lane]*Slack)
	if gap > 0 {
		rate, keep, least = j.PerSecond, 1, 0
	}
	impulse = greater(float32(keep*(old-float32(c.Mass[lane]*(parting+float32(gap*rate))))), least)
	if impact = old <= 0 && impulse > 0 && parting+c.Quiet[lane] < 0; impact {
		impulse = 0
	}
	c.Normal[lane] = impulse
	return impulse, impact
}

func clamp(x, limit float32) float32 { return lesser(greater(x, 0-limit), limit) }

func (j *ContactJob) contact2(c *Batch, lane int, warm bool) (impact bool) {
	va, vb := (*[4]float32)(j.Velocity[c.A[lane]:]), (*[4]float32)(j.Velocity[c.B[lane]:])
	pa, pb := (*[4]float32)(j.Place[c.A[lane]:]), (*[4]float32)(j.Place[c.B[lane]:])
	x, y := &c.Axis[0], &c.Axis[1]
	nx, ny := (pa[0]-pb[0])+x.Offset[lane], (pa[1]-pb[1])+y.Offset[lane]
	distance := sqrt((float32(nx*nx) + float32(ny*ny)) + Still)
	inverse := 1 / distance
	nx, ny = float32(nx*inverse), float32(ny*inverse)

	normal, turn := c.Normal[lane], x.Turn[lane]
	turned := turn
	if !warm {
		vx, vy := va[0]-vb[0], va[1]-vb[1]
		normal, impact = j.normalImpulse(c, lane, distance, float32(vx*nx)+float32(vy*ny))
		slip := (float32(vy*nx) - float32(vx*ny)) - (va[2] + vb[2])
		turn = clamp(turn-float32(slip*(c.Mass[lane]*(1.0/(1+SpinGain2)))), float32(normal*c.Friction[lane]))
		turned, x.Turn[lane] = turn-x.Turn[lane], turn
	}
	pushX, pushY := float32(nx*normal)-float32(ny*turn), float32(ny*normal)+float32(nx*turn)
	dx, dy := pushX-x.Push[lane], pushY-y.Push[lane]
	x.Push[lane], y.Push[lane] = pushX, pushY
	va[0], va[1], vb[0], vb[1] = va[0]+float32(dx*va[3]), va[1]+float32(dy*va[3]), vb[0]-float32(dx*vb[3]), vb[1]-float32(dy*vb[3])
	turned *= SpinGain2
	va[2], vb[2] = va[2]-float32(turned*va[3]), vb[2]-float32(turned*vb[3])
	if j.Rolling {
		rolled := x.Roll[lane]
		if !warm {
			rolling := float32(va[2]*pa[2]) - float32(vb[2]*pb[2])
			roll := clamp(rolled-float32(rolling*c.RollMass[lane]), float32(normal*c.RollLimit[lane]))
			rolled, x.Roll[lane] = roll-rolled, roll
		}
		rolled *= SpinGain2
		va[2], vb[2] = va[2]+float32(rolled*(va[3]*pa[2])), vb[2]-float32(rolled*(vb[3]*pb[2]))
	}
	return impact
}

type triple struct{ x, y, z float32 }

func (a triple) plus(b triple) triple  { return triple{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a triple) minus(b triple) triple { return triple{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a triple) times(s float32) triple {
	return triple{float32(a.x * s), float32(a.y * s), float32(a.z * s)}
}
func (a triple) dot(b triple) float32 { return float32(a.x*b.x) + float32(a.y*b.y) + float32(a.z*b.z) }
func (a triple) cross(b triple) triple {
	return triple{float32(a.y*b.z) - float32(a.z*b.y), float32(a.z*b.x) - float32(a.x*b.z), float32(a.x*b.y) - float32(a.y*b.x)}
}

// limited returns a, shortened to limit if it is longer. It squares a over scale, which
// keeps the impulses of very light and very heavy balls within float32's range.
func (a triple) limited(limit, scale float32) triple {
	inverse := 1 / (scale + Still)
	unit := a.times(inverse)
	return a.times(lesser(limit*inverse/sqrt(unit.dot(unit)+Still), 1))
}

func (j *ContactJob) contact3(c *Batch, lane int, warm bool) (impact bool) {
	a, b := (*[8]float32)(j.Velocity[c.A[lane]:]), (*[8]float32)(j.Velocity[c.B[lane]:])
	pa, pb := (*[3]float32)(j.Place[c.A[lane]:]), (*[3]float32)(j.Place[c.B[lane]:])
	x, y, z := &c.Axis[0], &c.Axis[1], &c.Axis[2]
	n := triple{pa[0] - pb[0], pa[1] - pb[1], pa[2] - pb[2]}.plus(triple{x.Offset[lane], y.Offset[lane], z.Offset[lane]})
	distance := sqrt(n.dot(n) + Still)
	n = n.times(1 / distance)
	va, vb, sa, sb := triple{a[0], a[1], a[2]}, triple{b[0], b[1], b[2]}, triple{a[4], a[5], a[6]}, triple{b[4], b[5], b[6]}

	normal, before := c.Normal[lane], triple{x.Turn[lane], y.Turn[lane], z.Turn[lane]}
	tangent := before.cross(n)
	if !warm {
		v := va.minus(vb)
		parting := v.dot(n)
		normal, impact = j.normalImpulse(c, lane, distance, parting)
		slip := v.minus(n.times(parting)).minus(sa.plus(sb).cross(n))
		tangent = tangent.minus(slip.times(c.Mass[lane]*(1/(1+SpinGain3)))).limited(normal*c.Friction[lane], c.Mass[lane])
	}
	push, turn := n.times(normal).plus(tangent), n.cross(tangent)
	pushed, turned := push.minus(triple{x.Push[lane], y.Push[lane], z.Push[lane]}), turn
	if !warm {
		turned = turn.minus(before)
	}
	x.Push[lane], y.Push[lane], z.Push[lane], x.Turn[lane], y.Turn[lane], z.Turn[lane] = push.x, push.y, push.z, turn.x, turn.y, turn.z
	va, vb = va.plus(pushed.times(a[3])), vb.minus(pushed.times(b[3]))
	gainA, gainB := float32(a[3]*SpinGain3), float32(b[3]*SpinGain3)
	sa, sb = sa.minus(turned.times(gainA)), sb.minus(turned.times(gainB))
	if j.Rolling {
		rolled := triple{x.Roll[lane], y.Roll[lane], z.Roll[lane]}
		if !warm {
			rolling := sa.times(a[7]).minus(sb.times(b[7]))
			roll := rolled.minus(rolling.times(c.RollMass[lane]))
			// A twist about the normal is not rolling.
			roll = roll.minus(n.times(roll.dot(n))).limited(normal*c.RollLimit[lane], c.RollMass[lane])
			rolled, x.Roll[lane], y.Roll[lane], z.Roll[lane] = roll.minus(rolled), roll.x, roll.y, roll.z
		}
		sa, sb = sa.plus(rolled.times(gainA*a[7])), sb.minus(rolled.times(gainB*b[7]))
	}
	a[0], a[1], a[2], a[4], a[5], a[6] = va.x, va.y, va.z, sa.x, sa.y, sa.z
	b[0], b[1], b[2], b[4], b[5], b[6] = vb.x, vb.y, vb.z, sb.x, sb.y, sb.z
	return impact
}
