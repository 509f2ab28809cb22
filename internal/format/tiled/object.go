package tiled

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/fmath"
)

// Kind is the form of an object.
type Kind uint8

// The kinds of Object.
const (
	Box      Kind = iota // Center, Half and Rotation
	Circle               // Center; Half.X is the radius
	Polygon              // Points
	Polyline             // Points
)

// Object is a shape, in its place on the map.
type Object struct {
	Kind         Kind
	Layer, ID    string
	Center, Half fmath.Vec
	Rotation     float64 // degrees clockwise
	Points       []fmath.Vec
}

const (
	maxObjects = 100_000
	maxPoints  = 500_000
	// roundSides keeps an ellipse's polygon within 0.25% of its radius.
	roundSides = 48
)

// An instance is an object over its template, which may be nil.
type instance struct {
	own, template *element
	tilesets      []*tileset // that its gid counts in
}

// with returns the element that decides an attribute.
func (in *instance) with(attribute string) *element {
	if in.own.Attr(attribute) != "" {
		return in.own
	}
	return in.template
}

// form returns the child that says what shape it is, or nil for a rectangle or a tile.
func (in *instance) form() *element {
	for _, e := range []*element{in.own, in.template} {
		for _, name := range []string{"ellipse", "capsule", "polygon", "polyline", "point", "text"} {
			if child := e.Child(name); child != nil {
				return child
			}
		}
	}
	return nil
}

func (r *reader) readObject(l *layer, e *element) {
	in := instance{own: e, tilesets: r.tilesets}
	if name := e.Attr("template"); name != "" {
		file := r.open(relative(".", name), "template")
		if file.err != nil {
			r.warn("template %.200q: %v; the objects made from it are left out", name, file.err)
			return
		}
		if in.template = file.root.Child("object"); e.Attr("gid") == "" {
			in.tilesets = file.tilesets
		}
	}
	if e.Child("properties") != nil || in.template.Child("properties") != nil {
		r.warn("layer %q: the custom properties of objects are ignored", l.path())
	}
	o := Object{Layer: l.path(), ID: e.Attr("id"), Rotation: r.number(in.with("rotation"), "rotation", 0)}
	if problem := r.shape(l, &in, &o); problem != "" {
		r.warn("layer %q: object %.20q %s; it is left out", l.path(), o.ID, problem)
		return
	}
	origin := l.offset.Add(fmath.Vec{X: r.number(e, "x", 0), Y: r.number(e, "y", 0)})
	sin, cos := fmath.SinCosDegrees(o.Rotation)
	place := func(p fmath.Vec) fmath.Vec {
		return origin.AddScaled(p, cos).AddScaled(fmath.Vec{X: -p.Y, Y: p.X}, sin)
	}
	o.Center = place(o.Center)
	for i, p := range o.Points {
		o.Points[i] = place(p)
	}
	if r.points += len(o.Points); len(r.Objects) == maxObjects || r.points > maxPoints {
		r.fail(e, "the map has more than %d objects or %d corners, the limits; choose fewer layers", maxObjects, maxPoints)
	}
	r.Objects = append(r.Objects, o)
}

// shape gives o its form, unturned and about its own origin, or says why it has none.
func (r *reader) shape(l *layer, in *instance, o *Object) (problem string) {
	o.Half = fmath.Vec{X: r.number(in.with("width"), "width", 0), Y: r.number(in.with("height"), "height", 0)}.Scale(0.5)
	o.Center = o.Half
	form := cmp.Or(in.form(), &element{})
	switch {
	case form.Name == "point" || form.Name == "text":
		return "is a " + form.Name + ", which cannot collide"
	case form.Name == "polygon":
		o.Kind, o.Points = Polygon, r.readPoints(form)
		return ""
	case form.Name == "polyline":
		o.Kind, o.Points = Polyline, r.readPoints(form)
		return ""
	case in.with("gid").Attr("gid") != "":
		r.anchorTile(l, in, o)
	}
	switch o.Half = o.Half.Abs(); {
	case o.Half == fmath.Vec{}:
		return "has no size"
	case o.Half.X == 0 || o.Half.Y == 0:
		o.Kind, o.Points = Polyline, []fmath.Vec{o.Center.Sub(o.Half), o.Center.Add(o.Half)}
	case form.Name == "":
	case o.Half.X == o.Half.Y:
		o.Kind = Circle
	default:
		o.Kind, o.Points = Polygon, roundOutline(o.Center, o.Half, form.Name == "capsule")
	}
	return ""
}

func roundOutline(center, half fmath.Vec, capsule bool) (points []fmath.Vec) {
	const quarter = roundSides / 4
	radii := half
	if capsule {
		radii = fmath.Vec{X: min(half.X, half.Y), Y: min(half.X, half.Y)}
	}
	straight := half.Sub(radii)
	for corner, sign := range []fmath.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		middle := center.Add(fmath.Vec{X: float64(sign.X * straight.X), Y: float64(sign.Y * straight.Y)})
		for i := range quarter + 1 {
			sin, cos := fmath.SinCosDegrees(float64(corner*quarter+i) * 360 / roundSides)
			points = append(points, middle.Add(fmath.Vec{X: float64(cos * radii.X), Y: float64(sin * radii.Y)}))
		}
	}
	if points = slices.Compact(points); points[0] == points[len(points)-1] {
		points = points[1:]
	}
	return points
}

func (r *reader) readPoints(form *element) (points []fmath.Vec) {
	for pair := range strings.FieldsSeq(form.Attr("points")) {
		x, y, _ := strings.Cut(pair, ",")
		if points = append(points, fmath.Vec{X: r.parse(form, "points", x), Y: r.parse(form, "points", y)}); len(points) > maxPoints {
			break
		}
	}
	return slices.Compact(points)
}

// anchorTile moves a tile object to where its tileset's alignment and offset draw it.
func (r *reader) anchorTile(l *layer, in *instance, o *Object) {
	text := in.with("gid").Attr("gid")
	id, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		r.fail(in.own, "gid: %.40q is not a tile id", text)
	}
	t := r.tile(in.tilesets, uint32(id)&idBits)
	r.warnOfShapes(l, t)
	set, image := cmp.Or(t.set, &tileset{}), t.own.Child("image")
	side := func(name string, usual int) float64 {
		return cmp.Or(r.number(t.own, name, 0), r.number(image, name, 0), r.number(set.root, "tile"+name, 0), float64(usual))
	}
	width, height := max(side("width", r.TileWidth), 1), max(side("height", r.TileHeight), 1)
	o.Half = fmath.Vec{X: cmp.Or(o.Half.X, float64(width/2)), Y: cmp.Or(o.Half.Y, float64(height/2))}

	alignment := set.root.Attr("objectalignment")
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	// The offset is in the tile's own pixels, so it stretches with the object.
	center := func(half, size float64, offset, near, far string) float64 {
		at := 2 * half * r.number(set.offset, offset, 0) / size
		if strings.Contains(alignment, near) {
			return at + half
		} else if strings.Contains(alignment, far) {
			return at - half
		}
		return at
	}
	o.Center = fmath.Vec{X: center(o.Half.X, width, "x", "left", "right"), Y: center(o.Half.Y, height, "y", "top", "bottom")}
}
