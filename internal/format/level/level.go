// Package level is the solid parts of a game's level, in its own pixels with y down, whichever editor it came from.
package level

import (
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// Level is the chosen layers of a level.
type Level struct {
	Cell   int       // the width of a usual tile
	Size   fmath.Vec // 0 if it is infinite
	Sheets []*Sheet
	// Outlines are the solid tiles that do not fill whole cells, of the layers that OutlineLayers names.
	Outlines      [][]fmath.Vec
	OutlineLayers []string
	Objects       []Object
	// Notes say what was chosen, and Warnings what could not be honoured.
	Notes, Warnings []string

	sheets                        map[Lattice]*Sheet
	runs, corners, outlineCorners int
}

// A Lattice is where the cells of a layer lie.
type Lattice struct {
	Offset        fmath.Vec
	Width, Height int // of a cell
}

// Corner returns the upper left corner of a cell.
func (g Lattice) Corner(column, row int32) fmath.Vec {
	return g.Offset.Add(fmath.Vec{X: float64(float64(column) * float64(g.Width)), Y: float64(float64(row) * float64(g.Height))})
}

// Sheet is the solid cells of all the layers that have one lattice.
type Sheet struct {
	Lattice
	Layers []string
	Runs   []Run
}

// Run is solid cells side by side, from a column up to but without another. Runs may overlap.
type Run struct{ Row, From, To int32 }

// The limits of a level's chosen layers.
const (
	MaxMagnitude = 1e9
	MaxLayers    = 10_000
	MaxTiles     = 1 << 24
	MaxCorners   = 500_000 // of objects

	maxObjects        = 100_000
	maxOutlineCorners = 4_000_000
	maxWarnings       = 50
)

// Err says which limit the level has passed, if any.
func (l *Level) Err() error {
	switch {
	case len(l.Objects) > maxObjects || l.corners > MaxCorners:
		return fmt.Errorf("the map has more than %d objects or %d corners, the limits; choose fewer layers", maxObjects, MaxCorners)
	case l.outlineCorners > maxOutlineCorners || l.runs > MaxTiles:
		return fmt.Errorf("the tiles have more than %d corners or %d rows in all, the limits; choose fewer layers", maxOutlineCorners, MaxTiles)
	}
	return nil
}

// Warn adds a warning, once.
func (l *Level) Warn(format string, args ...any) {
	if len(l.Warnings) > maxWarnings {
		return
	}
	text := fmt.Sprintf(format, args...)
	if slices.Contains(l.Warnings, text) {
		return
	}
	if len(l.Warnings) == maxWarnings {
		text = "there are more warnings than these"
	}
	l.Warnings = append(l.Warnings, text)
}

// IsEmpty reports whether nothing is solid.
func (l *Level) IsEmpty() bool { return len(l.Sheets)+len(l.Outlines)+len(l.Objects) == 0 }

// Sheet returns the sheet of a lattice, for a layer that has solid cells to add to it.
func (l *Level) Sheet(layer string, lattice Lattice) *Sheet {
	sheet := l.sheets[lattice]
	if sheet == nil {
		if l.sheets == nil {
			l.sheets = map[Lattice]*Sheet{}
		}
		sheet = &Sheet{Lattice: lattice}
		l.sheets[lattice] = sheet
		l.Sheets = append(l.Sheets, sheet)
	}
	sheet.Layers = appendIfNew(sheet.Layers, layer)
	return sheet
}

// appendIfNew relies on layers being read one after another.
func appendIfNew(layers []string, layer string) []string {
	if len(layers) > 0 && layers[len(layers)-1] == layer {
		return layers
	}
	return append(layers, layer)
}

// Fill makes some cells solid.
func (s *Sheet) Fill(run Run) {
	if last := len(s.Runs) - 1; last >= 0 && s.Runs[last].Row == run.Row && s.Runs[last].To == run.From {
		s.Runs[last].To = run.To
		return
	}
	s.Runs = append(s.Runs, run)
}

// AddTile adds the solid part of a tile: as cells if it fills some of its layer's, and otherwise as an outline or an object.
func (l *Level) AddTile(o Object, lattice Lattice) {
	if o.Kind == Circle || o.Kind == Polyline {
		l.AddObject(o)
		return
	}
	low, isLowWhole := lattice.cellAt(o.Center.Sub(o.Half))
	high, isHighWhole := lattice.cellAt(o.Center.Add(o.Half))
	const mostRows = 64
	if o.Kind == Box && o.Rotation == 0 && isLowWhole && isHighWhole && high.Y-low.Y <= mostRows {
		for row := int32(low.Y); row < int32(high.Y); row++ {
			l.Sheet(o.Layer, lattice).Fill(Run{row, int32(low.X), int32(high.X)})
			l.runs++
		}
		return
	}
	outline := o.outline()
	l.Outlines = append(l.Outlines, outline)
	l.OutlineLayers = appendIfNew(l.OutlineLayers, o.Layer)
	l.outlineCorners += len(outline)
}

// cellAt returns a point in cells, and whether that is the corner of one.
func (g Lattice) cellAt(p fmath.Vec) (cell fmath.Vec, isWhole bool) {
	const slack = 1e-9
	p = p.Sub(g.Offset)
	exact := fmath.Vec{X: p.X / float64(g.Width), Y: p.Y / float64(g.Height)}
	cell = fmath.Vec{X: math.Round(exact.X), Y: math.Round(exact.Y)}
	return cell, exact.Sub(cell).Abs().Sum() < slack && cell.Abs().Sum() < math.MaxInt32
}

// AddObject adds a shape that stays apart from the others. A line that goes on from the last one is joined to it.
func (l *Level) AddObject(o Object) {
	l.corners += len(o.Points)
	if last := len(l.Objects) - 1; last < 0 || !l.Objects[last].extend(&o) {
		l.Objects = append(l.Objects, o)
	}
}
