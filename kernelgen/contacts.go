package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// A contact is some lanes of a batch of a kernel.ContactJob.
type contact struct {
	k       *Kernel
	j       Ref
	dims    int
	rolling bool
	first   Index // the batch's first float
	batch   Ref
	lanes   Rows
}

// eachContact runs a body for the contacts of all batches, some lanes at a time.
func eachContact(k *Kernel, j Ref, dims, lanes int, rolling bool, body func(c contact)) {
	k.For(0, j.Field("Batches").Len(), j.Field("BatchFloats").Index(), func(first Index) {
		c := contact{k: k, j: j, dims: dims, rolling: rolling, first: first}
		c.batch = j.Field("Batches").At(first).Window(kernel.BatchFloats(dims, rolling))
		if lanes == kernel.BatchLanes {
			c.lanes = simd.Span(k.Index(0), lanes)
			body(c)
			return
		}
		// A batch's unused lanes come last.
		lane := simd.NewVar(k.Index(0))
		k.Block(func(doneIf func(Condition)) {
			k.Repeat(func() Condition {
				c.lanes = simd.Span(lane.Get(), lanes)
				body(c)
				next := c.lanes.First.Add(lanes)
				lane.Set(next)
				doneIf(next.AtLeast(kernel.BatchLanes))
				return c.batch.At(next.Add(kernel.BodyA)).Index().Equal(c.batch.At(next.Add(kernel.BodyB)).Index()).Not()
			})
		})
	})
}

// field returns the place of a field such as kernel.Mass.
func (c contact) field(field int) Ref { return c.batch.At(c.lanes.Add(field)) }

func (c contact) get(field int) Float { return c.field(field).Float() }

func (c contact) fields(fields []int) (axes Axes) {
	for _, field := range fields {
		axes = append(axes, c.field(field))
	}
	return axes
}

// body returns the place of a float of each lane's body in an array, on side kernel.BodyA or kernel.BodyB.
func (c contact) body(array Ref, side, float int) Ref {
	if c.k.Scalar() { // one index can stay in a register, and its bounds are checked once
		return array.At(c.field(side).Index()).Window(kernel.BodyFloats(c.dims)).At(float)
	}
	return array.At(c.field(side)).Ahead(float)
}

// offset returns the vector from the second body to the first, and its length.
func (c contact) offset() (offset Vec, distance Float) {
	a, b := c.body(c.j.Field("Place"), kernel.BodyA, 0).Floats(), c.body(c.j.Field("Place"), kernel.BodyB, 0).Floats()
	offset = Vec(a[:c.dims]).Sub(b[:]).Add(c.fields(kernel.Offset[:c.dims]).Vec())
	return offset, offset.Dot(offset).Add(kernel.Still).Sqrt()
}

// A pass warm-starts or solves some contacts.
type pass struct {
	contact
	warm       bool
	impacts    groupList
	skipUnless func(Mask)
	normal     Vec
	distance   Float
}

// WarmStart applies the impulses that the batches were given, which no velocity holds yet, and sets their Push.
func WarmStart(k *Kernel) { contactPass(k, true) }

// SolveContacts does a ContactJob, and returns the number of groups in Impacts.
func SolveContacts(k *Kernel) { k.Result("impacts", contactPass(k, false)) }

func contactPass(k *Kernel, warm bool) (impacts Index) {
	k.Wide()
	j := simd.Arg[*kernel.ContactJob](k, "j")
	dims, rolling := dimsIn(k, j), k.Case(j.Field("Rolling").Index().Equal(1))
	list := newGroupList(k, j.Field("Impacts"))
	// A contact is one long chain of dependent instructions, so AVX2 gains by working on two registers in turn.
	lanes := k.Lanes()
	if 2*lanes == kernel.BatchLanes {
		lanes = kernel.BatchLanes
	}
	eachContact(k, j, dims, lanes, rolling, func(c contact) {
		k.Shortcuts(func(skipUnless func(Mask)) {
			offset, distance := c.offset()
			p := pass{c, warm, list, skipUnless, offset.Scale(distance.Inverse()), distance}
			if dims == 2 {
				p.disc()
			} else {
				p.sphere()
			}
		})
	})
	return list.count.Get()
}

