package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

func (p Panel) draw(c draw.Canvas) {
	write(c, lettering(11, ink), vg.Point{X: c.Min.X, Y: c.Max.Y - 12}, p.Title)
	p.drawLegend(c, vg.Point{X: c.Min.X, Y: c.Max.Y - 26})

	axes := plot.New()
	styleAxis(&axes.X, p.X)
	styleAxis(&axes.Y, p.Y)
	rules := draw.LineStyle{Color: ruling, Width: 0.6}
	axes.Add(&plotter.Grid{Vertical: rules, Horizontal: rules})
	x, y := nothing, nothing
	for _, s := range p.Series {
		s.Points = slices.DeleteFunc(slices.Clone(s.Points), p.cannotShow)
		for _, point := range s.Points {
			x, y = x.with(point.X-s.halfBar()).with(point.X+s.halfBar()), y.with(point.Y)
		}
		axes.Add(plotted{s})
	}
	if p.FromZero {
		y = y.with(0)
	}
	if p.Log {
		setLog(&axes.X, x)
		setLog(&axes.Y, y)
	} else {
		setLinear(&axes.X, x, 0.02)
		setLinear(&axes.Y, y, 0.04)
	}
	axes.Draw(draw.Crop(c, 0, 0, 0, -32))
}

func (p Panel) cannotShow(point Point) bool {
	const largest = 1e300 // so that differences are finite too
	return !(math.Abs(point.X) < largest && math.Abs(point.Y) < largest) || p.Log && min(point.X, point.Y) <= 0
}

// drawLegend puts the names in a row above the axes, where they hide no data.
func (p Panel) drawLegend(c draw.Canvas, at vg.Point) {
	const key, gap, leastName = 11, 3, 16
	for _, s := range p.Series {
		if s.Name == "" || at.X+key+leastName > c.Max.X {
			continue
		}
		from, to := at.Add(vg.Point{Y: 4}), at.Add(vg.Point{X: key, Y: 4})
		switch s.Mark {
		case Line, Dashes:
			s.stroke(c, []vg.Point{from, to})
		case Bars:
			s.bar(c, from.Add(vg.Point{Y: -3}), to.Add(vg.Point{Y: 3}))
		default:
			s.dot(c, from.Add(to).Scale(0.5))
		}
		at.X += key + gap
		at.X += write(c, lettering(8.5, faintInk), at, s.Name) + 3*gap
	}
}

// plotted is a series as a plot.Plotter.
type plotted struct{ Series }

func (s plotted) Plot(c draw.Canvas, axes *plot.Plot) {
	x, y := axes.Transforms(&c)
	var path []vg.Point
	for _, p := range s.Points {
		at := vg.Point{X: x(p.X), Y: y(p.Y)}
		switch {
		case s.Mark == Bars:
			half := 0.9 * s.halfBar()
			s.bar(c, vg.Point{X: x(p.X - half), Y: y(max(0, axes.Y.Min))}, vg.Point{X: x(p.X + half), Y: at.Y})
		case s.Mark > Dashes || len(s.Points) == 1:
			s.dot(c, at)
		default:
			path = append(path, at)
		}
	}
	s.stroke(c, path)
}

func (s Series) halfBar() float64 {
	if s.Mark != Bars || len(s.Points) < 2 {
		return 0
	}
	return (s.Points[1].X - s.Points[0].X) / 2
}

func (s Series) stroke(c draw.Canvas, path []vg.Point) {
	style := draw.LineStyle{Color: s.color(), Width: 1.3}
	if s.Color == Ink {
		style.Width = 1
	}
	if s.Mark == Dashes {
		style.Dashes = []vg.Length{4, 3}
	}
	c.StrokeLines(style, path)
}

func (s Series) bar(c draw.Canvas, from, to vg.Point) {
	fill := s.color()
	fill.A = 0xa0
	c.FillPolygon(fill, []vg.Point{from, {X: to.X, Y: from.Y}, to, {X: from.X, Y: to.Y}})
}

func (s Series) dot(c draw.Canvas, at vg.Point) {
	style := draw.GlyphStyle{Color: s.color(), Radius: 2.5, Shape: draw.CircleGlyph{}}
	switch s.Mark {
	case Rings:
		style.Radius, style.Shape = 4.5, draw.RingGlyph{}
	case Specks:
		style.Radius = 0.9
	}
	c.DrawGlyphNoClip(style, at)
}
