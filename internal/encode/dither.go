package encode

import "math"

// A ditherer maps pixels to a palette. Its pattern is fixed to the picture, so
// a pixel that does not change keeps its index, and nothing crawls or flickers.
type ditherer struct {
	palette [][3]int32
	clear   uint8 // the index that means transparent
	recent  []blend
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
			if indexes[i] = b.first; threshold < b.sixteenths {
				indexes[i] = b.second
			}
		}
	}
}

// blendFor pairs the nearest entry with the one that best makes up its error.
func (d *ditherer) blendFor(c rgb) blend {
	want := c.channels()
	b := blend{color: c, known: true}
	least := int32(math.MaxInt32)
	for i, entry := range d.palette {
		if off := minus(want, entry); dot(off, off) < least {
			b.first, least = uint8(i), dot(off, off)
		}
	}
	const grain = 0.12 // how much the contrast of the pattern counts beside its error
	missing, bestGain := minus(want, d.palette[b.first]), 0.0
	for i, entry := range d.palette {
		step := minus(entry, d.palette[b.first])
		along, square := float64(dot(missing, step)), float64(dot(step, step))
		if along <= 0 {
			continue
		}
		part := along / square
		if gain := part*along - grain*part*(1-part)*square; gain > bestGain {
			b.second, b.sixteenths, bestGain = uint8(i), uint8(part*16+0.5), gain
		}
	}
	return b
}

func minus(a, b [3]int32) [3]int32 { return [3]int32{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }

func dot(a, b [3]int32) int32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
