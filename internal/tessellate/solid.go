package tessellate

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/raster"
)

// A Coat is how a body is painted.
type Coat struct {
	Color raster.Color
	// Box is round its shapes as they were given. Its texture spans that.
	Box fmath.Box
	// Marked gives its spheres a band, to show how they have turned.
	Marked bool
}

// UV returns the place in the texture of a point as it was given. The picture is upright on the side that faces a direction.
func (t *Tessellator) UV(c *Coat, p, facing Vec) (u, v float32) {
	if t.finish.Texture == nil {
		return 0, 0
	}
	along := func(axis int, forward bool) float32 {
		part := fmath.Clamp((p.Axis(axis)-c.Box.Min.Axis(axis))/c.Box.Size().Axis(axis), 0, 1)
		if !forward {
			part = 1 - part
		}
		return float32(part)
	}
	yDown := t.cam.WorldUp.Y < 0
	switch most := facing.Abs(); {
	case most.X > max(most.Y, most.Z):
		return along(2, facing.X < 0), along(1, yDown)
	case most.Y > most.Z:
		return along(0, true), along(2, (facing.Y > 0) != yDown)
	}
	return along(0, facing.Z >= 0), along(1, yDown)
}

// lit shades a surface under the scenery's lamp. It has more light in its shadows, since it is what the eye should go to.
func (t *Tessellator) lit(c raster.Color, at, normal Vec, gloss float64) raster.Color {
	diffuse := max(normal.Dot(t.toLight)*0.7+0.3, 0)
	light := 0.2 + 0.06*normal.Dot(t.cam.WorldUp) + 0.9*diffuse*diffuse
	light *= fmath.Clamp(1-0.22*(t.depthOf(at)-t.cam.Distance)/t.cam.Reach(), 0.5, 1.15)
	c = c.Shade(float32(light))
	if gloss == 0 {
		return c
	}
	toEye, _ := t.cam.Eye().Sub(at).Unit()
	half, _ := t.toLight.Add(toEye).Unit()
	highlight := max(normal.Dot(half), 0.5)
	for range 5 {
		highlight *= highlight
	}
	white := float32(gloss*highlight) * c.A
	return c.Add(raster.Color{R: white, G: white, B: white})
}

// showsBacks reports whether the faces that turn away from the eye are needed.
func (t *Tessellator) showsBacks() bool { return t.loose && !t.finish.Glass }

// front adds a triangle of a closed surface, which runs anticlockwise from outside, unless it turns away from the eye.
func (t *Tessellator) front(a, b, c uint32) {
	p, q, r := t.places[a-t.first], t.places[b-t.first], t.places[c-t.first]
	if t.showsBacks() || q.Sub(p).Cross(r.Sub(p)).Dot(t.cam.Eye().Sub(p)) > 0 {
		t.triangle(a, b, c)
	}
}

// Solid draws a box, a sphere or a capsule of a 3D world, in a pose.
func (t *Tessellator) Solid(s *collide.Shape, at *pose.Pose, coat *Coat) {
	if s.Kind == collide.Box {
		t.box(s, at, coat)
	} else {
		t.capsule(s, at, coat)
	}
}

// box gives each face a darker border, so that boxes which touch are seen apart.
func (t *Tessellator) box(s *collide.Shape, at *pose.Pose, coat *Coat) {
	line := 2.5 * t.LineRadius(at.Apply(s.Center))
	for face := range 6 {
		axis, u, v := face/2, (face/2+1)%3, (face/2+2)%3
		facing := s.Axes[axis].Scale(float64(face%2*2 - 1))
		middle := s.Center.AddScaled(facing, s.Half.Axis(axis))
		normal := at.Turn(facing)
		if !t.showsBacks() && normal.Dot(t.cam.Eye().Sub(at.Apply(middle))) <= 0 {
			continue
		}
		t.beginSurface()
		corners := func(inset float64, c raster.Color) (indexes [4]uint32) {
			for i, sign := range [...]Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
				given := middle.AddScaled(s.Axes[u], sign.X*(s.Half.Axis(u)-inset)).AddScaled(s.Axes[v], sign.Y*(s.Half.Axis(v)-inset))
				place := at.Apply(given)
				across, down := t.UV(coat, given, facing)
				indexes[i] = t.vertex(place, t.lit(c, place, normal, 0), across, down)
			}
			return indexes
		}
		inset := min(line, s.Half.Axis(u)/2, s.Half.Axis(v)/2)
		outer, inner := corners(0, LineColor(coat.Color)), corners(inset, coat.Color)
		t.quad(inner[0], inner[1], inner[2], inner[3])
		for i := range 4 {
			t.quad(outer[i], outer[(i+1)%4], inner[(i+1)%4], inner[i])
		}
	}
}

