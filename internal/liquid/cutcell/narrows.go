package cutcell

import (
	"github.com/mote-engine/mote/internal/fmath"
)

// A gap that no drop can pass must carry no flow either. Otherwise the pressure would
// drive liquid at it for ever, and the drops there would never come to rest.

const (
	// Narrowest is the width of the narrowest gap that stays open, in sides of a cell. It is a little over a drop's diameter.
	Narrowest = 2.1 * dropRadius
	// opposed is the cosine between two walls' normals below which they face each other.
	opposed = -0.5
	// mostBridged bounds the pieces of one collider that are tried in pairs. More are the facets of one surface.
	mostBridged = 8
)

// closeNarrows marks the samples in cracks, and adds a wall across each slit.
func (s *sampler) closeNarrows() {
	pieces := len(s.fields)
	s.throat = s.center
	s.hasThroat = false
	for i := range pieces {
		s.closeBore(&s.fields[i])
	}
	if pieces == 1 {
		return
	}
	s.closeCracks()
	for i := range pieces {
		for j := range i {
			if pieces <= mostBridged || !s.fields[i].isAlike(&s.fields[j].wall) {
				s.bridge(i, j)
			}
		}
	}
}

func dot(a, b *[3]float32) float32 {
	return float32(a[0]*b[0]) + float32(a[1]*b[1]) + float32(a[2]*b[2])
}

// closeCracks marks the samples that lie between two walls which face each other closely.
func (s *sampler) closeCracks() {
	for k := range sampleCount(s.lattice.Dims) {
		nearest := &s.fields[0]
		for i := range s.fields {
			if s.fields[i].gap[k] < nearest.gap[k] {
				nearest = &s.fields[i]
			}
		}
		for i := 0; i < len(s.fields) && nearest.gap[k] > 0; i++ {
			if f := &s.fields[i]; f.gap[k]+nearest.gap[k] < Narrowest && dot(&f.normal[k], &nearest.normal[k]) < opposed {
				s.narrow |= 1 << k
			}
		}
	}
}

// closeBore marks the samples inside a hollow piece that is too narrow for a drop, such as the tip of a funnel.
func (s *sampler) closeBore(f *field) {
	dims := s.lattice.Dims
	if f.solid != nil || !f.isSharp(dims) {
		return
	}
	side := s.lattice.Side
	for k := range members(allSamples(dims) &^ f.inside) {
		if !s.hasThroat {
			s.probeBore(f, k)
		}
		if f.gap[k] < dropRadius {
			center := s.point(k).AddScaled(fmath.FromFloats(f.normal[k]), float64(dropRadius-f.gap[k])*side)
			if gap, _ := f.piece.Gap(center); gap < 0.98*dropRadius*side {
				s.narrow |= 1 << k
			}
		}
	}
}

// bridge adds a wall across the slit between two pieces, if there is one. A slit may fall between samples, as under the tip of a gate.
func (s *sampler) bridge(first, second int) {
	side := s.lattice.Side
	start, along, width := s.wayBetween(first, second, s.throat)
	if _, normal := s.fields[first].gapAt(start.AddScaled(along, width/2)); normal.Dot(along) > -opposed {
		s.noteThroat(start, along, width)
	}
	if !(width > 0.02*side && width < 2*Narrowest*side) {
		return
	}
	const far = 2 * Narrowest
	f := s.grow()
	f.wall = wall{}
	for k := range sampleCount(s.lattice.Dims) {
		f.gap[k] = far
		f.normal[k] = [3]float32{}
		if s.fields[first].gap[k] > far || s.fields[second].gap[k] > far {
			continue
		}
		p := s.point(k)
		if start, along, width := s.wayBetween(first, second, p); width > 0 && width < Narrowest*side {
			foot := start.AddScaled(along, fmath.Clamp(p.Sub(start).Dot(along), 0, width))
			normal, distance := p.Sub(foot).Unit()
			f.gap[k] = float32(distance / side)
			f.normal[k] = normal.Floats()
		}
	}
	s.findCrossings(f)
}

// wayBetween returns a short way from one piece to another near p: its start, direction and length. It projects
// onto each piece in turn. The length is 0 or less where they touch.
func (s *sampler) wayBetween(first, second int, p Vec) (start, along Vec, width float64) {
	a, b := &s.fields[first].wall, &s.fields[second].wall
	for range 2 {
		gap, normal := a.gapAt(p)
		start = p.AddScaled(normal, -gap)
		width, normal = b.gapAt(start)
		along = normal.Neg()
		p = start.AddScaled(along, width)
		if width <= 0 {
			break
		}
	}
	return start, along, width
}
