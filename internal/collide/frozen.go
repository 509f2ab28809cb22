package collide

import "github.com/mote-engine/mote/internal/pose"

// A FrozenPiece is a piece as it stands at one time. Asking it many times costs less than GapAt does.
type FrozenPiece struct {
	*Piece
	pose pose.Pose
}

// Freeze returns the piece as it stands some seconds into the step.
func (c *Piece) Freeze(time float64) FrozenPiece {
	if c.kinematic == nil {
		return FrozenPiece{Piece: c}
	}
	return FrozenPiece{c, c.kinematic.poseAt(time)}
}

// Gap is GapAt for the time at which the piece was frozen. A one-way solid is only its surface, since it may hold particles.
func (f *FrozenPiece) Gap(p Vec) (gap float64, normal Vec) {
	if f.kinematic == nil {
		gap, normal = f.Piece.Gap(p)
	} else {
		gap, normal = f.Piece.Gap(f.pose.Undo(p))
		gap, normal = gap-f.kinematic.pad, f.pose.Turn(normal)
	}
	if gap < 0 && f.IsOneWay() {
		return -gap, normal.Neg()
	}
	return gap, normal
}
