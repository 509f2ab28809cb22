package mote

import (
	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/particles"
)

// BondMesh is the lines and the surface that some bonds make, for drawing.
type BondMesh struct {
	_ struct{}

	// Form is what the bonds make.
	Form BondForm
	// Material is that of its first ball.
	Material MaterialName
	// IDs are its balls. The next three have an entry for each.
	IDs []uint64
	// Points are their centres at [World.InterpolatedTime], and Radii their radii.
	Points []Vec
	Radii  []float32
	// UV are their places in the lattice that they began as, from 0 to 1 along its first two axes. A rope has only the first.
	UV [][2]float32
	// Segments index the balls. They are a rope's bonds, or the loose threads of a cloth or a soft body.
	Segments [][2]int32
	// Triangles index the balls too. They are what is left of a cloth or of a soft body in 2D, all wound alike.
	// In 3D they are a soft body's surface, anticlockwise from outside.
	Triangles [][3]int32
}

// BondForm is what some bonds make.
type BondForm string

// The forms of a BondMesh.
const (
	FormRope     BondForm = "rope"
	FormCloth    BondForm = "cloth"
	FormSoftBody BondForm = "soft-body"
	FormSingles  BondForm = "singles" // all that World.SetBond added
)

var bondForms = [...]BondForm{bond.Single: FormSingles, bond.Rope: FormRope, bond.Cloth: FormCloth, bond.SoftBody: FormSoftBody}

// BondMeshes returns a mesh for each placement that still has bonds, in order, and then one for any other bonds.
// The result is valid until the next call, and must not be changed. Only Points and Radii are worked out each time.
// The other slices stay the same ones until a bond comes or goes.
func (w *World) BondMeshes() []BondMesh {
	meshes, _ := w.sim.BondMeshes()
	w.bondMeshes = particles.Resize(w.bondMeshes, len(meshes))[:0]
	for i := range meshes {
		from := &meshes[i]
		if len(from.IDs) == 0 {
			continue
		}
		mesh := particles.Grow(&w.bondMeshes)
		*mesh = BondMesh{
			Form: bondForms[from.Kind], IDs: from.IDs, UV: from.UV, Segments: from.Segments, Triangles: from.Triangles,
			Points: mesh.Points[:0], Radii: mesh.Radii[:0],
		}
		for _, id := range from.IDs {
			at := w.sim.LocateBall(id)
			if len(mesh.Points) == 0 {
				mesh.Material = w.materialName(at.Store.Material[at.Row])
			}
			mesh.Points = append(mesh.Points, Vec(w.sim.InterpolatedPosition(at)))
			mesh.Radii = append(mesh.Radii, at.Store.Radius[at.Row])
		}
	}
	return w.bondMeshes
}
