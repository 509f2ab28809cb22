package mote

import (
	"image/color"
	"slices"
)

// Look is how a material is drawn. It never changes the physics.
type Look struct {
	// Color is a CSS colour, a list of them for a gradient, or one_of a list.
	// Without it, each material takes the next colour of a palette.
	Color Paint `key:"color"`
	// HitColor is shown while a ball touches another, and briefly after an impact.
	HitColor *color.NRGBA `key:"hit_color"`
}

// Paint is the way a particle gets its colour. At most one field is set.
type Paint struct {
	// Gradient is one colour, or several spaced evenly over the particle's life.
	Gradient []color.NRGBA
	// OneOf gives each particle one of these colours.
	OneOf []color.NRGBA `key:"one_of"`
}

// Solid returns the Paint of one colour.
func Solid(c color.Color) Paint {
	if c == nil {
		return Paint{}
	}
	plain, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return Paint{Gradient: []color.NRGBA{plain}}
}

func (l Look) clone() Look {
	l.Color.Gradient, l.Color.OneOf = slices.Clone(l.Color.Gradient), slices.Clone(l.Color.OneOf)
	l.HitColor = copied(l.HitColor)
	return l
}

func (l *Look) check(check checker) {
	if len(l.Color.Gradient) > 0 && len(l.Color.OneOf) > 0 {
		check.fail("color", "has both a gradient and one_of; keep one")
	}
}
