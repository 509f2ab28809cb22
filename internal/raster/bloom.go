package raster

// A bloom spreads a little of the additive light far round it, as a lens does:
// the sum of the picture blurred at several scales.
type bloom struct {
	factor int // pixels across one cell of the first layer; it divides BandRows
	layers []bloomLayer
}

type bloomLayer struct {
	width, height int
	cells         []light
}

const (
	bloomLayers = 5
	bloomCells  = 150  // the least across the picture's shorter side, so that all sizes look alike
	bloomShare  = 0.06 // of the light, spread by the first layer at strength 1
	bloomDecay  = 0.7  // each wider layer's share of the one before
	bloomLimit  = 6    // light beyond this spreads no more, so one hot spot cannot wash out the frame
)

func newBloom(width, height int) bloom {
	b := bloom{factor: 1}
	for b.factor < BandRows && min(width, height)/(2*b.factor) >= bloomCells {
		b.factor *= 2
	}
	for i := range bloomLayers + 1 {
		size := b.factor << i
		w, h := (width+size-1)/size, (height+size-1)/size
		b.layers = append(b.layers, bloomLayer{w, h, make([]light, w*h)})
	}
	return b
}

// collect averages a band's light into the first layer.
func (b *bloom) collect(from *band) {
	first := &b.layers[0]
	for top := from.top; top < from.bottom; top += b.factor {
		cells := first.cells[top/b.factor*first.width:][:first.width]
		for i := range cells {
			var sum light
			for y := top; y < min(top+b.factor, from.bottom); y++ {
				for _, l := range from.glow[from.row(y):][i*b.factor : min((i+1)*b.factor, from.width)] {
					sum = sum.plus(l, 1)
				}
			}
			sum = sum.times(1 / float32(b.factor*b.factor))
			cells[i] = sum.times(1 / (1 + sum.peak()/bloomLimit))
		}
	}
}

// spread leaves the blurred light in the first layer.
func (b *bloom) spread(strength float32) {
	for i := 1; i < len(b.layers); i++ {
		b.layers[i].halve(&b.layers[i-1])
	}
	clear(b.layers[0].cells) // the picture itself has the unblurred light
	row := make([]light, b.layers[0].width)
	for i := len(b.layers) - 2; i >= 0; i-- {
		l, share := &b.layers[i], float32(bloomDecay)
		if i == 0 {
			share = bloomShare * strength
		}
		for y := range l.height {
			b.layers[i+1].enlargeRow(row[:l.width], y, 2)
			for x, cell := range l.cells[y*l.width:][:l.width] {
				l.cells[y*l.width+x] = cell.plus(row[x], share)
			}
		}
	}
}

// halve fills l with a smoothed copy of a layer twice its size.
func (l *bloomLayer) halve(from *bloomLayer) {
	weights := [4]float32{1.0 / 8, 3.0 / 8, 3.0 / 8, 1.0 / 8}
	for y := range l.height {
		for x := range l.width {
			var sum light
			for j, down := range weights {
				row := from.cells[min(max(2*y+j-1, 0), from.height-1)*from.width:]
				for i, across := range weights {
					sum = sum.plus(row[min(max(2*x+i-1, 0), from.width-1)], down*across)
				}
			}
			l.cells[y*l.width+x] = sum
		}
	}
}

// enlargeRow interpolates row y of l as it would be if factor times larger.
func (l *bloomLayer) enlargeRow(row []light, y, factor int) {
	step := 1 / float32(factor)
	neighbours := func(i, n int) (int, int, float32) {
		at := larger((float32(i)+0.5)*step-0.5, 0)
		return int(at), min(int(at)+1, n-1), at - float32(int(at))
	}
	above, below, down := neighbours(y, l.height)
	upper, lower := l.cells[above*l.width:], l.cells[below*l.width:]
	last := -1
	var left, right light
	for x := range row {
		i, j, across := neighbours(x, l.width)
		if i != last {
			last = i
			left = upper[i].times(1-down).plus(lower[i], down)
			right = upper[j].times(1-down).plus(lower[j], down)
		}
		row[x] = left.times(1-across).plus(right, across)
	}
}
