package impact

import "github.com/mote-engine/mote/internal/collide"

// Spin is a ball's angular velocity after its impacts.
type Spin struct {
	Row  int32
	Spin Vec
}

// applyFriction applies the friction of an impact whose normal, toward a, carried that impulse.
func (w *worker) applyFriction(a, b *ball, normal Vec, impulse float64) {
	friction := collide.Mix(w.surface(a).Friction, w.surface(b).Friction)
	if friction == 0 {
		return
	}
	gain := collide.SpinGain(w.in.Balls.Dims)
	slip := collide.Slip(normal, a.V.Sub(b.V), a.rim.Add(b.rim))
	tangential := collide.FrictionImpulse(slip, 1/(a.inverseMass+b.inverseMass), gain, friction*impulse)
	turn := normal.Cross(tangential).Scale(-gain)
	a.V = a.V.AddScaled(tangential, a.inverseMass)
	a.rim = a.rim.AddScaled(turn, a.inverseMass)
	b.V = b.V.AddScaled(tangential, -b.inverseMass)
	b.rim = b.rim.AddScaled(turn, b.inverseMass)
	a.state |= spun
	b.state |= spun
}

// applyWallFriction applies the friction of an impact on a wall, which changed b's speed along the normal by change.
func (w *worker) applyWallFriction(b *ball, piece *collide.Piece, normal Vec, change float64) {
	friction := piece.Friction(w.surface(b).Friction)
	if friction == 0 {
		return
	}
	gain := collide.SpinGain(w.in.Balls.Dims)
	tangential := collide.FrictionImpulse(collide.Slip(normal, b.V.Sub(piece.Belt(w.now)), b.rim), 1, gain, friction*change)
	b.V = b.V.Add(collide.Flatten(tangential, normal))
	b.rim = b.rim.AddScaled(normal.Cross(tangential), -gain)
	b.state |= spun
}
