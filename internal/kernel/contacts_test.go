package kernel

import (
	"iter"
	"math"
	"testing"
)

// contacts returns a job of tr.n contacts among 32 bodies, and one without mass.
func (t *trial) contacts() *ContactJob {
	const bodies = 2 * BatchLanes
	floats, batches := BodyFloats(t.dims), (t.n+BatchLanes-1)/BatchLanes
	job := &ContactJob{
		Velocity: t.numbers((bodies+1)*floats, 0.1, 2), Place: t.numbers((bodies+1)*floats, 0.1, 0.2),
		Dims: t.dims, Rolling: t.IntN(2) == 0, PerSecond: 8, Rate: 0.3, ImpactLoads: 0.5, HardRate: 2, Relief: 0.2, Keep: 0.9, Impacts: t.groups(2 * batches),
	}
	for body := range bodies + 1 {
		trait := job.Place[body*floats+CurvatureFloat(t.dims):]
		trait[0], trait[1] = t.number(2, 4), t.number(0.9, 1.3)
	}
	if t.wild {
		job.Velocity[t.IntN(bodies)*floats] = awkward[t.IntN(len(awkward))]
		job.Place[t.IntN(bodies)*floats] = awkward[t.IntN(len(awkward))]
	}
	clear(job.Velocity[bodies*floats:])
	job.BatchFloats = BatchFloats(t.dims, job.Rolling)
	job.Batches = guarded(t, batches*job.BatchFloats, float32(777))
	clear(job.Batches)
	for i := range batches {
		order := t.Perm(bodies)
		for lane := range BatchLanes {
			c, a, b := job.Batches[i*job.BatchFloats+lane:], bodies, bodies
			if c[OffsetX] = 4; i*BatchLanes+lane < t.n {
				a, b = order[lane], order[lane+BatchLanes]
				t.fillContact(job, c)
			}
			c[BodyA], c[BodyB] = math.Float32frombits(uint32(a*floats)), math.Float32frombits(uint32(b*floats))
		}
	}
	return job
}

func (t *trial) fillContact(job *ContactJob, c []float32) {
	c[Distance], c[Mass], c[Friction] = t.number(0.5, 1.2), t.number(0.2, 0.5), max(0, t.number(-0.2, 1))
	c[ImpactSpeed], c[Normal] = t.number(0, 0.5), max(0, t.number(-1, 1))
	for axis := range t.dims {
		c[Offset[axis]], c[Push[axis]] = t.number(-1, 1), t.number(-1, 1)
	}
	for axis := 2 * (3 - t.dims); axis < 3; axis++ {
		if c[Turn[axis]] = c[Normal] * t.number(-0.4, 0.4); job.Rolling {
			c[RollLimit], c[RollMass], c[Roll[axis]] = t.number(0, 1), t.number(0.1, 0.3), c[Normal]*t.number(-0.4, 0.4)
		}
	}
}

// A contact is a batch from one of its lanes on.
type contact []float32

func (c contact) get(fields []int) (v vec) {
	for _, field := range fields {
		v = append(v, c[field])
	}
	return v
}

// replace stores an impulse, and returns how much of it no velocity holds yet.
func (c contact) replace(fields []int, impulse vec, warm bool) vec {
	change := pick(warm, impulse, impulse.minus(c.get(fields)))
	for axis, field := range fields {
		c[field] = impulse[axis]
	}
	return change
}

// bodies returns the floats of a contact's two bodies in an array.
func (c contact) bodies(array []float32) (a, b vec) {
	return array[math.Float32bits(c[BodyA]):], array[math.Float32bits(c[BodyB]):]
}

// used yields the contacts of a job, each with its place.
func (j *ContactJob) used() iter.Seq2[int, contact] {
	return func(yield func(int, contact) bool) {
		for at := range j.Batches {
			c := contact(j.Batches[at:])
			if at%j.BatchFloats < BatchLanes && math.Float32bits(c[BodyA]) != math.Float32bits(c[BodyB]) && !yield(at, c) {
				return
			}
		}
	}
}

