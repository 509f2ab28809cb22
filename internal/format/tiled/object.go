package tiled

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/level"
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
			r.Warn("template %.200q: %v; the objects made from it are left out", name, file.err)
			return
		}
		in.template = file.root.Child("object")
		if e.Attr("gid") == "" {
			in.tilesets = file.tilesets
		}
	}
	if e.Child("properties") != nil || in.template.Child("properties") != nil {
		r.Warn("layer %q: the custom properties of objects are ignored", l.Path())
	}
	o := level.Object{Layer: l.Path(), ID: cmp.Or(e.Attr("id"), "?"), Rotation: r.number(in.with("rotation"), "rotation", 0)}
	if in.form() == nil && in.with("gid").Attr("gid") != "" {
		r.readTileObject(l, &in, o)
	} else if problem := r.shape(&in, &o); problem != "" {
		r.Warn("layer %q: object %.20q %s; it is left out", l.Path(), o.ID, problem)
	} else {
		r.AddObject(r.placed(o, e, l.offset))
	}
}

// placed turns an object about its own origin, and moves that to where its element says.
func (r *reader) placed(o level.Object, e *element, offset fmath.Vec) level.Object {
	origin := offset.Add(fmath.Vec{X: r.number(e, "x", 0), Y: r.number(e, "y", 0)})
	o.Center = origin.Add(level.Turned(o.Center, o.Rotation))
	for i, p := range o.Points {
		o.Points[i] = origin.Add(level.Turned(p, o.Rotation))
	}
	return o
}

// shape gives o its form, unturned and about its own origin, or says why it has none.
func (r *reader) shape(in *instance, o *level.Object) (problem string) {
	o.Half = fmath.Vec{X: r.number(in.with("width"), "width", 0), Y: r.number(in.with("height"), "height", 0)}.Scale(0.5)
	o.Center = o.Half
	form := cmp.Or(in.form(), &element{})
	switch form.Name {
	case "point", "text":
		return "is a " + form.Name + ", which cannot collide"
	case "polygon":
		o.Kind, o.Points = level.Polygon, r.readPoints(form)
		return ""
	case "polyline":
		o.Kind, o.Points = level.Polyline, r.readPoints(form)
		return ""
	}
	o.Half = o.Half.Abs()
	switch {
	case o.Half == fmath.Vec{}:
		return "has no size"
	case o.Half.X == 0 || o.Half.Y == 0:
		o.Kind, o.Points = level.Polyline, []fmath.Vec{o.Center.Sub(o.Half), o.Center.Add(o.Half)}
	case form.Name == "":
	case o.Half.X == o.Half.Y:
		o.Kind = level.Circle
	default:
		o.Kind, o.Points = level.Polygon, level.RoundOutline(o.Center, o.Half, form.Name == "capsule")
	}
	return ""
}

func (r *reader) readPoints(form *element) (points []fmath.Vec) {
	for pair := range strings.FieldsSeq(form.Attr("points")) {
		x, y, _ := strings.Cut(pair, ",")
		points = append(points, fmath.Vec{X: r.parse(form, "points", x), Y: r.parse(form, "points", y)})
		if len(points) > level.MaxCorners {
			break
		}
	}
	return slices.Compact(points)
}

// readTileObject adds the collision shapes of a tile that is an object, or the whole of it, where its tileset's alignment and offset draw it.
func (r *reader) readTileObject(l *layer, in *instance, o level.Object) {
	text := in.with("gid").Attr("gid")
	id, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		r.fail(in.own, "gid: %.40q is not a tile id", text)
	}
	t := r.tile(l, in.tilesets, uint32(id))
	frame := fmath.Vec{X: cmp.Or(r.number(in.with("width"), "width", 0), t.size.X), Y: cmp.Or(r.number(in.with("height"), "height", 0), t.size.Y)}
	alignment := t.set.Attr("objectalignment")
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	middle := func(side float64, near, far string) float64 {
		switch {
		case strings.Contains(alignment, near):
			return side / 2
		case strings.Contains(alignment, far):
			return -side / 2
		}
		return 0
	}
	size, offset := t.fitted(frame)
	o.Center = offset.Add(fmath.Vec{X: middle(frame.X, "left", "right"), Y: middle(frame.Y, "top", "bottom")})
	o.Half = size.Abs().Scale(0.5)
	if t.shapes == nil {
		r.AddObject(r.placed(o, in.own, l.offset))
	}
	for _, shape := range t.shapes {
		part := shape.Mapped(t.drawnIn(o.Center.AddScaled(size, -0.5), size, uint32(id)&^flipDiagonal))
		part.Layer = o.Layer
		part.ID = o.ID
		part.Rotation = o.Rotation
		r.AddObject(r.placed(part, in.own, l.offset))
	}
}
