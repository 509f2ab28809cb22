package scenery

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// A rayCaster draws the scenery of a 3D world, from one camera.
type rayCaster struct {
	cam      *camera.Camera
	bodies   []body
	bounds   *Bounds
	toLight  fmath.Vec // toward the light, which goes round with the camera
	gridStep float64
	line     float64 // a line's half width at a depth of 1
}

// A body is a shape as one camera sees it.
type body struct {
	collide.Shape
	number int
	eye    fmath.Vec // in the shape's own frame
	box    fmath.Box // round it, in pixels
	color  raster.Color
	glass  bool // hides nothing
	grid   bool
	shadow float64 // how far round it floors are darkened
}

func (s *Scenery) newRayCaster(cam *camera.Camera) *rayCaster {
	sp := &rayCaster{
		cam: cam, bounds: s.Bounds,
		gridStep: roundNumber(cam.Reach() / 3), line: LineRadius(cam) / (cam.Scale * cam.Distance),
	}
	sp.toLight = ToLight(cam)
	s.eachBody(cam.WorldUp, sp.add)
	return sp
}

// eachBody lists the floor and the colliders, with their colours.
func (s *Scenery) eachBody(up fmath.Vec, add func(body)) {
	if b := s.Bounds; b != nil && b.Walls[1] {
		floor := collide.Shape{Kind: collide.Plane, Center: b.Min, Axes: collide.Frame(up)}
		if up.Y < 0 {
			floor.Center = b.Max
		}
		add(body{Shape: floor, color: floorColor, grid: true})
	}
	for i := range s.Colliders {
		switch collider := &s.Colliders[i]; {
		case collider.Hidden():
		case collider.Shape.Kind == collide.Plane:
			add(body{Shape: collider.Shape, color: collider.colorOr(floorColor), grid: collider.Color == nil})
		case collider.isOpaqueMesh():
			add(body{Shape: collider.Shape, color: collider.colorOr(solidColor)})
		case collider.Shape.Hollow:
			add(body{Shape: collider.Shape, color: collider.colorOr(lineColor), glass: true})
		default:
			c := collider.colorOr(solidColor)
			add(body{Shape: collider.Shape, color: c, glass: c.A < 1})
		}
	}
}

// roundNumber returns 1, 2 or 5 times a power of ten, at most v.
func roundNumber(v float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(v)))
	for _, digit := range []float64{5, 2} {
		if digit*power <= v {
			return digit * power
		}
	}
	return power
}

func (rc *rayCaster) add(b body) {
	if b.Kind == collide.Sphere {
		b.Axes = collide.Rotation(fmath.Vec{})
	}
	// Nothing is thinner than a pixel, or rays would miss it.
	if _, _, _, scale := rc.cam.Project(b.Center); scale > 0 {
		b.Radius, b.Half = max(b.Radius, 0.6/scale), b.Half.Max(fmath.Splat(0.6/scale))
	}
	b.number, b.eye, b.box = len(rc.bodies)+1, b.Local(rc.cam.Eye()), fmath.Everywhere()
	switch {
	case b.Kind != collide.Plane:
		extent := b.Bounds()
		if size := extent.Size(); !b.glass && b.Kind != collide.Mesh {
			b.shadow = min(size.X+size.Y+size.Z, 3*rc.cam.Reach()) / 10
		}
		b.box = rc.around(extent.Grow(b.shadow))
	case b.eye.X <= 0:
		return // from behind, a plane would fill the picture
	case rc.bounds != nil:
		b.box = rc.around(rc.bounds.Box)
	}
	b.glass = b.glass || b.color.A < 1
	rc.bodies = append(rc.bodies, b)
}

// around returns the pixels that a box can cover.
func (rc *rayCaster) around(box fmath.Box) fmath.Box {
	covered := fmath.EmptyBox()
	for _, p := range Corners(box) {
		x, y, _, scale := rc.cam.Project(p)
		if scale == 0 {
			return fmath.Everywhere()
		}
		covered = covered.Include(fmath.Vec{X: x, Y: y})
	}
	return covered.Grow(1)
}

// A raySample is the result of casting one ray.
type raySample struct {
	color raster.Color
	depth float32 // of the nearest opaque surface
	// surfaces tells the faces that were met apart. Where it differs between rays, an edge lies between them.
	surfaces int
}

const noDepth = math.MaxFloat32

