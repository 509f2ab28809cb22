package convert

import (
	"bytes"
	"fmt"
	"io/fs"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/mazetext"
	"github.com/mote-engine/mote/internal/format/tiled"
)

const (
	// maxCells leaves a scene room for the rest of a level.
	maxCells = 12 << 20
	maxBoxes = 100_000
)

type levelWriter struct {
	*writer
	*tiled.Level
	cells, boxes int
}

func (w *writer) level(data []byte, files fs.FS) error {
	level, err := tiled.Read(data, files, w.Layers)
	if err != nil {
		return err
	}
	l := levelWriter{writer: w, Level: level}
	w.result.Warnings = level.Warnings
	w.line("\n# Lengths are in the map's pixels.")
	w.axis(false)
	if level.Size.X > 0 && level.Size.Y > 0 {
		w.line("# To frame the whole map:\n# view: {center: %s, width: %s, height: %s}", l.point(level.Size.Scale(0.5)), number(level.Size.X), number(level.Size.Y))
	}
	w.suggest(float64(level.TileWidth), l.point(fmath.Vec{X: float64(level.Size.X / 2)}))
	before := w.text.Len()
	w.line("\ncolliders:")
	empty := w.text.Len()
	for _, sheet := range level.Sheets {
		if err := l.sheet(sheet); err != nil {
			return err
		}
	}
	l.objects()
	if w.text.Len() == empty {
		w.text.Truncate(before)
	}
	w.notes()
	return nil
}

// suggest shows how to bring a level to life.
func (w *writer) suggest(cell float64, at string) {
	down := 30 * cell
	if w.YAxis == mote.YUp {
		down = -down
	}
	w.line("# To pour sparks in, uncomment these:\n# gravity: %s", point(0, down))
	w.line("# materials: {spark: {kind: spark, radius: %s, restitution: 0.5, lifetime: 5}}", number(cell/10))
	w.line("# emitters: [{material: spark, at: %s, rate: 200, speed: %s}]", at, number(5*cell))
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
func (l *levelWriter) sheet(s *tiled.Sheet) error {
	left, top, right, bottom := s.Runs[0].From, s.Runs[0].Row, s.Runs[0].To, s.Runs[0].Row+1
	for _, run := range s.Runs {
		left, top, right, bottom = min(left, run.From), min(top, run.Row), max(right, run.To), max(bottom, run.Row+1)
	}
	corner := func(column, row int32) fmath.Vec {
		return s.Offset.Add(fmath.Vec{X: float64(float64(column) * float64(l.TileWidth)), Y: float64(float64(row) * float64(l.TileHeight))})
	}
	cell := gcd(l.TileWidth, l.TileHeight)
	wide, high := l.TileWidth/cell, l.TileHeight/cell
	l.line("  # The tiles of %q.", s.Layers)
	if (float64(right)-float64(left))*float64(wide)*(float64(bottom)-float64(top))*float64(high) > float64(maxCells-l.cells) {
		if l.boxes += len(s.Runs); l.boxes > maxBoxes {
			return fmt.Errorf("the tiles of %q need more than %d cells or %d boxes, the limits; convert a part of the map", s.Layers, maxCells, maxBoxes)
		}
		l.warn("the tiles of %q are spread too far for one grid; each row is a box, with seams between rows", s.Layers)
		for _, run := range s.Runs {
			lo, hi := l.corners(corner(run.From, run.Row), corner(run.To, run.Row+1))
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
	lo, hi := l.corners(corner(left, top), corner(right, bottom))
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
			if text = ""; o.Kind == tiled.Polygon && len(o.Points) > 1 {
				o.Kind, o.Points = tiled.Polyline, append(o.Points, o.Points[0])
				if outline, shape := l.object(&o); accepts(shape) == nil {
					text, outcome = outline, "only its outline collides"
				}
			}
			if refused++; refused <= mostWarned {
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
func (l *levelWriter) object(o *tiled.Object) (string, mote.Shape) {
	switch o.Kind {
	case tiled.Circle:
		return fmt.Sprintf("circle: {center: %s, radius: %s}", l.point(o.Center), number(o.Half.X)),
			mote.Circle{Center: l.place(o.Center), Radius: rounded(o.Half.X)}
	case tiled.Box:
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
	if o.Kind == tiled.Polygon {
		return "polygon: [" + strings.Join(texts, ", ") + "]", mote.Polygon(points)
	}
	return "polyline: [" + strings.Join(texts, ", ") + "]", mote.Polyline(points)
}

// maze keeps a maze's own drawing, which a grid reads as it is.
func (w *writer) maze(data []byte) error {
	text, err := mazetext.Text(bytes.NewReader(data))
	if err != nil {
		return err
	}
	maze, err := mazetext.Parse(text)
	if err != nil {
		return fmt.Errorf("is not an effect or a Tiled map, and as a maze: %w", err)
	}
	if w.result.Warnings = maze.Warnings; w.FlipY {
		w.warn("a maze is not flipped: its first row is always on top")
	}
	w.FlipY = false
	w.axis(true)
	row := maze.Start / maze.Cols
	if w.YAxis == mote.YUp {
		row = maze.Rows - 1 - row
	}
	w.suggest(1, point(float64(maze.Start%maze.Cols)+0.5, float64(row)+0.5))
	w.line("\ncolliders:\n  - grid:\n      cell: 1\n      origin: [0, 0]\n      rows:")
	for line := range strings.Lines(strings.TrimRight(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")) {
		w.line("        - %q", strings.TrimSuffix(line, "\n"))
	}
	w.notes()
	return nil
}
