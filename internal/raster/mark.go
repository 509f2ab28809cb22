package raster

import "github.com/mote-engine/mote/internal/fmath"

// SmallestMarked is the radius, in pixels, above which a ball's mark begins to show.
const SmallestMarked = 3.5

// A mark shows how a ball has turned: a tick on a disc, or a band round a sphere.
type mark struct {
	color            Color
	x, y, z          float32 // the way of the tick, or the pole of the band
	radius, strength float32
}

func markOf(s *Sprite) mark {
	const fadeIn, dark = 2.5, 0.05 // pixels of radius; linear light
	m := mark{
		color: s.Color.Shade(0.42), x: s.Cos, y: s.Sin, z: sqrt(larger(1-s.Cos*s.Cos-s.Sin*s.Sin, 0)),
		radius: s.Radius, strength: unit((s.Radius - SmallestMarked) / fadeIn),
	}
	if c := s.Color; s.Style.Outline.A > 0 {
		m.color = s.Style.Outline.Fade(s.Opacity).Over(c)
	} else if (light{r: c.R, g: c.G, b: c.B}).peak() < dark*c.A {
		m.color = c.Add(Color{dark, dark, dark, 0}.Fade(c.A))
	}
	return m
}

// tickStart is how far from the centre a tick begins, in radii.
const tickStart = 0.25

func (m *mark) tickRadius() float32 { return larger(0.09*m.radius, 0.6) }

// tick returns how much of the pixel at dx, dy from the centre the tick covers.
func (m *mark) tick(dx, dy float32) float32 {
	along, across := dx*m.x+dy*m.y, dy*m.x-dx*m.y
	short := larger(tickStart*m.radius-along, 0)
	return m.strength * unit(m.tickRadius()+0.5-sqrt(short*short+across*across))
}

// band returns how much of the pixel with that normal the band covers.
func (m *mark) band(x, y, z float32) float32 {
	const halfWidth = 0.16 // radii
	return m.strength * unit((halfWidth-fmath.Abs32(x*m.x+y*m.y+z*m.z))*m.radius+0.5)
}
