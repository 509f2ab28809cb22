package encode

import (
	"cmp"
	"math"
	"slices"
)

// An rgb is a colour as 0xRRGGBB.
type rgb uint32

func rgbOf(pixel []uint8) rgb { return rgb(pixel[0])<<16 | rgb(pixel[1])<<8 | rgb(pixel[2]) }

// A histogram counts colours in bins of six bits a channel.
type histogram [1 << 18]struct {
	sum   [3]uint64
	count uint64
	// If most of the bin's pixels have one colour, it is leader (Boyer and Moore's vote).
	leader rgb
	lead   int64
}

// add counts the pixels of a frame that are not wholly transparent.
func (h *histogram) add(pix []uint8) {
	for i := 0; i < len(pix); i += 4 {
		if pix[i+3] == 0 {
			continue
		}
		c := rgbOf(pix[i:])
		bin := &h[c>>18<<12|c>>10&63<<6|c>>2&63]
		bin.sum[0], bin.sum[1], bin.sum[2] = bin.sum[0]+uint64(pix[i]), bin.sum[1]+uint64(pix[i+1]), bin.sum[2]+uint64(pix[i+2])
		bin.count++
		switch {
		case bin.lead == 0:
			bin.leader, bin.lead = c, 1
		case bin.leader == c:
			bin.lead++
		default:
			bin.lead--
		}
	}
}

// A swatch is a colour, and how much it matters.
type swatch struct {
	color  [3]float64
	weight float64
}

// palette returns from 1 to size colours. Those that fill flat areas are kept
// exactly, so that they need no dithering. The rest come from splitting the
// cluster with the greatest error, again and again.
func (h *histogram) palette(size int) []rgb {
	flat := h.flatBins(size / 8)
	var colors []rgb
	for _, bin := range flat {
		colors = append(colors, h[bin].leader)
	}
	var rest []swatch
	for i := range h {
		if bin := &h[i]; bin.count > 0 && !slices.Contains(flat, i) {
			n := float64(bin.count)
			// The root keeps a wide dim halo from crowding out a few bright sparks.
			rest = append(rest, swatch{[3]float64{float64(bin.sum[0]) / n, float64(bin.sum[1]) / n, float64(bin.sum[2]) / n}, math.Sqrt(n)})
		}
	}
	for _, c := range cluster(rest, size-len(colors)) {
		colors = append(colors, rgb(c.mean[0]+0.5)<<16|rgb(c.mean[1]+0.5)<<8|rgb(c.mean[2]+0.5))
	}
	if len(colors) == 0 {
		return []rgb{0}
	}
	return colors
}

// flatBins returns up to most bins in which one colour is common, commonest first.
func (h *histogram) flatBins(most int) []int {
	const rarest = 20_000 // one pixel in this many
	var total uint64
	for i := range h {
		total += h[i].count
	}
	var bins []int
	for i := range h {
		if lead := uint64(h[i].lead); lead > total/rarest && lead > h[i].count/4 {
			bins = append(bins, i)
		}
	}
	slices.SortStableFunc(bins, func(a, b int) int { return cmp.Compare(h[b].lead, h[a].lead) })
	return bins[:min(len(bins), most)]
}

// A group is some swatches that share a palette entry.
type group struct {
	swatches []swatch
	mean     [3]float64
	axis     int     // along which they differ most
	spread   float64 // the weighted sum of squares along it
}

func newGroup(swatches []swatch) group {
	g := group{swatches: swatches}
	for axis := range 3 {
		var weight, sum, squares float64
		for _, s := range swatches {
			weight, sum = weight+s.weight, sum+s.weight*s.color[axis]
		}
		g.mean[axis] = sum / weight
		for _, s := range swatches {
			off := s.color[axis] - g.mean[axis]
			squares += s.weight * off * off
		}
		if len(swatches) > 1 && squares > g.spread {
			g.axis, g.spread = axis, squares
		}
	}
	return g
}

func cluster(swatches []swatch, most int) []group {
	if len(swatches) == 0 {
		return nil
	}
	groups := []group{newGroup(swatches)}
	for len(groups) < most {
		worst := 0
		for i := range groups {
			if groups[i].spread > groups[worst].spread {
				worst = i
			}
		}
		g, below := groups[worst], 0
		for i, s := range g.swatches {
			if s.color[g.axis] < g.mean[g.axis] {
				g.swatches[below], g.swatches[i] = s, g.swatches[below]
				below++
			}
		}
		if g.spread == 0 || below == 0 || below == len(g.swatches) {
			break
		}
		groups[worst] = newGroup(g.swatches[:below])
		groups = append(groups, newGroup(g.swatches[below:]))
	}
	return groups
}
