package stokes

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
	"github.com/mote-engine/mote/internal/liquid/multigrid"
)

// A preconditioner is block diagonal. Each axis's velocities take a V-cycle of their own Laplacian, or just their diagonal if
// the liquid is thin. The pressure takes the inviscid V-cycle plus a multiple of the viscosity (Cahouet and Chabard 1988).
// The number of iterations then hardly grows with the viscosity or the size of the grid.
type preconditioner struct {
	*Problem
	// inverse holds the inverse of each velocity's diagonal.
	inverse []float64
	axes    [3]axisSystem
	// rows holds each face's row in the system of its axis.
	rows []int32
}

type axisSystem struct {
	system multigrid.System
	solver multigrid.Solver
	cells  []lattice.Coord
	faces  []int32
	rows   []int32
}

func (c *preconditioner) build(p *Problem, kernels kernel.Set) {
	c.Problem = p
	c.findDiagonal()
	if !p.Stiff {
		return
	}
	c.arrangeAxes(kernels)
	for i := range p.Faces {
		c.matrixOf(int32(i)).AddLeak(c.rows[i], p.Faces[i].Mass+p.Faces[i].Drag)
	}
	for _, g := range p.Grips {
		c.matrixOf(g.Face).AddLeak(c.rows[g.Face], g.Drag)
	}
	for _, s := range p.Normal {
		c.couple(s.A, s.B, s.Weight)
	}
	for _, s := range p.Shear {
		c.couple(s.A, s.B, s.First*s.First)
		c.couple(s.C, s.D, s.Second*s.Second)
	}
	for axis := range p.Dims {
		c.axes[axis].system.Coarsen()
	}
}

func (c *preconditioner) findDiagonal() {
	diagonal := vector(lattice.Resize(c.inverse, c.velocityCount()))
	for i := range c.Faces {
		diagonal[i] = float64(c.Faces[i].Mass + c.Faces[i].Drag)
	}
	for i := range c.Bodies {
		b := &c.Bodies[i]
		*c.bodyOf(diagonal, int32(i)) = [bodyValues]float64{b.Mass, b.Mass, b.Mass, b.Inertia[0].X, b.Inertia[1].Y, b.Inertia[2].Z}
	}
	for _, s := range c.Normal {
		diagonal[s.A] += float64(s.Weight)
		diagonal[s.B] += float64(s.Weight)
	}
	for _, s := range c.Shear {
		diagonal[s.A] += float64(s.First * s.First)
		diagonal[s.B] += float64(s.First * s.First)
		diagonal[s.C] += float64(s.Second * s.Second)
		diagonal[s.D] += float64(s.Second * s.Second)
	}
	for _, g := range c.Grips {
		drag, lever := float64(g.Drag), fmath.FromFloats(g.Lever)
		diagonal[g.Face] += drag
		squares := Vec{X: lever.X * lever.X, Y: lever.Y * lever.Y, Z: lever.Z * lever.Z}
		addMotion(c.bodyOf(diagonal, g.Body), Vec{}.WithAxis(int(c.Faces[g.Face].Axis), drag), squares.Scale(drag))
	}
	for i := range diagonal {
		diagonal[i] = 1 / diagonal[i]
	}
	c.inverse = diagonal
}

func (c *preconditioner) arrangeAxes(kernels kernel.Set) {
	for axis := range c.axes {
		c.axes[axis].cells = c.axes[axis].cells[:0]
		c.axes[axis].faces = c.axes[axis].faces[:0]
	}
	for i := range c.Faces {
		a := &c.axes[c.Faces[i].Axis]
		a.cells = append(a.cells, c.Faces[i].At)
		a.faces = append(a.faces, int32(i))
	}
	c.rows = lattice.Resize(c.rows, len(c.Faces))
	for axis := range c.Dims {
		a := &c.axes[axis]
		a.rows = lattice.Resize(a.rows, len(a.faces))
		a.system.Arrange(c.Dims, a.cells, a.rows)
		a.solver.Begin(&a.system, kernels)
		a.solver.Prepare()
		clear(a.solver.Wanted)
		for k, face := range a.faces {
			c.rows[face] = a.rows[k]
		}
	}
}

func (c *preconditioner) matrixOf(face int32) *multigrid.Matrix {
	return c.axes[c.Faces[face].Axis].system.Top()
}

func (c *preconditioner) couple(a, b int32, weight float32) {
	m := c.matrixOf(a)
	m.Couple(c.rows[a], c.rows[b], weight)
	m.Couple(c.rows[b], c.rows[a], weight)
}

// apply sets out to a rough solution for a right-hand side.
func (c *preconditioner) apply(out, wanted vector) {
	first := 0
	if c.Stiff {
		first = len(c.Faces)
		for axis := range c.Dims {
			a := &c.axes[axis]
			for k, face := range a.faces {
				a.solver.Wanted[a.rows[k]] = float32(wanted[face])
			}
			rough := a.solver.Precondition(a.solver.Wanted)
			for k, face := range a.faces {
				out[face] = float64(rough[a.rows[k]])
			}
		}
	}
	for i := first; i < len(c.inverse); i++ {
		out[i] = wanted[i] * c.inverse[i]
	}
	if c.Pressure == nil {
		return
	}
	pressure, outflow := out[len(c.inverse):], wanted[len(c.inverse):]
	for row, flow := range outflow {
		c.Pressure.Wanted[row] = float32(flow)
	}
	for row, rough := range c.Pressure.Precondition(c.Pressure.Wanted) {
		pressure[row] = float64(rough) + float64(float64(c.Stiffness[row])*outflow[row])
	}
}
