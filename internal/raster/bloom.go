package raster

// A bloom spreads a little of the additive light far round it, as a lens does:
// the sum of the picture blurred at several scales.
type bloom struct {
	factor int // pixels across one cell of the first layer; it divides BandRows
	layers []bloomLayer
	row    []light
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
	from.halo = resized(from.halo, from.width)
	columns := floats(from.halo)
	for top := from.top; top < from.bottom; top += b.factor {
		cells := first.cells[top/b.factor*first.width:][:first.width]
		if from.glow == nil {
			clear(cells)
			continue
		}
		clear(columns)
		for y := top; y < min(top+b.factor, from.bottom); y++ {
			kernels.AddScaled(columns, columns, floats(from.glow[from.row(y):]), 1/float32(b.factor*b.factor))
		}
		for i := range cells {
			var sum light
			for _, column := range from.halo[i*b.factor : min((i+1)*b.factor, from.width)] {
				sum = sum.plus(column, 1)
			}
			cells[i] = sum.times(1 / (1 + sum.peak()/bloomLimit))
		}
	}
}

// spread leaves the blurred light in the first layer.
func (b *bloom) spread(strength float32) {
	for i := 1; i < len(b.layers); i++ {
		b.halve(&b.layers[i], &b.layers[i-1])
	}
	clear(b.layers[0].cells) // the picture itself has the unblurred light
	for i := len(b.layers) - 2; i >= 0; i-- {
		l, share := &b.layers[i], float32(bloomDecay)
		if i == 0 {
			share = bloomShare * strength
		}
		for y := range l.height {
			b.row = b.layers[i+1].interpolateRow(b.row, y, 2)
			cells := l.cells[y*l.width:][:l.width]
			for x := range cells {
				left, across := placeAmongCells(x, 2)
				cells[x] = cells[x].plus(b.row[left], share*(1-across)).plus(b.row[left+1], share*across)
			}
		}
	}
}

// halve fills a layer with a smoothed copy of one twice its size.
func (b *bloom) halve(to, from *bloomLayer) {
	weights := [4]float32{1.0 / 8, 3.0 / 8, 3.0 / 8, 1.0 / 8}
	b.row = resized(b.row, from.width)
	for y := range to.height {
		clear(b.row)
		for j, down := range weights {
			kernels.AddScaled(floats(b.row), floats(b.row), floats(from.row(2*y+j-1)), down)
		}
		for x := range to.width {
			var sum light
			for i, across := range weights {
				sum = sum.plus(b.row[min(max(2*x+i-1, 0), from.width-1)], across)
			}
			to.cells[y*to.width+x] = sum
		}
	}
}

// row returns the nearest row that the layer has.
func (l *bloomLayer) row(y int) []light {
	return l.cells[min(max(y, 0), l.height-1)*l.width:][:l.width]
}

// interpolateRow returns row y of l as it would be if factor times taller, with its last cell twice. It reuses the memory of row.
func (l *bloomLayer) interpolateRow(row []light, y, factor int) []light {
	above, down := placeAmongCells(y, factor)
	row = resized(row, l.width)
	kernels.AddScaled(floats(row), floats(l.row(above+1)), floats(l.row(above)), -1)
	kernels.AddScaled(floats(row), floats(l.row(above)), floats(row), down)
	return append(row, row[l.width-1])
}

// placeAmongCells returns the last cell whose centre comes before that of pixel i, and the part of the way to the next.
func placeAmongCells(i, factor int) (cell int, part float32) {
	at := larger((float32(i)+0.5)/float32(factor)-0.5, 0)
	return int(at), at - float32(int(at))
}
