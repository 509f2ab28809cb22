//go:build !mote_noimport

package convert

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/level"
	"github.com/mote-engine/mote/internal/union"
)

const (
	// maxCells leaves a scene room for the rest of a level.
	maxCells = 12 << 20
	maxBoxes = 100_000
)

type levelWriter struct {
	*writer
	*level.Level
	cells, boxes int
}

func (w *writer) level(content *level.Level) error {
	l := levelWriter{writer: w, Level: content}
	w.result.Notes = content.Notes
	w.result.Warnings = content.Warnings
	w.line("\n# Lengths are in the map's pixels.")
	for _, note := range content.Notes {
		w.line("# %s", strings.Map(printable, note))
	}
	w.axis(false)
	if l.Size.X > 0 && l.Size.Y > 0 {
		w.line("# To frame the whole map:\n# view: {center: %s, width: %s, height: %s}", l.point(l.Size.Scale(0.5)), number(l.Size.X), number(l.Size.Y))
	}
	w.suggest(float64(l.Cell), l.point(fmath.Vec{X: float64(l.Size.X / 2)}))
	before := w.text.Len()
	w.line("\ncolliders:")
	empty := w.text.Len()
	if err := l.tiles(); err != nil {
		return err
	}
	l.objects()
	if w.text.Len() == empty {
		w.text.Truncate(before)
	}
	w.notes()
	return nil
}

// tiles writes whole cells as grids. If some tiles have other shapes, it merges all of them into polygons instead.
func (l *levelWriter) tiles() error {
	if len(l.Outlines) > 0 {
		layers := slices.Clone(l.OutlineLayers)
		for _, sheet := range l.Sheets {
			layers = append(layers, sheet.Layers...)
		}
		polygons, err := l.merged()
		if err == nil {
			l.Sheets = nil
		} else {
			l.warn("the shapes of the tiles are not merged, since %v; each is a collider of its own", err)
			polygons = l.Outlines
		}
		slices.Sort(layers)
		l.line("  # The tiles of %q, with their shapes.", slices.Compact(layers))
		for _, polygon := range polygons {
			if len(polygon) >= 3 && l.text.Len() <= MaxBytes {
				text, _ := l.object(new(level.Solid(polygon)))
				l.line("  - %s", text)
			}
		}
	}
	for _, sheet := range l.Sheets {
		if err := l.sheet(sheet); err != nil {
			return err
		}
	}
	return nil
}

func (l *levelWriter) merged() ([][]fmath.Vec, error) {
	const mostPolygons = 1_000_000
	polygons := slices.Clone(l.Outlines)
	for _, sheet := range l.Sheets {
		if len(polygons)+len(sheet.Runs) > mostPolygons {
			return nil, union.ErrIntricate
		}
		for _, run := range sheet.Runs {
			polygons = append(polygons, []fmath.Vec{
				sheet.Corner(run.From, run.Row), sheet.Corner(run.To, run.Row), sheet.Corner(run.To, run.Row+1), sheet.Corner(run.From, run.Row+1),
			})
		}
	}
	return union.Of(polygons, float64(l.Cell))
}

// place returns a point of the map in the scene. Mirrored, the map still begins at y = 0.
func (l *levelWriter) place(p fmath.Vec) mote.Vec {
	if l.mirror < 0 {
		p.Y = l.Size.Y - p.Y
	}
	return mote.Vec{X: rounded(p.X), Y: rounded(p.Y)}
}

func (l *levelWriter) point(p fmath.Vec) string {
	at := l.place(p)
	return point(at.X, at.Y)
}

// corners returns the least and the greatest corner, in the scene, of a rectangle of the map.
func (l *levelWriter) corners(lo, hi fmath.Vec) (least, greatest string) {
	if l.mirror < 0 {
		lo.Y, hi.Y = hi.Y, lo.Y
	}
	return l.point(lo), l.point(hi)
}

