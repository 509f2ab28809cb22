package raster

// A coarseGrid sums the body of a 2D liquid at every few pixels of a band. Away from walls
// the sum is smooth, so this looks the same as summing at each, in a small part of the time.
type coarseGrid struct {
	nodes              []phaseSums
	cell, columns, top int
	phases             [Phases]bool // those that have been added
}

// nodesInReach is how finely a drop must be sampled.
const nodesInReach = 4

func (c *coarseGrid) reset(b *band, radius float32) {
	for c.cell = 1; c.cell < BandRows && float32(2*c.cell*nodesInReach) <= Reach2D*radius; {
		c.cell *= 2
	}
	c.columns, c.top, c.phases = b.width/c.cell+2, b.top, [Phases]bool{}
	c.nodes = resized(c.nodes, c.columns*(BandRows/c.cell+1))
	clear(c.nodes)
}

// spread adds d and reports true, unless it has fine detail.
func (c *coarseGrid) spread(d *Drop) bool {
	cell := float32(c.cell)
	reach := d.Reach() / cell
	if c.cell == 1 || d.Crowding < 1 || d.Walls[0] != [2]float32{} || reach < nodesInReach {
		return false
	}
	// A node lies on the centre of the first pixel of its cell. In these coordinates, span treats nodes as pixels.
	atX, atY := (d.X-0.5)/cell+0.5, (d.Y-0.5-float32(c.top))/cell+0.5
	left, right := span(atX-reach, atX+reach, 0, c.columns)
	top, bottom := span(atY-reach, atY+reach, 0, BandRows/c.cell+1)
	perSquare, share, phase := 1/(reach*reach), d.Share(), d.Phase%Phases
	c.phases[phase] = true
	for y := top; y < bottom; y++ {
		for x := left; x < right; x++ {
			dx := float32(x) + 0.5 - atX
			dy := float32(y) + 0.5 - atY
			s := &c.nodes[y*c.columns+x]
			weight := share * falloff((dx*dx+dy*dy)*perSquare)
			s.color[phase], s.weight[phase] = s.color[phase].Add(d.Color.Fade(weight)), s.weight[phase]+weight
		}
	}
	return true
}

// enlarge adds the sums to the band's pixels.
func (c *coarseGrid) enlarge(b *band) {
	perCell := 1 / float32(c.cell)
	for phase, used := range c.phases {
		for y := 0; used && y < b.bottom-b.top; y++ {
			above := c.nodes[y/c.cell*c.columns:]
			below := c.nodes[(y/c.cell+1)*c.columns:]
			down := float32(y%c.cell) * perCell
			at := func(n int) (Color, float32) {
				return above[n].color[phase].Mix(below[n].color[phase], down), above[n].weight[phase]*(1-down) + below[n].weight[phase]*down
			}
			for n := 0; n*c.cell < b.width; n++ {
				from, fromWeight := at(n)
				to, toWeight := at(n + 1)
				for k := 0; fromWeight+toWeight > 0 && k < min(c.cell, b.width-n*c.cell); k++ {
					s, across := &b.sums[y*b.width+n*c.cell+k], float32(k)*perCell
					s.color[phase] = s.color[phase].Add(from.Mix(to, across))
					s.weight[phase] += fromWeight + (toWeight-fromWeight)*across
				}
			}
		}
	}
}
