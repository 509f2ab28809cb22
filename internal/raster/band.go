package raster

import "slices"

// A band is one worker's view of some rows of the picture.
type band struct {
	width, top, bottom int
	paint              []Color
	glow               []light // nil if nothing in the frame is additive
	solid              []Solid
	liquid             *liquid // nil unless sprites can be under it

	ownPaint     []Color
	ownGlow      []light
	tiles        []screenTile
	patch        patch
	coarse       coarseGrid
	sums         []phaseSums
	halo         []light
	order, spare []sortItem
}

// A sortItem is an item of a list, with its key.
type sortItem struct {
	key        uint64
	list, item uint32
}

func (b *band) useOwnPixels(glows bool) {
	n := b.width * (b.bottom - b.top)
	b.ownPaint = resized(b.ownPaint, n)
	b.paint, b.glow = b.ownPaint, nil
	if glows {
		b.ownGlow = resized(b.ownGlow, n)
		b.glow = b.ownGlow
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (b *band) draw(backdrop *Backdrop, lists []List) {
	copy(b.paint, backdrop.Color[b.top*b.width:])
	clear(b.glow)
	b.solid = backdrop.Solid
	if b.solid != nil {
		b.solid = b.solid[b.top*b.width:]
	}
	lists[0].liquid.paint(b)
	lists[0].flat.paint(b)
	b.gather(lists)
	b.sort()
	for _, o := range b.order {
		switch l := &lists[o.list]; {
		case o.item&isStroke != 0:
			b.stroke(&l.strokes[o.item&^isStroke])
		case o.item&isLarge != 0:
			b.sprite(&l.large[o.item&^isLarge])
		default:
			b.sprite(&l.bins[b.top/BandRows].small[o.item])
		}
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
		b.glow[i] = b.glow[i].plus(light{c.R, c.G, c.B}, cover)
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
	if b.liquid == nil && (b.solid == nil || depth <= b.solid[i].Near) {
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
