package convex

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// Moments are the integrals over a solid of 1, of the position, and of the moment of inertia about the origin.
// In 2D the volume is an area, and only the inertia about z counts.
type Moments struct {
	Volume  float64
	First   Vec
	Inertia fmath.Matrix
}

func (m *Moments) addPoint(p Vec, volume float64) {
	m.Volume += volume
	m.First = m.First.AddScaled(p, volume)
	m.Inertia.AddPoint(p, volume)
}

// addSpread adds the inertia of a volume whose mean square distance from its centre is some variance along an axis.
func (m *Moments) addSpread(axis Vec, volume, variance float64) {
	m.Inertia.AddPoint(axis, float64(volume*variance))
}

// MomentsOf returns those of the union of some hulls, which are polygons, boxes, capsules and balls.
func MomentsOf(hulls []Hull) (m Moments) {
	for i := range hulls {
		h := &hulls[i]
		switch {
		case h.solid != nil:
			m.addBox(h)
		case len(h.Corners) <= 2:
			m.addCapsule(h)
		default:
			m.addPolygon(h)
		}
		for earlier := range i {
			m.removeOverlap(h, &hulls[earlier], hulls[:earlier])
		}
	}
	return m
}

func (m *Moments) addBox(h *Hull) {
	s := h.solid
	volume := float64(8 * s.Half.X * s.Half.Y * s.Half.Z)
	m.addPoint(s.Center, volume)
	for i, axis := range s.Axes {
		m.addSpread(axis, volume, s.Half.Axis(i)*s.Half.Axis(i)/3)
	}
}

// addPolygon takes a fan of triangles. A third of each at the middle of each side integrates any quadratic exactly.
func (m *Moments) addPolygon(h *Hull) {
	for i := 2; i < len(h.Corners); i++ {
		a, b, c := h.Corners[0], h.Corners[i-1], h.Corners[i]
		for _, twice := range [...]Vec{a.Add(b), b.Add(c), c.Add(a)} {
			m.addPoint(twice.Scale(0.5), turning(a, b, c)/6)
		}
	}
}

// addCapsule takes a rod of half-length l, and the two halves of a ball. The centre of each
// half is an offset c past the rod's end, so their variance along it is the ball's plus l² + 2 l c.
func (m *Moments) addCapsule(h *Hull) {
	axis, length := h.after(0).Sub(h.Corners[0]).Unit()
	r, l := h.Radius, float64(length/2)
	square := float64(r * r)
	rod, rodAcross := float64(math.Pi*square*length), float64(square/4)
	ball, ballAcross, offset := float64(4*math.Pi/3*square*r), square/5, float64(3*r/8)
	if h.flat {
		rod, rodAcross = float64(2*r*length), square/3
		ball, ballAcross, offset = float64(math.Pi*square), float64(square/4), 4*r/(3*math.Pi)
	}
	m.addPoint(h.Center(), rod+ball)
	m.addSpread(axis, rod, l*l/3)
	m.addSpread(axis, ball, ballAcross+float64(l*l)+float64(2*l*offset))
	across := []Vec{axis.Perpendicular()}
	if !h.flat {
		across = append(across, axis.Cross(across[0]))
	}
	for _, direction := range across {
		m.addSpread(direction, rod, rodAcross)
		m.addSpread(direction, ball, ballAcross)
	}
}

// removeOverlap takes away what a hull shares with another, unless one of some others has it too. It samples a Kronecker
// sequence, which unlike a grid does not line up with the faces.
func (m *Moments) removeOverlap(h, other *Hull, others []Hull) {
	const samples, touching = 4096, 1e-9
	a, b := h.Bounds(), other.Bounds()
	if _, separation := separatingAxis(h, other, 0, 0); separation > -touching*a.Size().Len() {
		return
	}
	box := fmath.Box{Min: a.Min.Max(b.Min), Max: a.Max.Min(b.Max)}
	if h.flat {
		box.Min.Z, box.Max.Z = 0, 0
	}
	size := box.Size()
	volume := float64(size.X * size.Y / samples)
	if !h.flat {
		volume = float64(volume * size.Z)
	}
	for i := range samples {
		along := func(step, length float64) float64 {
			at := float64((float64(i) + 0.5) * step)
			return float64((at - math.Floor(at)) * length)
		}
		p := box.Min.Add(Vec{X: along(1.0/samples, size.X), Y: along(math.Phi, size.Y), Z: along(math.Sqrt2, size.Z)})
		holds := func(h Hull) bool {
			distance, _ := h.Distance(p)
			return distance < 0
		}
		if holds(*h) && holds(*other) && !slices.ContainsFunc(others, holds) {
			m.addPoint(p, -volume)
		}
	}
}
