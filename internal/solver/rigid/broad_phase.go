package rigid

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A broadPhase lists the pairs of bodies whose boxes overlap. Like a Verlet list, it keeps the pairs of some wider boxes for
// as long as the bodies stay in those. Each step tests them again, so no result depends on when they were listed.
type broadPhase struct {
	wide       []fmath.Box
	period     Vec
	tree       collide.BoxTree
	candidates []pair
	pairs      []pair // In order.
	near       []int
	reaches    []float64
}

// A pair is the numbers of two bodies, the lower first.
type pair struct{ a, b int32 }

const (
	// speculativeShare of a body's size is the gap within which it always has a contact.
	speculativeShare = 0.02
	// wideShare of it is how far it may move before the pairs are listed again.
	wideShare = 0.2
	// strikeGain is the most by which a body that is struck outruns what struck it.
	strikeGain = 2
)

func (s *Solver) findPairs() {
	s.listPairs()
	if s.widenStruck() {
		s.listPairs()
	}
}

func (s *Solver) listPairs() {
	p := &s.broad
	holds := len(p.wide) == len(s.bodies) && p.period == s.in.Walls.Space.Period
	for i := range s.bodies {
		b := &s.bodies[i]
		b.box = fmath.EmptyBox()
		for k := range b.hulls {
			b.box = b.box.Union(b.hulls[k].Bounds())
		}
		b.box = b.box.Grow(b.margin())
		holds = holds && p.wide[i].Encloses(&b.box)
	}
	if !holds {
		s.listCandidates()
	}
	p.pairs = p.pairs[:0]
	for _, each := range p.candidates {
		if s.overlap(&s.bodies[each.a].box, &s.bodies[each.b].box) {
			p.pairs = append(p.pairs, each)
		}
	}
}

// margin returns how far from its outline the body may have a contact in this step.
func (b *SolverBody) margin() float64 { return b.Reach + float64(speculativeShare*b.Body.Shape.Size) }

func (s *Solver) listCandidates() {
	p := &s.broad
	p.period = s.in.Walls.Space.Period
	p.wide = particles.Resize(p.wide, len(s.bodies))
	for i := range s.bodies {
		p.wide[i] = s.bodies[i].box.Grow(float64(wideShare * s.bodies[i].Body.Shape.Size))
	}
	p.tree.Build(p.wide)
	p.candidates = p.candidates[:0]
	for i := range p.wide {
		p.near = p.near[:0]
		p.tree.Search(&p.wide[i], p.period, func(other int) bool {
			if other > i {
				p.near = append(p.near, other)
			}
			return true
		})
		slices.Sort(p.near)
		for _, other := range slices.Compact(p.near) {
			p.candidates = append(p.candidates, pair{int32(i), int32(other)})
		}
	}
}

// overlap reports whether a box overlaps the nearest image of another.
func (s *Solver) overlap(a, b *fmath.Box) bool {
	if !s.in.Walls.Space.Wraps() {
		return a.Overlaps(b)
	}
	image := b.Shift(s.imageShift(a.Center(), b.Center()))
	return a.Overlaps(&image)
}

// imageShift returns what takes a point to the image of it that is nearest to another.
func (s *Solver) imageShift(near, point Vec) Vec {
	offset := point.Sub(near)
	return s.in.Walls.Space.Nearest(offset).Sub(offset)
}

// widenStruck lengthens the reach of each body that a much faster one may strike. It reports whether there is any.
func (s *Solver) widenStruck() (widened bool) {
	p := &s.broad
	p.reaches = particles.Resize(p.reaches, len(s.bodies))
	for i := range s.bodies {
		p.reaches[i] = float64(s.bodies[i].ExpectedSpeed(s.in.Step) * s.in.Step)
	}
	strike := func(target, striker int32) {
		b := &s.bodies[target]
		if p.reaches[striker] > p.reaches[target]+float64(refreshShare*b.Body.Shape.Size) {
			b.Reach = max(b.Reach, strikeGain*p.reaches[striker])
			widened = true
		}
	}
	for _, each := range p.pairs {
		strike(each.a, each.b)
		strike(each.b, each.a)
	}
	return widened
}
