package raster

import "math"

// daylight is the light that enters a 2D liquid through its free surface, and fades with depth.
type daylight struct {
	cells         []float32
	columns, rows int
}

const (
	daylightCell  = 8    // pixels; no cell lies in two bands
	daylightReach = 0.09 // the part of the picture over which it fades by 1/e
)

func (d *daylight) reset(width, height int) {
	d.columns, d.rows = (width+daylightCell-1)/daylightCell, (height+daylightCell-1)/daylightCell
	d.cells = resized(d.cells, d.columns*d.rows)
	clear(d.cells)
}

// add counts some length of surface in a pixel.
func (d *daylight) add(x, y int, length float32) {
	d.cells[y/daylightCell*d.columns+x/daylightCell] += length
}

// spread blurs the surface so that a straight one has a light of 1, and a ragged one not much more.
func (d *daylight) spread(reach float32) {
	keep := float32(math.Exp(-daylightCell / float64(reach)))
	for row := range d.rows {
		fade(d.cells[row*d.columns:], d.columns, 1, keep)
	}
	for column := range d.columns {
		fade(d.cells[column:], d.rows, d.columns, keep)
	}
	straight := daylightCell * (1 + keep) / (1 - keep) / (1 - keep*keep) / (1 - keep*keep)
	for i, light := range d.cells {
		d.cells[i] = 1.6 * light / (light + 0.6*straight)
	}
}

// fade convolves a line with keep^|distance| / (1 - keep²), in one pass each way.
func fade(line []float32, n, stride int, keep float32) {
	const floor = 1e-12 // keeps clear of slow denormal numbers
	for i := 1; i < n; i++ {
		line[i*stride] += keep*line[(i-1)*stride] + floor
	}
	line[(n-1)*stride] /= 1 - keep*keep
	for i := n - 2; i >= 0; i-- {
		line[i*stride] += keep * line[(i+1)*stride]
	}
}

func (d *daylight) at(x, y int) float32 {
	locate := func(pixel, n int) (first, second int, part float32) {
		at := larger((float32(pixel)+0.5)/daylightCell-0.5, 0)
		return int(at), min(int(at)+1, n-1), at - float32(int(at))
	}
	left, right, across := locate(x, d.columns)
	top, bottom, down := locate(y, d.rows)
	above, below := d.cells[top*d.columns:], d.cells[bottom*d.columns:]
	return (above[left]*(1-across)+above[right]*across)*(1-down) + (below[left]*(1-across)+below[right]*across)*down
}
