package geom

import "math"

// Flight is a particle that meets only walls, on its way through a step.
type Flight struct {
	Path
	Radius, Restitution float64
	Left                float64 // seconds still to travel
	// Touched is set once it has met anything.
	Touched bool

	free     Vec       // its acceleration when nothing holds it up
	supports [2]Vec    // normals of the walls that it slides on; zero for none
	holders  [2]*Piece // those walls
	touches  int
}

// Strike is an impact of a Flight.
type Strike struct {
	Touch
	Piece *Piece
	// Change is the speed that it gained along the normal.
	Change float64
}

const (
	// maxTouches is a particle's budget of contacts for one step. When it is
	// spent, the particle waits where it is.
	maxTouches = 4096
	// glideSlope is the least slope at which a particle leaves a concave wall.
	// Sliding would take endless contacts; this takes 32 a radian, and strays
	// from the wall by 1/8000 of its radius.
	glideSlope = 1.0 / 64
)

// Fly moves f on to its next impact and bounces it, or to the end of its time,
// when it returns false. On the way it wraps round the bounds, and slides on walls
// that it is pressed against.
func (w *Walls) Fly(f *Flight, rules Rules) (Strike, bool) {
	if !f.Touched {
		f.free = f.A
	}
	for ; f.touches < maxTouches; f.touches++ {
		contact := w.Sweep(&f.Path, f.Radius, f.Left)
		if contact.Time == Never {
			f.Advance(f.Left)
			break
		}
		f.Advance(contact.Time)
		f.Left -= contact.Time
		f.Touched = true
		if contact.Piece.Wraps() {
			contact.Piece.Carry(&f.Path)
		} else if strike, struck := f.meet(contact.Piece, rules); struck {
			f.touches++
			return strike, true
		}
	}
	f.Left = 0
	return Strike{}, false
}

func (f *Flight) meet(piece *Piece, rules Rules) (Strike, bool) {
	touch := piece.Touch(&f.Path, f.Radius)
	normal, before := touch.Normal, f.V
	restitution := piece.Restitution(f.Restitution)
	press := min(normal.Dot(f.free), normal.Dot(f.A))
	concave := piece.encloses(f.P)
	lasting := rules.Lasting(restitution*touch.Speed, press, restitution)
	if lasting {
		f.slide(piece, normal, rules)
	} else {
		f.A, f.supports = f.free, [2]Vec{}
		rules.Rebound(&f.Path, touch, restitution)
	}
	struck := rules.Struck(touch.Speed, press) && touch.Speed > 0x1p-21*before.Abs().Sum()
	if across := piece.radial(f.V).Len(); concave && (lasting || f.V.Dot(normal) < across*glideSlope) {
		speed := f.V.Len()
		if touch.Speed < 2*across*glideSlope {
			speed, struck = before.Len(), false
		}
		f.glide(piece, normal, speed, lasting)
	}
	return Strike{touch, piece, f.V.Sub(before).Dot(normal)}, struck
}

// glide sends f along a chord of a concave wall, at a speed.
//
// One that is pressed on the wall slides on the chord itself, so that its support does
// no work; and the chord ends where the flight will, so that it has no height to drop from.
func (f *Flight) glide(piece *Piece, normal Vec, speed float64, pressed bool) {
	f.V = f.V.AddScaled(normal, -f.V.Dot(normal))
	ahead, across := piece.radial(f.V).Unit()
	slope := float64(glideSlope)
	if pressed {
		downhill, pull := piece.radial(f.A).Unit()
		if across == 0 && pull == 0 {
			return
		} else if across == 0 {
			ahead = downhill
		}
		room := max(piece.radius-f.Radius, piece.skin)
		slope = min(slope, (across+float64(pull*f.Left/2))*f.Left/(2*room))
		chord, _ := normal.AddScaled(ahead, -slope).Unit()
		f.A, f.supports[0] = f.free.AddScaled(chord, -min(0, f.free.Dot(chord))), chord
		if other := f.supports[1]; other != (Vec{}) {
			crease, _ := chord.Cross(other).Unit()
			f.V, f.A = crease.Scale(math.Copysign(speed, crease.Dot(f.V))), crease.Scale(crease.Dot(f.free))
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
	earlier, holders := f.supports, f.holders
	f.supports, f.holders = [2]Vec{normal}, [2]*Piece{piece}
	for k, other := range earlier {
		crease, sine := other.Cross(normal).Unit()
		if holders[k] == piece || sine < 1e-3 || f.A.Dot(other) >= 0 {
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
		f.supports[1], f.holders[1] = other, holders[k]
	}
}

// Supported returns a final velocity v, less what it gained over the flight's own
// toward or away from the walls that f slides on.
func (f *Flight) Supported(v Vec) Vec {
	switch change := v.Sub(f.V); {
	case f.supports[0] == Vec{}:
		return v
	case f.supports[1] == Vec{}:
		return v.AddScaled(f.supports[0], -change.Dot(f.supports[0]))
	case f.V == Vec{} && f.A == Vec{}:
		return Vec{}
	}
	crease, _ := f.supports[0].Cross(f.supports[1]).Unit()
	return crease.Scale(crease.Dot(v))
}
