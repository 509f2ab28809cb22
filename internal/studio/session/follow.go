package session

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/fmath"
)

// followed is the numbers of the particle that was clicked.
type followed struct {
	ID       uint64            `json:"id"`
	Material mote.MaterialName `json:"material"`
	Position [3]float64        `json:"position"`
	Velocity [3]float64        `json:"velocity"`
	Radius   float64           `json:"radius"`
	Mass     float64           `json:"mass"`
}

// follow picks the particle under a pixel, or the nearest within reach of it, and reports whether there is one.
func (sim *simulation) follow(framing *draw.Framing, pixel *[2]float64) bool {
	const reach = 24 // pixels
	sim.target = mote.ParticleHandle{}
	if pixel == nil || !framing.Usable() {
		return false
	}
	sim.target = sim.particleNear(new(framing.Camera()), *pixel, reach, func(*mote.Batch, int) bool { return true })
	return sim.target != mote.ParticleHandle{}
}

// particleNear returns the particle that is nearest to a pixel, of those within so many pixels that count. It is zero if there is none.
func (sim *simulation) particleNear(cam *camera.Camera, pixel [2]float64, reach float64, counts func(*mote.Batch, int) bool) (found mote.ParticleHandle) {
	least, nearest := reach, math.Inf(1)
	for batch := range sim.world.Particles() {
		for i, id := range batch.ID {
			x, y, depth, scale := cam.Project(positionOf(&batch, i))
			gap := max(math.Hypot(x-pixel[0], y-pixel[1])-float64(batch.Radius[i])*scale, 0)
			if scale > 0 && (gap < least || gap == least && depth < nearest) && counts(&batch, i) {
				least, nearest, found = gap, depth, sim.world.ParticleHandle(id)
			}
		}
	}
	return found
}

func positionOf(b *mote.Batch, i int) fmath.Vec {
	at := fmath.Vec{X: float64(b.X[i]), Y: float64(b.Y[i])}
	if b.Z != nil {
		at.Z = float64(b.Z[i])
	}
	return at
}

func (sim *simulation) followed() *followed {
	p, err := sim.world.Particle(sim.target)
	if err != nil {
		sim.target = mote.ParticleHandle{}
		return nil
	}
	shown := p.Position.Sub(p.Velocity.Scale(sim.lag))
	return &followed{sim.target.ID(), p.Material, triple(shown), triple(p.Velocity), p.Radius, p.Mass}
}
