package collide

import "github.com/mote-engine/mote/internal/event"

// Flight is a particle that meets only walls, on its way through a step.
type Flight struct {
	Path
	Walls                         View // at its own time
	Radius, Restitution, Friction float64
	Left                          float64 // seconds still to travel
	// Log, if not nil, gets the momentum that its Mass gives to walls that measure force.
	Log  *event.Log
	Mass float64
	// Legs, if not nil, gets each leg of its way.
	Legs *[]Leg
	// Touched is set once it has met anything, and Sticking while friction holds it still on a wall.
	Touched, Sticking bool

	free          Vec       // its acceleration when nothing holds it up
	supports      [2]Vec    // normals of the walls that it slides on; zero for none
	supportPieces [2]*Piece // those walls
	carrier       *Piece    // the last moving wall that it met
	touches       int
	last          lastContact
	entry         float64 // the most speed that it can have without a moving wall's help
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
		f.free = f.A
		if f.Walls.Moves() {
			f.entry = f.V.Len() + float64(f.A.Len()*f.Left)
		}
	}
	for ; f.touches < maxTouches; f.touches++ {
		contact := f.Walls.Sweep(&f.Path, f.Radius, f.Left)
		if contact.Time == Never {
			f.travel(f.Left)
			return Impact{}, false
		}
		f.travel(contact.Time)
		f.Touched = true
		if contact.Piece.Wraps() {
			contact.Piece.Teleport(&f.Path)
		} else if impact, isImpact := f.resolve(contact.Piece, rules); isImpact {
			f.touches++
			return impact, true
		}
	}
	if f.carrier != nil && !f.Walls.Frozen {
		var pinched bool
		f.P, pinched = f.Walls.Ride(f.carrier, f.P, f.Radius, f.Left)
		if pinched {
			f.V = Vec{}
			f.Sticking = false
		}
	}
	f.useTime(f.Left)
	return Impact{}, false
}

// travel moves f on by some seconds, in which it weighs on the walls that hold it.
func (f *Flight) travel(seconds float64) {
	if f.Legs != nil {
		*f.Legs = append(*f.Legs, Leg{f.Path, Span{f.Walls.Time, f.Walls.Time + seconds}})
	}
	f.Advance(seconds)
	f.useTime(seconds)
	if f.supports[0] == (Vec{}) || f.Log == nil {
		return
	}
	mean := f.P.AddScaled(f.V.AddScaled(f.A, -seconds/3), -seconds/2) // of its positions
	halfway := f.Walls.Time - float64(seconds/2)
	weight := f.free.Sub(f.A).Scale(seconds)
	if first, second := f.supports[0], f.supports[1]; second != (Vec{}) {
		if across := second.AddScaled(first, -first.Dot(second)); across.Dot(second) > 0 {
			share := second.Scale(weight.Dot(across) / across.Dot(second))
			weight = weight.Sub(share)
			f.supportPieces[1].LogImpulse(f.Log, share, f.Mass, mean, halfway)
		}
	}
	f.supportPieces[0].LogImpulse(f.Log, weight, f.Mass, mean, halfway)
}

func (f *Flight) useTime(seconds float64) {
	f.Left -= seconds
	if !f.Walls.Frozen {
		f.Walls.Time += seconds
	}
}

func (f *Flight) resolve(piece *Piece, rules Rules) (Impact, bool) {
	touch := f.Walls.Touch(piece, &f.Path, f.Radius)
	before := f.V
	var isImpact bool
	switch {
	case f.bodyGivesWay(piece, &touch, rules):
		f.A = f.free
		f.supports = [2]Vec{}
		f.Sticking = false
		f.carrier = nil
		f.last = lastContact{}
		f.Walls.SkipsAwakeBodies = true
		return Impact{}, false
	case touch.Pinched: // the fixed wall wins, and the moving one passes over it
		f.V = Vec{}
		f.A = Vec{}
		f.supports = [2]Vec{}
		f.Sticking = false
		f.carrier = nil
		f.touches = maxTouches
		return Impact{}, false
	case piece.kinematic == nil:
		isImpact = f.respond(piece, touch, rules)
	default:
		isImpact = f.respondToMoving(piece, touch, rules)
		if f.crushed(piece, &touch, rules) {
			f.V = touch.Velocity
			f.A = Vec{}
			f.supports = [2]Vec{}
			f.Sticking = false
			f.touches = maxTouches
		} else if f.last.left-f.Left < rules.Step/maxTouches {
			f.touches += stallCost
		}
	}
	f.last = lastContact{piece, touch.Normal, f.Left}
	if f.Log != nil {
		piece.LogImpulse(f.Log, before.Sub(f.V), f.Mass, f.P, f.Walls.Time)
	}
	return Impact{touch.Normal, touch.Speed, piece, f.V.Sub(before).Dot(touch.Normal)}, isImpact
}

