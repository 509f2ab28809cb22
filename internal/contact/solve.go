package contact

import "github.com/mote-engine/mote/internal/geom"

const (
	// springPhase is the springs' frequency × the substep that they are tuned to,
	// in radians. One iteration a substep stays calm up to about 1.
	springPhase = 0.85
	// springDamping is their damping ratio: far overdamped, so that nothing rings.
	springDamping = 5
)

// A spring turns an implicit step of dv/dt = -ω² x - 2ζω v into a correction
// of the impulse λ so far: Δλ = -massScale m (v + rate x) - leak λ.
// With c = h ω (2ζ + h ω): rate = ω / (2ζ + h ω), massScale = c / (1 + c), leak = 1 / (1 + c).
type spring struct{ rate, massScale, leak float64 }

// newSpring returns the spring for a substep of h seconds, which is some share of the one it is tuned to.
func newSpring(h, share float64) spring {
	phase := float64(springPhase * share)
	c := float64(phase * (2*springDamping + phase))
	return spring{rate: phase / h / (2*springDamping + phase), massScale: c / (1 + c), leak: 1 / (1 + c)}
}

// accelerate applies forces, and then what each link pushed with last time.
func (s *Solver) accelerate() {
	for i := range s.bodies {
		switch b := &s.bodies[i]; {
		case b.first < s.substep:
			b.v = b.gain.AddScaled(b.v, b.keep)
		case b.first == s.substep:
			b.v = b.v.AddScaled(b.gain.AddScaled(b.v, b.keep-1), b.share)
		}
	}
	for i := range s.links {
		if l := &s.links[i]; l.force > 0 {
			s.push(l, l.force*s.h)
		}
	}
}

// push applies an impulse through a link.
func (s *Solver) push(l *link, impulse float64) {
	a := &s.bodies[l.a]
	a.v = a.v.AddScaled(l.normal, impulse*a.inverseMass)
	if l.wall == nil {
		b := &s.bodies[l.b]
		b.v = b.v.AddScaled(l.normal, -impulse*b.inverseMass)
	}
}

// solve corrects every link's impulse once.
func (s *Solver) solve() {
	perSecond, virial := 1/s.h, 0.0
	for i := range s.links {
		l := &s.links[i]
		if !l.open {
			continue
		}
		a, b := &s.bodies[l.a], &s.bodies[l.b]
		l.allowance = min(l.allowance, max(0, -l.gap))
		gap, impulse, parting := l.gap+l.allowance, float64(l.force*s.h), a.v.Dot(l.normal)
		if l.wall == nil {
			parting -= b.v.Dot(l.normal)
		}
		var change float64
		switch {
		case gap > 0:
			change = -float64(l.mass * (parting + float64(gap*perSecond)))
		case l.wall != nil:
			change = -float64(l.mass * (parting + float64(gap*s.spring.rate)))
		default:
			change = -float64(s.spring.massScale*l.mass*(parting+float64(gap*s.spring.rate))) - float64(s.spring.leak*impulse)
		}
		if impulse+change <= 0 {
			if l.force = 0; impulse > 0 {
				s.push(l, -impulse)
			}
			continue
		}
		s.push(l, change)
		l.force, a.loaded, b.loaded = (impulse+change)*perSecond, true, true
		if l.wall == nil {
			a.touched, b.touched = true, true
			virial += float64((impulse + change) * (l.gap + a.radius + b.radius))
		} else if gap == 0 {
			a.v = a.v.AddScaled(l.normal, -a.v.Dot(l.normal)) // exactly, so that rest is exact
		}
	}
	s.Log.Virial.Add(virial)
}

// move takes every body through the substep.
func (s *Solver) move() {
	for i := range s.bodies {
		switch b := &s.bodies[i]; {
		case b.first < s.substep:
			s.displace(b, b.v.Scale(s.h))
		case b.first == s.substep:
			s.displace(b, b.v.Scale(s.h*b.share))
		}
	}
}

// displace moves a body. Whatever the solver did, its core does not enter a wall.
func (s *Solver) displace(b *body, move Vec) {
	core := float64(b.radius / 2)
	room := min(core-b.sunk, b.margin)
	b.sunk = 0
	if room > 0 && move.Dot(move) < room*room {
		b.p = b.p.Add(move)
		return
	}
	path, left := geom.Path{P: b.p, V: move}, 1.0
	for range maxSlides {
		contact := s.in.Walls.Sweep(&path, core, left)
		if contact.Time == geom.Never {
			path.Advance(left)
			break
		}
		path.Advance(contact.Time)
		left -= contact.Time
		if contact.Piece.Wraps() {
			contact.Piece.Carry(&path)
			continue
		}
		normal := contact.Piece.Touch(&path, core).Normal
		path.V, b.v = geom.Flatten(path.V, normal), geom.Flatten(b.v, normal)
		b.loaded = true
	}
	b.p = path.P
}

// maxSlides is how many walls one move slides along before it stops short.
const maxSlides = 4
