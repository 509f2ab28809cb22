package chart

import (
	"image/color"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	paper    = color.White
	ink      = color.NRGBA{0x22, 0x27, 0x30, 0xff}
	faintInk = color.NRGBA{0x66, 0x6e, 0x7a, 0xff}
	ruling   = color.NRGBA{0xe6, 0xe9, 0xed, 0xff}

	// palette stays distinct with the common kinds of colour blindness.
	palette = []color.NRGBA{
		{0x1f, 0x77, 0xc4, 0xff}, {0xe8, 0x74, 0x1c, 0xff}, {0x12, 0x9c, 0x74, 0xff},
		{0xc4, 0x5a, 0x9e, 0xff}, {0x5c, 0xb8, 0xe6, 0xff}, {0xc9, 0xa2, 0x12, 0xff},
	}
)

func (s Series) color() color.NRGBA {
	if s.Color < 0 {
		return ink
	}
	return palette[s.Color%len(palette)]
}

func lettering(size vg.Length, c color.Color) text.Style {
	return text.Style{Color: c, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

// write draws one line of anybody's text, cut to fit, and returns its width.
func write(c draw.Canvas, style text.Style, at vg.Point, line string) vg.Length {
	const longest = 200 // more letters than fit on any page
	letters := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, line))
	letters = letters[:min(len(letters), longest)]
	for line = string(letters); len(letters) > 0 && style.Width(line) > c.Max.X-at.X; line = string(letters) + "…" {
		letters = letters[:len(letters)-1]
	}
	c.FillText(style, at, line)
	return style.Width(line)
}

func styleAxis(axis *plot.Axis, label string) {
	axis.Label.Text, axis.Label.Padding = label, 4
	axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = lettering(9, faintInk).Font, faintInk
	axis.Tick.Label.Font, axis.Tick.Label.Color = lettering(8.5, faintInk).Font, faintInk
	axis.Color, axis.Tick.Color = color.Transparent, color.Transparent
	axis.Padding, axis.Tick.Length = 0, 3
}
