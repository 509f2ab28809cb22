package ldtk

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/level"
)

// definitions are what a project says of all its levels. A level's own file has none.
type definitions struct {
	Layers   list[layerDefinition]
	Tilesets list[tilesetDefinition]
}

type layerDefinition struct {
	UID                              int
	TilePivotX, TilePivotY           float64
	ParallaxFactorX, ParallaxFactorY float64
	IntGridValues                    list[struct {
		Value, GroupUID int
		Identifier      string
	}]
	IntGridValuesGroups list[struct {
		UID        int
		Identifier string
	}]
}

type tilesetDefinition struct{ UID, TileGridSize int }

type layer struct {
	Name    string  `json:"__identifier"`
	Type    string  `json:"__type"`
	Columns int     `json:"__cWid"`
	Rows    int     `json:"__cHei"`
	Cell    int     `json:"__gridSize"`
	OffsetX float64 `json:"__pxTotalOffsetX"`
	OffsetY float64 `json:"__pxTotalOffsetY"`
	Tileset int     `json:"__tilesetDefUid"`

	LayerDefUID               int
	IntGridCsv                []int32
	GridTiles, AutoLayerTiles list[struct{ Px [2]float64 }]
	EntityInstances           list[struct {
		Name          string     `json:"__identifier"`
		Pivot         [2]float64 `json:"__pivot"`
		Px            [2]float64
		Width, Height float64
	}]

	definition layerDefinition
	names      map[int32][]string // of each IntGrid value: its own, and its group's
}

type reader struct {
	level.Level
	defs   *definitions
	values []string
}

func inRange(numbers ...float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return math.Abs(x) > level.MaxMagnitude })
}

func (r *reader) read(entry *levelEntry, names []string) error {
	var layers list[layer]
	if entry.hasLayers() {
		if err := json.Unmarshal(entry.LayerInstances, &layers); err != nil {
			return fmt.Errorf("is not as LDtk writes it: %w", reworded(err))
		}
	}
	if max(len(layers), len(r.defs.Layers), len(r.defs.Tilesets)) > level.MaxLayers || !inRange(entry.PxWid, entry.PxHei) {
		return fmt.Errorf("has more than %d layers or tilesets, or %g pixels a side, the limits", level.MaxLayers, level.MaxMagnitude)
	}
	r.Size = fmath.Vec{X: entry.PxWid, Y: entry.PxHei}
	choices := make([]level.Layer, len(layers))
	for i := range layers {
		choices[i] = r.prepare(&layers[i])
	}
	chosen, err := r.Choose(choices, names)
	if err != nil {
		return err
	}
	if err := r.checkValues(layers, chosen); err != nil {
		return err
	}
	cells := 0
	for _, i := range chosen {
		l := &layers[i]
		cells += len(l.IntGridCsv)
		if cells > level.MaxTiles {
			return fmt.Errorf("has more than %d cells, the limit; choose fewer layers", level.MaxTiles)
		}
		if err := cmp.Or(r.readLayer(l), r.Err()); err != nil {
			return fmt.Errorf("has a fault in layer %q: %w", l.Name, err)
		}
	}
	if r.IsEmpty() {
		r.Warn("the chosen layers hold nothing solid")
	}
	return nil
}

// prepare gives a layer its definition, and returns what it is chosen by.
func (r *reader) prepare(l *layer) level.Layer {
	l.Name = fmt.Sprintf("%.200s", l.Name)
	choice := level.Layer{Names: []string{l.Name}, IsIntGrid: l.Type == "IntGrid", IsFloor: func() bool { return r.isFloor(l) }}
	if at := slices.IndexFunc(r.defs.Layers, func(d layerDefinition) bool { return d.UID == l.LayerDefUID }); at >= 0 {
		l.definition = r.defs.Layers[at]
	}
	const mostValues = 1000
	values, groups := l.definition.IntGridValues, l.definition.IntGridValuesGroups
	l.names = map[int32][]string{}
	for _, value := range values[:min(len(values), mostValues)] {
		names := []string{value.Identifier}
		for _, group := range groups[:min(len(groups), mostValues)] {
			if group.UID == value.GroupUID {
				names = append(names, group.Identifier)
				break
			}
		}
		l.names[int32(value.Value)] = names
		choice.Contents = append(choice.Contents, names...)
	}
	return choice
}

func (r *reader) isFloor(l *layer) bool {
	covered := map[[2]float64]bool{}
	if l.Type != "IntGrid" {
		for _, tile := range slices.Concat(l.GridTiles, l.AutoLayerTiles) {
			covered[tile.Px] = true
		}
	}
	count := len(covered)
	for _, value := range l.IntGridCsv {
		if r.isSolid(l, value) {
			count++
		}
	}
	return count > 0 && float64(count) >= level.FloorShare*float64(l.Columns)*float64(l.Rows)
}

func (r *reader) isSolid(l *layer, value int32) bool {
	return value != 0 && (len(r.values) == 0 || slices.ContainsFunc(r.values, func(name string) bool { return l.isValue(value, name) }))
}

// isValue reports whether a name is an IntGrid value's number, its identifier or its group's.
func (l *layer) isValue(value int32, name string) bool {
	name = strings.TrimSpace(name)
	return name == strconv.Itoa(int(value)) || slices.ContainsFunc(l.names[value], func(own string) bool { return own != "" && strings.EqualFold(own, name) })
}

