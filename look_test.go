package mote

import (
	"errors"
	"image/color"
	"math"
	"testing"
)

func TestBadLooksNameTheirKey(t *testing.T) {
	colors := []color.NRGBA{{A: 255}}
	for key, look := range map[string]Look{
		"color":       {Color: Paint{Gradient: colors, Inherit: true}},
		"color_by":    {ColorBy: "mood"},
		"color_range": {ColorRange: Range{Max: 3}},
		"size":        {Size: []Range{Fixed(-1)}},
		"size.1":      {Size: []Range{Fixed(1), {Min: 2, Max: 1}}},
		"opacity.0":   {Opacity: []float64{1.5, 0}},
		"opacity":     {Opacity: make([]float64, maxStops+1)},
		"brightness":  {Brightness: math.NaN()},
		"blend":       {Blend: "add"},
		"sprite":      {Sprite: "star"},
		"texture":     {Sprite: SpritePuff, Texture: "a.png"},
		"softness":    {Softness: 2},
		"rotation":    {Rotation: []Range{Fixed(math.Inf(1))}},
		"trail":       {Trail: -1},
	} {
		check := newChecker(2)
		look.check(check)
		if field, ok := errors.AsType[*FieldError](check.err()); !ok || field.Key != key {
			t.Errorf("want an error at %s, got %v", key, check.err())
		}
	}
}

func TestColorHandedToChildren(t *testing.T) {
	red, blue := color.NRGBA{R: 255, A: 255}, color.NRGBA{B: 255, A: 255}
	fading := Look{Color: Paint{Gradient: []color.NRGBA{red, blue, {}}}}
	if got := fading.colorOf(0, 1, 0, 1, 0); got != blue {
		t.Errorf("a parent that faded from blue to transparent hands down %v", got)
	}
	bySpeed := Look{Color: Paint{Gradient: []color.NRGBA{red, blue}}, ColorBy: ColorBySpeed, ColorRange: Range{Min: 2, Max: 4}}
	if got, want := bySpeed.colorOf(0, 1, 0, 0, 3), (color.NRGBA{R: 128, B: 128, A: 255}); got != want {
		t.Errorf("half way along the speeds: got %v, want %v", got, want)
	}
	either, reds := Look{Color: Paint{OneOf: []color.NRGBA{red, blue}}}, 0
	for id := range uint64(2000) {
		if either.colorOf(0, 7, id, 0, 0) == red {
			reds++
		}
	}
	if reds < 900 || reds > 1100 {
		t.Errorf("%d of 2000 particles took the first of two colours", reds)
	}
}