func (j *ContactJob) normal(c contact) (n vec, distance float32) {
	a, b := c.bodies(j.Place)
	d := a[:j.Dims].minus(b).plus(c.get(Offset[:j.Dims]))
	distance = sqrt(d.dot(d) + Still)
	return d.times(1 / distance), distance
}

func plainPass(j *ContactJob, warm bool) (impacts []int32) {
	for at, c := range j.used() {
		n, distance := j.normal(c)
		a, b := c.bodies(j.Velocity)
		if !warm {
			old, gap, parting := c[Normal], distance-c[Distance], a[:j.Dims].minus(b).dot(n)
			if gap > 0 {
				c[Normal] = greater(old-mul(c[Mass], parting+mul(gap, j.PerSecond)), 0)
			} else {
				bias := lesser(mul(gap, j.Rate), mul(gap, j.HardRate)+mul(c[Distance], j.Relief))
				c[Normal] = greater(j.Keep*(old-mul(c[Mass], parting+bias)), lesser(old, c[Mass]*Slack))
			}
			if c[Normal] > 0 && mul(parting+c[ImpactSpeed], c[Mass])+mul(old, j.ImpactLoads) < 0 {
				impacts, c[Normal] = append(impacts, int32(at)), old
			}
		}
		pick(j.Dims == 2, j.disc, j.sphere)(c, n, warm)
	}
	return impacts
}

func (j *ContactJob) disc(c contact, n vec, warm bool) {
	a, b := c.bodies(j.Velocity)
	placeA, placeB := c.bodies(j.Place)
	within := func(x, limit float32) float32 { return clamp(x, 0-limit, limit) }
	turn := c[TurnZ]
	if !warm {
		v := a[:2].minus(b)
		slip := (mul(v[1], n[0]) - mul(v[0], n[1])) - (a[2] + b[2])
		turn = within(turn-mul(slip, c[Mass]*(1.0/(1+SpinGain2))), mul(c[Normal], c[Friction]))
	}
	turned := c.replace(Turn[2:], vec{turn}, warm)[0] * SpinGain2
	pushed := c.replace(Push[:2], n.times(c[Normal]).plus(vec{-n[1], n[0]}.times(turn)), warm)
	copy(a, a[:3].plus(append(pushed, -turned).times(a[3])))
	copy(b, b[:3].minus(append(pushed, turned).times(b[3])))
	if j.Rolling {
		roll := c[RollZ]
		if !warm {
			roll = within(roll-mul(mul(a[2], placeA[2])-mul(b[2], placeB[2]), c[RollMass]), mul(c[Normal], c[RollLimit]))
		}
		rolled := c.replace(Roll[2:], vec{roll}, warm)[0] * SpinGain2
		a[2] += mul(rolled, a[3]*placeA[2])
		b[2] -= mul(rolled, b[3]*placeB[2])
	}
}

func (j *ContactJob) sphere(c contact, n vec, warm bool) {
	a, b := c.bodies(j.Velocity)
	limited := func(v vec, limit, scale float32) vec {
		inverse := 1 / (scale + Still)
		return v.times(lesser(limit*inverse/sqrt(v.times(inverse).dot(v.times(inverse))+Still), 1))
	}
	spinA, spinB, tangent := a[4:7], b[4:7], c.get(Turn[:]).cross(n)
	if !warm {
		v := a[:3].minus(b)
		slip := v.minus(n.times(v.dot(n))).minus(spinA.plus(spinB).cross(n))
		tangent = limited(tangent.minus(slip.times(c[Mass]*(1/(1+SpinGain3)))), c[Normal]*c[Friction], c[Mass])
	}
	pushed, turned := c.replace(Push[:], n.times(c[Normal]).plus(tangent), warm), c.replace(Turn[:], n.cross(tangent), warm)
	copy(a, a[:3].plus(pushed.times(a[3])))
	copy(b, b[:3].minus(pushed.times(b[3])))
	copy(spinA, spinA.minus(turned.times(a[3]*SpinGain3)))
	copy(spinB, spinB.minus(turned.times(b[3]*SpinGain3)))
	if j.Rolling {
		roll := c.get(Roll[:])
		if !warm {
			roll = roll.minus(spinA.times(a[7]).minus(spinB.times(b[7])).times(c[RollMass]))
			roll = limited(roll.minus(n.times(roll.dot(n))), c[Normal]*c[RollLimit], c[RollMass])
		}
		rolled := c.replace(Roll[:], roll, warm)
		copy(spinA, spinA.plus(rolled.times(a[3]*SpinGain3*a[7])))
		copy(spinB, spinB.minus(rolled.times(b[3]*SpinGain3*b[7])))
	}
}

