package liquid

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/fmath"
)

// A patch is the part of a face that a ball covers.
type patch struct {
	cell, next   int32 // on the two sides; next may be 0
	lower, upper int32 // the rows of the cells below and above the face
	axis, side   uint8
	at           coord // the cell's
	cover        float32
	flux         float32 // cover × the face's aspect
	lent         float32 // see lendWeights
}

const (
	// leastRadius, in cells, is the least that a ball's cover spreads over. A smaller ball covers that thinly.
	leastRadius = 0.75
	// wedge, in cells, is the gap between a ball and a wall or another ball that drops are too large to fill.
	// A cell there counts as part of the ball, or it would be a hole that the liquid poured into.
	wedge = 0.5
	// mostCover is the most of a face that small balls cover together: a bed of them has pores.
	mostCover = 0.9
)

// A site is a cell, by its tile and its spot there.
type site struct {
	tile *tile
	spot int
}

// placeBalls covers the grid with the balls.
func (s *Solver) placeBalls() {
	g := &s.grid
	s.floats.patches, s.floats.insides = s.floats.patches[:0], s.floats.insides[:0]
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		f.v, f.first, f.wedged = f.v.AddScaled(f.weight, s.h), len(s.floats.patches), false
		center, reach := g.locate(f.p), g.perSize.Scale(f.radius+float64((1+wedge)*g.cell))
		if !f.solid {
			reach = g.perSize.Scale((leastRadius + 1) * g.cell)
		}
		lo, hi := center.Sub(reach), center.Add(reach)
		switch size := hi.Sub(lo).Add(fmath.Splat(1)); {
		case !(lo.Abs().Sum()+hi.Abs().Sum() < 2*coordLimit) || size.X*size.Y*size.Z > float64(len(g.cells)):
			for i := range g.tiles {
				for spots := g.tiles[i].cells; spots != 0; spots &= spots - 1 {
					s.coverCell(site{&g.tiles[i], bits.TrailingZeros64(spots)}, number)
				}
			}
		default:
			for z := int32(math.Ceil(lo.Z)); float64(z) <= hi.Z; z++ {
				for y := int32(math.Ceil(lo.Y)); float64(y) <= hi.Y; y++ {
					for x := int32(math.Ceil(lo.X)); float64(x) <= hi.X; x++ {
						key, spot := g.place(g.wrapped(coord{x, y, z}))
						if t := &g.tiles[g.index.find(key)]; t.cells>>spot&1 != 0 {
							s.coverCell(site{t, spot}, number)
						}
					}
				}
			}
		}
		f.last = len(s.floats.patches)
	}
}

// coverCell covers one cell, and its faces, with a ball.
func (s *Solver) coverCell(where site, number int) {
	g, f := &s.grid, &s.floats.balls[number]
	i, at := where.tile.number(where.spot), g.coordOf(where.tile, where.spot)
	c := &g.cells[i]
	offset := s.in.Walls.Space.Nearest(g.point(at.vec()).Sub(f.p)).Scale(1 / g.cell)
	radius, thickness := f.radius/g.cell, 1.0
	if !f.solid {
		radius, thickness = leastRadius, s.ballVolume(radius)/s.ballVolume(leastRadius)
	}
	gap, large := offset.Len()-radius, f.solid
	if gap >= 1 && (!large || gap >= 1+wedge) {
		return
	}
	// The cell's share is what linear weights make of a flat edge.
	share := 1 - min(math.Abs(gap), 1)
	if share = float64(share * share / 2); gap < 0 {
		share = 1 - share
	}
	cover, tight := float32(share*thickness), c.cover > 0.1 || c.closed != 0
	f.wedged = f.wedged || large && tight && gap < wedge
	if cover*2 > c.cover {
		c.ball = int32(number + 1)
	}
	if c.cover = min(c.cover+cover, mostCover); !c.inside && large && (gap < 0 || gap < wedge && tight) {
		c.inside, s.floats.insides = true, append(s.floats.insides, where)
	}
	for axis := range s.dims {
		for side, j := range c.next[axis] {
			face := offset.Add(Vec{}.WithAxis(axis, (float64(side)-0.5)/float64(g.aspect[axis])))
			if !large && c.isClosed(axis, side) {
				side, j = 1-side, c.next[axis][1-side] // what spreads into a wall comes back, so that all of it floats
			} else if side == 0 && j != 0 {
				continue
			}
			if c.isClosed(axis, side) {
				continue
			}
			if cover := fmath.Clamp(0.5+radius-face.Len(), 0, 1) * thickness; cover > 0 || large {
				s.floats.patches = append(s.floats.patches, patch{cell: i, next: j, at: at, axis: uint8(axis), side: uint8(side), cover: float32(cover)})
			}
		}
	}
}

// wetBalls gives a pressure to the cells in balls that have liquid beside them.
func (s *Solver) wetBalls() {
	cells := s.grid.cells
	for _, where := range s.floats.insides {
		c := &cells[where.tile.number(where.spot)]
		for _, pair := range c.next[:s.dims] {
			if cells[pair[0]].fill > surface || cells[pair[1]].fill > surface {
				c.liquid = true
				where.tile.liquid |= 1 << where.spot
			}
		}
	}
}

// coverOf returns the share of a face that balls take.
func (s *Solver) coverOf(i int32, axis, side int) float32 {
	if !s.grid.cells[i].covered {
		return 0
	}
	return min(s.floats.covers[i][axis][side], 1)
}

// coverAt returns where the sum of the balls' shares of a face is kept.
func (s *Solver) coverAt(i int32, axis, side uint8) *float32 {
	if c := &s.grid.cells[i]; !c.covered {
		c.covered, s.floats.covers[i] = true, [3][2]float32{}
	}
	return &s.floats.covers[i][axis][side]
}

// closeBallFaces settles how much of each face the balls cover, now that liquid is
// told from air. A face toward the dry inside of a ball is wholly the ball's.
func (s *Solver) closeBallFaces() {
	if len(s.floats.balls) == 0 {
		return
	}
	cells := s.grid.cells
	s.floats.covers = resize(s.floats.covers, len(cells))
	hollow := func(c, beside *cell) bool { return !c.liquid && (c.inside || c == &cells[0] && beside.inside) }
	for k := range s.floats.patches {
		p := &s.floats.patches[k]
		if c, next := &cells[p.cell], &cells[p.next]; hollow(c, next) || hollow(next, c) {
			p.cover = 1
		}
		if *s.coverAt(p.cell, p.axis, p.side) += p.cover; p.next != 0 {
			*s.coverAt(p.next, p.axis, 1-p.side) += p.cover
		}
	}
	for number := range s.floats.balls {
		f := &s.floats.balls[number]
		for k := f.first; k < f.last; k++ {
			p := &s.floats.patches[k]
			p.cover /= max(*s.coverAt(p.cell, p.axis, p.side), 1)
			if face := &s.faces[p.axis][p.cell][p.side]; face.mass == 0 {
				if face.velocity = float32(f.v.Axis(int(p.axis)) / s.speed); p.next != 0 {
					s.faces[p.axis][p.next][1-p.side].velocity = face.velocity
				}
			}
		}
	}
}
