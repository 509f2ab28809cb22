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

// Gap is GapAt for the time at which the piece was frozen.
func (f *FrozenPiece) Gap(p Vec) (float64, Vec) {
	if f.kinematic == nil {
		return f.Piece.Gap(p)
	}
	gap, normal := f.Piece.Gap(f.pose.Undo(p))
	return gap - f.kinematic.pad, f.pose.Turn(normal)
}
