package liquid

// These find what lies across the faces of a tile's cells, for all 64 at once.

// seam returns the spots of t whose faces on one side are where space wraps.
func (g *tiling) seam(t *tile, axis, side int) uint64 {
	if period := g.Period.Along(axis); period == 0 || t.origin.Along(axis)+int32(side)*int32(t.sides[axis]) != int32(side)*period {
		return 0
	}
	return g.edge(t, axis, side)
}

// seamsOf returns the spots of t that have any such face.
func (g *tiling) seamsOf(t *tile) (spots uint64) {
	for axis := 0; axis < g.Dims && g.Wraps(); axis++ {
		spots |= g.seam(t, axis, 0) | g.seam(t, axis, 1)
	}
	return spots
}

// liquidBeside returns the spots of t that have liquid across one face, if no wall is between.
func (g *tiling) liquidBeside(t *tile, axis, side int) uint64 {
	stride, next := uint8(1)<<g.shift[axis], &g.tiles[t.next[axis][side]]
	facing, edge := next.liquid&g.edge(next, axis, 1-side), g.edge(t, axis, side)
	if side == 1 {
		return t.liquid>>stride&^edge | facing<<((t.sides[axis]-1)*stride)
	}
	return t.liquid<<stride&^edge | facing>>((next.sides[axis]-1)*stride)
}

// besideLiquid returns the spots of t that have liquid across all their faces, and across any.
func (g *tiling) besideLiquid(t *tile) (all, some uint64) {
	all = ^all
	for axis := range g.Dims {
		lower, upper := g.liquidBeside(t, axis, 0), g.liquidBeside(t, axis, 1)
		all, some = all&lower&upper, some|lower|upper
	}
	return all, some
}