// capsule draws rings of latitude round the axis. A sphere is a capsule with no length, whose equator bears its band.
func (t *Tessellator) capsule(s *collide.Shape, at *pose.Pose, coat *Coat) {
	const gloss, bandLatitude = 0.3, 0.16
	axes, half := collide.Frame(s.Axes[0]), s.Half.X
	if s.Kind == collide.Sphere {
		axes, half = collide.Frame(Vec{X: 1}), 0
	}
	axes[2] = axes[0].Cross(axes[1])
	sides := min(t.sidesFor(at.Apply(s.Center), s.Radius), 64)
	t.beginSurface()
	ring := func(latitude, end float64, c raster.Color) {
		height, width := math.Sincos(latitude)
		for side := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
			facing := axes[0].Scale(height).AddScaled(axes[1], width*cos).AddScaled(axes[2], width*sin)
			given := s.Center.AddScaled(axes[0], end*half).AddScaled(facing, s.Radius)
			place := at.Apply(given)
			across, down := t.UV(coat, given, Vec{Z: 1})
			t.vertex(place, t.lit(c, place, at.Turn(facing), gloss), across, down)
		}
	}
	lowest := 0.0
	if coat.Marked && s.Kind == collide.Sphere {
		lowest = bandLatitude
	}
	quarter := sides / 4
	latitude := func(step int) float64 { return lowest + (math.Pi/2-lowest)*float64(step)/float64(quarter) }
	for step := quarter; step >= 0; step-- {
		ring(-latitude(step), -1, coat.Color)
	}
	if lowest > 0 {
		for _, edge := range [...]float64{-lowest, 0, lowest} {
			ring(edge, 0, LineColor(coat.Color))
		}
	}
	for step := 0; step <= quarter; step++ {
		ring(latitude(step), 1, coat.Color)
	}
	t.joinRings(sides, len(t.places)/sides)
}

// joinRings joins the rings of vertices that the surface has. Each runs anticlockwise about the way to the next.
func (t *Tessellator) joinRings(sides, rings int) {
	for ring := 1; ring < rings; ring++ {
		before, after := t.first+uint32((ring-1)*sides), t.first+uint32(ring*sides)
		for side := range uint32(sides) {
			next := (side + 1) % uint32(sides)
			t.front(before+side, before+next, after+next)
			t.front(before+side, after+next, after+side)
		}
	}
}

// tube draws a line in 3D, at least a pixel wide. Its rings are carried along it without twisting.
func (t *Tessellator) tube(points []Point) {
	const gloss = 0.1
	last := len(points) - 1
	sides := min(t.sidesFor(points[0].At, points[0].Radius), 16)
	t.beginSurface()
	along, across := Vec{X: 1}, Vec{}
	for i, p := range points {
		if way, length := points[min(i+1, last)].At.Sub(points[max(i-1, 0)].At).Unit(); length > 0 {
			along = way
		}
		var left float64
		if across, left = across.AddScaled(along, -across.Dot(along)).Unit(); left < 0.1 {
			across = collide.Frame(along)[1]
		}
		radius := max(p.Radius, 0.6*t.PixelSize(p.At))
		ring := func(latitude float64) {
			height, width := math.Sincos(latitude)
			for side := range sides {
				sin, cos := math.Sincos(2 * math.Pi * float64(side) / float64(sides))
				normal := along.Scale(height).AddScaled(across, width*cos).AddScaled(along.Cross(across), width*sin)
				place := p.At.AddScaled(normal, radius)
				t.vertex(place, t.lit(p.Color, place, normal, gloss), p.U, float32(0.5+cos/2))
			}
		}
		if i == 0 {
			ring(-math.Pi / 2)
			ring(-math.Pi / 4)
		}
		ring(0)
		if i == last {
			ring(math.Pi / 4)
			ring(math.Pi / 2)
		}
	}
	t.joinRings(sides, len(t.places)/sides)
}

// Sheet draws a smooth surface of a 3D world. A closed one, whose triangles run anticlockwise from outside, is smoothed, and grown by
// its points' radii. An open one passes through its points, and is lit on the side that shows.
func (t *Tessellator) Sheet(points []Point, triangles [][3]int32, closed bool) {
	if closed {
		t.shape = append(t.shape[:0], points...)
		points = t.shape
		t.smoothPoints(points, 2, sidesOf(triangles))
	}
	t.normals = slices.Grow(t.normals[:0], len(points))[:len(points)]
	clear(t.normals)
	for _, corners := range triangles {
		first := points[corners[0]].At
		normal := points[corners[1]].At.Sub(first).Cross(points[corners[2]].At.Sub(first))
		for _, corner := range corners {
			t.normals[corner] = t.normals[corner].Add(normal)
		}
	}
	if closed {
		t.smoother.smooth(t.normals, 2, sidesOf(triangles))
	}
	t.beginSurface()
	eye := t.cam.Eye()
	for i, p := range points {
		normal, _ := t.normals[i].Unit()
		place, gloss := p.At, 0.03
		if closed {
			place, gloss = place.AddScaled(normal, p.Radius), 0.25
		} else if normal.Dot(eye.Sub(place)) < 0 {
			normal = normal.Neg()
		}
		t.vertex(place, t.lit(p.Color, place, normal, gloss), p.U, p.V)
	}
	// A tear leaves flaps that show both their sides, so only glass, whose layers add up, does without its back.
	add := t.triangle
	if closed && t.finish.Glass {
		add = t.front
	}
	for _, corners := range triangles {
		add(t.first+uint32(corners[0]), t.first+uint32(corners[1]), t.first+uint32(corners[2]))
	}
}
