package draw

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/raster"
)

// A liquidProjector turns the particles of liquids into the drops that make up a surface.
type liquidProjector struct {
	*projector
	scenery   *sceneryCache
	obstacles *collide.Walls // The large balls and the bodies, or nil if there are none.
	density   densityGrid
	drop      raster.Drop // A local variable would escape to the heap through the sink.
	// These are kept so that rebuilding obstacles reuses their memory.
	shapes    []collide.Shape
	colliders []collide.Collider
}

// drawnAsSurface reports whether a material's particles merge. A sprite, a texture or additive light keeps them apart.
func drawnAsSurface(m *mote.Material) bool {
	return m.Kind == mote.Liquid && m.Sprite == "" && m.Texture == "" && m.Blend != mote.BlendAdditive
}

// merges reports whether a look is drawn as a surface.
func (r *Builder) merges(l *look) bool {
	return l.surface && !r.options.View.ShowParticles && !r.options.ShowDrops
}

// addLiquids projects the listed drops, on one thread, since the order of sums must not vary.
func (r *Builder) addLiquids(p *projector) {
	drops, o := r.chunks.drops, &r.liquidProjector
	if len(drops) == 0 {
		return
	}
	o.projector, o.scenery = p, &r.scenery
	o.density.count(drops, r.chunks.dropRadius, r.config.Dimensions)
	if r.config.Dimensions == 2 {
		r.VisibleScenery(p.camera) // A liquid ends at its walls.
		r.scenery.indexWalls(&r.config)
		o.indexObstacles(r.chunks.sprites, float64(r.chunks.dropRadius), r.lagInSteps(p.lag))
	}
	for _, c := range drops {
		o.addDrops(c)
	}
}

func (o *liquidProjector) addDrops(c chunk) {
	o.load(c)
	k, look, deep := &o.block, c.look, o.camera.Distance > 0
	radii, opacities, colors := k.radii(), k.opacities(), k.colors()
	walled := false
	for n, i := range c.rows {
		if end := min(n+wallTestDrops, len(c.rows)); n%wallTestDrops == 0 && !deep {
			walled = o.nearWalls(o.at[n:end], radii[n:end])
		}
		x, y, depth, scale := o.camera.Project(o.at[n])
		radius := float64(radii[n]) * math.Sqrt(float64(o.weight[n]))
		d := &o.drop
		d.X = float32(x)
		d.Y = float32(y)
		d.Radius = float32(radius * scale)
		if d.Radius <= 0 {
			continue
		}
		d.Phase = look.phase
		d.Color = colors[n].Fade(opacities[n] * float32(o.nearFade(depth))).Shade(float32(look.Brightness))
		d.Crowding = o.density.at(position(c.batch, int(i)))
		d.Depth, d.DepthRadius = 0, 0
		d.Walls = [2][2]float32{}
		if deep {
			d.Depth, d.DepthRadius = float32(depth), float32(radius)
		} else if walled {
			d.Walls = o.wallsNear(o.at[n], radius)
		}
		if look.shaded {
			o.shaders.ShadedDrop(look.material.Name, d)
		} else {
			o.list.AddDrop(d)
		}
	}
}