func TestContacts(t *testing.T) {
	compareWide(t, func(s Set, tr *trial) any {
		// Go passes over idle contacts, so it keeps their bodies' NaN to themselves, where vectors spread it.
		tr.wild = tr.wild && tr.n%2 == 0
		job := tr.contacts()
		for _, c := range job.used() {
			c[ImpactSpeed] = pick(tr.wild, float32(math.Inf(1)), c[ImpactSpeed])
			c[Normal] = pick(tr.wild, 1e30, c[Normal])
		}
		var impacts []int32
		for pass := range pick(tr.wild, 2, 4) {
			switch {
			case tr.plain:
				impacts = append(impacts, plainPass(job, pass == 0)...)
			case pass == 0:
				s.WarmStart(job)
			default:
				impacts = append(impacts, rowsOf(job.Impacts[:s.SolveContacts(job)])...)
			}
		}
		for _, floats := range [][]float32{job.Batches, job.Velocity} {
			for i := range floats {
				floats[i] += 0 // a zero may have either sign
			}
		}
		return []any{impacts, digest([][]float32{job.Batches})}
	})
}

func TestMeasureContacts(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		j := MeasureJob{ContactJob: tr.contacts(), Touch: 1.01}
		j.Tallies = tr.numbers(len(j.Place), 1, 2)
		if !tr.plain {
			s.MeasureContacts(&j)
			return []any{j.Overlap, j.OverlapSum, j.Overlapping, j.Virial}
		}
		for at, c := range j.used() {
			_, distance := j.normal(c)
			a, b := c.bodies(j.Place[CurvatureFloat(j.Dims):])
			radii, lane := 1/a[0]+1/b[0], at%Lanes
			depth := mul(radii-distance, max(a[0], b[0]))
			j.Overlap[lane] = greater(depth, j.Overlap[lane])
			if depth > 0 {
				j.OverlapSum[lane] += depth
				j.Overlapping[lane]++
			}
			j.Virial[lane] += float64(float64(c[Normal]) * float64(distance))
			more := vec{c[Normal], pick[float32](distance < radii*j.Touch, 1, 0), pick[float32](distance < radii*max(a[1], b[1]), 1, 0)}
			a, b = c.bodies(j.Tallies)
			copy(a, more.plus(a))
			copy(b, more.plus(b))
		}
		return []any{j.Overlap, j.OverlapSum, j.Overlapping, j.Virial}
	})
}

func TestIntegrateBodies(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		tr.n *= 4
		j := IntegrateJob{Velocity: tr.column(-3, 3), Free: tr.column(-3, 3), Place: tr.column(-1, 1)}
		j.Time, j.Keep, j.Gain = Lane(tr.numbers(Lanes, 0, 1)), Lane(tr.numbers(Lanes, 0, 1)), Lane(tr.numbers(Lanes, -1, 1))
		if tr.IntN(2) == 0 {
			j.Keeps, j.Gains = tr.column(0, 1), tr.column(-1, 1)
		}
		if !tr.plain {
			s.IntegrateBodies(&j)
			return nil
		}
		for i, v := range j.Velocity {
			next := mul(v, j.Keep[i%Lanes]) + j.Gain[i%Lanes]
			if j.Keeps != nil {
				next = mul(v, j.Keeps[i]) + j.Gains[i]
			}
			j.Place[i] += mul(v, j.Time[i%Lanes])
			j.Velocity[i], j.Free[i] = next+(v-j.Free[i]), next
		}
		return nil
	})
}
