// Package mazeview shows a maze and a search of it, as text and as pictures.
package mazeview

import (
	"image"
	"image/color"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/maze"
)

var (
	backgroundColor = color.NRGBA{0x0a, 0x0d, 0x16, 0xff}
	floorColor      = color.NRGBA{0x10, 0x15, 0x23, 0xff}
	wallColor       = color.NRGBA{0x3d, 0x4b, 0x6e, 0xff}
	fenceColor      = color.NRGBA{0x8d, 0xa2, 0xcc, 0xff}
	exploredColor   = color.NRGBA{0x12, 0x33, 0x3f, 0xff}
	frontierColor   = color.NRGBA{0x2a, 0x9d, 0xb0, 0xff}
	startColor      = color.NRGBA{0x5e, 0xe6, 0xa8, 0xff}
	goalColor       = color.NRGBA{0xff, 0x6b, 0x8b, 0xff}
	currentColor    = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	dimTextColor    = color.NRGBA{0x7f, 0xb4, 0xc2, 0xff}
	pathColors      = []color.NRGBA{startColor, {0xff, 0xd1, 0x66, 0xff}, goalColor}
)

// Sizes of a cell, in pixels.
const (
	largestCell  = 64
	numberedCell = 26 // the least that has room for a number
	fencedCell   = 3  // the least that has room for a fence and a path
)

// Picture draws one maze, as often as its search changes.
type Picture struct {
	maze         *maze.Maze
	cell, margin int
	frame        *image.NRGBA
	face         font.Face // nil if cells are too small to number
}

// NewPicture prepares pictures about that many pixels along the longer side,
// or as many more as it takes to show every cell.
func NewPicture(m *maze.Maze, longest int) (*Picture, error) {
	rows, cols := m.Size()
	p := &Picture{maze: m, cell: min(max(longest/max(rows, cols), 1), largestCell)}
	if m.Fenced() {
		p.cell = max(p.cell, fencedCell)
	}
	p.margin = max(p.cell/2, 8)
	p.frame = image.NewNRGBA(image.Rect(0, 0, cols*p.cell+2*p.margin, rows*p.cell+2*p.margin))
	if p.cell < numberedCell {
		return p, nil
	}
	typeface, err := opentype.Parse(gobold.TTF)
	if err == nil {
		const pointsPerInch = 72
		p.face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: 0.34 * float64(p.cell), DPI: pointsPerInch})
	}
	return p, err
}

// Size returns the width and height of the pictures.
func (p *Picture) Size() image.Point { return p.frame.Rect.Size() }

// Draw returns a picture of the search as it stands, which is valid until the next one.
func (p *Picture) Draw(s *maze.Search) *image.NRGBA {
	p.fill(p.frame.Rect, backgroundColor)
	p.eachCell(func(c maze.Cell) {
		shade := floorColor
		switch mark := s.Mark(c); {
		case p.maze.Wall(c):
			shade = wallColor
		case mark == maze.Frontier:
			shade = frontierColor
		case mark != maze.Unseen:
			shade = exploredColor
		}
		p.fill(p.box(c), shade)
	})
	if p.maze.Fenced() {
		p.eachCell(p.drawFences)
	}
	p.drawEnd(p.maze.Start(), startColor)
	for _, goal := range p.maze.Goals() {
		p.drawEnd(goal, goalColor)
	}
	p.drawPath(s)
	if p.face != nil {
		p.eachCell(func(c maze.Cell) { p.drawNumber(s, c) })
	}
	return p.frame
}

func (p *Picture) eachCell(visit func(maze.Cell)) {
	rows, cols := p.maze.Size()
	for row := range rows {
		for col := range cols {
			visit(maze.Cell{Row: row, Col: col})
		}
	}
}

func (p *Picture) box(c maze.Cell) image.Rectangle {
	return image.Rect(0, 0, p.cell, p.cell).Add(image.Pt(p.margin+c.Col*p.cell, p.margin+c.Row*p.cell))
}

func (p *Picture) drawFences(c maze.Cell) {
	width := max(p.cell/12, 1)
	box := p.box(c).Sub(image.Pt(width/2, width/2))
	left := box.Min.X
	top := box.Min.Y
	right := box.Max.X
	bottom := box.Max.Y
	for side, fence := range [...]image.Rectangle{
		maze.Down: image.Rect(left, bottom, right+width, bottom+width), maze.Up: image.Rect(left, top, right+width, top+width),
		maze.Right: image.Rect(right, top, right+width, bottom+width), maze.Left: image.Rect(left, top, left+width, bottom+width),
	} {
		if p.maze.Fence(c, maze.Side(side)) {
			p.fill(fence, fenceColor)
		}
	}
}

// drawEnd rings the start or a goal, large enough to be found in any maze.
func (p *Picture) drawEnd(c maze.Cell, shade color.NRGBA) {
	radius := max(0.44*float64(p.cell), 6)
	p.ring(p.box(c), radius-max(0.05*float64(p.cell), 1.5), radius, shade)
}

func (p *Picture) drawPath(s *maze.Search) {
	path := s.Path()
	if len(path) == 0 || s.Mark(s.Current()) != maze.OnPath {
		return
	}
	inset, radius := p.cell/3, float64(p.cell-p.cell/3*2)/2
	if p.face != nil {
		inset, radius = p.cell*43/100, 0.33*float64(p.cell)
	}
	shade := func(i int) color.NRGBA { return paint.Gradient(pathColors, float64(i)/float64(max(len(path)-1, 1))) }
	for i, c := range path[1:] {
		p.fill(p.box(c).Union(p.box(path[i])).Inset(inset), shade(i))
	}
	for i := 0; p.face != nil && i < len(path); i++ {
		p.ring(p.box(path[i]), -1, radius, shade(i))
	}
	if !s.Done() {
		p.ring(p.box(s.Current()), -1, max(0.33*float64(p.cell), 3), currentColor)
	}
}

func (p *Picture) drawNumber(s *maze.Search, c maze.Cell) {
	depth, numbered := s.Depth(c)
	if !numbered {
		return
	}
	shade := backgroundColor
	if s.Mark(c) == maze.Explored {
		shade = dimTextColor
	}
	text, box := strconv.Itoa(depth), p.box(c)
	pen := font.Drawer{Dst: p.frame, Src: image.NewUniform(shade), Face: p.face}
	pen.Dot = fixed.Point26_6{
		X: (fixed.I(box.Min.X+box.Max.X) - pen.MeasureString(text)) / 2,
		Y: (fixed.I(box.Min.Y+box.Max.Y) + p.face.Metrics().CapHeight) / 2,
	}
	pen.DrawString(text)
}
