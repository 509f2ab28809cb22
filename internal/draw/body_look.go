package draw

import (
	"cmp"
	"errors"
	"image/color"
	"slices"
	"strconv"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/convex"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/sim"
	"github.com/mote-engine/mote/internal/tessellate"
)

// A bodyLook is a body, made ready to draw.
type bodyLook struct {
	tessellate.Coat
	source  any // The body as it was given, which is replaced whenever it is changed.
	texture *raster.Texture
	problem error
	// polygons has an entry for each of its shapes in 2D, which is empty for a round one.
	polygons []polygon
}

// A polygon's corners run anticlockwise, and its triangles index them.
type polygon struct {
	corners   []fmath.Vec
	triangles [][3]int32
}

// bodyLooks holds the look of each body, by its serial.
type bodyLooks struct {
	all map[uint64]*bodyLook
	// problem is that of the first texture which could not be read, and was left out.
	problem error
}

// timber is the colours of bodies that have none. Neighbours differ a little, which helps to tell them apart.
var timber = [...]color.NRGBA{{0xe0, 0xa4, 0x5e, 0xff}, {0xd2, 0x8f, 0x4e, 0xff}, {0xe8, 0xb6, 0x74, 0xff}, {0xd9, 0x9a, 0x62, 0xff}, {0xc9, 0x86, 0x50, 0xff}}

// update prepares the bodies that are new or changed.
func (ls *bodyLooks) update(world *mote.World, config *mote.Config, files *textures) {
	bodies := &sim.Of(world).Bodies
	if ls.all == nil || len(ls.all) > 2*bodies.Len()+64 { // Most are of bodies that have gone.
		ls.all = map[uint64]*bodyLook{}
	}
	ls.problem = nil
	index := 0
	for entry := range bodies.All() {
		b := &entry.Value
		look := ls.all[b.Serial]
		if look == nil || look.source != b.Source {
			look = newBodyLook(b, config.Dimensions)
			ls.all[b.Serial] = look
			frames, err := files.load(config.Files, &mote.Look{Texture: givenBody(b).Texture}, nil)
			if err != nil {
				look.problem = badValue("bodies."+strconv.Itoa(index)+".texture", "%v", err)
			}
			look.cover(b, frames)
		}
		ls.problem = cmp.Or(ls.problem, look.problem)
		index++
	}
}

// updateLooks prepares what is new in the world. It fails only for a bad texture.
func (r *Builder) updateLooks() error {
	r.bodies.update(r.main.world, &r.config, &r.looks.textures)
	return errors.Join(r.looks.update(r.main.world), r.bodies.problem)
}

func givenBody(b *sim.Body) *mote.Body { return b.Source.(*mote.Body) }

// isHidden reports whether a body's colour is wholly transparent.
func isHidden(b *sim.Body) bool {
	c := givenBody(b).Color
	return c != nil && c.A == 0
}

func newBodyLook(b *sim.Body, dims int) *bodyLook {
	look := &bodyLook{source: b.Source}
	look.Box = fmath.EmptyBox()
	for _, shape := range b.Shapes {
		look.Box = look.Box.Union(shape.Bounds())
		if dims == 2 {
			look.polygons = append(look.polygons, polygonOf(shape))
		}
	}
	return look
}

// cover sets the colour, and the texture if there are any frames.
func (l *bodyLook) cover(b *sim.Body, frames []*raster.Texture) {
	fallback := timber[(b.Serial-1)%uint64(len(timber))]
	if len(frames) > 0 {
		l.texture = frames[0]
		fallback = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	}
	l.Color = raster.Linear(valueOr(givenBody(b).Color, fallback))
	l.Marked = l.texture == nil && !b.Locked && len(b.Shapes) == 1
}

func polygonOf(shape *collide.Shape) (p polygon) {
	switch shape.Kind {
	case collide.Box:
		var hull convex.Hull
		hull.SetSolid(shape)
		return polygon{hull.Corners, [][3]int32{{0, 1, 2}, {0, 2, 3}}}
	case collide.Polygon:
	default:
		return p
	}
	// The parts lack the corners that are straight. Those must not be in the outline either, or cracks would open at them.
	parts := convex.Decompose(shape.Points)
	area := 0.0
	for i, corner := range shape.Points {
		if slices.ContainsFunc(parts, func(part []fmath.Vec) bool { return slices.Contains(part, corner) }) {
			p.corners = append(p.corners, corner)
		}
		area += corner.Sub(shape.Points[0]).Cross(shape.Points[(i+1)%len(shape.Points)].Sub(shape.Points[0])).Z
	}
	p.corners = slices.Compact(p.corners)
	if last := len(p.corners) - 1; p.corners[0] == p.corners[last] {
		p.corners = p.corners[:last]
	}
	if area < 0 {
		slices.Reverse(p.corners)
	}
	for _, part := range parts {
		index := func(i int) int32 { return int32(slices.Index(p.corners, part[i])) }
		for i := 2; i < len(part); i++ {
			p.triangles = append(p.triangles, [3]int32{index(0), index(i - 1), index(i)})
		}
	}
	return p
}
