package place

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// LiquidOccupancy finds room for drops of liquid that are born one at a time. Drops lie unevenly, so there
// is always a gap somewhere: a new one needs both a gap, and surroundings that are not yet full.
type LiquidOccupancy struct{ occupancy BallOccupancy }

// The least distances between drops, in radii. At rest they are 2 apart.
const roomy, tight = 1.9, 1.15

const (
	// Fullness is measured with the weight (1-q)³, where q is the square of the distance over fullReach radii.
	fullReach = 6
	// The weights of a liquid at rest sum to these.
	fullFlat, fullDeep = 7.07, 17.2
)

// Reset starts afresh, with no liquid.
func (b *LiquidOccupancy) Reset(space *collide.Space) {
	b.occupancy.Reset(space)
}

// Include adds a liquid. From then on, every drop that is added to it must be claimed first.
func (b *LiquidOccupancy) Include(s *particles.Store) {
	b.occupancy.stores = append(b.occupancy.stores, s)
}

// IncludeSleeping is that of [BallOccupancy].
func (b *LiquidOccupancy) IncludeSleeping(s *particles.Store, anyIn func(fmath.Box) bool) {
	b.occupancy.IncludeSleeping(s, anyIn)
}

// Clear reports whether a drop at p would have a gap. As squeeze goes from 0 to 1, a narrower one will do.
func (b *LiquidOccupancy) Clear(p Vec, radius, squeeze float64) bool {
	b.occupancy.cover(p, (fullReach+1)*radius, radius)
	return !b.occupancy.grid.overlaps(p, (roomy-1+float64((tight-roomy)*squeeze))*radius)
}

// Claim follows Clear. It counts a drop as there, unless the part of its surroundings that is open is full.
func (b *LiquidOccupancy) Claim(p Vec, radius, open float64) bool {
	c, full := &b.occupancy.grid, fullFlat
	if c.space.Dims == 3 {
		full = fullDeep
	}
	if c.weigh(p, fullReach*radius, radius) > full*open {
		return false
	}
	c.add(p, radius)
	return true
}

// weigh sums the weights of the balls within reach of p, each in proportion to its bulk over that of the radius.
func (c *ballGrid) weigh(p Vec, reach, radius float64) float64 {
	const unit = 1 << 20 // whole numbers sum alike in any order
	var sum int64
	for k := range c.levels {
		l := &c.levels[k]
		if !l.used || l.radius < radius/8 {
			continue
		}
		for z, lastZ := l.cell(2, p.Z-reach), l.cell(2, p.Z+reach); z <= lastZ; z++ {
			for y, lastY := l.cell(1, p.Y-reach), l.cell(1, p.Y+reach); y <= lastY; y++ {
				for x, lastX := l.cell(0, p.X-reach), l.cell(0, p.X+reach); x <= lastX; x++ {
					for next := *c.head(l, l.row(y, z), x); next != 0; next = c.balls[next-1].next {
						b := &c.balls[next-1]
						if weight := c.weight(b, p, reach, radius); weight > 0 && c.belongsTo(b, k, x, y, z) {
							sum += int64(min(weight, unit) * unit)
						}
					}
				}
			}
		}
	}
	return float64(sum) / unit
}

func (c *ballGrid) weight(b *ball, p Vec, reach, radius float64) float64 {
	d := c.space.Nearest(p.Sub(b.center()))
	size := float64(b.radius) / radius
	near := max(1-d.Dot(d)/(reach*reach), 0)
	if c.space.Dims == 3 {
		return near * near * near * size * size * size
	}
	return near * near * near * size * size
}

// belongsTo reports whether b belongs to a cell of level k, rather than sharing its slot.
func (c *ballGrid) belongsTo(b *ball, k int, x, y, z int64) bool {
	l, p := &c.levels[k], b.center()
	for axis, cell := range [...]int64{x, y, z} {
		if l.wrap(axis, l.cell(axis, p.Axis(axis))) != l.wrap(axis, cell) {
			return false
		}
	}
	return float64(b.radius) <= l.radius && (k == 0 || float64(b.radius) > c.levels[k-1].radius)
}