// solveNormal stores and returns the impulse along the normal, given the speed of parting.
// It lists the impacts, and leaves them their old impulses.
func (p pass) solveNormal(parting Float) Float {
	number := func(name string) Float { return p.j.Field(name).Float() }
	gap := p.distance.Sub(p.get(kernel.Distance))
	open := gap.Greater(0)
	// The bias is the speed that would close a gap, or at which the spring closes an overlap.
	bias := simd.Either(open, func() Float { return gap.Mul(number("PerSecond")) }, func() Float {
		return gap.Mul(number("Rate")).Min(gap.Mul(number("HardRate")).Add(p.get(kernel.Distance).Mul(number("Relief"))))
	})
	old := p.get(kernel.Normal)
	rigid := old.Sub(parting.Add(bias).Mul(p.get(kernel.Mass)))
	impulse := simd.Either(open, func() Float { return rigid.Max(0) }, func() Float {
		return rigid.Mul(number("Keep")).Max(old.Min(p.get(kernel.Mass).Mul(kernel.Slack)))
	})

	p.k.Shortcuts(func(onlyIf func(Mask)) {
		onlyIf(old.AtMost(0))
		p.skipUnless(impulse.Greater(0))
	})
	result := simd.NewVar(impulse)
	margin := parting.Add(p.get(kernel.ImpactSpeed)).Mul(p.get(kernel.Mass)).Add(old.Mul(number("ImpactLoads")))
	impact := impulse.Greater(0).And(margin.Less(0))
	// Impacts are rare, and the branch keeps the test for them out of the chain of dependent instructions.
	p.k.If(impact.Any(), func() {
		p.impacts.add(0, p.lanes.Add(p.first), impact.Bits())
		result.Set(simd.Select(impact, old, impulse))
	})
	p.field(kernel.Normal).Store(result.Get())
	return result.Get()
}

// replace stores new impulses, and returns how much of them no velocity holds yet.
func (p pass) replace(fields []int, impulse Vec) (change Vec) {
	for axis, place := range p.fields(fields) {
		if p.warm {
			change = append(change, impulse[axis])
		} else {
			change = append(change, impulse[axis].Sub(place.Float()))
		}
		place.Store(impulse[axis])
	}
	return change
}

// A bodyQuad is four floats of each lane's body: three that change, and one that does not.
type bodyQuad struct {
	place  Ref
	three  Vec
	fourth Float
}

func (p pass) velocities(side, float int) bodyQuad {
	place := p.body(p.j.Field("Velocity"), side, float)
	floats := place.Floats()
	return bodyQuad{place, floats[:3], floats[3]}
}

func (q bodyQuad) store(three Vec) {
	q.place.StoreFloats(3, [4]Float{three[0], three[1], three[2], q.fourth})
}

func clampTo(x, limit Float) Float { return x.Clamp(limit.From(0), limit) }

