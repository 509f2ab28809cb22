package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// leastFloat keeps a sum of masses from being 0.
const leastFloat = 0x1p-126

// strands is a kernel.StrandJob.
type strands struct {
	k    *Kernel
	j    Ref
	dims int
}

// A strandRow is some lanes of one row.
type strandRow struct {
	strands
	row   Index
	lanes Rows
}

// SolveStrands does a StrandJob, and returns 0. If that would overload a bond, it returns more, and changes only the Work.
func SolveStrands(k *Kernel) {
	k.Wide()
	j := simd.Arg[*kernel.StrandJob](k, "j")
	s := strands{k, j, dimsIn(k, j)}
	s.gather()
	k.If(s.flag("Bends"), s.bend)
	overloaded := s.stretch()
	k.If(overloaded.Equal(0), func() {
		k.If(s.flag("Sways"), s.damp)
		s.scatter()
	})
	k.Result("overloaded", overloaded)
}

func (s strands) flag(name string) Condition { return s.j.Field(name).Index().Equal(1) }

func (s strands) number(name string) Float { return s.j.Field(name).Float() }

func (s strands) rows() Index { return s.j.Field("Rows").Len() }

// inRow runs a body for the used lanes of a row. Lanes are the inner loop, since each row must wait for the last.
func (s strands) inRow(row Index, body func(r strandRow)) {
	s.k.For(0, s.j.Field("Used").Index(), s.k.Lanes(), func(lane Index) {
		body(strandRow{s, row, simd.Span(lane, s.k.Lanes())})
	})
}

func (s strands) forward(body func(r strandRow)) {
	s.k.For(0, s.rows(), 1, func(row Index) { s.inRow(row, body) })
}

// backward substitutes from the last row to the first. It applies the impulse that solve returns for each bond.
func (s strands) backward(solve func(r strandRow) (push Vec)) {
	s.k.For(0, s.rows(), 1, func(i Index) {
		s.inRow(s.rows().Sub(i).Sub(1), func(r strandRow) {
			push := solve(r)
			r.accelerate(1, r.workVec(1, "Push").Vec().Sub(push))
			r.workVec(0, "Push").Store(push)
			s.k.If(s.flag("Measures"), func() { r.workVec(0, "Total").Store(r.workVec(0, "Total").Vec().Add(push)) })
		})
	})
	s.inRow(s.k.Index(0), func(r strandRow) { r.accelerate(0, r.workVec(0, "Push").Vec()) })
}

func (r strandRow) accelerate(ahead int, impulse Vec) {
	velocity := r.workVec(ahead, "Velocity")
	velocity.Store(velocity.Vec().AddScaled(impulse, r.work(ahead, "InverseMass").Float()))
}

// field returns a field of the row.
func (r strandRow) field(name string) Ref { return r.j.Field("Rows").At(r.row).Field(name).At(r.lanes) }

func (r strandRow) get(name string) Float { return r.field(name).Float() }

func (r strandRow) fieldVec(name string) Vec {
	return r.j.Field("Rows").At(r.row).Field(name).Axes(r.dims).At(r.lanes).Vec()
}

// entry returns the work of the row that is some way ahead.
func (r strandRow) entry(ahead int) Ref {
	return r.j.Field("Work").At(r.row).Ahead(kernel.StrandGuard + ahead)
}

func (r strandRow) work(ahead int, name string) Ref { return r.entry(ahead).Field(name).At(r.lanes) }

func (r strandRow) workVec(ahead int, name string) Axes {
	return r.entry(ahead).Field(name).Axes(r.dims).At(r.lanes)
}

func (r strandRow) zero() Float { return r.k.Float(0).Spread(r.lanes.Lanes) }

func (r strandRow) zeros() (v Vec) {
	for range r.dims {
		v = append(v, r.zero())
	}
	return v
}

func (r strandRow) body(array string) Ref {
	if r.k.Scalar() {
		return r.j.Field(array).At(r.field("Body").Index()).Window(4).At(0)
	}
	return r.j.Field(array).At(r.field("Body"))
}

// gather copies the bodies into the work, and clears the guards after it.
func (s strands) gather() {
	s.forward(func(r strandRow) {
		place, velocity := r.body("Place").Floats(), r.body("Velocity").Floats()
		r.workVec(0, "Place").Store(Vec(place[:s.dims]))
		r.workVec(0, "Velocity").Store(Vec(velocity[:s.dims]))
		r.work(0, "InverseMass").Store(velocity[3])
		s.k.If(s.flag("Measures"), func() { r.workVec(0, "Total").Store(r.zeros()) })
	})
	s.inRow(s.rows(), func(r strandRow) {
		for _, name := range []string{"Place", "Velocity", "Reduced", "Push"} {
			r.workVec(0, name).Store(r.zeros())
		}
		for _, name := range []string{"InverseMass", "Coupling", "Pull"} {
			r.work(0, name).Store(r.zero())
		}
		r.workVec(1, "Reduced").Store(r.zeros())
	})
}

