// Package csscolor reads colours as CSS writes them, for scenes and particle files alike.
package csscolor

import (
	"image/color"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mazznoer/csscolorparser"
)

// Parse reads a name, hex digits after #, or a function such as rgb() or hsl().
func Parse(text string) (_ color.NRGBA, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	_, named := csscolorparser.NamedColors[text]
	if !named && text != "transparent" && !strings.ContainsAny(text, "#(") {
		return color.NRGBA{}, false // the library would take the number 255 for hex digits
	}
	c, err := csscolorparser.Parse(text)
	if err != nil || math.IsNaN(c.R+c.G+c.B+c.A) {
		return color.NRGBA{}, false
	}
	// The library's own rounding is fused on some platforms.
	level := func(x float64) uint8 { return uint8(math.Round(min(max(x, 0), 1) * math.MaxUint8)) }
	return color.NRGBA{R: level(c.R), G: level(c.G), B: level(c.B), A: level(c.A)}, true
}

// Names returns the named colours, sorted.
func Names() []string { return slices.Sorted(maps.Keys(csscolorparser.NamedColors)) }
