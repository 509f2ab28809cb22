package draw

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/scenery"
)

// margin is the part of the picture's shorter side that is left free at each edge.
const margin = 0.04

// framesParticles reports whether the framing depends on where the particles are.
func (r *Builder) framesParticles() bool {
	v := &r.options.View
	return r.config.Bounds == nil && (v.Center == nil || v.Width == 0 && v.Height == 0)
}

// frame sets the camera and the colour ranges, from the view and a survey.
func (r *Builder) frame(s *survey) {
	for i := range r.looks.all {
		if look := &r.looks.all[i]; look.needsColorRange() {
			look.colorRange.Max = s.highValue(i)
		}
	}
	view := &r.options.View
	subject, box := r.subject(s)
	r.framing = camera.Camera{Width: r.options.Width, Height: r.options.Height, Center: box.Center()}
	if view.Center != nil {
		r.framing.Center = fmath.Vec(*view.Center)
	}
	if r.config.Dimensions == 2 {
		r.framing.Center.Z = 0
		r.framing.Turn(0, 0, r.up())
		r.framing.Scale = r.scale2D(box)
	} else {
		r.fitPerspective(subject)
	}
	r.framing.Scale *= cmp.Or(view.Zoom, 1)
	r.aim(r.main.world.Time())
}

// aim turns the camera to where its orbit is at a time.
func (r *Builder) aim(now float64) {
	r.camera = r.framing
	if orbit := r.options.View.Orbit; r.loop != nil {
		r.turn(&r.camera, r.loop.yaw(orbit, now))
	} else {
		r.turn(&r.camera, orbit*now)
	}
}

func (r *Builder) turn(c *camera.Camera, degrees float64) {
	if view := &r.options.View; r.config.Dimensions == 3 {
		c.Turn(valueOr(view.Yaw, defaultYaw)+degrees, valueOr(view.Pitch, defaultPitch), r.up())
	}
}

func (r *Builder) up() float64 {
	if r.config.YAxis == mote.YDown {
		return -1
	}
	return 1
}

// subject returns what must be in the picture, and a box round it that is not empty.
func (r *Builder) subject(s *survey) (subject []ball, box fmath.Box) {
	addCorners := func(of fmath.Box) {
		box = box.Union(of)
		for _, corner := range scenery.Corners(of) {
			subject = append(subject, ball{center: corner})
		}
	}
	box = fmath.EmptyBox()
	if r.config.Bounds != nil {
		addCorners(boxOf(r.config.Bounds))
		return subject, box
	}
	box = s.extent()
	subject = slices.DeleteFunc(s.balls, func(b ball) bool { return !box.Contains(b.center) })
	largest := 0.0
	for _, b := range subject {
		largest = max(largest, b.radius)
	}
	for _, around := range s.bodies {
		addCorners(around)
	}
	var planes []collide.Shape
	for _, prop := range r.Scenery().Colliders {
		switch {
		case prop.Hidden():
		case prop.Shape.Kind == collide.Plane:
			planes = append(planes, prop.Shape)
		case prop.Shape.Kind == collide.Sphere:
			subject = append(subject, ball{prop.Shape.Center, prop.Shape.Radius})
			box = box.Union(prop.Shape.Bounds())
		default:
			addCorners(prop.Shape.Bounds())
		}
	}
	if len(subject) == 0 {
		box = fmath.Box{}
	}
	for _, plane := range planes { // a floor shows unless it is far from everything else
		const farthest = 20 // times the size of the rest
		if height := box.Center().Sub(plane.Center).Dot(plane.Axes[0]); math.Abs(height) < farthest*box.Size().Len() {
			foot := box.Center().AddScaled(plane.Axes[0], -height)
			addCorners(fmath.Box{Min: foot, Max: foot})
		}
	}
	// A lone particle does not fill the picture.
	if size := box.Size(); max(size.X, size.Y, size.Z) <= 2.5*largest {
		addCorners(box.Grow(cmp.Or(2*largest, 1) + 1e-6*box.Center().Len()))
	}
	return subject, box
}

// givenScale returns the pixels in a world unit that the view's width and height ask for, or +Inf.
func (r *Builder) givenScale() float64 {
	o := &r.options
	return min(float64(o.Width)/math.Abs(o.View.Width), float64(o.Height)/math.Abs(o.View.Height))
}

// room returns half the width and height, in pixels, that the subject may fill.
func (r *Builder) room() (across, down float64) {
	width, height := float64(r.options.Width), float64(r.options.Height)
	border := margin * min(width, height)
	if b := r.config.Bounds; b != nil && r.config.Dimensions == 2 && !slices.Contains(b.Edge, mote.EdgeWall) {
		border = 0 // there is no wall to show, and particles should not be seen to vanish
	}
	return width/2 - border, height/2 - border
}

func (r *Builder) scale2D(box fmath.Box) float64 {
	if scale := r.givenScale(); !math.IsInf(scale, 1) {
		return scale
	}
	reach := box.Max.Sub(r.framing.Center).Abs().Max(box.Min.Sub(r.framing.Center).Abs())
	across, down := r.room()
	return min(across/reach.X, down/reach.Y, maxScale)
}

// fitPerspective backs the camera away until it sees the subject from every side that it will orbit to.
func (r *Builder) fitPerspective(subject []ball) {
	c, view := &r.framing, &r.options.View
	focal := float64(c.Height) / 2 / math.Tan(cmp.Or(view.FOV, defaultFOV)*math.Pi/360)
	if scale := r.givenScale(); !math.IsInf(scale, 1) {
		c.Scale, c.Distance = scale, focal/scale
		return
	}
	sides := 1
	if view.Orbit != 0 {
		sides = 24
	}
	across, down := r.room()
	// Perspective makes the near side hang lower than the far side rises, so the centre is moved to even them out.
	for round := range 3 {
		var forSides, forTop, forBottom float64
		for side := range sides {
			r.turn(c, 360*float64(side)/float64(sides))
			for _, b := range subject {
				p := b.center.Sub(c.Center)
				x, y, nearer := p.Dot(c.Right), p.Dot(c.Up), 0.3*b.radius-p.Dot(c.Forward)
				forSides = max(forSides, (math.Abs(x)+b.radius)*focal/across+nearer)
				forTop = max(forTop, (y+b.radius)*focal/down+nearer)
				forBottom = max(forBottom, (b.radius-y)*focal/down+nearer)
			}
		}
		c.Distance = max(forSides, forTop, forBottom, 1/maxLength)
		if round == 2 || view.Center != nil {
			break
		}
		c.Center.Y += (forTop - forBottom) / 2 * down / focal * c.Up.Y
	}
	c.Scale = focal / c.Distance
}
