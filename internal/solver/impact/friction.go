package impact

import "github.com/mote-engine/mote/internal/collide"

// Spin is a ball's angular velocity after its impacts.
type Spin struct {
	Row  int32
	Spin Vec
}

// rub applies the friction of an impact whose normal, toward a, carried that impulse.
func (w *worker) rub(a, b *ball, normal Vec, impulse float64) {
	friction := collide.Mix(w.surface(a).Friction, w.surface(b).Friction)
	if friction == 0 {
		return
	}
	gain := collide.SpinGain(w.in.Balls.Dims)
	slip := collide.Slip(normal, a.V.Sub(b.V), a.rim.Add(b.rim))
	grip := collide.Grip(slip, 1/(a.inverseMass+b.inverseMass), gain, friction*impulse)
	turn := normal.Cross(grip).Scale(-gain)
	a.V, a.rim = a.V.AddScaled(grip, a.inverseMass), a.rim.AddScaled(turn, a.inverseMass)
	b.V, b.rim = b.V.AddScaled(grip, -b.inverseMass), b.rim.AddScaled(turn, b.inverseMass)
	a.state |= spun
	b.state |= spun
}

// rubWall applies the friction of an impact on a wall, which changed b's speed along the normal by change.
func (w *worker) rubWall(b *ball, piece *collide.Piece, normal Vec, change float64) {
	friction := piece.Friction(w.surface(b).Friction)
	if friction == 0 {
		return
	}
	gain := collide.SpinGain(w.in.Balls.Dims)
	grip := collide.Grip(collide.Slip(normal, b.V, b.rim), 1, gain, friction*change)
	b.V, b.rim = b.V.Add(collide.Flatten(grip, normal)), b.rim.AddScaled(normal.Cross(grip), -gain)
	b.state |= spun
}
