package session

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

// A part is an entry of a scene that stands somewhere, and so can be dragged.
type part struct {
	List  string `json:"list"`
	Index int    `json:"index"`
	// Shape is the key of its shape, if it has one.
	Shape  string  `json:"shape"`
	Radius float64 `json:"radius"`
	Rotate float64 `json:"rotate"`
	Hollow bool    `json:"hollow"`
	Points []point `json:"points"`
}

// A point is a position in a part, under a path from its entry.
type point struct {
	Path []string   `json:"path"`
	At   [3]float64 `json:"at"`
}

// maxPoints bounds the points that the page is offered to drag.
const maxPoints = 20_000

var (
	// positionKeys tells the vectors that are places from those that are directions.
	positionKeys = []string{"at", "from", "to", "center", "point", "origin", "pivot", "min", "max", "goal"}
	shapeType    = reflect.TypeFor[mote.Shape]()
)

func describe(s *scene.Scene) *running {
	r := &running{
		Title: s.Title, Description: s.Description, Dimensions: max(s.Dimensions, 2), Orbit: s.View.Orbit, Bloom: 1,
		Materials: []string{}, Steps: s.Steps(), Parts: []part{},
	}
	if s.View.Bloom != nil {
		r.Bloom = *s.View.Bloom
	}
	for _, m := range s.Materials {
		r.Materials = append(r.Materials, string(m.Name))
	}
	points := 0
	for field, list := range reflect.ValueOf(*s).Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("key"), ",")
		if key == "" || key == "materials" || key == "particles" || list.Kind() != reflect.Slice {
			continue
		}
		for i := 0; i < list.Len() && points < maxPoints; i++ {
			p := part{List: key, Index: i}
			p.gather(list.Index(i), nil)
			if p.Points != nil && len(p.Points) < maxPoints {
				r.Parts, points = append(r.Parts, p), points+len(p.Points)
			}
		}
	}
	return r
}

// gather finds the positions in the value that is written at path.
func (p *part) gather(v reflect.Value, path []string) {
	if v.Type() == shapeType && !v.IsNil() {
		p.Shape = strings.ToLower(v.Elem().Type().Name())
		path = append(path, p.Shape)
	}
	if v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
		if !v.IsValid() {
			return
		}
	}
	switch value := v.Interface().(type) {
	case mote.Vec:
		isMeshOffset := slices.Equal(path[max(len(path)-2, 0):], []string{"mesh", "offset"}) // A row of copies has an offset too.
		if key := path[len(path)-1]; isMeshOffset || slices.Contains(positionKeys, key) {
			p.add(value, path)
		} else if key == "rotate" {
			p.Rotate = value.Z
		}
	case mote.Polyline:
		p.addAll(value, path)
	case mote.Polygon:
		p.addAll(value, path)
	case []mote.Shape:
		for i := range value {
			p.gather(v.Index(i), append(path, strconv.Itoa(i)))
			p.Shape = "shapes"
		}
	case mote.VecRange:
	default:
		if v.Kind() == reflect.Struct {
			p.gatherFields(v, path)
		}
	}
}

func (p *part) gatherFields(v reflect.Value, path []string) {
	placedIn := v.FieldByName("In").IsValid() && !v.FieldByName("In").IsZero()
	for field, value := range v.Fields() {
		tag, tagged := field.Tag.Lookup("key")
		switch key, _, _ := strings.Cut(tag, ","); {
		case !field.IsExported() || !tagged && !field.Anonymous || key == "at" && placedIn:
		case key == "radius" && value.CanFloat():
			p.Radius = value.Float()
		case key == "hollow":
			p.Hollow = value.Bool()
		case key == "":
			p.gather(value, path)
		default:
			p.gather(value, append(path, key))
		}
	}
}

func (p *part) add(at mote.Vec, path []string) {
	p.Points = append(p.Points, point{slices.Clone(path), triple(at)})
}

func (p *part) addAll(points []mote.Vec, path []string) {
	for i, at := range points {
		p.add(at, append(path, strconv.Itoa(i)))
	}
}

// shiftOf returns how far a collider has moved, and whether all its points have moved alike.
func shiftOf(from, to mote.Collider) (shift mote.Vec, alike bool) {
	var before, after part
	before.gather(reflect.ValueOf(from), nil)
	after.gather(reflect.ValueOf(to), nil)
	if before.Shape != after.Shape || len(before.Points) != len(after.Points) {
		return shift, false
	}
	for i, p := range before.Points {
		moved := vec(after.Points[i].At).Sub(vec(p.At))
		if i == 0 {
			shift = moved
		} else if moved.Sub(shift).Len() > 1e-6*(shift.Len()+vec(p.At).Len()) {
			return shift, false
		}
	}
	return shift, true
}

func vec(at [3]float64) mote.Vec { return mote.Vec{X: at[0], Y: at[1], Z: at[2]} }

func triple(v mote.Vec) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }
