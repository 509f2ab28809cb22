package sim

import (
	"iter"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// A particle is at rest if its peak speed over half a second is slow beside a fall by its own diameter d, whose speed is sqrt(g d).
// So nothing sleeps without a force to hold it, and no pendulum sleeps at its turning point.
const (
	restSeconds = 0.5
	// ballRest and dropRest are shares of that speed. A pond is judged by the mean of its drops, each of which may be dropSlack times faster.
	ballRest, dropRest, dropSlack = 1e-3, 1e-2, 15
	// glideRest, in diameters a second, also bounds a ball's speed and that of a puddle that moves as one, since a slow glide never ends.
	glideRest = 0.005
	// creepRest is a share of g d² / ν. A liquid of the viscosity ν creeps faster than that until it is level, and so does a ball in it.
	creepRest = 2e-4
	// peakInterval is the number of steps between samples of the speeds.
	peakInterval = 4
)

// restInterval returns the number of steps between searches for islands at rest.
func (c *Config) restInterval() int64 {
	const leastSamples, mostSamples = 4, 256
	return peakInterval * int64(fmath.Clamp(math.Ceil(restSeconds/c.Step/peakInterval), leastSamples, mostSamples))
}

// awakeStores yields the stores whose particles could fall asleep: the balls', and then each liquid's.
func (s *State) awakeStores() iter.Seq[*particles.Store] {
	return func(yield func(*particles.Store) bool) {
		more := yield(s.Balls)
		for i := 0; i < len(s.Materials) && more; i++ {
			if m := &s.Materials[i]; m.Kind == Liquid {
				more = yield(m.Store)
			}
		}
	}
}

// mayRest reports whether the world has lasting contacts, liquid, or bodies that are awake.
func (w *World) mayRest() bool { return w.held+len(w.engine.liquids)+len(w.engine.bodies.awake) > 0 }

// recordPeaks raises the particles' peaks to their present speeds. A ball's includes that of its rim.
func recordPeaks(s *particles.Store) {
	s.AddPeak()
	x, y, z := s.Vel[0], s.Vel[1], s.Vel[2]
	for i, peak := range s.Peak {
		square := float32(x[i]*x[i]) + float32(y[i]*y[i])
		if z != nil {
			square += float32(z[i] * z[i])
		}
		if s.Spin[0] != nil {
			square += rimSquare(s, i)
		}
		if square > peak {
			s.Peak[i] = min(square, particles.NoPeak)
		}
	}
}

// markSeparating rules out rest for the balls that began inside each other. The solver parts those without giving them any speed.
func (w *World) markSeparating() {
	c := &w.Contacts
	for owner := 0; owner < len(c.Owners) && len(c.InitialOverlap) > 0; owner++ {
		for i := c.First[owner]; i < c.First[owner+1]; i++ {
			if c.InitialOverlap[i] == 0 {
				continue
			}
			for _, id := range [...]uint64{c.Owners[owner], c.Owners[c.Other[i]]} {
				if row := w.Balls.Find(id); row >= 0 {
					w.Balls.Peak[row] = particles.NoPeak
				}
			}
		}
	}
}

// rimSquare returns the square of the speed of a ball's rim about its centre.
func rimSquare(s *particles.Store, row int) float32 {
	rim := s.Spin.At(row).Scale(float64(s.Radius[row]))
	return float32(rim.Dot(rim))
}

// A rest sums up how still some particles are.
type rest struct {
	// restless is whether any of them rules sleep out.
	restless bool
	// afloat is whether any is a ball or a body that no contact holds, which only liquid can keep at rest.
	afloat bool
	drops  int
	// These are sums over the drops: of their peaks over their limits, of their velocities over their diameters, and of the squares of those.
	agitation float64
	drift     fmath.Vec
	squares   float64
	// creep is the greatest peak speed over g d², and viscosity the greatest of any liquid.
	creep, viscosity float64
}

// measureRest adds the particle in a row to a sum.
func (w *World) measureRest(r *rest, s *particles.Store, row int, weight float64) {
	if r.restless {
		return
	}
	peak := s.Peak[row]
	if s.Spin[0] != nil {
		// A spin that does not slow rubs on nothing, as a top's does not. The ball keeps it in its sleep.
		peak = max(peak-rimSquare(s, row), 0)
	}
	speed := math.Sqrt(float64(peak))
	diameter := 2 * float64(s.Radius[row])
	fall := math.Sqrt(weight * diameter)
	if s == w.Balls {
		// Far from the origin, the rounding of positions alone keeps a pile rocking at up to one float32 spacing a step.
		rounding := 0x1p-23 * s.Pos.At(row).Abs().Sum() / w.Config.Step
		r.restless = speed > max(min(ballRest*fall, glideRest*diameter), rounding)
		r.afloat = r.afloat || s.Flags[row]&(particles.Held|particles.Stuck) == 0
	} else {
		r.restless = speed > dropSlack*dropRest*fall
		r.drops++
		rate := s.Vel.At(row).Scale(1 / diameter)
		r.drift = r.drift.Add(rate)
		r.squares += rate.Dot(rate)
		r.viscosity = max(r.viscosity, w.Materials[s.Material[row]].Viscosity)
	}
	if speed == 0 || r.restless {
		return
	}
	if s != w.Balls {
		r.agitation += speed / (dropRest * fall)
	}
	r.creep = max(r.creep, speed/(weight*diameter*diameter))
}

func (r *rest) include(other *rest) {
	r.restless = r.restless || other.restless
	r.afloat = r.afloat || other.afloat
	r.drops += other.drops
	r.agitation += other.agitation
	r.drift = r.drift.Add(other.drift)
	r.squares += other.squares
	r.creep = max(r.creep, other.creep)
	r.viscosity = max(r.viscosity, other.viscosity)
}

// holds reports whether a whole island is at rest.
func (r *rest) holds() bool {
	if r.restless || r.drops == 0 {
		return !r.restless && !r.afloat
	}
	drops := float64(r.drops)
	// The mean velocity of a puddle that glides is all of its rms speed. That of a sloshing pond is at most √8/π of it, or 0.9.
	const asOne = 0.95
	glides := r.drift.Len() > max(glideRest*drops, asOne*math.Sqrt(r.squares*drops))
	return r.agitation <= drops && !glides && r.creep*r.viscosity <= creepRest
}

// A scale gives the magnitude of the acceleration that forces give each particle.
type scale struct {
	field *motion.Field
	// last is the material of the last answer plus 1, if that holds for all its particles.
	last   int
	weight float64
}

func (c *scale) weigh(s *particles.Store, row int) float64 {
	material := s.Material[row]
	if c.last == int(material)+1 {
		return c.weight
	}
	p := motion.ParticleAt(s, row)
	p.Stuck = false
	c.weight = c.field.Acceleration(&p, p.P).Len()
	c.last = 0
	if c.field.Uniform(material) {
		c.last = int(material) + 1
	}
	return c.weight
}

// reachOf returns how far from its centre a particle may act on others in the next step.
func (w *World) reachOf(s *particles.Store, row int, weight float64) float64 {
	return w.reach(s, float64(s.Radius[row]), s.Vel.At(row).Len(), weight)
}

// reach is reachOf for a particle of some radius, speed and acceleration in a store.
func (w *World) reach(s *particles.Store, radius, speed, weight float64) float64 {
	const (
		// Two drops share the grid from two cells apart, which is eight radii, and a ball is blurred over a cell more.
		ballRadii, dropRadii = 1.1, 7
		// A ball may strike a lighter one, which goes on at twice its speed.
		strikeGain = 2
	)
	step := w.Config.Step
	radius *= ballRadii
	if s != w.Balls {
		radius = dropRadii * w.tables.widestDrop
	}
	travel := float64(step * (speed + float64(weight*step)))
	return float64(radius) + float64(strikeGain*travel)
}

// surveySleepers notes in the tables what bounds the reach of any ball or drop.
func (w *World) surveySleepers() {
	t := &w.tables
	t.widestDrop = 0
	t.uniform = true
	t.heaviest = 0
	for i := range w.Materials {
		m := &w.Materials[i]
		if m.isBallistic() {
			continue
		}
		if m.Kind == Liquid {
			t.widestDrop = max(t.widestDrop, m.Radius.Max)
		}
		p := motion.Particle{Mass: 1, Material: m.Index}
		t.uniform = t.uniform && t.field.Uniform(m.Index)
		t.heaviest = max(t.heaviest, t.field.Acceleration(&p, p.P).Len())
	}
}