// respondToMoving is respond in the frame of a moving piece.
func (f *Flight) respondToMoving(piece *Piece, touch Touch, rules Rules) (isImpact bool) {
	at := piece.kinematic.poseAt(f.Walls.Time)
	p := f.P
	free := f.free
	f.Path = Path{at.Undo(p), at.Unturn(f.V.Sub(touch.Velocity)), at.Unturn(f.A.Sub(touch.Acceleration))}
	f.free = at.Unturn(free.Sub(touch.Acceleration))
	f.supports = [2]Vec{at.Unturn(f.supports[0]), at.Unturn(f.supports[1])}
	isImpact = f.respond(piece, Touch{Normal: at.Unturn(touch.Normal), Speed: touch.Speed}, rules)
	f.Path = Path{p, at.Turn(f.V).Add(touch.Velocity), free.Add(at.Turn(f.A.Sub(f.free)))}
	f.free = free
	f.supports = [2]Vec{at.Turn(f.supports[0]), at.Turn(f.supports[1])}
	f.carrier = piece
	return isImpact
}

// respond bounces f off a wall that is at rest in its frame, or sets it sliding. It reports whether that is an impact.
func (f *Flight) respond(piece *Piece, touch Touch, rules Rules) (isImpact bool) {
	normal, before := touch.Normal, f.V
	restitution := piece.Restitution(f.Restitution)
	press := min(normal.Dot(f.free), normal.Dot(f.A))
	lasting := rules.IsLasting(restitution*touch.Speed, press, restitution)
	if lasting && piece.holdsInTip(f.P, f.V, f.free, rules.Step) {
		f.V = Vec{}
		f.A = Vec{}
		f.supports = [2]Vec{normal}
		f.supportPieces = [2]*Piece{piece}
		f.Sticking = true
		return false
	}
	if lasting {
		f.slide(piece, normal, rules)
	} else {
		f.A = f.free
		f.supports = [2]Vec{}
		rules.Rebound(&f.Path, touch, restitution)
	}
	isImpact = rules.IsImpact(touch.Speed, press) && touch.Speed > 0x1p-21*before.Abs().Sum()
	if piece.encloses(f.P) {
		if across := piece.curving(f.V, f.P).Len(); lasting || f.V.Dot(normal) < across*chordSlope {
			speed := f.V.Len()
			if touch.Speed < 2*across*chordSlope {
				speed = before.Len()
				isImpact = false
			}
			f.followChord(piece, normal, speed, lasting)
		}
	}
	f.Sticking = false
	if friction := piece.Friction(f.Friction); friction > 0 {
		change := f.V.Sub(before).Dot(normal)
		if piece.IsBelt() { // Its vector is in its own frame, as f now is.
			belt := Tangential(piece.traits.Belt, normal)
			f.V = f.V.Sub(belt)
			f.applyFriction(normal, friction, change)
			f.V = Flatten(f.V.Add(belt), normal)
		} else {
			f.applyFriction(normal, friction, change)
		}
	}
	if lasting && f.supports[1] != (Vec{}) && piece.kinematic != f.supportPieces[1].kinematic {
		f.squeeze()
	}
	return isImpact
}

// Supported returns a final velocity v, less what it gained over the flight's own
// toward or away from the walls that f slides on.
func (f *Flight) Supported(v Vec) Vec {
	switch change := v.Sub(f.V); {
	case f.supports[0] == Vec{}:
		return v
	case f.Sticking && f.supportPieces[0].IsBelt():
		return f.V
	case f.Sticking:
		return f.velocityOf(f.supportPieces[0], f.P)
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
	if piece.kinematic == nil || f.Walls.Frozen {
		return Vec{}
	}
	rates := piece.Rates(f.Walls.Time)
	return rates.VelocityAt(p)
}
