package mote

import "github.com/mote-engine/mote/internal/fmath"

// Touch is a wall or a ball that a particle touches. For the bounds, both handles are zero.
type Touch struct {
	_ struct{}

	// Collider is the collider, if it is one.
	Collider ColliderHandle
	// Ball is the ball, if it is one.
	Ball ParticleHandle
	// Point is the place, on the surface of that.
	Point Vec
	// Normal points from there to the particle. So it points up for the ground.
	Normal Vec
}

// Touches returns what a particle touches or overlaps now, or [ErrGone]: each face of a wall, and then the balls in order of id.
// That includes sensors, but nothing else that it passes through. A gap of a fiftieth of its radius still counts.
func (w *World) Touches(h ParticleHandle) ([]Touch, error) {
	at, err := w.locate(h)
	if err != nil {
		return nil, err
	}
	var touches []Touch
	for _, t := range w.sim.Touches(at) {
		touch := Touch{Collider: w.colliderHandle(t.Collider), Point: Vec(t.Point), Normal: Vec(t.Normal)}
		if t.Ball.Store != nil {
			touch.Ball = w.ParticleHandle(t.Ball.Store.ID[t.Ball.Row])
		}
		touches = append(touches, touch)
	}
	return touches, nil
}

// Depth returns how far the lowest point of a particle is below the surface of the liquid that it is in, and which liquid is nearest
// to it; or 0 and "" if it is in none. So a ball is wholly under from a depth of twice its radius. It is right to about the radius of a drop.
//
// The surface is that straight above it, against gravity, or without any, toward the top of the picture. Under a roof, it is the roof.
func (w *World) Depth(h ParticleHandle) (depth float64, liquid MaterialName, err error) {
	at, err := w.locate(h)
	if err != nil {
		return 0, "", err
	}
	up, weight := w.config.Gravity.inner().Neg().Unit()
	if weight == 0 && w.config.YAxis == YDown {
		up = fmath.Vec{Y: -1}
	} else if weight == 0 {
		up = fmath.Vec{Y: 1}
	}
	depth, material := w.sim.Depth(at, up)
	if material == nil {
		return 0, "", nil
	}
	return depth, w.materialName(material.Index), nil
}
