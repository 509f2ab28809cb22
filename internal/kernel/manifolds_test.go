package kernel

import (
	"math"
	"testing"
)

// manifolds returns two batches among 33 bodies, the last lanes of which are unused.
func (t *trial) manifolds() *ManifoldJob {
	layout, floats := ManifoldLayout(t.dims), BodyFloats(t.dims)
	size := layout.Point(layout.Points())
	j := &ManifoldJob{Dims: t.dims, PerSecond: 3, Rate: 2, Keep: 0.9, Relax: t.n%2 == 0}
	j.Batches = t.numbers(2*size, pick[float32](t.n%8 == 0, -1, 0), 1)
	j.Velocity, j.Moved = t.numbers((1+2*BatchLanes)*floats, -1, 1), t.numbers((1+2*BatchLanes)*floats, -1, 1)
	clear(j.Velocity[:floats])
	clear(j.Moved[:floats])
	for first := 0; first < len(j.Batches); first += size {
		bodies := t.Perm(2 * BatchLanes)
		for lane := range BatchLanes {
			m := j.Batches[first+lane:]
			m[BodyA], m[BodyB] = math.Float32frombits(uint32((1+bodies[2*lane])*floats)), math.Float32frombits(uint32((1+bodies[2*lane+1])*floats))
			m[layout.Impulse(0, 0)] *= float32(lane % 2)
			for field := 0; field < size && lane > t.n%BatchLanes; field += BatchLanes {
				m[field] = 0
			}
		}
	}
	return j
}

// A plainManifold is one lane of a job.
type plainManifold struct {
	*ManifoldJob
	layout ManifoldLayout
	fields []float32
}

func (m plainManifold) vector(field, axes int) vec {
	return make(vec, axes).each(func(axis int) float32 { return m.fields[field+axis*BatchLanes] })
}

func (m plainManifold) body(array []float32, side int) (linear, angular vec, inverseMass float32) {
	b := array[math.Float32bits(m.fields[side*BodyB]):]
	return b[:m.Dims], b[2*m.Dims-2:][:m.layout.Spins()], b[3]
}

func (m plainManifold) along(array []float32, point, row int) float32 {
	linearA, angularA, _ := m.body(array, 0)
	linearB, angularB, _ := m.body(array, 1)
	lever := func(side int) vec { return m.vector(m.layout.Lever(point, row, side), m.layout.Spins()) }
	return linearA.minus(linearB).dot(m.vector(m.layout.Direction(row), m.Dims)) + (angularA.dot(lever(0)) - angularB.dot(lever(1)))
}

func (m plainManifold) push(point, row int, impulse float32) {
	for side, signed := range []float32{impulse, -impulse} {
		linear, angular, inverseMass := m.body(m.Velocity, side)
		copy(linear, linear.plus(m.vector(m.layout.Direction(row), m.Dims).times(mul(signed, inverseMass))))
		copy(angular, angular.plus(m.vector(m.layout.Turn(point, row, side), m.layout.Spins()).times(signed)))
	}
}

func (m plainManifold) set(point, row int, impulse float32) {
	m.push(point, row, impulse-m.fields[m.layout.Impulse(point, row)])
	m.fields[m.layout.Impulse(point, row)] = impulse
}

func (m plainManifold) solve() {
	for point := range m.layout.Points() {
		own, old := m.fields[m.layout.Point(point):], m.fields[m.layout.Impulse(point, 0)]
		gap := own[PointGap] + m.along(m.Moved, point, 0)
		room := pick(gap > 0, mul(gap, m.PerSecond), greater(mul(gap, m.Rate), -m.fields[ManifoldPush]))
		rigid := old - mul(m.along(m.Velocity, point, 0)+room, own[PointMass])
		m.set(point, 0, pick(m.Relax && gap > 0 && old == 0, 0, greater(pick(gap > 0, rigid, mul(rigid, m.Keep)), 0)))
	}
	for point := range m.layout.Points() {
		mass := m.fields[m.layout.Point(point)+PointFrictionMass]
		limit := mul(m.fields[m.layout.Impulse(point, 0)], m.fields[ManifoldFriction])
		friction := make(vec, m.Dims-1).each(func(i int) float32 {
			return m.fields[m.layout.Impulse(point, 1+i)] - mul(m.along(m.Velocity, point, 1+i), mass)
		})
		if m.Dims == 2 {
			friction[0] = lesser(greater(friction[0], 0-limit), limit)
		} else {
			inverse := 1 / (mass + Still)
			unit := friction.times(inverse)
			friction = friction.times(lesser(mul(limit, inverse)/sqrt(unit.dot(unit)+Still), 1))
		}
		for i, impulse := range friction {
			m.set(point, 1+i, impulse)
		}
	}
}

func TestManifolds(t *testing.T) {
	compare(t, func(s Set, tr *trial) any {
		if tr.shift > 1 || tr.n > 2*BatchLanes { // A batch has one length, and these are slow to make.
			return nil
		}
		j := tr.manifolds()
		layout := ManifoldLayout(j.Dims)
		size := len(j.Batches) / 2
		each := func(do func(m plainManifold)) {
			for i := range 2 * BatchLanes {
				do(plainManifold{j, layout, j.Batches[pick(j.Relax, 1-i/BatchLanes, i/BatchLanes)*size+i%BatchLanes:]})
			}
		}
		if tr.plain {
			each(func(m plainManifold) {
				for i := range layout.Points() * j.Dims {
					m.push(i/j.Dims, i%j.Dims, m.fields[layout.Impulse(i/j.Dims, i%j.Dims)])
				}
			})
			each(plainManifold.solve)
		} else {
			s.WarmStartManifolds(j)
			s.SolveManifolds(j)
		}
		for i := range j.Velocity {
			j.Velocity[i] = pick(i%8 == 7 && j.Dims == 3, 0, j.Velocity[i]+0) // That float is spare, and a zero may have either sign.
		}
		return nil
	})
}
