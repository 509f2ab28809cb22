package kernel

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

func (j *ContactJob) pass3(warm bool) (impacts int) {
	for first := 0; first < len(j.Batches); first += j.BatchFloats {
		for at := first; at < first+BatchLanes; at++ {
			a, b := (*contact)(j.Batches[at:]).bodies()
			if a == b {
				break
			}
			if j.contact3(at, a, b, warm) {
				impacts = mark(j.Impacts, impacts, at)
			}
		}
	}
	return impacts
}

func (j *ContactJob) contact3(at, bodyA, bodyB int, warm bool) (impact bool) {
	c := (*[TurnY + 1]float32)(j.Batches[at:])
	a, b := (*[8]float32)(j.Velocity[bodyA:]), (*[8]float32)(j.Velocity[bodyB:])
	pa, pb := quad(j.Place, bodyA), quad(j.Place, bodyB)
	n := triple{pa[0] - pb[0], pa[1] - pb[1], pa[2] - pb[2]}.plus(triple{c[OffsetX], c[OffsetY], c[OffsetZ]})
	distance := sqrt(n.dot(n) + Still)
	n = n.times(1 / distance)

	normal, before := c[Normal], triple{c[TurnX], c[TurnY], c[TurnZ]}
	var tangent triple
	if warm {
		tangent, before = before.cross(n), triple{}
		c[PushX], c[PushY], c[PushZ] = 0, 0, 0
	} else {
		v, old := triple{a[0] - b[0], a[1] - b[1], a[2] - b[2]}, normal
		parting := v.dot(n)
		if gap, c := distance-c[Distance], (*contact)(c[:]); gap > 0 {
			normal = j.openImpulse(c, gap, parting)
		} else {
			normal = j.springImpulse(c, parting+float32(j.bias(c, gap)))
		}
		if old <= 0 && (normal <= 0 || parting+c[Quiet] < 0) {
			return normal > 0
		}
		c[Normal] = normal
		slip := v.minus(n.times(parting)).minus(triple{a[4] + b[4], a[5] + b[5], a[6] + b[6]}.cross(n))
		tangent = before.cross(n).minus(slip.times(c[Mass]*(1/(1+SpinGain3)))).limited(normal*c[Friction], c[Mass])
	}
	push := n.times(normal).plus(tangent)
	pushed := push.minus(triple{c[PushX], c[PushY], c[PushZ]})
	c[PushX], c[PushY], c[PushZ] = push.x, push.y, push.z
	a[0], a[1], a[2] = a[0]+float32(pushed.x*a[3]), a[1]+float32(pushed.y*a[3]), a[2]+float32(pushed.z*a[3])
	b[0], b[1], b[2] = b[0]-float32(pushed.x*b[3]), b[1]-float32(pushed.y*b[3]), b[2]-float32(pushed.z*b[3])

	turn := n.cross(tangent)
	turned := turn.minus(before)
	c[TurnX], c[TurnY], c[TurnZ] = turn.x, turn.y, turn.z
	gainA, gainB := float32(a[3]*SpinGain3), float32(b[3]*SpinGain3)
	sa, sb := triple{a[4], a[5], a[6]}.minus(turned.times(gainA)), triple{b[4], b[5], b[6]}.minus(turned.times(gainB))
	if j.Rolling {
		c := (*[RollY + 1]float32)(j.Batches[at:])
		rolled := triple{c[RollX], c[RollY], c[RollZ]}
		if !warm {
			rolling := sa.times(a[7]).minus(sb.times(b[7]))
			roll := rolled.minus(rolling.times(c[RollMass]))
			// A twist about the normal is not rolling.
			roll = roll.minus(n.times(roll.dot(n))).limited(normal*c[RollLimit], c[RollMass])
			rolled, c[RollX], c[RollY], c[RollZ] = roll.minus(rolled), roll.x, roll.y, roll.z
		}
		sa, sb = sa.plus(rolled.times(gainA*a[7])), sb.minus(rolled.times(gainB*b[7]))
	}
	a[4], a[5], a[6], b[4], b[5], b[6] = sa.x, sa.y, sa.z, sb.x, sb.y, sb.z
	return false
}
