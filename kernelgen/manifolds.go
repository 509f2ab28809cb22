package main

import (
	"slices"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// A manifold is some lanes of a batch of a kernel.ManifoldJob, and the velocities of their bodies.
type manifold struct {
	contact
	layout   kernel.ManifoldLayout
	velocity [2]rigidMotion
}

// A rigidMotion is the floats of each lane's rigid body in one array.
type rigidMotion struct {
	linear, angular Vec
	inverseMass     Float
}

var sides = [2]int{kernel.BodyA, kernel.BodyB}

// eachManifold runs a body for the manifolds of all batches, and stores the velocities that it leaves.
func eachManifold(k *Kernel, body func(m *manifold)) {
	j := simd.Arg[*kernel.ManifoldJob](k, "j")
	dims := dimsIn(k, j)
	layout := kernel.ManifoldLayout(dims)
	size, floats := layout.Point(layout.Points()), j.Field("Batches").Len()
	k.For(0, floats, size, func(place Index) {
		first := place.Add(floats.Sub(size).Sub(place).Sub(place).Mul(j.Field("Relax").Index()))
		k.For(0, kernel.BatchLanes, k.Lanes(), func(lane Index) {
			m := &manifold{layout: layout}
			m.contact = contact{k: k, j: j, dims: dims, batch: j.Field("Batches").At(first).Window(size), lanes: simd.Span(lane, k.Lanes())}
			m.velocity = m.motions("Velocity")
			body(m)
			for side, v := range m.velocity {
				three := slices.Concat(v.linear, v.angular)
				m.body(j.Field("Velocity"), sides[side], 0).StoreFloats(3, [4]Float{three[0], three[1], three[2], v.inverseMass})
				if dims == 3 {
					m.body(j.Field("Velocity"), sides[side], 4).StoreFloats(3, [4]Float{three[3], three[4], three[5], v.inverseMass})
				}
			}
		})
	})
}

func (m *manifold) motions(array string) (motions [2]rigidMotion) {
	for side := range motions {
		first := m.body(m.j.Field(array), sides[side], 0).Floats()
		motions[side] = rigidMotion{first[:m.dims], first[2:3], first[3]}
		if m.dims == 3 {
			second := m.body(m.j.Field(array), sides[side], 4).Floats()
			motions[side].angular = second[:3]
		}
	}
	return motions
}

func (m *manifold) vector(field, axes int) Vec {
	return simd.PerAxis(axes, func(axis int) Float { return m.get(field + axis*kernel.BatchLanes) })
}

// along returns the first body's motion over the second's, along a row.
func (m *manifold) along(of [2]rigidMotion, point, row int) Float {
	turning := func(side int) Float {
		return of[side].angular.Dot(m.vector(m.layout.Lever(point, row, side), m.layout.Spins()))
	}
	return of[0].linear.Sub(of[1].linear).Dot(m.vector(m.layout.Direction(row), m.dims)).Add(turning(0).Sub(turning(1)))
}

// push gives the first body an impulse along a row, and the second its opposite.
func (m *manifold) push(point, row int, impulse Float) {
	for side, signed := range [...]Float{impulse, impulse.Neg()} {
		v := &m.velocity[side]
		v.linear = v.linear.AddScaled(m.vector(m.layout.Direction(row), m.dims), signed.Mul(v.inverseMass))
		v.angular = v.angular.AddScaled(m.vector(m.layout.Turn(point, row, side), m.layout.Spins()), signed)
	}
}

func (m *manifold) impulse(point, row int) Float { return m.get(m.layout.Impulse(point, row)) }

func (m *manifold) setImpulse(point, row int, impulse Float) {
	m.push(point, row, impulse.Sub(m.impulse(point, row)))
	m.field(m.layout.Impulse(point, row)).Store(impulse)
}

// WarmStartManifolds adds the impulses that the batches hold to the velocities.
func WarmStartManifolds(k *Kernel) {
	eachManifold(k, func(m *manifold) {
		for i := range m.layout.Points() * m.dims {
			m.push(i/m.dims, i%m.dims, m.impulse(i/m.dims, i%m.dims))
		}
	})
}

// SolveManifolds does a ManifoldJob.
func SolveManifolds(k *Kernel) {
	eachManifold(k, func(m *manifold) {
		number := func(name string) Float { return m.j.Field(name).Float() }
		relaxes := m.j.Field("Relax").Index().Int().Float()
		moved := m.motions("Moved")
		gaps := simd.PerAxis(m.layout.Points(), func(point int) Float {
			return m.get(m.layout.Point(point) + kernel.PointGap).Add(m.along(moved, point, 0))
		})
		for point, gap := range gaps {
			open, old := gap.Greater(0), m.impulse(point, 0)
			room := simd.Select(open, gap.Mul(number("PerSecond")), gap.Mul(number("Rate")).Max(m.get(kernel.ManifoldPush).Neg()))
			rigid := old.Sub(m.along(m.velocity, point, 0).Add(room).Mul(m.get(m.layout.Point(point) + kernel.PointMass)))
			idle := gap.Mul(relaxes).Greater(0).And(old.Equal(0))
			m.setImpulse(point, 0, simd.Select(open, rigid, rigid.Mul(number("Keep"))).Max(0).Unless(idle))
		}
		for point := range gaps {
			mass, limit := m.get(m.layout.Point(point)+kernel.PointFrictionMass), m.impulse(point, 0).Mul(m.get(kernel.ManifoldFriction))
			friction := simd.PerAxis(m.dims-1, func(i int) Float { return m.impulse(point, 1+i).Sub(m.along(m.velocity, point, 1+i).Mul(mass)) })
			if m.dims == 2 {
				friction[0] = clampTo(friction[0], limit)
			} else {
				friction = limited(friction, limit, mass)
			}
			for i, impulse := range friction {
				m.setImpulse(point, 1+i, impulse)
			}
		}
	})
}
