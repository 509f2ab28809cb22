package encode

import "math"

// A ditherer maps pixels to a palette. Its pattern is fixed to the picture, so
// a pixel that does not change keeps its index, and nothing crawls or flickers.
type ditherer struct {
	palette []triple
	clear   uint8 // the index that means transparent
	recent  []blend
	// nearby holds, for each cell of five bits a channel, the entries worth trying. It is filled on demand.
	nearby [1 << 15][]uint8
}

// A blend shows a colour as two palette entries, the second in some sixteenths of the pixels.
type blend struct {
	color                     rgb
	first, second, sixteenths uint8
	known                     bool
}

const recentBits = 18

var bayer = [4][4]uint8{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

func newDitherer(palette []rgb) *ditherer {
	d := &ditherer{clear: uint8(len(palette)), recent: make([]blend, 1<<recentBits)}
	for _, c := range palette {
		d.palette = append(d.palette, c.channels())
	}
	return d
}

// index fills indexes from rows of RGBA pixels.
func (d *ditherer) index(indexes, pix []uint8, width int) {
	for y := range len(indexes) / width {
		for x := range width {
			i, threshold := y*width+x, bayer[y&3][x&3]
			// A GIF's pixel is opaque or absent, so partial alpha is dithered too.
			if pix[4*i+3] < threshold*16+8 {
				indexes[i] = d.clear
				continue
			}
			c := rgbOf(pix[4*i:])
			b := &d.recent[uint32(c)*0x9e3779b1>>(32-recentBits)]
			if !b.known || b.color != c {
				*b = d.blendFor(c)
			}
			indexes[i] = b.first
			if threshold < b.sixteenths {
				indexes[i] = b.second
			}
		}
	}
}

// blendFor pairs the nearest entry with the one that best makes up its error.
func (d *ditherer) blendFor(c rgb) blend {
	want, candidates := c.channels(), d.near(c)
	b := blend{color: c, known: true}
	least := math.Inf(1)
	for _, i := range candidates {
		if off := want.minus(d.palette[i]); off.dot(off) < least {
			b.first, least = i, off.dot(off)
		}
	}
	const grain = 0.12 // how much the contrast of the pattern counts beside its error
	missing, bestGain := want.minus(d.palette[b.first]), 0.0
	for _, i := range candidates {
		step := d.palette[i].minus(d.palette[b.first])
		along, square := missing.dot(step), step.dot(step)
		if along <= 0 {
			continue
		}
		part := along / square
		if gain := part*along - grain*part*(1-part)*square; gain > bestGain {
			b.second, b.sixteenths, bestGain = i, uint8(part*16+0.5), gain
		}
	}
	return b
}

// near returns some entries close to c, among which is the nearest.
func (d *ditherer) near(c rgb) []uint8 {
	cell := &d.nearby[c>>19<<10|c>>11&31<<5|c>>3&31]
	if *cell != nil {
		return *cell
	}
	middle, least := (c&0xf8f8f8 | 0x040404).channels(), math.Inf(1)
	for _, entry := range d.palette {
		least = min(least, middle.minus(entry).dot(middle.minus(entry)))
	}
	const cellDiagonal = 14
	reach := 1.5*math.Sqrt(least) + cellDiagonal
	for i, entry := range d.palette {
		if off := middle.minus(entry); off.dot(off) <= reach*reach {
			*cell = append(*cell, uint8(i))
		}
	}
	return *cell
}

type triple struct{ r, g, b float64 }

func (c rgb) channels() triple {
	return triple{float64(c >> 16), float64(c >> 8 & 0xff), float64(c & 0xff)}
}

func (t triple) minus(u triple) triple { return triple{t.r - u.r, t.g - u.g, t.b - u.b} }

func (t triple) dot(u triple) float64 { return t.r*u.r + t.g*u.g + t.b*u.b }
