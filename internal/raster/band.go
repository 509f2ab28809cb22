package raster

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/kernel"
)

// A band is one worker's view of some rows of the picture.
type band struct {
	width, top, bottom int
	pixels
	solid  []Solid
	liquid *liquid // nil unless sprites can be under it
	// Nothing in the band hides what is at most clearDepth deep.
	clearDepth float32

	speckArea, speckSide float32 // of the latest

	own          pixels
	tiles        []screenTile
	patch        patch
	coarse       coarseGrid
	sums         []phaseSums
	halo         []light
	blank        [][4]float32 // It is never written.
	tones        kernel.ToneJob
	order, spare []sortItem
}

// pixels is the paint and the light of some rows.
type pixels struct {
	paint []Color // the backdrop's own, if nothing is painted over it
	glow  []light // nil if nothing in them is additive
}

// A sortItem is an item of a list, with its key.
type sortItem struct {
	key        uint64
	list, item uint32
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// draw sets the band's pixels. What they need of their own, they take from room.
func (b *band) draw(backdrop *Backdrop, lists []List, room *pixels) {
	index, first, n := b.top/BandRows, b.top*b.width, (b.bottom-b.top)*b.width
	var listed blends
	for i := range lists {
		listed |= lists[i].bins[index].holds
	}
	holds := listed
	b.pixels = pixels{paint: backdrop.Color[first:][:n]}
	if lists[0].liquid.touches(b) || len(lists[0].flat.bins[index]) > 0 {
		holds |= paints
	}
	if holds == 0 {
		return
	}
	if holds&paints != 0 {
		room.paint = append(room.paint[:0], b.paint...)
		b.paint = room.paint
	}
	if holds&glows != 0 {
		room.glow = resized(room.glow, n)
		clear(room.glow)
		b.glow = room.glow
	}
	b.solid = backdrop.Solid
	if b.solid != nil {
		b.solid = b.solid[first:][:n]
	}
	b.clearDepth = nearest(b.solid)
	lists[0].liquid.paint(b)
	lists[0].flat.paint(b)
	if listed&paints != 0 || lists[0].Unordered {
		b.drawSorted(lists)
	} else {
		b.drawAsListed(lists)
	}
}

// nearest returns the least depth of the solids in some pixels.
func nearest(solids []Solid) float32 {
	depth := float32(math.Inf(1))
	for i := range solids {
		if near := solids[i].Near; near < depth {
			depth = near
		}
	}
	return depth
}

// drawAsListed draws what touches the band, in an order that does not depend on how it is divided among the lists.
func (b *band) drawAsListed(lists []List) {
	for n := range lists {
		for _, item := range lists[n].bins[b.top/BandRows].items {
			b.item(&lists[n], item)
		}
	}
	for n := range lists {
		small := lists[n].bins[b.top/BandRows].small
		for i := range small {
			b.sprite(&small[i])
		}
	}
}

// drawSorted draws what touches the band, in the order of the keys.
func (b *band) drawSorted(lists []List) {
	b.gather(lists)
	b.sort()
	for _, o := range b.order {
		b.item(&lists[o.list], o.item)
	}
}

func (b *band) item(l *List, item uint32) {
	switch {
	case item&isStroke != 0:
		b.stroke(&l.strokes[item&^isStroke])
	case item&isLarge != 0:
		b.sprite(&l.large[item&^isLarge])
	default:
		b.sprite(&l.bins[b.top/BandRows].small[item])
	}
}

// gather lists what touches the band. A sprite comes after a line with the same key that was added before it.
func (b *band) gather(lists []List) {
	order := b.order[:0]
	for n := range lists {
		l := &lists[n]
		bin := &l.bins[b.top/BandRows]
		for _, item := range bin.items {
			if item&isStroke != 0 {
				order = append(order, sortItem{l.strokes[item&^isStroke].key, uint32(n), item})
			} else {
				order = append(order, sortItem{l.large[item&^isLarge].Key, uint32(n), item})
			}
		}
		for i := range bin.small {
			order = append(order, sortItem{bin.small[i].Key, uint32(n), uint32(i)})
		}
	}
	b.order = order
}

// sort is a stable radix sort, which skips the bytes that all keys share.
func (b *band) sort() {
	var differing uint64
	for _, o := range b.order {
		differing |= o.key ^ b.order[0].key
	}
	b.spare = resized(b.spare, len(b.order))
	for shift := 0; shift < 64; shift += 8 {
		if uint8(differing>>shift) == 0 {
			continue
		}
		var next [256]uint32
		for _, o := range b.order {
			next[uint8(o.key>>shift)]++
		}
		var start uint32
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, o := range b.order {
			digit := uint8(o.key >> shift)
			b.spare[next[digit]] = o
			next[digit]++
		}
		b.order, b.spare = b.spare, b.order
	}
}

// row returns the index of the first pixel of row y.
func (b *band) row(y int) int { return (y - b.top) * b.width }

// put blends c into the part cover of pixel i.
func (b *band) put(i int, c Color, cover float32, additive bool) {
	if additive {
		b.glow[i].add(c, cover)
		return
	}
	keep := 1 - c.A*cover
	b.paint[i] = c.Fade(cover).Add(b.paint[i].Fade(keep))
	if b.glow != nil {
		b.glow[i] = b.glow[i].times(keep)
	}
}

// visible returns how much shows in pixel i of something at depth, which
// vanishes gradually as it sinks up to thickness into a solid.
func (b *band) visible(i int, depth, thickness float32) float32 {
	if depth <= b.clearDepth {
		return 1
	}
	return b.obscured(i, depth, thickness)
}

func (b *band) obscured(i int, depth, thickness float32) float32 {
	shows := float32(1)
	if b.solid != nil && depth > b.solid[i].Near {
		shows = b.solid[i].visibleBehind(depth, thickness)
	}
	if b.liquid != nil {
		shows *= b.liquid.through(b.top*b.width+i, depth)
	}
	return shows
}

func (s *Solid) visibleBehind(depth, thickness float32) float32 {
	return unit(1-(depth-s.Near)/thickness)*s.Cover + unit(1-(depth-s.Far)/thickness)*(1-s.Cover)
}