// sheet writes tiles as a grid, whose square cells divide them if they are oblong.
func (l *levelWriter) sheet(s *level.Sheet) error {
	left := s.Runs[0].From
	top := s.Runs[0].Row
	right := s.Runs[0].To
	bottom := s.Runs[0].Row + 1
	for _, run := range s.Runs {
		left = min(left, run.From)
		top = min(top, run.Row)
		right = max(right, run.To)
		bottom = max(bottom, run.Row+1)
	}
	cell := gcd(s.Width, s.Height)
	wide, high := s.Width/cell, s.Height/cell
	l.line("  # The tiles of %q.", s.Layers)
	if (float64(right)-float64(left))*float64(wide)*(float64(bottom)-float64(top))*float64(high) > float64(maxCells-l.cells) {
		l.boxes += len(s.Runs)
		if l.boxes > maxBoxes {
			return fmt.Errorf("the tiles of %q need more than %d cells or %d boxes, the limits; convert a part of the map", s.Layers, maxCells, maxBoxes)
		}
		l.warn("the tiles of %q are spread too far for one grid; each row is a box, with seams between rows", s.Layers)
		for _, run := range s.Runs {
			lo, hi := l.corners(s.Corner(run.From, run.Row), s.Corner(run.To, run.Row+1))
			l.line("  - box: {min: %s, max: %s}", lo, hi)
		}
		return nil
	}
	columns, rows := int(right-left)*wide, int(bottom-top)
	l.cells += columns * rows * high
	cells := bytes.Repeat([]byte{'0'}, columns*rows)
	for _, run := range s.Runs {
		for i := int(run.From-left) * wide; i < int(run.To-left)*wide; i++ {
			cells[int(run.Row-top)*columns+i] = '1'
		}
	}
	lo, hi := l.corners(s.Corner(left, top), s.Corner(right, bottom))
	if bytes.IndexByte(cells, '0') < 0 {
		l.line("  - box: {min: %s, max: %s}", lo, hi)
		return nil
	}
	l.line("  - grid:\n      cell: %d\n      origin: %s\n      rows:", cell, lo)
	for i := range rows * high {
		row := i / high
		if l.FlipY {
			row = rows - 1 - row
		}
		l.line(`        - "%s"`, cells[row*columns:][:columns])
	}
	return nil
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (l *levelWriter) objects() {
	const mostWarned = 20
	layer, refused := "\n", 0
	for _, o := range l.Objects {
		text, shape := l.object(&o)
		if err := accepts(shape); err != nil {
			outcome := "it is left out"
			text = ""
			if o.Kind == level.Polygon && len(o.Points) > 1 {
				o.Kind, o.Points = level.Polyline, append(o.Points, o.Points[0])
				if outline, shape := l.object(&o); accepts(shape) == nil {
					text, outcome = outline, "only its outline collides"
				}
			}
			refused++
			if refused <= mostWarned {
				problem, _, _ := strings.Cut(err.Error(), ";")
				l.warn("layer %q: object %.20q: %s; %s", o.Layer, o.ID, problem, outcome)
			}
		}
		if text == "" {
			continue
		}
		if o.Layer != layer {
			layer = o.Layer
			l.line("  # The objects of %q.", layer)
		}
		l.line("  - %s", text)
	}
	if refused > mostWarned {
		l.warn("%d more objects are left out, or reduced to outlines", refused-mostWarned)
	}
}

// accepts asks the engine whether a shape can collide.
func accepts(shape mote.Shape) error {
	world, err := mote.NewWorld(mote.Config{Threads: 1})
	if err == nil {
		_, err = world.AddCollider(mote.Collider{Shape: shape})
	}
	return err
}

// object returns an object as a scene spells it, and as the shape that this reads as.
func (l *levelWriter) object(o *level.Object) (string, mote.Shape) {
	switch o.Kind {
	case level.Circle:
		return fmt.Sprintf("circle: {center: %s, radius: %s}", l.point(o.Center), number(o.Half.X)),
			mote.Circle{Center: l.place(o.Center), Radius: rounded(o.Half.X)}
	case level.Box:
		lo, hi := l.corners(o.Center.Sub(o.Half), o.Center.Add(o.Half))
		if rounded(o.Rotation) != 0 {
			hi += ", rotate: " + number(l.mirror*o.Rotation)
		}
		a, b := fmath.Vec(l.place(o.Center.Sub(o.Half))), fmath.Vec(l.place(o.Center.Add(o.Half)))
		return fmt.Sprintf("box: {min: %s, max: %s}", lo, hi), mote.Box{Min: mote.Vec(a.Min(b)), Max: mote.Vec(a.Max(b))}
	}
	var texts []string
	var points []mote.Vec
	for _, p := range o.Points {
		texts, points = append(texts, l.point(p)), append(points, l.place(p))
	}
	if o.Kind == level.Polygon {
		return "polygon: [" + strings.Join(texts, ", ") + "]", mote.Polygon(points)
	}
	return "polyline: [" + strings.Join(texts, ", ") + "]", mote.Polyline(points)
}
