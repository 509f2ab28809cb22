package impact

import "github.com/mote-engine/mote/internal/collide"

const (
	// A ball is wedged when it has had wedgeImpacts in one step, and is within
	// wedgeShare of its radius of a wall that faces the moving one.
	wedgeImpacts, wedgeShare = 4, 0.25
	// It is jammed among other balls when it has had jamImpacts, and has gone less
	// than jamShare of its radius since the last.
	jamImpacts, jamShare = 32, 0x1p-8
)

// crushed reports whether a moving piece that b meets now leaves it no room.
// Bouncing would then raise its speed without end.
func (w *worker) crushed(b *ball, piece *collide.Piece) (crushed bool) {
	if b.impacts < wedgeImpacts {
		return false
	}
	if b.impacts >= jamImpacts && (w.now-b.time)*b.V.Len() < jamShare*b.radius {
		return true
	}
	p := b.positionAt(w.now)
	_, push := piece.GapAt(p, w.now)
	w.in.Walls.At(b.material, w.now).Within(p, b.radius*(1+wedgeShare), func(other *collide.Piece, _ float64, normal Vec) bool {
		crushed = !other.MovesWith(piece) && normal.Dot(push) < collide.Opposed
		return !crushed
	})
	return crushed
}
