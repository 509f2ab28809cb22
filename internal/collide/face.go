package collide

// Face returns the plane that bounds Safe on the side that normal points away from, or nil if none does.
// The normal lies along an axis.
func (w *Walls) Face(normal Vec) *Piece {
	var face *Piece
	for _, i := range w.unbounded {
		p := &w.pieces[i]
		switch {
		case p.b != normal:
		case p.form == periodic:
			return nil
		case face == nil || p.Level() > face.Level():
			face = p
		}
	}
	return face
}

// Level returns how far a plane's surface, with its skin, is from the origin along its normal.
func (c *Piece) Level() float64 { return c.a.Dot(c.b) + c.skin }
