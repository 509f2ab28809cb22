package mote

import "cmp"

// Region is a rectangle of a picture, in pixels from its top left corner.
type Region struct {
	_ struct{}

	// X is its left side.
	X int `key:"x" default:"0"`
	// Y is its top.
	Y int `key:"y" default:"0"`
	// Width is how wide it is.
	Width int `key:"width,required"`
	// Height is how tall it is.
	Height int `key:"height,required"`
}

func (r *Region) check(check checker) {
	check.between("x", float64(r.X), 0, maxMagnitude)
	check.between("y", float64(r.Y), 0, maxMagnitude)
	check.between("width", float64(r.Width), 1, maxMagnitude)
	check.between("height", float64(r.Height), 1, maxMagnitude)
}

// Frames makes a texture a flipbook: a grid of equal frames, which play in the order of reading.
type Frames struct {
	_ struct{}

	// Columns is how many frames lie side by side.
	Columns int `key:"columns,positive" default:"1"`
	// Rows is how many lie one under another.
	Rows int `key:"rows,positive" default:"1"`
	// Count is how many of them play. Without it, all do.
	Count int `key:"count,positive"`
	// Rate plays them round and round, at so many a second. Without it, they play once over the particle's life.
	Rate float64 `key:"rate,positive"`
}

const maxFrames = 256

func (f *Frames) check(check checker) {
	check.between("columns", float64(f.Columns), 0, maxFrames)
	check.between("rows", float64(f.Rows), 0, maxFrames)
	check.nonNegative("rate", f.Rate)
	cells := float64(cmp.Or(f.Columns, 1)) * float64(cmp.Or(f.Rows, 1))
	switch {
	case f.Count < 0 || f.Count > 0 && float64(f.Count) > cells:
		check.fail("count", "is %d, but the columns and rows hold %v frames; give from 1 to that", f.Count, cells)
	case cmp.Or(float64(f.Count), cells) > maxFrames:
		check.fail("", "has more than %d frames; use fewer", maxFrames)
	}
}

func (l *Look) checkSheet(check checker) {
	if l.Region != (Region{}) {
		l.Region.check(check.under("region"))
		if l.Texture == "" {
			check.fail("region", "is a part of a texture; give one, or remove it")
		}
	}
	l.Frames.check(check.under("frames"))
	if l.Frames != (Frames{}) && l.Sprite != "" {
		check.fail("frames", "are parts of a texture, and a sprite has none; keep one")
	}
}
