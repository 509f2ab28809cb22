package rigid

import (
	"math"

	"github.com/mote-engine/mote/internal/particles"
)

// A jointSystem solves the fixed rows of all an island's joints at once, so that a light chain carries a heavy load without stretching.
//
// Its matrix K has the speed that a unit impulse along each row gives each other row. That is zero unless their joints share a body, so each
// row of K and of its factors L D Lᵀ begins at the first joint that does. This is skyline storage (Jennings 1966), and for a chain it is a narrow band.
type jointSystem struct {
	rows    []systemRow
	factors []float64 // The entries of L before the diagonal, row after row.
	// direct is false if that would be too much work. The joints are then solved one by one, and are as soft as contacts.
	direct bool
}

type systemRow struct {
	joint *jointConstraint
	index int // Among its fixed rows.
	// The row's entries are for the columns from first, and lie in the factors from offset + first.
	first, offset int
	// diagonal is K's entry, and pivot the inverse of D's. Both are 0 for a row that nothing can move.
	diagonal, pivot float64
	value           float64 // Of the right-hand side, and then of the solution.
}

const (
	// A system is solved directly if factoring it takes at most workPerRow products for each row, and spareWork more.
	workPerRow, spareWork = 200, 30_000
	// compliance is the share by which the diagonal is raised, so that redundant joints can share their load.
	compliance = 1e-4
	// directCorrection is the share of its error that a row closes in a substep.
	directCorrection = 0.2
)

// plan lays the system out for some joints, whose rows have been measured.
func (s *jointSystem) plan(joints []jointConstraint) {
	s.rows = s.rows[:0]
	for i := range joints {
		joints[i].a.firstRow, joints[i].b.firstRow = math.MaxInt, math.MaxInt
	}
	size, work := 0, 0.0
	for i := range joints {
		c := &joints[i]
		c.b.firstRow = min(c.b.firstRow, len(s.rows))
		first := c.b.firstRow
		if c.a.Body != nil {
			c.a.firstRow = min(c.a.firstRow, len(s.rows))
			first = min(first, c.a.firstRow)
		}
		for index := range c.count {
			width := len(s.rows) - first
			s.rows = append(s.rows, systemRow{joint: c, index: index, first: first, offset: size - first})
			size += width
			work += float64(float64(width) * float64(width) / 2)
		}
	}
	s.direct = work <= float64(workPerRow*len(s.rows)+spareWork)
	if s.direct {
		s.factors = particles.Resize(s.factors, size)
	}
}

// coupling returns the entry of K for two rows.
func coupling(x, y *systemRow) (sum float64) {
	type side struct {
		body    *SolverBody
		angular *Vec
		sign    float64
	}
	sides := func(r *systemRow) [2]side {
		own := &r.joint.fixed[r.index]
		return [2]side{{r.joint.a, &own.angularA, -1}, {r.joint.b, &own.angularB, 1}}
	}
	linear := x.joint.fixed[x.index].linear.Dot(y.joint.fixed[y.index].linear)
	for _, p := range sides(x) {
		for _, q := range sides(y) {
			if b := p.body; b == q.body {
				sum += float64(p.sign * q.sign * (float64(b.inverseMass*linear) + p.angular.Dot(b.inverseInertia.Apply(*q.angular))))
			}
		}
	}
	return sum
}

// factor finds L and D for the rows as they now are.
func (s *jointSystem) factor() {
	for i := range s.rows {
		r := &s.rows[i]
		// The row first holds the entries of L D, from which each later one follows.
		for j := r.first; j < i; j++ {
			other := &s.rows[j]
			entry := coupling(r, other)
			for k := max(r.first, other.first); k < j; k++ {
				entry -= float64(s.factors[r.offset+k] * s.factors[other.offset+k])
			}
			s.factors[r.offset+j] = entry
		}
		r.diagonal = coupling(r, r)
		rest := float64(r.diagonal * (1 + compliance))
		for j := r.first; j < i; j++ {
			entry := s.factors[r.offset+j]
			s.factors[r.offset+j] = float64(entry * s.rows[j].pivot)
			rest -= float64(entry * s.factors[r.offset+j])
		}
		r.pivot = 0
		if rest > 0 {
			r.pivot = 1 / rest
		}
	}
}

// solve replaces the rows' values, which are speeds, by the impulses that would give them.
func (s *jointSystem) solve() {
	for i := range s.rows {
		r := &s.rows[i]
		for j := r.first; j < i; j++ {
			r.value -= float64(s.factors[r.offset+j] * s.rows[j].value)
		}
	}
	for i := range s.rows {
		s.rows[i].value *= s.rows[i].pivot
	}
	for i := len(s.rows) - 1; i > 0; i-- {
		r := &s.rows[i]
		for j := r.first; j < i; j++ {
			s.rows[j].value -= float64(s.factors[r.offset+j] * r.value)
		}
	}
}

// solveDirectly is one iteration for all the fixed rows.
func (w *island) solveDirectly(relax bool) {
	s := &w.system
	for i := range s.rows {
		r := &s.rows[i]
		c, own := r.joint, &r.joint.fixed[r.index]
		r.value = -c.speedOf(own)
		if !relax {
			push := min(math.Abs(own.value)*directCorrection*w.perSecond, w.mostPush(c, own.value))
			r.value -= c.curvatures[r.index] + math.Copysign(push, own.value) + float64(compliance*r.diagonal*c.impulses[r.index])
		}
	}
	s.solve()
	for i := range s.rows {
		r := &s.rows[i]
		r.joint.setImpulse(r.index, r.joint.impulses[r.index]+r.value)
	}
}

// holdsImpacts reports whether an impact acts on the mechanism as a whole. Otherwise it strikes a body as if that were free, and the substeps
// take away what the joints forbid, with its energy. Only those measure the load on a joint that can break.
func (w *island) holdsImpacts() bool {
	const mostJoints = 64
	return len(w.joints) > 0 && len(w.joints) <= mostJoints && w.system.direct && !w.fragile
}

// holdJoints takes away the velocities that the joints forbid, if they hold impacts.
func (w *island) holdJoints() {
	if !w.holdsImpacts() {
		return
	}
	s := &w.system
	for i := range s.rows {
		r := &s.rows[i]
		r.value = -r.joint.speedOf(&r.joint.fixed[r.index])
	}
	s.solve()
	for i := range s.rows {
		r := &s.rows[i]
		r.joint.pushAlong(&r.joint.fixed[r.index], r.value)
	}
}