// tileWidth is how many columns share one list of the bodies that they may see.
const tileWidth = 32

// draw casts a ray through every corner of every pixel, and more where the corners disagree.
func (rc *rayCaster) draw(r *rows) {
	const stride = tileWidth + 1
	r.corners = slices.Grow(r.corners[:0], stride*(raster.BandRows+1))[:stride*(raster.BandRows+1)]
	for left := 0; left < r.width; left += tileWidth {
		right := min(left+tileWidth, r.width)
		tile := fmath.Box{Min: fmath.Vec{X: float64(left), Y: float64(r.top)}, Max: fmath.Vec{X: float64(right), Y: float64(r.bottom)}}
		r.bodies = r.bodies[:0]
		for i := range rc.bodies {
			if rc.bodies[i].box.Overlaps(&tile) {
				r.bodies = append(r.bodies, &rc.bodies[i])
			}
		}
		for y := r.top; y <= r.bottom; y++ {
			for x := left; x <= right; x++ {
				r.corners[(y-r.top)*stride+x-left] = rc.cast(r.bodies, float64(x), float64(y))
			}
		}
		for y := r.top; y < r.bottom; y++ {
			for x := left; x < right; x++ {
				at := r.corners[(y-r.top)*stride+x-left:]
				a := &at[0]
				b := &at[1]
				c := &at[stride]
				d := &at[stride+1]
				if a.surfaces != b.surfaces || a.surfaces != c.surfaces || a.surfaces != d.surfaces {
					rc.drawEdge(r, x, y)
					continue
				}
				depth := max(a.depth, b.depth, c.depth, d.depth)
				r.Solid[y*r.width+x] = raster.Solid{Near: depth, Far: depth, Cover: 1}
				r.paint(x, y, a.color.Add(b.color).Add(c.color).Add(d.color).Fade(0.25))
			}
		}
	}
}

// drawEdge averages rays spread over a pixel, each on a row and a column of its own.
func (rc *rayCaster) drawEdge(r *rows, x, y int) {
	const rays = 13
	var depths [rays]float32
	var sum raster.Color
	for i := range rays {
		seen := rc.cast(r.bodies, float64(x)+(float64(i)+0.5)/rays, float64(y)+(float64(i*5%rays)+0.5)/rays)
		sum, depths[i] = sum.Add(seen.color), seen.depth
	}
	solid := raster.Solid{Near: slices.Min(depths[:]), Far: slices.Max(depths[:])}
	for _, depth := range depths {
		if depth-solid.Near <= solid.Far-depth {
			solid.Cover += 1.0 / rays
		}
	}
	r.Solid[y*r.width+x] = solid
	r.paint(x, y, sum.Fade(1.0/rays))
}

func (rc *rayCaster) cast(bodies []*body, x, y float64) raySample {
	seen := raySample{depth: noDepth}
	if len(bodies) == 0 {
		return seen
	}
	ray := rc.cam.Ray(x, y)
	nearest, glass := hit{depth: math.Inf(1)}, false
	for _, b := range bodies {
		switch {
		case b.glass:
			glass = true
		case b.Kind == collide.Mesh:
			nearest = rc.intersectMesh(b, ray, nearest)
		default:
			if enter, _, ok := rc.intersect(b, ray); ok && enter.depth > rc.cam.Near() && enter.depth < nearest.depth {
				nearest = enter
			}
		}
	}
	if nearest.body != nil {
		seen = raySample{rc.shade(&nearest, ray), float32(nearest.depth), nearest.body.number*8 + nearest.face}
		if nearest.body.Kind == collide.Plane {
			seen.color = seen.color.Shade(ambientOcclusion(bodies, rc.cam.Eye().AddScaled(ray, nearest.depth)))
		}
	}
	for i := 0; glass && i < len(bodies); i++ {
		if !bodies[i].glass {
			continue
		}
		if bodies[i].Kind == collide.Mesh {
			rc.blendGlassMesh(&seen, bodies[i], ray, nearest.depth)
			continue
		}
		enter, leave, ok := rc.intersect(bodies[i], ray)
		for _, h := range []*hit{&leave, &enter} {
			if ok && h.depth > rc.cam.Near() && h.depth < nearest.depth && (h == &enter || h.body.Hollow) {
				seen.color = rc.shade(h, ray).Over(seen.color)
				seen.surfaces = seen.surfaces*8191 + h.body.number*8 + h.face
			}
		}
	}
	return seen
}
