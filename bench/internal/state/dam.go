package state

import (
	"math"
	"slices"
)

// The shape of one dam break: a column of water against the left end of its stretch of tank.
const (
	damWidth    = 2.5
	damStretch  = 10
	damHeadroom = 20 // above any splash
)

// Dam is a row of columns of water, each Across particles wide and twice as many high.
type Dam struct{ Columns, Across int }

// Spacing is the distance between particles at the start.
func (d Dam) Spacing() float64 { return damWidth / float64(d.Across) }

// Count is the number of particles.
func (d Dam) Count() int { return 2 * d.Columns * d.Across * d.Across }

// Size is the far corner of the tank.
func (d Dam) Size() Vec { return Vec{damStretch * float64(d.Columns), damHeadroom} }

// Start returns the particles, at rest.
func (d Dam) Start() []Ball {
	drops := make([]Ball, 0, d.Count())
	for column := range d.Columns {
		for i := range 2 * d.Across * d.Across {
			x, y := (float64(i%d.Across)+0.5)*d.Spacing(), (float64(i/d.Across)+0.5)*d.Spacing()
			drops = append(drops, Ball{Pos: Vec{float64(float32(x + damStretch*float64(column))), float64(float32(y))}})
		}
	}
	return drops
}

// Volume returns the share of the starting volume that drops fill, from their positions alone.
//
// It is the mean height of the water times the width. A breaking wave has air under it, so the height
// of each strip of the tank is the sum of its unbroken runs of drops, each from its bottom layer to its top one.
func (d Dam) Volume(drops []Ball) float64 {
	const (
		layer = 2 // drops across a strip
		gap   = 3 // spacings, which count as air
	)
	width := layer * d.Spacing()
	strips := make([][]float64, int(math.Round(d.Size()[0]/width)))
	for _, drop := range drops {
		if x, y := drop.Pos[0]/width, drop.Pos[1]; x >= 0 && x < float64(len(strips)) && y >= 0 && y <= damHeadroom {
			strips[int(x)] = append(strips[int(x)], y/d.Spacing())
		}
	}
	height := 0.0
	for _, ys := range strips {
		slices.Sort(ys)
		for len(ys) > 0 {
			n := 1
			for n < len(ys) && ys[n]-ys[n-1] < gap {
				n++
			}
			if n <= layer { // spray
				height += float64(n) / layer
			} else {
				height += (ys[n-1]+ys[n-2]-ys[1]-ys[0])/layer + 1
			}
			ys = ys[n:]
		}
	}
	return height * layer / float64(d.Count())
}
