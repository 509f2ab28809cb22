// Package chart draws pages of plots, in one style, as PNG or SVG.
package chart

import (
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Page is panels in rows.
type Page struct {
	Title, Subtitle string
	Columns         int
	Panels          []Panel
}

// A Panel is one pair of axes.
type Panel struct {
	Title, X, Y string
	// Log makes both axes logarithmic.
	Log bool
	// FromZero makes the y axis reach 0.
	FromZero bool
	Series   []Series
}

// A Series is points drawn alike. Those that are not finite are left out.
type Series struct {
	Name   string // in the legend; none if empty
	Mark   Mark
	Color  int // from 0, or Ink
	Points []Point
}

// Ink is the Color of theory and other references.
const Ink = -1

// A Point is a place in a panel.
type Point struct{ X, Y float64 }

// A Mark is a way to draw a series.
type Mark int

// The marks.
const (
	Line Mark = iota
	Dashes
	Dots
	Rings
	Specks // dots that may come in thousands
	Bars   // evenly spaced, and as wide as their spacing
)

// Curve samples a function from one x to another.
func Curve(from, to float64, f func(x float64) float64) []Point {
	const pieces = 160
	points := make([]Point, pieces+1)
	for i := range points {
		x := from + (to-from)*float64(i)/pieces
		points[i] = Point{x, f(x)}
	}
	return points
}

// A Format is a kind of file, named by its extension.
type Format string

// The formats.
const (
	PNG Format = ".png"
	SVG Format = ".svg"
)

// FormatOf returns the format that a path's extension names.
func FormatOf(path string) (format Format, known bool) {
	format = Format(strings.ToLower(filepath.Ext(path)))
	return format, format == PNG || format == SVG
}

// Sizes are in points.
const (
	panelWidth, panelHeight = 330, 230
	margin, gutter          = 14, 20
	heading                 = 44
	dotsPerInch             = 120
)

// Write draws the page.
func (p Page) Write(out io.Writer, format Format) error {
	columns := max(1, min(p.Columns, len(p.Panels)))
	rows := (len(p.Panels) + columns - 1) / columns
	width, height := vg.Length(columns*panelWidth+2*margin), vg.Length(rows*panelHeight+2*margin)
	if p.Title != "" {
		height += heading
	}
	switch format {
	case PNG:
		canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(dotsPerInch))
		p.draw(draw.New(canvas), rows, columns)
		return (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(out, canvas.Image())
	case SVG:
		canvas := vgsvg.New(width, height)
		p.draw(draw.New(canvas), rows, columns)
		return writeSVG(out, canvas)
	}
	return fmt.Errorf("chart: no format is named %q", format)
}

// writeSVG names fonts of the same widths, for viewers that lack the one the page was laid out in.
func writeSVG(out io.Writer, canvas *vgsvg.Canvas) error {
	var text strings.Builder
	if _, err := canvas.WriteTo(&text); err != nil {
		return err
	}
	_, err := strings.NewReplacer(`"font-family:Liberation Sans;`, `"font-family:Liberation Sans,Arial,Helvetica,sans-serif;`).WriteString(out, text.String())
	return err
}

func (p Page) draw(c draw.Canvas, rows, columns int) {
	c.SetColor(paper)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin, margin, -margin)
	if p.Title != "" {
		write(c, lettering(15, ink), vg.Point{X: c.Min.X, Y: c.Max.Y - 15}, p.Title)
		write(c, lettering(9.5, faintInk), vg.Point{X: c.Min.X, Y: c.Max.Y - 30}, p.Subtitle)
		c = draw.Crop(c, 0, 0, 0, -heading)
	}
	tiles := draw.Tiles{Rows: rows, Cols: columns, PadX: gutter, PadY: gutter / 2}
	for i, panel := range p.Panels {
		panel.draw(tiles.At(c, i%columns, i/columns))
	}
}
