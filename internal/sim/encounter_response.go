package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/encounter"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// hitOf returns an encounter as a hit whose A is the seeker.
func hitOf(body *encounter.Body, e *encounter.Encounter) event.Hit {
	return event.Hit{
		Time: e.Time, A: body.ID, B: e.Partner.ID, Encounter: true, MaterialA: body.Material, MaterialB: e.Partner.Material,
		Point: e.Center.AddScaled(e.Normal, -body.Radius), Normal: e.Normal, Speed: e.Speed,
	}
}

// reachEncounter logs an encounter that a seeker has lived to have, and returns it as its reactions see it.
func (w *World) reachEncounter(body *encounter.Body, e *encounter.Encounter) ballistic.Contact {
	const mostLogged = 1 << 20
	log := &w.engine.births.record.Log
	if mutual := w.engine.encounters.finder.Reach(body, e); !mutual && len(log.Hits) < mostLogged {
		hit := hitOf(body, e)
		if hit.B < hit.A {
			hit.A, hit.B = hit.B, hit.A
			hit.MaterialA, hit.MaterialB = hit.MaterialB, hit.MaterialA
			hit.Normal = hit.Normal.Neg()
		}
		log.Hits = append(log.Hits, hit)
		w.Events.recordTag(body.ID, body.Tag)
		w.Events.recordTag(e.Partner.ID, e.Partner.Tag)
	}
	contact := ballistic.Contact{Normal: e.Normal, Speed: e.Speed, Material: int32(e.Partner.Material), Encounter: true}
	if w.Balls.Carrier != nil {
		if row := w.Balls.Find(e.Partner.ID); row >= 0 {
			contact.Carrier = w.Balls.Carrier[row]
		}
	}
	return contact
}

// takeEncounters returns the encounters of a store that are still to be acted on, or nil. It does so once.
func (c *encounters) takeEncounters(s *particles.Store) *storeEncounters {
	i := slices.Index(c.stores, s)
	if i < 0 {
		return nil
	}
	c.stores[i] = nil
	return &c.found[i]
}

// resolveUnmoved carries out the encounters of the stores that no solver has moved.
func (w *World) resolveUnmoved() {
	c := &w.engine.encounters
	for i, s := range c.stores {
		if s != nil && len(c.found[i].encounters) > 0 {
			w.engine.response.reset()
			w.respondToHits(s, nil)
			s.Pack()
		}
	}
}

// mayEncounter reports whether a material seeks partners, and there are any.
func (w *World) mayEncounter(material uint16) bool {
	return len(w.engine.encounters.finder.Indexes) > 0 && w.tables.partners.seeks(material)
}

// resolveSparkEncounters carries out the encounters of the sparks and boids, before their solver runs. Those that
// an encounter removes, changes or sticks leave their stores here. The others take their whole step with the rest.
func (w *World) resolveSparkEncounters(systems []ballistic.System) {
	life := &w.engine.lifeCycle
	for i := range systems {
		system := &systems[i]
		if !w.mayEncounter(system.Material) {
			continue
		}
		s, env := system.Store, system.Env
		if env == nil {
			env = &w.tables.environment
		}
		for row := range s.Len() {
			if system.Frame == nil && w.fliesClear(s, row, env) {
				continue
			}
			p := ballistic.Particle{Row: s.Row(row)}
			if system.Frame != nil {
				system.Frame.Attach(&p, w.Config.Step)
			}
			status := w.flyToEncounters(&p, env)
			if status == ballistic.Arrived {
				continue
			}
			s.Vacate(row)
			if status != ballistic.Removed {
				life.transitions = append(life.transitions, ballistic.Transition{Particle: p, Status: status})
			}
		}
		s.Pack()
	}
}

// fliesClear reports whether a spark certainly comes near no partner in this step.
func (w *World) fliesClear(s *particles.Store, row int, env *ballistic.Environment) bool {
	material, step := s.Material[row], w.Config.Step
	uniform := &env.Plans[material]
	if !uniform.Uniform {
		return false
	}
	plan := uniform.For(s.Vel.At(row))
	from := s.Pos.At(row)
	to := from.AddScaled(plan.V.AddScaled(plan.A, step/2), step)
	// A parabola strays from its chord by A t²/8. Twice that, and twice the radius, allow for rounding too.
	margin := fmath.Splat(2*float64(s.Radius[row])).AddScaled(plan.A.Abs(), step*step/4)
	box := fmath.Box{Min: from.Min(to).Sub(margin), Max: from.Max(to).Add(margin)}
	if w.engine.encounters.finder.IsNear(box, w.tables.partners.of[material]) {
		return false
	}
	walls := env.Walls.Of(material)
	return walls.IsClear(&box) || walls.Misses(from, to, margin, nil)
}

// advance is Environment.Advance, with encounters on the way.
func (w *World) advance(p *ballistic.Particle, env *ballistic.Environment) ballistic.Status {
	if w.mayEncounter(p.Material) {
		if status := w.flyToEncounters(p, env); status != ballistic.Arrived {
			return status
		}
	}
	return env.Advance(p, &w.engine.births.record)
}

// flyToEncounters carries out the encounters along the rest of a flight. If one removes, changes or sticks
// the particle, it flies that far. Otherwise it stays as it is, so that what it passes through cannot alter its path.
func (w *World) flyToEncounters(p *ballistic.Particle, env *ballistic.Environment) ballistic.Status {
	c, record := &w.engine.encounters, &w.engine.births.record
	body := encounter.Body{ID: p.ID, Tag: p.Tag, Radius: p.Radius, Material: p.Material, Form: forms[w.Materials[p.Material].Kind]}
	path := w.foreseePath(p, env)
	found := c.finder.Find(&body, path, w.tables.partners.of[p.Material])
	for i := range found {
		e := &found[i]
		there := *p
		c.trial.Reset(0)
		if env.AdvanceTo(&there, e.Time, &c.trial) != ballistic.Arrived {
			break
		}
		there.Pos = w.wallsAt(p.Material, e.Time).MoveBy(there.Pos, w.Config.Space.Nearest(e.Center.Sub(there.Pos)))
		contact := w.reachEncounter(&body, e)
		if status := env.Hit(&there, &contact, record); status != ballistic.Arrived {
			env.AdvanceTo(p, e.Time, record) // Its hits on walls up to then count.
			p.Pos = env.Walls.Of(p.Material).RoundPosition(there.Pos, p.Pos, p.Radius)
			p.Become = there.Become
			p.StuckTo = there.StuckTo
			return status
		}
	}
	return ballistic.Arrived
}

// foreseePath returns the path that a particle in flight would take from now on, until the next call.
func (w *World) foreseePath(p *ballistic.Particle, env *ballistic.Environment) []encounter.Leg {
	c, space := &w.engine.encounters, w.Config.Space
	c.path = c.path[:0]
	c.trial.Reset(0)
	last := *p
	status := env.Advance(&last, &c.trial)
	if status == ballistic.Diverged {
		return nil
	}
	from, start := p.Pos, p.Time
	for i := range c.trial.Log.Hits {
		hit := &c.trial.Log.Hits[i]
		to := hit.Point.AddScaled(hit.Normal, p.Radius)
		c.path = append(c.path, encounter.NewLeg(space, from, to, fmath.Vec{}, start, hit.Time))
		from = to
		start = hit.Time
	}
	end := min(last.Time, w.Config.Step)
	if status == ballistic.Arrived {
		end = w.Config.Step
	}
	c.path = append(c.path, encounter.NewLeg(space, from, last.Pos, last.Vel, min(start, end), end))
	return c.path
}
