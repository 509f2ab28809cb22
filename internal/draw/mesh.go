package draw

import (
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/sim"
	"github.com/mote-engine/mote/internal/tessellate"
)

// Layers chooses what a mesh holds.
type Layers uint8

// The layers of a mesh.
const (
	BondLayer Layers = 1 << iota // Ropes, cloth and soft bodies, of the materials that are not omitted.
	BodyLayer                    // Bodies and joints.
	AllLayers = BondLayer | BodyLayer
)

// A mesher makes the triangles of all that moves and is not a particle. The scenery knows nothing of them, so it is not drawn again when they move.
type mesher struct {
	tessellate.Tessellator
	world *sim.World
	cam   *camera.Camera
	// lag is how far behind the world the picture is, in steps.
	lag  float64
	line []tessellate.Point
}

// Mesh returns the triangles of the world as it was lag seconds ago. The next call overwrites them.
// If it is loose, the mesh also has what a small move of the camera would bring into view.
func (r *Builder) Mesh(cam *camera.Camera, lag float64, layers Layers, loose bool) *raster.Mesh {
	m := &r.mesher
	r.bonds.update(sim.Of(r.main.world))
	r.bodies.update(r.main.world, &r.config, &r.looks.textures)
	m.world = sim.Of(r.main.world)
	m.cam = cam
	m.lag = r.lagInSteps(lag)
	m.Begin(cam, loose)
	if layers&BondLayer != 0 {
		r.addBonds(lag)
	}
	if layers&BodyLayer != 0 {
		m.addBodies(&r.bodies)
		m.addJoints()
	}
	return &m.Mesh
}

// lagInSteps returns how far behind the world a picture is. A game's world knows that itself.
func (r *Builder) lagInSteps(seconds float64) float64 {
	if r.main.interpolated {
		return sim.Of(r.main.world).Lag()
	}
	return seconds / r.config.Step
}
