package place

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// A ballGrid is balls in hashed grids, one for each doubling of radius, so that
// neither empty space nor a mix of sizes costs memory or time.
type ballGrid struct {
	space  *collide.Space
	wraps  bool
	balls  []ball
	heads  []int32 // for each slot, 1 + the index of its first ball
	levels []level
	finest float64 // the least radius of a level, which keeps cell numbers within int64

	ahead   []*int32 // scratch for prefetch
	fetched int32    // keeps the compiler from dropping its loads
}

type ball struct {
	x, y, z, radius float32
	next            int32 // 1 + the index of the next ball in its slot
}

func newBall(p Vec, radius float64) ball {
	return ball{x: float32(p.X), y: float32(p.Y), z: float32(p.Z), radius: float32(radius)}
}

func (b *ball) center() Vec { return Vec{X: float64(b.x), Y: float64(b.y), Z: float64(b.z)} }

// A level is the grid of the balls up to some radius.
type level struct {
	radius  float64
	used    bool
	density [3]float64 // cells per unit length
	period  [3]int64   // cells round each axis that wraps
	salt    uint64
}

// tune rebuilds the grids for questions about balls of about that radius, and
// for that many more. Smaller balls share the first grid.
func (c *ballGrid) tune(radius float64, more int) {
	c.levels = append(c.levels[:0], c.newLevel(max(radius, c.finest)))
	if slots := 1 << bits.Len(uint(2*(len(c.balls)+more)+16)); slots > len(c.heads) {
		c.heads = make([]int32, slots)
	} else {
		clear(c.heads)
	}
	for i := range c.balls {
		c.link(i)
	}
}

func (c *ballGrid) newLevel(radius float64) level {
	l := level{radius: radius, salt: math.Float64bits(radius)}
	for axis := range c.space.Dims {
		// With cells two diameters wide, a question visits two on each axis.
		l.density[axis] = 1 / (4 * radius)
		if period := c.space.Period.Axis(axis); period > 0 {
			cells := fmath.Clamp(math.Floor(period*l.density[axis]), 1, maxCell)
			l.density[axis] = cells / period
			l.period[axis] = int64(cells)
		}
	}
	return l
}

const maxCell = 1 << 60

func (l *level) cell(axis int, x float64) int64 {
	return int64(math.Floor(fmath.Clamp(x*l.density[axis], -maxCell, maxCell)))
}

func (l *level) wrap(axis int, cell int64) uint64 {
	if n := l.period[axis]; n > 0 {
		cell %= n
		if cell < 0 {
			cell += n
		}
	}
	return uint64(cell)
}

// row returns the slot of cell 0 in a row along x. The others follow it, sharing cache lines.
func (l *level) row(y, z int64) uint64 {
	return fmath.Mix(l.salt + l.wrap(1, y)*0x9e3779b97f4a7c15 + l.wrap(2, z))
}

func (c *ballGrid) head(l *level, row uint64, x int64) *int32 {
	return &c.heads[(row+l.wrap(0, x))&uint64(len(c.heads)-1)]
}

// home returns the head of the list that b belongs in.
func (c *ballGrid) home(b *ball) *int32 {
	k := 0
	for ; c.levels[k].radius < float64(b.radius); k++ {
		if k+1 == len(c.levels) {
			c.levels = append(c.levels, c.newLevel(2*c.levels[k].radius))
		}
	}
	l, p := &c.levels[k], b.center()
	l.used = true
	return c.head(l, l.row(l.cell(1, p.Y), l.cell(2, p.Z)), l.cell(0, p.X))
}

func (c *ballGrid) link(i int) {
	head := c.home(&c.balls[i])
	c.balls[i].next, *head = *head, int32(i+1)
}

func (c *ballGrid) add(p Vec, radius float64) {
	c.balls = append(c.balls, newBall(p, radius))
	if len(c.balls) > len(c.heads)/2 {
		c.tune(c.levels[0].radius, len(c.balls))
		return
	}
	c.link(len(c.balls) - 1)
}

// move puts ball i at p unless it would overlap another there, and reports whether it did.
func (c *ballGrid) move(i int, p Vec) bool {
	b := &c.balls[i]
	link := c.home(b)
	for *link != int32(i+1) {
		link = &c.balls[*link-1].next
	}
	*link = b.next
	free := !c.overlaps(p, float64(b.radius))
	if free {
		*b = newBall(p, float64(b.radius))
	}
	c.link(i)
	return free
}

// overlaps reports whether a ball at p would overlap one in the grid.
func (c *ballGrid) overlaps(p Vec, radius float64) bool {
	for k := len(c.levels) - 1; k >= 0; k-- {
		l := &c.levels[k]
		if !l.used {
			continue
		}
		// In a dense grid, the cell that p is in nearly always settles it.
		own := c.head(l, l.row(l.cell(1, p.Y), l.cell(2, p.Z)), l.cell(0, p.X))
		if c.listOverlaps(*own, p, radius) {
			return true
		}
		reach := radius + l.radius
		firstX, lastX := l.cell(0, p.X-reach), l.cell(0, p.X+reach)
		for z, lastZ := l.cell(2, p.Z-reach), l.cell(2, p.Z+reach); z <= lastZ; z++ {
			for y, lastY := l.cell(1, p.Y-reach), l.cell(1, p.Y+reach); y <= lastY; y++ {
				row := l.row(y, z)
				for x := firstX; x <= lastX; x++ {
					if head := c.head(l, row, x); *head != 0 && head != own && c.listOverlaps(*head, p, radius) {
						return true
					}
				}
			}
		}
	}
	return false
}

// prefetch loads what questions about points will read first. Loads that do not
// depend on each other wait for memory together, where the questions would wait in turn.
func (c *ballGrid) prefetch(points []Vec) {
	const cachedBalls = 150_000
	if len(c.balls) < cachedBalls {
		return
	}
	l, ahead := &c.levels[0], c.ahead[:0]
	for _, p := range points {
		low := p.Sub(fmath.Splat(2 * l.radius))
		x, y, z := l.cell(0, low.X), l.cell(1, low.Y), l.cell(2, low.Z)
		for i := range int64(2 * (c.space.Dims - 1)) {
			row := l.row(y+i&1, z+i>>1)
			ahead = append(ahead, c.head(l, row, x), c.head(l, row, x+1))
		}
	}
	var sum int32
	for _, head := range ahead {
		sum += *head
	}
	for _, head := range ahead {
		sum += c.balls[max(*head-1, 0)].next
	}
	for _, head := range ahead {
		sum += c.balls[max(c.balls[max(*head-1, 0)].next-1, 0)].next
	}
	c.ahead = ahead
	c.fetched = sum
}

func (c *ballGrid) listOverlaps(next int32, p Vec, radius float64) bool {
	for next != 0 {
		b := &c.balls[next-1]
		d := p.Sub(b.center())
		if c.wraps {
			d = c.space.Nearest(d)
		}
		if reach := radius + float64(b.radius); d.Dot(d) < reach*reach {
			return true
		}
		next = b.next
	}
	return false
}
