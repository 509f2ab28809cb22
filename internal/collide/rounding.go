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

// maxEjections is how many overlapping solids eject works its way out of.
const maxEjections = 8

// eject returns the nearest place to p that is outside every solid collider.
func (w *Walls) eject(p Vec, radius float64) Vec {
	for range maxEjections {
		depth, out := 0.0, Vec{}
		if solid := w.solidAt(p); solid != nil {
			depth, out = solid.depth(p)
		}
		for _, i := range w.unbounded[w.boundsPieces:] {
			if gap, normal := w.pieces[i].Gap(p); -gap > max(depth, roundingBound(p, normal)) && !w.pieces[i].IsOneWay() {
				depth = -gap
				out = normal
			}
		}
		if depth == 0 {
			break
		}
		p = p.AddScaled(out, depth+radius)
		p = w.Space.Confine(p.AddScaled(out, 64*roundingBound(p, Vec{})), radius)
	}
	return p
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
