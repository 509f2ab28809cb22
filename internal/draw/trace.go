package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/raster"
)

// Trace hands a sink the particles as they were lag seconds ago: first the drops of liquids, and then the sprites in drawing order,
// each after its trail. It follows [Builder.Mesh], and leaves out the balls that the mesh stands for.
func (r *Builder) Trace(cam *camera.Camera, lag float64, sink raster.Sink) {
	r.camera, r.traced.Sink = *cam, sink
	p := r.soleProjector(r.beginParticles(&r.main, lag, fading{}))
	r.addLiquids(p)

	chunks := r.chunks.sprites
	slices.SortStableFunc(chunks, func(a, b chunk) int { return cmp.Compare(r.layerOf(a), r.layerOf(b)) })
	for len(chunks) > 0 {
		end := 1
		for end < len(chunks) && r.layerOf(chunks[end]) == r.layerOf(chunks[0]) {
			end++
		}
		if layer := chunks[:end]; orderShows(layer) {
			r.queue.addSorted(p, layer)
		} else {
			p.addChunks(layer)
		}
		chunks = chunks[end:]
	}
}

// soleProjector returns a projector for a caller that has one thread. It adds to r.traced.
func (r *Builder) soleProjector(s shot) *projector {
	r.projectors = particles.Resize(r.projectors, 1)
	r.projectors[0].begin(s, &r.traced)
	return &r.projectors[0]
}

// layerOf numbers the groups of chunks that are drawn one after another. In 3D all materials mingle.
func (r *Builder) layerOf(c chunk) int {
	switch {
	case r.options.LightOnTop && c.look.Blend == mote.BlendAdditive:
		return math.MaxInt
	case r.config.Dimensions == 3:
		return 0
	}
	return int(c.look.index)
}

// A spriteQueue holds the sprites of a layer while they are sorted.
type spriteQueue struct {
	sprites []raster.Sprite
	starts  []int // of each chunk's sprites
	order   sorter
}

// addSorted is [projector.addChunks] in the order of the sprites' keys.
func (q *spriteQueue) addSorted(p *projector, chunks []chunk) {
	q.sprites, q.starts = q.sprites[:0], q.starts[:0]
	q.order.reset()
	for number, c := range chunks {
		first := len(q.sprites)
		q.starts = append(q.starts, first)
		q.sprites = slices.Grow(q.sprites, len(c.rows))[:first+len(c.rows)]
		p.project(c, q.sprites[first:])
		p.setKeys(q.sprites[first:])
		for n := range c.rows {
			if s := &q.sprites[first+n]; shows(s) {
				q.order.add(s.Key, int32(number*chunkRows+n))
			}
		}
	}
	for items := range slices.Chunk(q.order.sorted(), chunkRows) {
		p.sprites = particles.Resize(p.sprites, len(items))
		for m, item := range items {
			p.sprites[m] = q.sprites[q.starts[item.index/chunkRows]+int(item.index%chunkRows)]
		}
		first := 0
		for m, item := range items {
			if c := &chunks[item.index/chunkRows]; c.look.drawnSingly() {
				p.list.AddSprites(p.sprites[first:m])
				p.addSingly(c, int(item.index%chunkRows), p.sprites[m:m+1])
				first = m + 1
			}
		}
		p.list.AddSprites(p.sprites[first:])
	}
}
