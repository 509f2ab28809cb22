package kernel

import "math"

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func clamp(x, limit float32) float32 { return lesser(greater(x, 0-limit), limit) }

// A contact is the fields that all contacts have, with those of the later lanes between them.
type contact [TurnZ + 1]float32

func (c *contact) bodies() (a, b int) {
	return int(math.Float32bits(c[BodyA])), int(math.Float32bits(c[BodyB]))
}

// quad returns four floats of an array.
func quad(array []float32, first int) *[4]float32 {
	return (*[4]float32)(array[first : first+4 : first+4])
}

// openImpulse solves a contact that has a gap along its normal, given its speed of parting.
func (j *ContactJob) openImpulse(c *contact, gap, parting float32) float32 {
	return greater(c[Normal]-float32(c[Mass]*(parting+float32(gap*j.PerSecond))), 0)
}

// bias returns the speed at which a spring closes a gap that is negative.
func (j *ContactJob) bias(c *contact, gap float32) float32 {
	return lesser(gap*j.Rate, float32(gap*j.HardRate)+float32(c[Distance]*j.Relief))
}

// springImpulse is openImpulse for an overlap, given the speed of parting plus the bias.
func (j *ContactJob) springImpulse(c *contact, speed float32) float32 {
	return greater(j.Keep*(c[Normal]-float32(c[Mass]*speed)), lesser(c[Normal], c[Mass]*Slack))
}

func (j *ContactJob) pass2(warm bool) (impacts int) {
	batches, velocity, place := j.Batches, j.Velocity, j.Place
	for first := 0; first < len(batches); first += j.BatchFloats {
		for at := first; at < first+BatchLanes; at++ {
			c := (*contact)(batches[at : at+len(contact{}) : at+len(contact{})])
			a, b := c.bodies()
			if a == b {
				break
			}
			va, vb, pa, pb := quad(velocity, a), quad(velocity, b), quad(place, a), quad(place, b)
			nx, ny := (pa[0]-pb[0])+c[OffsetX], (pa[1]-pb[1])+c[OffsetY]
			distance := sqrt((float32(nx*nx) + float32(ny*ny)) + Still)
			inverse := 1 / distance
			nx, ny = float32(nx*inverse), float32(ny*inverse)

			normal, turn := c[Normal], c[TurnZ]
			turned := turn
			if warm {
				c[PushX], c[PushY] = 0, 0
			} else {
				vx, vy, old := va[0]-vb[0], va[1]-vb[1], normal
				parting := float32(vx*nx) + float32(vy*ny)
				if gap := distance - c[Distance]; gap > 0 {
					normal = j.openImpulse(c, gap, parting)
				} else {
					normal = j.springImpulse(c, parting+float32(j.bias(c, gap)))
				}
				if old <= 0 {
					if normal <= 0 {
						continue
					}
					if parting+c[Quiet] < 0 {
						impacts = mark(j.Impacts, impacts, at)
						continue
					}
				}
				slip := (float32(vy*nx) - float32(vx*ny)) - (va[2] + vb[2])
				turn = clamp(turn-float32(slip*(c[Mass]*(1.0/(1+SpinGain2)))), float32(normal*c[Friction]))
				turned, c[Normal], c[TurnZ] = turn-c[TurnZ], normal, turn
			}
			pushX, pushY := float32(nx*normal)-float32(ny*turn), float32(ny*normal)+float32(nx*turn)
			dx, dy := pushX-c[PushX], pushY-c[PushY]
			c[PushX], c[PushY] = pushX, pushY
			turned *= SpinGain2
			va[0], va[1], va[2] = va[0]+float32(dx*va[3]), va[1]+float32(dy*va[3]), va[2]-float32(turned*va[3])
			vb[0], vb[1], vb[2] = vb[0]-float32(dx*vb[3]), vb[1]-float32(dy*vb[3]), vb[2]-float32(turned*vb[3])
			if j.Rolling {
				c := (*[RollZ + 1]float32)(batches[at:])
				rolled := c[RollZ]
				if !warm {
					rolling := float32(va[2]*pa[2]) - float32(vb[2]*pb[2])
					roll := clamp(rolled-float32(rolling*c[RollMass]), float32(normal*c[RollLimit]))
					rolled, c[RollZ] = roll-rolled, roll
				}
				rolled *= SpinGain2
				va[2], vb[2] = va[2]+float32(rolled*(va[3]*pa[2])), vb[2]-float32(rolled*(vb[3]*pb[2]))
			}
		}
	}
	return impacts
}
