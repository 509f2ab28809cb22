package raster

// A stroke is one straight piece of a line.
type stroke struct {
	key      uint64
	from, to Point
	// enter and leave are normals of the cuts that part it from its neighbours.
	// They are zero where the line ends, which leaves it round.
	enter, leave direction
	color        Color
	additive     bool
}

type direction struct{ x, y float32 }

// between returns the unit direction from a to b, and the distance.
func between(a, b Point) (direction, float32) {
	dx, dy := b.X-a.X, b.Y-a.Y
	length := sqrt(dx*dx + dy*dy)
	if !(length > 0) {
		return direction{}, 0
	}
	return direction{dx / length, dy / length}, length
}

// joint returns the normal of the cut that halves the angle between two pieces.
// There is none if the other is missing, or doubles back.
func (d direction) joint(other direction) direction {
	if other == (direction{}) || d.x*other.x+d.y*other.y < -0.5 {
		return direction{}
	}
	return direction{d.x + other.x, d.y + other.y}
}

func (s *stroke) reach() float32 { return larger(larger(s.from.Radius, s.to.Radius), 0.5) + 0.5 }

func (b *band) stroke(s *stroke) {
	from, to, reach := &s.from, &s.to, s.reach()
	dx, dy := to.X-from.X, to.Y-from.Y
	perSquare := 1 / (dx*dx + dy*dy)
	top, bottom := span(min(from.Y, to.Y)-reach, max(from.Y, to.Y)+reach, b.top, b.bottom)
	for y := top; y < bottom; y++ {
		py := float32(y) + 0.5 - from.Y
		x0, x1 := from.X, to.X
		if dy != 0 { // only the part of the stroke within reach of this row counts
			x0, x1 = from.X+dx*unit((py-reach)/dy), from.X+dx*unit((py+reach)/dy)
		}
		if x0 > x1 {
			x0, x1 = x1, x0
		}
		left, right := span(x0-reach, x1+reach, 0, b.width)
		for x := left; x < right; x++ {
			px := float32(x) + 0.5 - from.X
			if px*s.enter.x+py*s.enter.y < 0 ||
				s.leave != (direction{}) && (float32(x)+0.5-to.X)*s.leave.x+(float32(y)+0.5-to.Y)*s.leave.y >= 0 {
				continue
			}
			t := unit((px*dx + py*dy) * perSquare)
			offX, offY := px-t*dx, py-t*dy
			// A line thinner than a pixel is drawn a pixel wide, and fainter.
			radius := from.Radius + (to.Radius-from.Radius)*t
			cover := unit(larger(radius, 0.5)+0.5-sqrt(offX*offX+offY*offY)) * unit(2*radius)
			if cover > 0 {
				i, depth := b.row(y)+x, from.Depth+(to.Depth-from.Depth)*t
				const grazing = 0.004 // of the depth: a line that lies on a surface still shows
				cover *= (from.Opacity + (to.Opacity-from.Opacity)*t) * b.visible(i, depth*(1-grazing), depth*grazing)
				b.put(i, s.color, cover, s.additive)
			}
		}
	}
}
