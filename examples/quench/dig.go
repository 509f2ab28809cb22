package main

import (
	"image"

	"github.com/mote-engine/mote"
)

const (
	tileSide     = 20 // pixels, as in level.tmx
	craterRadius = 36 // pixels
)

var allCells = image.Rect(0, 0, chambers*width/tileSide, height/tileSide)

// dig blasts a crater into the ground. The rock under the cannons and the fires holds.
func (c *cave) dig(at mote.Vec) error {
	dug, err := c.world.SetCellsIn(c.ground, mote.Circle{Center: at, Radius: craterRadius}, false)
	if err != nil || dug == 0 {
		return err
	}
	for _, footing := range c.footings {
		if _, err := c.world.SetCellsIn(c.ground, footing, true); err != nil {
			return err
		}
	}
	cell := image.Pt(int(at.X), int(at.Y)).Div(tileSide)
	const reach = craterRadius/tileSide + 3 // cells, with those whose edges it lays bare
	c.unpainted = c.unpainted.Union(image.Rectangle{Min: cell, Max: cell}.Inset(-reach)).Intersect(allCells)
	return c.world.Place(mote.Placement{Material: "rubble", Count: new(3 * dug), In: mote.Circle{Center: at, Radius: tileSide}, Launch: scatter})
}

// isRock reports whether a cell is solid, as all that lies outside the level is.
func (c *cave) isRock(column, row int) bool {
	rock, err := c.world.Cell(c.ground, column, row)
	return rock || err != nil
}

// addFooting keeps the cells under a box from being dug.
func (c *cave) addFooting(box mote.Box) {
	c.footings = append(c.footings, mote.Box{Min: mote.Vec{X: box.Min.X, Y: box.Max.Y}, Max: box.Max.Add(mote.Vec{Y: tileSide})})
}
