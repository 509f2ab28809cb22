package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/pose"
)

// chordSlope is the least slope at which a particle leaves a concave wall.
// Sliding would take endless contacts; this takes 32 a radian, and strays
// from the wall by 1/8000 of its radius.
const chordSlope = 1.0 / 64

// followChord sends f along a chord of a concave wall, at a speed.
//
// One that is pressed on the wall slides on the chord itself, so that its support does
// no work; and the chord ends where the flight will, so that it has no height to drop from.
func (f *Flight) followChord(piece *Piece, normal Vec, speed float64, pressed bool) {
	f.V = f.V.AddScaled(normal, -f.V.Dot(normal))
	ahead, across := piece.curving(f.V, f.P).Unit()
	slope := float64(chordSlope)
	if pressed {
		downhill, pull := piece.curving(f.A, f.P).Unit()
		if across == 0 && pull == 0 {
			return
		} else if across == 0 {
			ahead = downhill
		}
		room := piece.room(f.P, f.Radius)
		slope = min(slope, (across+float64(pull*f.Left/2))*f.Left/(2*room))
		chord, _ := normal.AddScaled(ahead, -slope).Unit()
		f.A = f.free.AddScaled(chord, -min(0, f.free.Dot(chord)))
		f.supports[0] = chord
		if other := f.supports[1]; other != (Vec{}) {
			crease, _ := chord.Cross(other).Unit()
			f.V = crease.Scale(math.Copysign(speed, crease.Dot(f.V)))
			f.A = crease.Scale(crease.Dot(f.free))
			return
		}
	}
	if heading, length := f.V.AddScaled(normal, across*slope).Unit(); length > 0 {
		f.V = Flatten(heading.Scale(speed), normal)
	}
}

// slide puts f in lasting contact with a wall, for the rest of its flight.
func (f *Flight) slide(piece *Piece, normal Vec, rules Rules) {
	if normal.Dot(f.free) < 0 {
		f.A = f.free
	}
	f.V, f.A = Flatten(f.V, normal), Flatten(f.A, normal)
	earlier := f.supports
	pieces := f.supportPieces
	f.supports = [2]Vec{normal}
	f.supportPieces = [2]*Piece{piece}
	for k, other := range earlier {
		crease, sine := other.Cross(normal).Unit()
		if pieces[k] == piece || sine < 1e-3 || f.A.Dot(other) >= 0 {
			continue
		}
		// It is pressed back toward the earlier wall. Unless it is getting away, both hold it.
		along := crease.Scale(crease.Dot(f.V))
		if f.V.Dot(other) > 0 && f.V.Sub(along).Len() > f.free.Len()*rules.Step/8 {
			continue
		}
		if f.supports[1] != (Vec{}) {
			f.V, f.A = Vec{}, Vec{} // three walls leave no way to move
			return
		}
		f.V, f.A = along, crease.Scale(crease.Dot(f.A))
		f.supports[1] = other
		f.supportPieces[1] = pieces[k]
	}
}

// applyFriction applies Coulomb friction: to the change of speed along the normal that a wall
// has just made, and, if f slides on it, to its weight for the rest of the flight.
func (f *Flight) applyFriction(normal Vec, friction, change float64) {
	if f.supports[0] != (Vec{}) {
		normal = f.supports[0]
	}
	along := func(v Vec) Vec { return v.AddScaled(normal, -v.Dot(normal)) }
	f.V = Flatten(f.V.Sub(Limited(along(f.V), friction*max(change, 0))), normal)
	if f.supports[0] == (Vec{}) || f.Left <= 0 {
		return
	}
	weight := max(0, f.A.Sub(f.free).Dot(normal))
	if f.supports[1] != (Vec{}) {
		weight = f.A.Sub(f.free).Len()
	}
	// If friction can stop it, it takes the rest of the flight to do so.
	stopping := along(f.A.AddScaled(f.V, 1/f.Left))
	f.Sticking = stopping.Len() <= friction*weight
	f.A = Flatten(f.A.Sub(Limited(stopping, friction*weight)), normal)
}

// squeeze gives f, which two walls hold, the velocity that keeps it on both though they
// move differently. It is in the frame of the first.
func (f *Flight) squeeze() {
	var at pose.Pose
	if m := f.supportPieces[0].kinematic; m != nil {
		at = m.poseAt(f.Walls.Time)
	}
	p := at.Apply(f.P)
	first := f.supports[0]
	second := f.supports[1]
	closing := at.Unturn(f.velocityOf(f.supportPieces[1], p).Sub(f.velocityOf(f.supportPieces[0], p))).Dot(second)
	if facing := first.Dot(second); facing > Opposed && facing < -Opposed {
		across := second.AddScaled(first, -facing)
		f.V = f.V.AddScaled(across, closing/across.Dot(second))
		f.Sticking = false
	}
}
