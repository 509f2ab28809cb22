package encounter

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/probe"
)

// An Index is the paths of some partners of one material. Partners are the particles that others react to.
// It is a copy, so it stays true while the store's rows change later in the step.
type Index struct {
	Material uint16
	partners []partner
	spheres  particles.Store // One round each partner's leg, for the probe.
	probe    probe.Probe
	bounds   fmath.Box
}

type partner struct {
	Body
	Leg
}

// Begin empties the index.
func (x *Index) Begin(dims int, material uint16) {
	x.Material = material
	x.partners = x.partners[:0]
	x.spheres.Dims = dims
}

// Add adds a partner.
func (x *Index) Add(body *Body, path []Leg) {
	for i := range path {
		x.partners = append(x.partners, partner{*body, path[i]})
	}
}

// End readies the index, which must not be empty, for searches.
func (x *Index) End() {
	s, n := &x.spheres, len(x.partners)
	s.ID = particles.Resize(s.ID, n)
	s.Radius = particles.Resize(s.Radius, n)
	s.Pos.Resize(s.Dims, n)
	x.bounds = fmath.EmptyBox()
	for i := range x.partners {
		p := &x.partners[i]
		half := p.offset().Scale(0.5)
		center := p.From.Add(half)
		rounding := float64(0x1p-22 * center.Abs().Sum())
		radius := p.Reach() + half.Len() + rounding
		s.Pos.Set(i, center)
		s.Radius[i] = float32(radius)
		x.bounds = x.bounds.Union(fmath.Box{Min: center, Max: center}.Grow(radius))
	}
	x.probe.Reset(s)
}

// reaches reports whether a partner may come into a box. The probe also lists the others of its leaf.
func (x *Index) reaches(row int32, box *fmath.Box) bool {
	grown := box.Grow(float64(x.spheres.Radius[row]))
	return grown.Contains(x.spheres.Pos.At(int(row)))
}
