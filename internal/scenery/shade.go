package scenery

import (
	"math"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// shade returns the colour of a surface where a ray meets it.
func (rc *rayCaster) shade(h *hit, ray fmath.Vec) raster.Color {
	b := h.body
	if b.Kind == collide.Mesh {
		return rc.shadeMesh(h, ray)
	}
	point := rc.cam.Eye().AddScaled(ray, h.depth)
	local := b.Local(point)
	if b.Kind == collide.Plane {
		return rc.shadePlane(h, ray, point, local)
	}
	normal := b.normal(h.face, local)
	toEye, _ := ray.Neg().Unit()
	grazing := 1 - math.Abs(normal.Dot(toEye))
	grazing *= grazing * grazing
	if b.Hollow { // like glass, it shows most where it is seen edge on
		if h.face != curved {
			grazing /= 8
		}
		if b.Kind == collide.Cone { // frosted, or its slope would hardly show
			return b.color.Fade(float32(0.02 + 0.04*max(0, normal.Dot(rc.toLight)) + 0.2*grazing))
		}
		return b.color.Fade(float32(0.008 + 0.25*grazing*grazing + 0.1*grazing))
	}
	light := rc.light(normal, h.depth)
	if h.face == curved {
		half, _ := rc.toLight.Add(toEye).Unit()
		light += 0.25*grazing + 0.5*math.Pow(max(normal.Dot(half), 0), 32)
	}
	// Edges catch the light.
	light += 0.5 * float64(unit(1.5-b.toEdge(h.face, local)/(h.depth*rc.line*1.5)))
	return b.color.Shade(float32(light))
}

// ToLight returns the direction of the lamp, which goes round with the camera.
func ToLight(cam *camera.Camera) fmath.Vec {
	direction, _ := cam.Right.Scale(-0.5).AddScaled(cam.WorldUp, 0.8).AddScaled(cam.Forward, -0.45).Unit()
	return direction
}

// light returns how bright a matt surface is.
func (rc *rayCaster) light(normal fmath.Vec, depth float64) float64 {
	diffuse := max(0, normal.Dot(rc.toLight)*0.85+0.15)
	light := 0.13 + 0.07*normal.Dot(rc.cam.WorldUp) + 0.85*diffuse*diffuse
	// A little darker with depth, so that flat faces read as lying in space.
	return light * fmath.Clamp(1-0.22*(depth-rc.cam.Distance)/rc.cam.Reach(), 0.5, 1.25)
}

func (b *body) normal(face int, local fmath.Vec) fmath.Vec {
	if face != curved {
		return b.Axes[face/2].Scale(float64(face%2*2 - 1))
	}
	if b.Kind == collide.Cone {
		outward, _ := local.WithAxis(0, 0).Unit()
		normal, _ := outward.WithAxis(0, (b.Radii[0]-b.Radii[1])/(2*b.Half.X)).Unit()
		return b.Direction(normal)
	}
	if b.Kind == collide.Cylinder {
		local.X = 0
	}
	if b.Kind == collide.Capsule {
		local = b.FromAxis(local)
	}
	return b.Direction(local).Scale(1 / b.Radius)
}

// toEdge returns the distance from a point on a face to the face's rim.
func (b *body) toEdge(face int, local fmath.Vec) float64 {
	room := b.Half.Sub(local.Abs())
	switch {
	case b.Kind == collide.Box:
		return min(room.Axis((face/2+1)%3), room.Axis((face/2+2)%3))
	case b.Kind == collide.Sphere || b.Kind == collide.Capsule:
		return math.Inf(1)
	case face == curved:
		return room.X
	}
	return b.Radius - local.WithAxis(0, 0).Len()
}

// shadePlane draws a floor: a pool of light that fades into the background, with a grid for scale.
func (rc *rayCaster) shadePlane(h *hit, ray, point, local fmath.Vec) raster.Color {
	b := h.body
	c := b.color
	if b.grid {
		var line float32
		for axis := 1; axis <= 2; axis++ {
			// How far the point moves along this axis from one pixel to the next.
			slope := b.Axes[axis].AddScaled(b.Axes[0], -ray.Dot(b.Axes[axis])/ray.Dot(b.Axes[0]))
			across, down := slope.Dot(rc.cam.Right), slope.Dot(rc.cam.Up)
			width := math.Sqrt(across*across+down*down)*h.depth*rc.line + 1e-30
			cells := local.Axis(axis) / rc.gridStep
			away := math.Abs(cells-math.Floor(cells+0.5)) * rc.gridStep
			line = max(line, unit(1-away/(width*1.2))*unit(rc.gridStep/(width*12)-0.25))
		}
		c = c.Shade(1 + 1.3*line)
	}
	if rc.bounds != nil {
		return c
	}
	off := point.Sub(rc.cam.Center)
	off = off.AddScaled(b.Axes[0], -off.Dot(b.Axes[0])).Scale(1 / (1.8 * rc.cam.Reach()))
	fade := 1 / (1 + off.Dot(off))
	return c.Fade(float32(fade * fade * fade))
}

// ambientOcclusion returns the part of the light that reaches a point of a floor. Without
// this darkening near their feet, bodies would seem to float.
func ambientOcclusion(bodies []*body, point fmath.Vec) float32 {
	light := float32(1)
	for _, b := range bodies {
		if b.shadow > 0 {
			near := unit(1 - b.distance(b.Local(point))/b.shadow)
			light = min(light, 1-0.85*near*near)
		}
	}
	return light
}

// distance returns how far a point is outside a body.
func (b *body) distance(local fmath.Vec) float64 {
	switch b.Kind {
	case collide.Box:
		return local.Abs().Sub(b.Half).Max(fmath.Vec{}).Len()
	case collide.Cylinder:
		return fmath.Vec{X: math.Abs(local.X) - b.Half.X, Y: local.WithAxis(0, 0).Len() - b.Radius}.Max(fmath.Vec{}).Len()
	case collide.Capsule:
		return b.FromAxis(local).Len() - b.Radius
	default:
		return local.Len() - b.Radius
	}
}