// disc is a pass in 2D, where a body's three floats are its velocity and its spin.
func (p pass) disc() {
	n, a, b := p.normal, p.velocities(kernel.BodyA, 0), p.velocities(kernel.BodyB, 0)
	normal, turn := p.get(kernel.Normal), p.get(kernel.TurnZ)
	turned := turn
	if !p.warm {
		v := a.three[:2].Sub(b.three)
		slip := v[1].Mul(n[0]).Sub(v[0].Mul(n[1])).Sub(a.three[2].Add(b.three[2]))
		normal = p.solveNormal(v.Dot(n))
		resist := slip.Mul(p.get(kernel.Mass).Mul(1.0 / (1 + kernel.SpinGain2)))
		turn = clampTo(p.get(kernel.TurnZ).Sub(resist), normal.Mul(p.get(kernel.Friction)))
		turned = p.replace(kernel.Turn[2:], Vec{turn})[0]
	}
	pushed := p.replace(kernel.Push[:2], Vec{n[0].Mul(normal).Sub(n[1].Mul(turn)), n[1].Mul(normal).Add(n[0].Mul(turn))})
	turned = turned.Mul(kernel.SpinGain2)
	spinA, spinB := a.three[2].Sub(turned.Mul(a.fourth)), b.three[2].Sub(turned.Mul(b.fourth))
	if p.rolling {
		curvature := func(side int) Float { return p.body(p.j.Field("Place"), side, 0).Floats()[kernel.CurvatureFloat(2)] }
		curveA, curveB, rolled := curvature(kernel.BodyA), curvature(kernel.BodyB), p.get(kernel.RollZ)
		if !p.warm {
			resist := spinA.Mul(curveA).Sub(spinB.Mul(curveB)).Mul(p.get(kernel.RollMass))
			rolled = p.replace(kernel.Roll[2:], Vec{clampTo(rolled.Sub(resist), normal.Mul(p.get(kernel.RollLimit)))})[0]
		}
		rolled = rolled.Mul(kernel.SpinGain2)
		spinA, spinB = spinA.Add(rolled.Mul(curveA.Mul(a.fourth))), spinB.Sub(rolled.Mul(curveB.Mul(b.fourth)))
	}
	a.store(append(a.three[:2].AddScaled(pushed, a.fourth), spinA))
	b.store(append(b.three[:2].Sub(pushed.Scale(b.fourth)), spinB))
}

// limited shortens v to limit if it is longer. It squares v over scale, which
// keeps the impulses of very light and very heavy balls within float32's range.
func limited(v Vec, limit, scale Float) Vec {
	inverse := scale.Add(kernel.Still).Inverse()
	unit := v.Scale(inverse)
	return v.Scale(limit.Mul(inverse).Div(unit.Dot(unit).Add(kernel.Still).Sqrt()).Min(1))
}

// sphere is a pass in 3D.
func (p pass) sphere() {
	n, a, b := p.normal, p.velocities(kernel.BodyA, 0), p.velocities(kernel.BodyB, 0)
	var normal, parting Float
	var v Vec
	if p.warm {
		normal = p.get(kernel.Normal)
	} else {
		v = a.three.Sub(b.three)
		parting = v.Dot(n)
		normal = p.solveNormal(parting)
	}
	spinA, spinB := p.velocities(kernel.BodyA, 4), p.velocities(kernel.BodyB, 4)
	tangent := p.fields(kernel.Turn[:]).Vec().Cross(n)
	if !p.warm {
		slip := v.Sub(n.Scale(parting)).Sub(spinA.three.Add(spinB.three).Cross(n))
		resist := slip.Scale(p.get(kernel.Mass).Mul(1 / (1 + kernel.SpinGain3)))
		tangent = limited(tangent.Sub(resist), normal.Mul(p.get(kernel.Friction)), p.get(kernel.Mass))
	}
	pushed := p.replace(kernel.Push[:], n.Scale(normal).Add(tangent))
	turned := p.replace(kernel.Turn[:], n.Cross(tangent))
	a.store(a.three.AddScaled(pushed, a.fourth))
	b.store(b.three.Sub(pushed.Scale(b.fourth)))

	gainA, gainB := a.fourth.Mul(kernel.SpinGain3), b.fourth.Mul(kernel.SpinGain3)
	newA, newB := spinA.three.Sub(turned.Scale(gainA)), spinB.three.Sub(turned.Scale(gainB))
	if p.rolling {
		rolled := p.fields(kernel.Roll[:]).Vec()
		if !p.warm {
			roll := rolled.Sub(newA.Scale(spinA.fourth).Sub(newB.Scale(spinB.fourth)).Scale(p.get(kernel.RollMass)))
			roll = roll.Sub(n.Scale(roll.Dot(n))) // a twist about the normal is not rolling
			rolled = p.replace(kernel.Roll[:], limited(roll, normal.Mul(p.get(kernel.RollLimit)), p.get(kernel.RollMass)))
		}
		newA, newB = newA.AddScaled(rolled, gainA.Mul(spinA.fourth)), newB.Sub(rolled.Scale(gainB.Mul(spinB.fourth)))
	}
	spinA.store(newA)
	spinB.store(newB)
}
