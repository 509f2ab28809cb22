package collide

// lastContact is a flight's last contact.
type lastContact struct {
	piece  *Piece
	normal Vec
	left   float64
}

const (
	// CrushGain is the most multiples of a wall's speed that a closing wedge adds to a particle's in
	// a step. Without a limit, it would squeeze the particle out at the wall's speed over the wedge's angle.
	CrushGain = 4
	// crushTouches in one step tell of a wedge of any number of walls.
	crushTouches = 128
	// stallCost is charged to the budget for meeting a moving wall with next to no time since the last contact.
	stallCost = 7
)

// crushed reports whether the moving piece that f has just met is squeezing it out of a wedge.
// It then rides on that piece instead.
func (f *Flight) crushed(piece *Piece, touch *Touch, rules Rules) bool {
	last := &f.last
	return last.piece != nil && !last.piece.MovesWith(piece) && last.left-f.Left < rules.Step/16 &&
		(last.normal.Dot(touch.Normal) < Opposed || f.touches > crushTouches) &&
		f.V.Len() > f.entry+float64(CrushGain*touch.Velocity.Len())
}

// bodyGivesWay reports whether a rigid body is crushing f against another wall. A body does not feel f, so it passes
// over f for the rest of the flight. It must not carry f through the other wall, even if that moves.
// One that lies still pinches f instead.
func (f *Flight) bodyGivesWay(piece *Piece, touch *Touch, rules Rules) bool {
	if !piece.IsAwakeBody() {
		return f.last.piece != nil && f.last.piece.IsAwakeBody() && (touch.Pinched || f.crushed(piece, touch, rules))
	}
	wedged := touch.Pinched || f.touches > crushTouches
	if wedged && f.liesStill(touch, rules) {
		touch.Pinched = true
		return false
	}
	return wedged || f.crushed(piece, touch, rules)
}

// liesStill reports whether a body that f touches is all but at rest among fixed walls. It then holds f in a crack, as it does in its sleep.
func (f *Flight) liesStill(touch *Touch, rules Rules) bool {
	const restingShare = 1.0 / 16 // Of the speed that forces give f in a step.
	return !f.Walls.AnyColliderMoves() && touch.Velocity.Len() < float64(restingShare*f.free.Len()*rules.Step)
}
