package draw

import (
	"slices"
	"unsafe"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/raster"
)

// A chunk is some rows of a batch that have the same look, in ascending order. It is not empty.
type chunk struct {
	batch *mote.Batch
	look  *look
	rows  []int32
}

// chunkRows is the most rows in a chunk: few enough for its block and its sprites to stay in the first cache.
const chunkRows = 256

// appendRows appends the chunk's rows of a column.
func (c *chunk) appendRows(to, column []float32) []float32 {
	if first, last := c.rows[0], c.rows[len(c.rows)-1]; int(last-first) == len(c.rows)-1 {
		return append(to, column[first:last+1]...)
	}
	end := len(to)
	to = slices.Grow(to, len(c.rows))[:end+len(c.rows)]
	kernels.Gather(to[end:], column, c.rows)
	return to
}

// keepsToPalette reports whether all the chunk's colours come from its look's palette.
func (c *chunk) keepsToPalette() bool {
	return c.batch.Color == nil && !c.batch.Varied() && len(c.look.ColorVariance) == 0
}

// marked reports whether the chunk's balls show their spin, if they are large enough.
func (c *chunk) marked() bool { return c.look.marked.Marked && hasOrientations(c.batch) }

// orderShows reports whether the order in which some chunks' particles are drawn can change the picture.
// It cannot if they only add light, or if they are all coats of one colour.
func orderShows(chunks []chunk) bool {
	if !slices.ContainsFunc(chunks, func(c chunk) bool { return c.look.Blend != mote.BlendAdditive }) {
		return false
	}
	look := chunks[0].look
	style := &look.styles[0]
	plain := len(look.palette) == 1 && (style.Form == raster.Disc || style.Form == raster.Glow) && style.Outline.A == 0
	return !plain || slices.ContainsFunc(chunks, func(c chunk) bool { return c.look != look || !c.keepsToPalette() || c.marked() })
}

// A chunkList is the particles that a picture may show. It keeps its memory from frame to frame.
type chunkList struct {
	// Drops are those that merge into a liquid's surface, and sprites are the rest.
	sprites, drops []chunk
	// dropRadius is the largest radius of a drop that shows, or that leads its batch.
	dropRadius float32

	rows, spare []int32
	starts      []int
	cull        kernel.CullJob
}

// listChunks fills r.chunks with the particles of a world that are in or near a viewport.
func (r *Builder) listChunks(world *trackedWorld, view *viewport) {
	list := &r.chunks
	list.sprites, list.drops = list.sprites[:0], list.drops[:0]
	list.rows = list.rows[:0]
	list.dropRadius = 0
	for batch := range world.particles() {
		look := &r.looks.all[batch.Material[0]]
		if r.merges(look) {
			list.dropRadius = max(list.dropRadius, batch.Radius[0])
		}
		first := len(list.rows)
		list.rows = view.appendRows(list.rows, &batch, &list.cull)
		rows := list.rows[first:]
		if len(rows) == 0 {
			continue
		}
		if allEqual(batch.Material[rows[0] : rows[len(rows)-1]+1]) {
			r.listChunksOf(chunk{&batch, &r.looks.all[batch.Material[rows[0]]], rows})
			continue
		}
		start := 0
		for material, end := range list.groupByMaterial(rows, batch.Material, len(r.looks.all)) {
			r.listChunksOf(chunk{&batch, &r.looks.all[material], rows[start:end]})
			start = end
		}
	}
}

// listChunksOf lists any number of rows, but for the balls that a mesh stands for.
func (r *Builder) listChunksOf(all chunk) {
	if all.look.omitted {
		return
	}
	if len(r.bonds.balls) > 0 && r.drawsBonds(all.look) {
		all.rows = slices.DeleteFunc(all.rows, func(i int32) bool { return r.bonds.covers(all.batch.ID[i]) })
	}
	to := &r.chunks.sprites
	if r.merges(all.look) {
		to = &r.chunks.drops
		for _, i := range all.rows {
			if radius := all.batch.Radius[i]; radius > r.chunks.dropRadius {
				r.chunks.dropRadius = radius
			}
		}
	}
	for rows := range slices.Chunk(all.rows, chunkRows) {
		*to = append(*to, chunk{all.batch, all.look, rows})
	}
}

// groupByMaterial is a stable counting sort of some rows. It returns where those of each material end.
func (list *chunkList) groupByMaterial(rows []int32, materials []uint16, count int) []int {
	list.starts = particles.Resize(list.starts, count+1)
	next := list.starts
	clear(next)
	for _, i := range rows {
		next[int(materials[i])+1]++
	}
	for material := range count {
		next[material+1] += next[material]
	}
	list.spare = append(list.spare[:0], rows...)
	for _, i := range list.spare {
		rows[next[materials[i]]] = i
		next[materials[i]]++
	}
	return next[:count]
}

// allEqual compares the bits of a column that is not empty with themselves one row on, at the speed of memory.
func allEqual[T uint16 | float32](column []T) bool {
	size := int(unsafe.Sizeof(column[0]))
	all := unsafe.String((*byte)(unsafe.Pointer(&column[0])), size*len(column))
	return all[size:] == all[:len(all)-size]
}
