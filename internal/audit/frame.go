package audit

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A frame turns the generator's units into a scene's. The generator counts lengths in
// particle spacings from the vessel's centre, with y up. A scene is in metres, or in pixels with y down.
type frame struct {
	dims    int
	spacing float64
	// gravity is its magnitude, in the scene's units.
	gravity float64
	yDown   bool
	// origin is the vessel's centre. It puts the vessel on the liquid's lattice, or off it.
	origin vec
}

// direction mirrors a vector if y points down.
func (f *frame) direction(v vec) vec {
	if f.yDown {
		v.Y = -v.Y
	}
	if f.dims == 2 {
		v.Z = 0
	}
	return v
}

func (f *frame) point(p vec) vec { return f.direction(p).Scale(f.spacing).Add(f.origin) }

// local is the inverse of point.
func (f *frame) local(p vec) vec { return f.direction(p.Sub(f.origin).Scale(1 / f.spacing)) }

func (f *frame) gravityVector() vec { return f.direction(vec{Y: -f.gravity}) }

// The methods below write parts of a scene file.

func number(x float64) string { return strconv.FormatFloat(x+0, 'g', 7, 64) }

// vector writes a vector that is already in the scene's units.
func (f *frame) vector(v vec) string {
	if f.dims == 2 {
		return fmt.Sprintf("[%s, %s]", number(v.X), number(v.Y))
	}
	return fmt.Sprintf("[%s, %s, %s]", number(v.X), number(v.Y), number(v.Z))
}

func (f *frame) at(p vec) string { return f.vector(f.point(p)) }

func (f *frame) length(spacings float64) string { return number(spacings * f.spacing) }

func (f *frame) points(points []vec) string {
	written := make([]string, len(points))
	for i, p := range points {
		written[i] = f.at(p)
	}
	return "[" + strings.Join(written, ", ") + "]"
}

// corners writes the min and max keys of a box.
func (f *frame) corners(b box) string {
	p, q := f.point(b.center.Sub(b.half)), f.point(b.center.Add(b.half))
	p.Y, q.Y = min(p.Y, q.Y), max(p.Y, q.Y)
	return fmt.Sprintf("min: %s, max: %s", f.vector(p), f.vector(q))
}

// box writes a box as a shape. More is any further keys, each after a comma.
func (f *frame) box(b box, more string) string {
	if b.degrees != 0 {
		angle := number(f.direction(vec{Y: b.degrees}).Y)
		if f.dims == 3 {
			angle = "[0, 0, " + angle + "]"
		}
		more = ", rotate: " + angle + more
	}
	return fmt.Sprintf("box: {%s%s}", f.corners(b), more)
}

// round writes a circle or a sphere as a shape.
func (f *frame) round(center vec, radius float64, more string) string {
	name := "sphere"
	if f.dims == 2 {
		name = "circle"
	}
	return fmt.Sprintf("%s: {center: %s, radius: %s%s}", name, f.at(center), f.length(radius), more)
}

// A box may be turned about z.
type box struct {
	center, half vec
	degrees      float64
}

func (b box) contains(p vec) bool {
	q := turnAboutZ(p.Sub(b.center), -b.degrees*math.Pi/180)
	return math.Abs(q.X) <= b.half.X && math.Abs(q.Y) <= b.half.Y && math.Abs(q.Z) <= b.half.Z
}

// lowest returns the least y in the box.
func (b box) lowest() float64 {
	sin, cos := math.Sincos(b.degrees * math.Pi / 180)
	return b.center.Y - b.half.X*math.Abs(sin) - b.half.Y*math.Abs(cos)
}

// slice returns the part of an upright box between two shares of its height.
func (b box) slice(from, to float64) box {
	b.center.Y += (from + to - 1) * b.half.Y
	b.half.Y *= to - from
	return b
}

func turnAboutZ(p vec, radians float64) vec {
	if radians == 0 {
		return p
	}
	sin, cos := math.Sincos(radians)
	return vec{X: p.X*cos - p.Y*sin, Y: p.X*sin + p.Y*cos, Z: p.Z}
}
