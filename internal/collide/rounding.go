package collide

// roundingBound returns how far rounding p to float32 can move it along normal, twice
// over; or in any direction, if normal is zero.
func roundingBound(p, normal Vec) float64 {
	if normal == (Vec{}) {
		return float64(0x1p-23 * p.Abs().Sum())
	}
	return float64(0x1p-23 * p.Abs().Dot(normal.Abs()))
}

// maxNudges is how often RoundPosition pushes a position clear. One is enough, but in a corner.
const maxNudges = 6

// RoundPosition rounds the end of a particle's step to float32, on the same side of
// every wall. Where no such place is near, as deep in a sharp corner, it returns
// start: the particle stays where the step found it. Kinematic colliders need no care: their pads cover rounding.
func (w *Walls) RoundPosition(end, start Vec, radius float64) Vec {
	p := w.Space.Confine(end, radius).Rounded()
	if w.simplePieces == w.boundsPieces {
		return p
	}
	for range maxNudges {
		push, safe := w.nudge(p, radius)
		if !safe {
			break
		}
		if push == (Vec{}) {
			return p
		}
		p = w.Space.Confine(p.Add(push), radius).Rounded()
	}
	if _, safe := w.nudge(p, radius); !safe {
		if _, wasSafe := w.nudge(start, radius); wasSafe {
			return start
		}
	}
	return p
}

// nudge returns a push out of a collider that rounding has sunk p into, and
// whether p is so far from every thin wall that its side is certain.
func (w *Walls) nudge(p Vec, radius float64) (push Vec, safe bool) {
	safe = true
	w.within(p, radius, func(piece *Piece, gap float64, normal Vec) bool {
		if piece.Collider == 0 {
			return true
		}
		blur := roundingBound(p, normal)
		if sunk := radius - gap; sunk <= piece.skin+float64(4*blur) {
			push = normal.Scale(sunk + blur)
		}
		safe = gap > -piece.skin/2 || piece.skin < blur || piece.IsOneWay() // Only its front is visited.
		return safe
	})
	return push, safe
}

// chooseSide is View.ChooseSide for the fixed walls.
func (w *Walls) chooseSide(p, v Vec) Vec {
	moved := p
	w.within(p, 0, func(piece *Piece, gap float64, normal Vec) bool {
		distance := gap + piece.skin
		if piece.skin > 0 && distance >= 0 && distance < piece.skin/2 {
			through := p.AddScaled(normal, -2*piece.skin)
			if beyond, _ := piece.Gap(through); v.Dot(normal) < 0 && beyond > 0 && w.solidAt(through) == nil {
				normal = normal.Neg()
			}
			moved = moved.AddScaled(normal, 2*piece.skin)
		}
		return true
	})
	return moved
}
