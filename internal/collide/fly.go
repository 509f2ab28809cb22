package collide

import "github.com/mote-engine/mote/internal/event"

// Flight is a particle that meets only walls, on its way through a step.
type Flight struct {
	Path
	Walls                         View // at its own time
	Radius, Restitution, Friction float64
	Left                          float64 // seconds still to travel
	// Log, if not nil, gets the momentum that its Mass gives to gauged walls.
	Log  *event.Log
	Mass float64
	// Touched is set once it has met anything, and Sticking while friction holds it still on a wall.
	Touched, Sticking bool

	free     Vec       // its acceleration when nothing holds it up
	supports [2]Vec    // normals of the walls that it slides on; zero for none
	holders  [2]*Piece // those walls
	carrier  *Piece    // the last moving wall that it met
	touches  int
	last     touched
	entry    float64 // the most speed that it can have without a moving wall's help
}

// Impact is an impact of a Flight.
type Impact struct {
	Normal Vec
	Speed  float64
	Piece  *Piece
	// Change is the speed that it gained along the normal.
	Change float64
}

// maxTouches is a particle's budget of contacts for one step. When it is
// spent, the particle waits where it is, or rides on the moving wall that it met.
const maxTouches = 4096

// Fly moves f on to its next impact and bounces it, or to the end of its time,
// when it returns false. On the way it wraps round the bounds, and slides on walls
// that it is pressed against.
func (f *Flight) Fly(rules Rules) (Impact, bool) {
	if !f.Touched {
		if f.free = f.A; f.Walls.Moves() {
			f.entry = f.V.Len() + float64(f.A.Len()*f.Left)
		}
	}
	for ; f.touches < maxTouches; f.touches++ {
		contact := f.Walls.Sweep(&f.Path, f.Radius, f.Left)
		if contact.Time == Never {
			f.pass(f.Left)
			return Impact{}, false
		}
		f.pass(contact.Time)
		f.Touched = true
		if contact.Piece.Wraps() {
			contact.Piece.Teleport(&f.Path)
		} else if strike, struck := f.meet(contact.Piece, rules); struck {
			f.touches++
			return strike, true
		}
	}
	if f.carrier != nil && !f.Walls.Frozen {
		var pinched bool
		if f.P, pinched = f.Walls.Ride(f.carrier, f.P, f.Radius, f.Left); pinched {
			f.V, f.Sticking = Vec{}, false
		}
	}
	f.spend(f.Left)
	return Impact{}, false
}

// pass moves f on by some seconds, in which it weighs on the walls that hold it.
func (f *Flight) pass(seconds float64) {
	f.Advance(seconds)
	if f.spend(seconds); f.supports[0] == (Vec{}) || f.Log == nil {
		return
	}
	weight := f.free.Sub(f.A).Scale(seconds)
	if first, second := f.supports[0], f.supports[1]; second != (Vec{}) {
		if across := second.AddScaled(first, -first.Dot(second)); across.Dot(second) > 0 {
			share := second.Scale(weight.Dot(across) / across.Dot(second))
			weight = weight.Sub(share)
			f.holders[1].LogImpulse(f.Log, share, f.Mass)
		}
	}
	f.holders[0].LogImpulse(f.Log, weight, f.Mass)
}

func (f *Flight) spend(seconds float64) {
	if f.Left -= seconds; !f.Walls.Frozen {
		f.Walls.Time += seconds
	}
}

func (f *Flight) meet(piece *Piece, rules Rules) (Impact, bool) {
	touch, before := f.Walls.Touch(piece, &f.Path, f.Radius), f.V
	var struck bool
	switch {
	case touch.Pinched: // the fixed wall wins, and the moving one passes over it
		f.V, f.A, f.supports, f.Sticking, f.carrier, f.touches = Vec{}, Vec{}, [2]Vec{}, false, nil, maxTouches
		return Impact{}, false
	case piece.mover == nil:
		struck = f.answer(piece, touch, rules)
	default:
		if struck = f.answerMover(piece, touch, rules); f.crushed(piece, &touch, rules) {
			f.V, f.A, f.supports, f.Sticking, f.touches = touch.Velocity, Vec{}, [2]Vec{}, false, maxTouches
		} else if f.last.left-f.Left < rules.Step/maxTouches {
			f.touches += stallCost
		}
	}
	f.last = touched{piece, touch.Normal, f.Left}
	if f.Log != nil {
		piece.LogImpulse(f.Log, before.Sub(f.V), f.Mass)
	}
	return Impact{touch.Normal, touch.Speed, piece, f.V.Sub(before).Dot(touch.Normal)}, struck
}