// knownValues returns the IntGrid values that are defined or used, in order.
func (l *layer) knownValues() []int32 {
	values := slices.Compact(slices.Clone(l.IntGridCsv))
	for value := range l.names {
		values = append(values, value)
	}
	slices.Sort(values)
	return slices.DeleteFunc(slices.Compact(values), func(value int32) bool { return value == 0 })
}

// checkValues refuses a value that no chosen layer has, and notes which are solid.
func (r *reader) checkValues(layers []layer, chosen []int) error {
	var all []string
	unknown := slices.Clone(r.values)
	for _, i := range chosen {
		l := &layers[i]
		var solid, open []string
		for _, value := range l.knownValues() {
			unknown = slices.DeleteFunc(unknown, func(name string) bool { return l.isValue(value, name) })
			text := strconv.Itoa(int(value))
			if names := l.names[value]; names != nil && names[0] != "" {
				text += fmt.Sprintf(" %.80q", names[0])
			}
			if r.isSolid(l, value) {
				solid = append(solid, text)
			} else {
				open = append(open, text)
			}
		}
		all = slices.Concat(all, solid, open)
		switch {
		case open != nil:
			r.Notes = append(r.Notes, fmt.Sprintf("solid values of %q: %s; left out: %s", l.Name, level.List(solid), level.List(open)))
		case len(solid) > 1:
			r.Notes = append(r.Notes, fmt.Sprintf("solid values of %q: %s; 'mote convert --value NAME' chooses among them", l.Name, level.List(solid)))
		}
	}
	if len(unknown) > 0 {
		return fmt.Errorf("has no IntGrid value %.80q in its solid layers; they have %s", unknown[0], level.List(all))
	}
	return nil
}

var errRange = fmt.Errorf("a number is not from -%g to %[1]g", level.MaxMagnitude)

func (r *reader) readLayer(l *layer) error {
	if l.Cell < 1 || !inRange(float64(l.Cell), l.OffsetX, l.OffsetY) {
		return errors.New("it needs a __gridSize of 1 or more, and a size and an offset within range")
	}
	r.Cell = cmp.Or(r.Cell, l.Cell)
	if l.definition.ParallaxFactorX != 0 || l.definition.ParallaxFactorY != 0 {
		r.Warn("layer %q: parallax is ignored", l.Name)
	}
	if r.isFloor(l) {
		r.Warn("layer %q covers nearly the whole level, which makes it one solid block", l.Name)
	}
	lattice := level.Lattice{Offset: fmath.Vec{X: l.OffsetX, Y: l.OffsetY}, Width: l.Cell, Height: l.Cell}
	switch l.Type {
	case "IntGrid":
		return r.readCells(l, lattice)
	case "Tiles", "AutoLayer":
		return r.readTiles(l, lattice)
	case "Entities":
		return r.readEntities(l, lattice.Offset)
	}
	r.Warn("layer %q is of the unknown type %.40q; it is left out", l.Name, l.Type)
	return nil
}

func (r *reader) readCells(l *layer, lattice level.Lattice) error {
	if l.Columns < 1 || float64(len(l.IntGridCsv)) != float64(l.Columns)*float64(l.Rows) {
		return fmt.Errorf("its intGridCsv has %d cells, and it is %d by %d; save it with LDtk 1.0 or later", len(l.IntGridCsv), l.Columns, l.Rows)
	}
	var sheet *level.Sheet
	for i, value := range l.IntGridCsv {
		if !r.isSolid(l, value) {
			continue
		}
		if sheet == nil {
			sheet = r.Sheet(l.Name, lattice)
		}
		column := int32(i % l.Columns)
		sheet.Fill(level.Run{Row: int32(i / l.Columns), From: column, To: column + 1})
	}
	return nil
}

// readTiles places each tile by the layer's pivot, which matters if it is not the size of a cell.
func (r *reader) readTiles(l *layer, lattice level.Lattice) error {
	side := float64(l.Cell)
	if at := slices.IndexFunc(r.defs.Tilesets, func(d tilesetDefinition) bool { return d.UID == l.Tileset }); at >= 0 {
		side = float64(max(r.defs.Tilesets[at].TileGridSize, 1))
	}
	pivot := fmath.Vec{X: l.definition.TilePivotX, Y: l.definition.TilePivotY}
	half := fmath.Vec{X: side / 2, Y: side / 2}
	shift := lattice.Offset.AddScaled(pivot, float64(l.Cell)-side).Add(half)
	for _, tile := range slices.Concat(l.GridTiles, l.AutoLayerTiles) {
		center := shift.Add(fmath.Vec{X: tile.Px[0], Y: tile.Px[1]})
		if !inRange(center.X, center.Y, side, pivot.X, pivot.Y) {
			return errRange
		}
		r.AddTile(level.Object{Kind: level.Box, Layer: l.Name, Center: center, Half: half}, lattice)
	}
	return nil
}

func (r *reader) readEntities(l *layer, offset fmath.Vec) error {
	for _, e := range l.EntityInstances {
		if !inRange(e.Px[0], e.Px[1], e.Width, e.Height, e.Pivot[0], e.Pivot[1]) {
			return errRange
		}
		center := offset.Add(fmath.Vec{X: e.Px[0] + float64((0.5-e.Pivot[0])*e.Width), Y: e.Px[1] + float64((0.5-e.Pivot[1])*e.Height)})
		r.AddObject(level.Object{Kind: level.Box, Layer: l.Name, ID: e.Name, Center: center, Half: fmath.Vec{X: e.Width / 2, Y: e.Height / 2}.Abs()})
	}
	return nil
}
