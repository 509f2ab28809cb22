package collide

// Traits is what few colliders have. The first two vectors turn with a collider that moves.
type Traits struct {
	OneWay Vec // a unit vector, or zero
	Belt   Vec // the surface slides at the part of this velocity that lies along it
	Image  Vec // leads to it from the fixed collider that it is a periodic image of
}

// IsBelt reports whether the piece's surface slides along itself.
func (c *Piece) IsBelt() bool { return c.traits != nil && c.traits.Belt != (Vec{}) }

// Belt returns the vector of a belt at a time in the step, or zero.
func (c *Piece) Belt(t float64) Vec {
	if !c.IsBelt() {
		return Vec{}
	}
	return c.turned(c.traits.Belt, t)
}

// BeltVelocity returns how fast the surface slides, within the wall's frame, where it has a normal at a time in the step.
func (c *Piece) BeltVelocity(normal Vec, t float64) Vec { return Tangential(c.Belt(t), normal) }

// Tangential returns the part of v that lies across a unit normal.
func Tangential(v, normal Vec) Vec { return v.AddScaled(normal, -v.Dot(normal)) }

// turned takes a direction from the piece's own frame into the world's, at a time in the step.
func (c *Piece) turned(v Vec, t float64) Vec {
	if c.kinematic == nil {
		return v
	}
	at := c.kinematic.poseAt(t)
	return at.Turn(v)
}
