package collide

// A Slide moves a ball on a straight path, and along each wall that it meets: the method that games call
// collide and slide (Fauerby 2003, "Improved Collision detection and Response"). The ball crosses no wall.
//
// Call Next until it returns false. Between calls, the caller may change the velocity, or give up and take P.
type Slide struct {
	Path
	Walls  View // its Time follows the ball's, unless it is frozen
	Radius float64
	Left   float64 // seconds still to travel
	// Contacts is how many more walls, or faces that wrap, it may meet before it stops short.
	Contacts int

	// Piece and Touch describe the last wall that it met, and Carrier is the last one that moves, or nil.
	Piece, Carrier *Piece
	Touch          Touch
	// Arrived is set once it has travelled for all its time.
	Arrived bool

	fixedOnly bool // whether it ignores the walls that move
}

// Next moves the ball to the next wall, and removes the part of its velocity that points into that wall.
// It returns false when the ball has arrived, or has no contacts left.
func (s *Slide) Next() bool {
	for s.Contacts > 0 {
		s.Contacts--
		contact := s.sweep()
		if contact.Time == Never {
			s.P = s.At(s.Left)
			s.Arrived = true
			return false
		}
		s.Advance(contact.Time)
		s.Left -= contact.Time
		if !s.Walls.Frozen {
			s.Walls.Time += contact.Time
		}
		if contact.Piece.Wraps() {
			contact.Piece.Teleport(&s.Path)
			continue
		}
		s.Piece = contact.Piece
		s.Touch = s.Walls.Touch(s.Piece, &s.Path, s.Radius)
		s.V = s.Clip(s.V)
		if s.Piece.Moves() {
			s.Carrier = s.Piece
		}
		return true
	}
	return false
}

func (s *Slide) sweep() Contact {
	if s.fixedOnly {
		return s.Walls.sweep(&s.Path, s.Radius, s.Left)
	}
	return s.Walls.Sweep(&s.Path, s.Radius, s.Left)
}

// Clip returns v without the part that closes on the last wall, which may be moving.
func (s *Slide) Clip(v Vec) Vec {
	if !s.Piece.Moves() {
		return Flatten(v, s.Touch.Normal)
	}
	return Flatten(v.Sub(s.Touch.Velocity), s.Touch.Normal).Add(s.Touch.Velocity)
}

// End returns where the ball is after Next has returned false. One that stopped
// short rides on its Carrier for the rest of its time, so that the wall cannot pass over it.
func (s *Slide) End() Vec {
	if s.Arrived || s.Carrier == nil || s.Walls.Frozen {
		return s.P
	}
	end, _ := s.Walls.Ride(s.Carrier, s.P, s.Radius, s.Left)
	return end
}

// Ride returns where a moving piece carries a particle at p in the next seconds, and whether a fixed wall stops it.
func (v View) Ride(piece *Piece, p Vec, radius, seconds float64) (end Vec, pinched bool) {
	from := piece.kinematic.poseAt(v.Time)
	to := piece.kinematic.poseAt(v.Time + seconds)
	return v.shove(piece, p, to.Apply(from.Undo(p)).Sub(p), radius)
}

// Opposed is the cosine between the normals of two walls below which they crush what is between them.
const Opposed = -0.97

// shove lets a moving piece move a particle along the walls that it must give way to: the fixed ones, and for
// a rigid body every collider. It reports whether they leave the particle no way to go.
func (v View) shove(by *Piece, p, move Vec, radius float64) (end Vec, pinched bool) {
	walls := View{Walls: v.Walls, Time: v.Time, Frozen: true, SkipsAwakeBodies: true}
	s := Slide{Path: Path{P: p, V: move}, Walls: walls, Radius: radius, Left: 1, Contacts: 4, fixedOnly: !by.IsAwakeBody()}
	length := move.Len()
	for s.Next() {
		if s.Touch.Normal.Dot(move) < Opposed*length {
			break
		}
	}
	return s.P, !s.Arrived
}