// answerMover is answer in the frame of a moving piece.
func (f *Flight) answerMover(piece *Piece, touch Touch, rules Rules) (struck bool) {
	at, p, free := piece.mover.poseAt(f.Walls.Time), f.P, f.free
	f.Path = Path{at.Undo(p), at.Unturn(f.V.Sub(touch.Velocity)), at.Unturn(f.A.Sub(touch.Acceleration))}
	f.free, f.supports = at.Unturn(free.Sub(touch.Acceleration)), [2]Vec{at.Unturn(f.supports[0]), at.Unturn(f.supports[1])}
	struck = f.answer(piece, Touch{Normal: at.Unturn(touch.Normal), Speed: touch.Speed}, rules)
	f.Path = Path{p, at.Turn(f.V).Add(touch.Velocity), free.Add(at.Turn(f.A.Sub(f.free)))}
	f.free, f.supports, f.carrier = free, [2]Vec{at.Turn(f.supports[0]), at.Turn(f.supports[1])}, piece
	return struck
}

// answer bounces f off a wall that is at rest in its frame, or sets it sliding. It reports whether that is an impact.
func (f *Flight) answer(piece *Piece, touch Touch, rules Rules) (struck bool) {
	normal, before := touch.Normal, f.V
	restitution := piece.Restitution(f.Restitution)
	press := min(normal.Dot(f.free), normal.Dot(f.A))
	lasting := rules.IsLasting(restitution*touch.Speed, press, restitution)
	if lasting {
		f.slide(piece, normal, rules)
	} else {
		f.A, f.supports = f.free, [2]Vec{}
		rules.Rebound(&f.Path, touch, restitution)
	}
	struck = rules.IsImpact(touch.Speed, press) && touch.Speed > 0x1p-21*before.Abs().Sum()
	if piece.encloses(f.P) {
		if across := piece.curving(f.V, f.P).Len(); lasting || f.V.Dot(normal) < across*glideSlope {
			speed := f.V.Len()
			if touch.Speed < 2*across*glideSlope {
				speed, struck = before.Len(), false
			}
			f.glide(piece, normal, speed, lasting)
		}
	}
	f.Sticking = false
	if friction := piece.Friction(f.Friction); friction > 0 {
		f.rub(normal, friction, f.V.Sub(before).Dot(normal))
	}
	if lasting && f.supports[1] != (Vec{}) && piece.mover != f.holders[1].mover {
		f.squeeze()
	}
	return struck
}

// Supported returns a final velocity v, less what it gained over the flight's own
// toward or away from the walls that f slides on.
func (f *Flight) Supported(v Vec) Vec {
	switch change := v.Sub(f.V); {
	case f.supports[0] == Vec{}:
		return v
	case f.Sticking:
		return f.velocityOf(f.holders[0], f.P)
	case f.supports[1] == Vec{}:
		return v.AddScaled(f.supports[0], -change.Dot(f.supports[0]))
	case f.carrier != nil:
		return f.V
	case f.V == Vec{} && f.A == Vec{}:
		return Vec{}
	}
	crease, _ := f.supports[0].Cross(f.supports[1]).Unit()
	return crease.Scale(crease.Dot(v))
}

// velocityOf returns that of a piece's frame at p.
func (f *Flight) velocityOf(piece *Piece, p Vec) Vec {
	if piece.mover == nil || f.Walls.Frozen {
		return Vec{}
	}
	rates := piece.Rates(f.Walls.Time)
	return rates.VelocityAt(p)
}