// scatter writes the velocities back. In 2D the third float is a spin, which a bonded ball does not have.
func (s strands) scatter() {
	s.forward(func(r strandRow) {
		v := append(r.workVec(0, "Velocity").Vec(), r.zero())
		r.body("Velocity").StoreFloats(3, [4]Float{v[0], v[1], v[2], r.work(0, "InverseMass").Float()})
		r.field("Impulse").Add(r.work(0, "Pull").Float())
	})
}

// span returns the vector along the row's bond, and its rate of change.
func (r strandRow) span() (span, rate Vec) {
	return r.workVec(1, "Place").Vec().Sub(r.workVec(0, "Place").Vec()).Add(r.fieldVec("Offset")), r.parting()
}

func (r strandRow) parting() Vec {
	return r.workVec(1, "Velocity").Vec().Sub(r.workVec(0, "Velocity").Vec())
}

// eliminate stores the inverse pivot of a row of (A + 1/damper) x = b, where the diagonal of A less what the rows before
// have taken from it is pivot. It returns the share 1 / (1 + damper × pivot), which is still defined without a damper.
func (r strandRow) eliminate(damper, pivot Float) (share Float) {
	share = damper.Mul(pivot.Max(0)).Add(1).Inverse()
	r.work(0, "Gain").Store(damper.Mul(share))
	return share
}

// tridiagonalPivot returns the pivot of a bond whose coupling to the one before it is given.
func (r strandRow) tridiagonalPivot(coupling Float) Float {
	own := r.work(0, "InverseMass").Float().Add(r.work(1, "InverseMass").Float())
	return own.Sub(r.work(-1, "Gain").Float().Mul(coupling).Mul(coupling))
}

// stretch solves for the pulls along the bonds. The rate of stretch includes the term of second order that turning adds
// within the substep, as in SHAKE (Ryckaert, Ciccotti and Berendsen 1977), so a pendulum keeps its energy.
func (s strands) stretch() (overloaded Index) {
	s.forward(func(r strandRow) {
		span, parting := r.span()
		size := span.Dot(span).Add(kernel.Still).Sqrt()
		signed := simd.NewVar(size)
		s.k.If(s.flag("Inverted"), func() { signed.Set(simd.Select(span.Dot(r.fieldVec("Ahead")).Less(0), size.Neg(), size)) })
		distance := signed.Get()
		inverse := distance.Inverse()
		direction := span.Scale(inverse)
		along := parting.Dot(direction)
		turning := parting.Dot(parting).Sub(along.Square()).Mul(inverse).Mul(s.number("Seconds"))
		rate := along.Add(clampTo(turning, size.Mul(s.number("PerSecond"))).Mul(0.5))

		intoCore := distance.Sub(r.get("Core")).Mul(s.number("Rate")).Add(rate)
		core := r.get("Mass").Mul(kernel.CoreMass).Where(intoCore.Less(0).And(r.get("Core").Greater(0)))
		damper := r.get("Damper").Add(core)
		wanted := distance.Sub(r.get("Length")).Mul(r.get("Spring")).Add(rate.Mul(r.get("Damper"))).Add(intoCore.Mul(core))

		coupling := direction.Dot(r.workVec(-1, "Direction").Vec()).Mul(r.work(0, "InverseMass").Float())
		share := r.eliminate(damper, r.tridiagonalPivot(coupling))
		r.work(0, "Pull").Store(r.work(-1, "Pull").Float().Mul(coupling).Mul(damper).Add(wanted).Mul(share))
		r.work(0, "Coupling").Store(coupling)
		r.work(0, "Distance").Store(size)
		r.workVec(0, "Direction").Store(direction)
	})
	found := simd.NewVar(s.k.Index(0))
	s.backward(func(r strandRow) Vec {
		factor := r.work(0, "Gain").Float().Mul(r.work(1, "Coupling").Float())
		pull := r.work(1, "Pull").Float().Mul(factor).Add(r.work(0, "Pull").Float())
		r.work(0, "Pull").Store(pull)
		found.Set(found.Get().Or(r.get("Impulse").Add(pull).Greater(r.get("Limit")).Bits()))
		return r.workVec(0, "Direction").Vec().Scale(pull)
	})
	return found.Get().Min(1)
}

