package draw

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/raster"
)

// A liquidProjector turns the particles of liquids into the drops that make up a surface.
type liquidProjector struct {
	projector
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

// A row is one particle.
type row struct {
	batch *mote.Batch
	i     int
}

// listDrops lists the drops among some rows that may show, and reports whether any rows are not drops.
func (r *Builder) listDrops(p *projector, c chunk) (others bool) {
	for i := c.first; i < c.end; i++ {
		switch look := &p.looks[c.batch.Material[i]]; {
		case !r.merges(look):
			others = true
		case !look.omitted && p.view.shows(c.batch, i, look):
			r.drops = append(r.drops, row{c.batch, i})
			r.dropRadius = max(r.dropRadius, c.batch.Radius[i])
		}
	}
	return others
}

// addLiquids projects the listed drops, on one thread, since the order of sums must not vary. It returns how many show.
func (r *Builder) addLiquids(p projector) (shown int64) {
	o := &r.liquidProjector
	o.projector, o.scenery = p, &r.scenery
	o.density.count(r.drops, r.dropRadius, r.config.Dimensions)
	if r.config.Dimensions == 2 {
		r.VisibleScenery(p.camera) // A liquid ends at its walls.
		r.scenery.indexWalls(&r.config)
		o.indexObstacles(r.chunks, float64(r.dropRadius), r.lagInSteps(p.lag))
	}
	for _, d := range r.drops {
		if weight := p.fading.weight(d.batch, d.i, &p.looks[d.batch.Material[d.i]]); weight > 0 {
			o.addDrop(d.batch, d.i, weight)
			shown++
		}
	}
	return shown
}

func (o *liquidProjector) addDrop(b *mote.Batch, i int, weight float64) {
	look := &o.looks[b.Material[i]]
	life := float64(b.Life(i))
	at := position(b, i)
	if o.lag > 0 {
		var born bool
		at, life, born = o.rewind(b, i)
		if !born {
			return
		}
	}
	x, y, depth, scale := o.camera.Project(at)
	radius := look.radius(b, i, life) * math.Sqrt(weight)
	d := &o.drop
	*d = raster.Drop{X: float32(x), Y: float32(y), Radius: float32(radius * scale), Phase: look.phase}
	if d.Radius <= 0 {
		return
	}
	d.Color = look.color(b, i, life).Fade(float32(look.opacity(life) * o.nearFade(depth))).Shade(float32(look.Brightness))
	d.Crowding = o.density.at(position(b, i))
	if o.camera.Distance > 0 {
		d.Depth, d.DepthRadius = float32(depth), float32(radius)
	} else {
		d.Walls = o.wallsNear(at, radius)
	}
	if look.shaded {
		o.shaders.ShadedDrop(look.material.Name, d)
		return
	}
	o.list.AddDrop(d)
}
