// Package stokes takes one implicit step of viscosity on a staggered grid.
//
// The new velocities minimise the kinetic energy of their change, plus what viscosity dissipates in the step. The dissipation
// comes from the symmetric strain rate, so a rigid motion loses nothing, and a free surface bears no stress
// (Batty and Bridson 2008, "Accurate viscous free surfaces for buckling, coiling, and rotating liquids").
// A thick liquid must also keep its volume in the same solve, or each projection would undo what viscosity did
// (Larionov, Batty and Bridson 2017, "Variational Stokes").
package stokes

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/lattice"
	"github.com/mote-engine/mote/internal/liquid/multigrid"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// A Problem is one step of viscosity. Times are in steps.
type Problem struct {
	Dims   int
	Faces  []Face
	Normal []NormalStrain
	Shear  []ShearStrain
	Bodies []Body
	Grips  []Grip

	// The rest is for a liquid that must keep its volume. Without a Pressure, it is unused.
	// Pressure roughly solves for the pressure of an inviscid liquid. Its rows are those that faces and areas name, and row 0 is air.
	Pressure *multigrid.Solver
	Areas    []Area
	// Stiffness holds, for each row, twice its viscosity over its volume.
	Stiffness []float32
	// Inflow holds what still flows into each row before the step, which the step must take out.
	Inflow []float32
	// Stiff is whether viscosity reaches across so many cells in a step that multigrid repays its cost.
	Stiff bool
}

// A Face has a velocity along one axis.
type Face struct {
	At   lattice.Coord
	Axis uint8
	// Velocity is the one before the step, and Change is the result.
	Velocity, Change float32
	Mass             float32
	// Drag holds it to WallVelocity: the impulse is their difference times this.
	Drag, WallVelocity float32
	// It passes Flow times its velocity from one row of the pressure to the other.
	Flow         float32
	Lower, Upper int32
}

// A NormalStrain dissipates Weight × (u[B] - u[A])² for two faces in line.
type NormalStrain struct {
	A, B   int32
	Weight float32
}

// A ShearStrain dissipates (First × (u[B] - u[A]) + Second × (u[D] - u[C]))² for two pairs of parallel faces.
type ShearStrain struct {
	A, B, C, D    int32
	First, Second float32
}

// A Body is a rigid solid in the liquid.
type Body struct {
	Mass           float64
	Inertia        fmath.Matrix
	Velocity, Spin Vec
	// Change and SpinChange are the results.
	Change, SpinChange Vec
}

// A Grip holds a face to the velocity of a body there, as a wall's Drag does.
type Grip struct {
	Face, Body int32
	Drag       float32
	// Lever is the face's offset from the body's centre, crossed with its axis.
	Lever [3]float32
}

// An Area is what a row's pressure pushes a body on, as a vector that points out of the body.
type Area struct {
	Row, Body int32
	// Lever is the row's offset from the body's centre, crossed with the area.
	Area, Lever [3]float32
}

// Reset empties the problem, and keeps its memory.
func (p *Problem) Reset(dims int) {
	*p = Problem{
		Dims: dims, Faces: p.Faces[:0], Normal: p.Normal[:0], Shear: p.Shear[:0],
		Bodies: p.Bodies[:0], Grips: p.Grips[:0], Areas: p.Areas[:0], Stiffness: p.Stiffness[:0], Inflow: p.Inflow[:0],
	}
}

// A vector has the velocity of each face, then the velocity and the spin of each body, and then each row's pressure, negated.
type vector []float64

// bodyValues is how many entries of a vector a body has.
const bodyValues = 6

func (p *Problem) velocityCount() int { return len(p.Faces) + bodyValues*len(p.Bodies) }

func (p *Problem) bodyOf(v vector, body int32) *[bodyValues]float64 {
	return (*[bodyValues]float64)(v[len(p.Faces)+bodyValues*int(body):])
}

func linear(b *[bodyValues]float64) Vec  { return Vec{X: b[0], Y: b[1], Z: b[2]} }
func angular(b *[bodyValues]float64) Vec { return Vec{X: b[3], Y: b[4], Z: b[5]} }

func addMotion(b *[bodyValues]float64, linear, angular Vec) {
	b[0] += linear.X
	b[1] += linear.Y
	b[2] += linear.Z
	b[3] += angular.X
	b[4] += angular.Y
	b[5] += angular.Z
}

// multiply sets out to the problem's matrix × v.
func (p *Problem) multiply(out, v vector) {
	clear(out[len(p.Faces):])
	for i := range p.Faces {
		out[i] = float64(p.Faces[i].Mass+p.Faces[i].Drag) * v[i]
	}
	for i := range p.Bodies {
		b, own := &p.Bodies[i], p.bodyOf(v, int32(i))
		addMotion(p.bodyOf(out, int32(i)), linear(own).Scale(b.Mass), b.Inertia.Apply(angular(own)))
	}
	p.addStresses(out, v)
	if len(v) > p.velocityCount() {
		p.addConstraints(out, v)
	}
}

// addStresses adds the momentum that strain and the bodies' grips take from each velocity.
func (p *Problem) addStresses(out, v vector) {
	for _, s := range p.Normal {
		stress := float64(float64(s.Weight) * (v[s.B] - v[s.A]))
		out[s.A] -= stress
		out[s.B] += stress
	}
	for i := range p.Shear {
		s := &p.Shear[i]
		first, second := float64(s.First), float64(s.Second)
		strain := float64(first*(v[s.B]-v[s.A])) + float64(second*(v[s.D]-v[s.C]))
		first, second = float64(first*strain), float64(second*strain)
		out[s.A] -= first
		out[s.B] += first
		out[s.C] -= second
		out[s.D] += second
	}
	for i := range p.Grips {
		g := &p.Grips[i]
		axis, lever := p.Faces[g.Face].Axis, fmath.FromFloats(g.Lever)
		body, reaction := p.bodyOf(v, g.Body), p.bodyOf(out, g.Body)
		impulse := float64(float64(g.Drag) * (v[g.Face] - body[axis] - angular(body).Dot(lever)))
		out[g.Face] += impulse
		reaction[axis] -= impulse
		addMotion(reaction, Vec{}, lever.Scale(-impulse))
	}
}

// addConstraints adds each row's outflow, and its transpose, which is the pressure's push.
func (p *Problem) addConstraints(out, v vector) {
	pressure, outflow := v[p.velocityCount():], out[p.velocityCount():]
	for i := range p.Faces {
		f := &p.Faces[i]
		flow := float64(float64(f.Flow) * v[i])
		outflow[f.Lower] += flow
		outflow[f.Upper] -= flow
		out[i] += float64(float64(f.Flow) * (pressure[f.Lower] - pressure[f.Upper]))
	}
	for i := range p.Areas {
		a := &p.Areas[i]
		area, lever, body := fmath.FromFloats(a.Area), fmath.FromFloats(a.Lever), p.bodyOf(v, a.Body)
		outflow[a.Row] -= area.Dot(linear(body)) + lever.Dot(angular(body))
		addMotion(p.bodyOf(out, a.Body), area.Scale(-pressure[a.Row]), lever.Scale(-pressure[a.Row]))
	}
	outflow[0] = 0
}