// damp solves for the dampers across the bonds. They resist all turning of the bonds but that of the strand as a whole.
// Above kernel.SwayLoad they also stand in for an implicit step of the geometric stiffness (Andrews, Teichmann and Kry 2017).
func (s strands) damp() {
	// A 2D turn has only the first of its three components.
	turnOf := func(r strandRow) Axes { return s.j.Field("Turn").Axes(2*s.dims - 3).At(r.lanes) }
	inertiaOf := func(r strandRow) Ref { return s.j.Field("Inertia").At(r.lanes) }
	s.inRow(s.k.Index(0), func(r strandRow) {
		turnOf(r).Store(r.zeros()[:2*s.dims-3])
		inertiaOf(r).Store(r.k.Float(leastFloat).Spread(r.lanes.Lanes))
	})
	s.forward(func(r strandRow) {
		mass, distance := r.get("Mass"), r.work(0, "Distance").Float()
		load := r.work(0, "Pull").Float().Mul(s.number("Seconds")).Div(mass.Mul(distance).Add(leastFloat))
		sway := load.Max(0).Sqrt().Mul(r.get("Sway")).Mul(mass)
		r.work(0, "Gain").Store(load.Abs().Sub(kernel.SwayLoad).Max(0).Mul(mass).Add(sway))
		n, v, moment := r.workVec(0, "Direction").Vec(), r.parting(), sway.Mul(distance)
		r.work(0, "Coupling").Store(moment)
		turn := Vec{n[0].Mul(v[1]).Sub(n[1].Mul(v[0]))}
		if s.dims == 3 {
			turn = n.Cross(v)
		}
		turnOf(r).Store(turnOf(r).Vec().AddScaled(turn, moment))
		inertiaOf(r).Add(moment.Mul(distance))
	})
	s.inRow(s.k.Index(0), func(r strandRow) { turnOf(r).Store(turnOf(r).Vec().Scale(inertiaOf(r).Float().Inverse())) })
	s.forward(func(r strandRow) {
		n, v, spin := r.workVec(0, "Direction").Vec(), r.parting(), turnOf(r).Vec()
		rigid := Vec{n[1].Mul(spin[0]).Neg(), n[0].Mul(spin[0])}
		if s.dims == 3 {
			rigid = spin.Cross(n)
		}
		damper, coupling := r.work(0, "Gain").Float(), r.work(0, "InverseMass").Float()
		across := v.Sub(n.Scale(v.Dot(n))).AddScaled(r.workVec(-1, "Reduced").Vec(), coupling)
		wanted := across.Scale(damper).Sub(rigid.Scale(r.work(0, "Coupling").Float()))
		r.workVec(0, "Reduced").Store(wanted.Scale(r.eliminate(damper, r.tridiagonalPivot(coupling))))
	})
	s.backward(func(r strandRow) Vec {
		factor := r.work(0, "Gain").Float().Mul(r.work(1, "InverseMass").Float())
		return r.workVec(0, "Reduced").Vec().AddScaled(r.workVec(1, "Push").Vec(), factor)
	})
}

// bend solves for the moments that keep each body midway between its neighbours. A moment m on a body pushes it by 2m and
// each neighbour by -m, so the matrix has five bands, and is the same for every axis.
func (s strands) bend() {
	s.forward(func(r strandRow) {
		weight := func(ahead int) Float { return r.work(ahead, "InverseMass").Float() }
		span, parting := r.span()
		goal := parting.AddScaled(span, s.number("Rate"))
		r.workVec(0, "Direction").Store(goal)

		near, far := r.work(-1, "Coupling").Float(), weight(-1)
		nearGain := r.work(-1, "Gain").Float().Mul(near)
		own := weight(0).Mul(4).Add(weight(-1)).Add(weight(1))
		pivot := own.Sub(r.work(-2, "Gain").Float().Mul(far).Mul(far)).Sub(nearGain.Mul(near))
		gain := r.get("Bend").Mul(r.eliminate(r.get("Bend"), pivot))
		r.work(0, "Coupling").Store(weight(0).Add(weight(1)).Mul(-2).Sub(nearGain.Mul(weight(0))))
		before := r.workVec(-2, "Reduced").Vec().Scale(far).AddScaled(r.workVec(-1, "Reduced").Vec(), near)
		r.workVec(0, "Reduced").Store(goal.Sub(r.workVec(-1, "Direction").Vec()).Sub(before).Scale(gain))
	})
	s.backward(func(r strandRow) Vec {
		next := r.workVec(1, "Reduced").Vec()
		after := r.workVec(2, "Reduced").Vec().Scale(r.work(1, "InverseMass").Float()).AddScaled(next, r.work(0, "Coupling").Float())
		moment := r.workVec(0, "Reduced").Vec().Sub(after.Scale(r.work(0, "Gain").Float()))
		r.workVec(0, "Reduced").Store(moment)
		return moment.Sub(next)
	})
}

// AddMasked sets sum = (sum + part) × mask, and part = part × mask.
func AddMasked(k *Kernel) {
	sum, part, mask := column(k, "sum"), column(k, "part"), column(k, "mask")
	k.Each(sum.Len(), func(i Rows) {
		x, keep := part.At(i).Float(), mask.At(i).Float()
		sum.At(i).Store(sum.At(i).Float().Add(x).Mul(keep))
		part.At(i).Store(x.Mul(keep))
	})
}
