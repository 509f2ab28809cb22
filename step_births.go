package mote

import (
	"cmp"
	"image/color"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/paint"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/place"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// A nursery is what the births of one step share.
type nursery struct {
	record     ballistic.Record // of newborns, and of all that is not done in chunks
	generation []ballistic.Trigger
	frame      ballistic.Frame        // of the emitter at work
	broods     []ballistic.SpawnBatch // of each material
	sprayer    sprayer
	fledger    ballistic.SpawnSolver
	room       place.BallOccupancy
	bath       place.LiquidOccupancy
	squeeze    float64 // how far through its attempts a birth is, from 0 to 1; a drop settles for ever less room
	vacancies  int     // under the capacity
	budget     int     // births left in this step, counting those that die within it
}

const (
	// leastBudget lets a world of small capacity have many short lives in a step.
	leastBudget = 1 << 16
	// spareRows is more than a store adds at once beyond its need.
	spareRows = 128
	// maxGenerations is how long a chain of births, or of changes of material, may be within one step.
	maxGenerations = 256
)

// bearAll makes the step's new particles: children first, since their parents have made room for them.
func (w *World) bearAll() {
	b := &w.engine.births
	w.balls.Pack()
	b.room.Reset(w.space(), w.balls)
	w.beginDrops()
	for len(b.broods) < len(w.materials) {
		b.broods = append(b.broods, ballistic.SpawnBatch{})
	}
	b.vacancies, b.budget = w.config.Capacity-w.Len(), max(w.config.Capacity, leastBudget)
	for i := range w.engine.chunks {
		w.spawnAll(w.engine.chunks[i].Triggers)
		w.drop(w.engine.chunks[i].Dropped)
	}
	w.spawnGenerations()
	w.emit()
	w.spawnGenerations()
	w.drop(b.record.Dropped)
	w.engine.logs = append(w.engine.logs, &b.record.Log)
	for _, s := range w.stores {
		s.Pack()
	}
}

// spawnGenerations spawns from the nursery's triggers, and from those that this sets off in turn.
func (w *World) spawnGenerations() {
	b := &w.engine.births
	for generation := 0; ; generation++ {
		if w.fledgeAll(); len(b.record.Triggers) == 0 {
			return
		}
		b.generation, b.record.Triggers = b.record.Triggers, b.generation[:0]
		budget := b.budget
		if generation < maxGenerations {
			w.spawnAll(b.generation)
			continue
		}
		b.budget = 0
		w.spawnAll(b.generation)
		b.budget = budget
	}
}

// allowance returns how many more particles of m may be born in this step.
func (w *World) allowance(m *material) int {
	b := &w.engine.births
	if brief := m.Lifetime.Max > 0 && m.Lifetime.Max < w.config.Step; brief && b.vacancies > 0 {
		return b.budget
	}
	return min(b.vacancies, b.budget)
}

// A persistence skips ever more of a run of births while none finds room, so that a hopeless run ends quickly.
type persistence struct{ failures int }

// next returns how far on the next birth to try is.
func (p *persistence) next(succeeded bool) int {
	const patience = 16
	if p.failures++; succeeded {
		p.failures = 0
	}
	return 1 << min(p.failures/patience, 30)
}

func (w *World) spawnAll(triggers []ballistic.Trigger) {
	for i := range triggers {
		t := &triggers[i]
		s := &w.tables.spawners[t.Spawner]
		m, born := &w.materials[s.material], 0
		if w.allowance(m) > 0 && m.Radius.Max <= w.space().LargestRadius() {
			random := w.random(childStreams, w.occasion(t.Parent, t.Time)+uint64(t.Spawner))
			if room := m.store.Room(); m.broods() && room < min(s.count, w.engine.births.vacancies) {
				// A chain multiplies quickly, and memory that it never reaches costs nothing.
				m.store.Reserve(min(3*m.store.Len()+s.count, w.engine.births.vacancies) + spareRows)
			}
			var tries persistence
			for k := 0; k < s.count && w.allowance(m) > 0; {
				ok := w.spawn(t, s, m, &random)
				if k += tries.next(ok); ok {
					born++
				}
			}
		}
		w.drop(float64(s.count - born))
	}
}

// occasion returns a number for a particle at some seconds into this step, to choose a random stream by.
func (w *World) occasion(id uint64, seconds float64) uint64 {
	return fmath.Mix(fmath.Mix(fmath.Mix(id)+uint64(w.steps))+math.Float64bits(seconds+0)) >> 9
}

// spawn makes one child, and reports whether it found room. Balls look ever farther from their parent.
func (w *World) spawn(t *ballistic.Trigger, s *spawner, m *material, random *fmath.Rand) bool {
	const attempts = 24
	row := m.newRow(random)
	row.Tag = t.Tag
	normal, inherited := fmath.FromFloats(t.Normal), fmath.FromFloats(t.Vel)
	if m.Color.Inherit {
		row.Color = w.handDown(t.Color, t.Material, t.Parent, float64(t.Life), inherited.Len())
	}
	row.Vel, row.Spin = s.launcher.draw(random)
	row.Vel = awayFrom(normal, row.Vel).AddScaled(inherited, s.inherit)
	walls := w.tables.walls.At(row.Material, t.Time)
	start := walls.MoveBy(t.Pos, normal.Scale(row.Radius-float64(t.Radius)))
	for attempt := range attempts {
		p := ballistic.Particle{Row: row, Time: t.Time}
		p.Pos, w.engine.births.squeeze = start, float64(attempt)/attempts
		if attempt > 0 {
			reach := float64(2*t.Radius) + float64(3*row.Radius*math.Sqrt(float64(s.count)))
			p.Pos = walls.MoveBy(start, awayFrom(normal, random.Direction(w.config.Dimensions)).Scale(reach*float64(attempt)/attempts))
		}
		roomy := true
		if row.Radius > 0 {
			p.Pos, roomy = walls.Depenetrate(p.Pos, row.Radius)
		}
		if (roomy || m.store != w.balls) && w.bear(&p, m, nil, &w.tables.sky) {
			return true
		}
	}
	return false
}

// awayFrom mirrors v if it heads into a wall with that normal.
func awayFrom(normal, v fmath.Vec) fmath.Vec { return v.AddScaled(normal, -2*min(v.Dot(normal), 0)) }

// handDown returns the colour that a particle passes on.
func (w *World) handDown(own color.NRGBA, material uint16, id uint64, life, speed float64) color.NRGBA {
	if own != (color.NRGBA{}) {
		return own
	}
	if m := &w.materials[material]; m.isPlainWater() {
		return paint.Water
	}
	return w.materials[material].colorOf(material, *w.config.Seed, id, life, speed)
}

// bear gives a newborn the next id, takes it through the rest of the step and stores it: in own, if
// that is not nil. If it is a ball or a drop that would end up inside another, nothing happens, and bear returns false.
func (w *World) bear(p *ballistic.Particle, m *material, own *particles.Store, sky *ballistic.Environment) bool {
	if p.FrameVelocity == (fmath.Vec{}) && w.hatch(p, m, cmp.Or(own, m.store), sky) {
		return true
	}
	b := &w.engine.births
	before := b.record
	p.ID = w.emitted
	alive := w.finish(p, sky.Advance(p, &b.record))
	home := w.home(&p.Row)
	if alive && !w.claim(p, home) {
		b.record = before
		return false
	}
	if len(b.record.Log.Hits) > len(before.Log.Hits) {
		w.events.noteTag(p.ID, p.Tag)
	}
	switch {
	case !alive:
		w.emitted, b.budget = w.emitted+1, b.budget-1
	case own != nil && home == m.store:
		w.enrol(&p.Row, own)
	default:
		w.enrol(&p.Row, home)
	}
	return true
}

// claim takes the room that a newborn needs in its home, and reports whether there was any.
func (w *World) claim(p *ballistic.Particle, home *particles.Store) bool {
	if home == w.balls {
		return p.Flags&particles.Sensor != 0 || w.engine.births.room.For(w.tables.rules.Filter, p.Material).Claim(p.Pos, p.Radius)
	}
	return home == w.stuck || w.materials[p.Material].Kind != Liquid || w.claimDrop(p)
}

// enrol gives a newborn the next id, stores it, and returns its row.
func (w *World) enrol(row *particles.Row, home *particles.Store) int {
	b := &w.engine.births
	row.ID = w.emitted
	w.emitted, b.budget, b.vacancies = w.emitted+1, b.budget-1, b.vacancies-1
	w.locator.forget()
	return home.Put(row)
}

// finish takes a particle that has met some fate on to the end of the step, and reports whether it is alive then.
func (w *World) finish(p *ballistic.Particle, fate ballistic.Status) bool {
	sky, record := &w.tables.sky, &w.engine.births.record
	for changes := 0; fate&ballistic.Changed != 0; changes++ {
		if w.become(p); fate&ballistic.Stuck != 0 || changes == maxGenerations {
			break
		}
		fate = sky.Advance(p, record)
	}
	switch {
	case fate == ballistic.Diverged:
		w.diverge(p.ID)
		p.Pos, p.Vel = p.Pos.Max(fmath.Splat(-maxMagnitude)).Min(fmath.Splat(maxMagnitude)), fmath.Vec{}
	case fate&ballistic.Stuck != 0:
		p.Vel, p.Spin, p.Flags = fmath.Vec{}, fmath.Vec{}, p.Flags&^particles.Held|particles.Stuck
		w.pinned = w.pinned || w.home(&p.Row) == w.balls
		return sky.Age(p, record)
	}
	return fate != ballistic.Removed
}

// home returns the store that a particle belongs in.
func (w *World) home(row *particles.Row) *particles.Store {
	s := w.materials[row.Material].store
	if row.Flags&particles.Stuck != 0 && s != w.balls {
		return w.stuck
	}
	return s
}

// become changes p to its next material, whose lifetime starts now. It keeps
// its radius if that material allows it, and its mass too unless that has another.
func (w *World) become(p *ballistic.Particle) {
	to, old := &w.materials[p.Become], p.Row
	random := w.random(changeStreams, w.occasion(p.ID, p.Time))
	p.Row, p.FrameVelocity = to.newRow(&random), fmath.Vec{}
	if old.Radius >= float64(float32(to.Radius.Min)) && old.Radius <= float64(float32(to.Radius.Max)) {
		p.Radius, p.Mass = old.Radius, to.massFor(old.Radius, &random)
	}
	p.ID, p.Tag, p.Pos, p.Vel, p.Spin = old.ID, old.Tag, old.Pos, old.Vel, old.Spin
	if p.Radius = min(p.Radius, w.space().LargestRadius()); p.Radius > old.Radius {
		walls := w.tables.walls.At(p.Material, p.Time)
		roomy, _ := walls.Depenetrate(p.Pos, p.Radius)
		p.Pos = walls.RoundPosition(roomy, p.Pos, p.Radius)
	}
	if to.store == w.balls {
		p.Flags |= old.Flags & particles.Held
	}
	if to.Color.Inherit {
		p.Color = w.handDown(old.Color, old.Material, old.ID, 1-old.Left/max(old.Span, old.Left, 1e-30), old.Vel.Len())
	}
}
