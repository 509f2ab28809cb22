package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// spawnChains carries out the triggers in the births' record, and those that their children set off in turn.
func (w *World) spawnChains() {
	b := &w.engine.births
	for depth := 0; ; depth++ {
		w.flushBatches()
		if len(b.record.Triggers) == 0 {
			return
		}
		b.triggers, b.record.Triggers = b.record.Triggers, b.triggers[:0]
		if depth < maxChain {
			w.spawnChildren(b.triggers)
			continue
		}
		for i := range b.triggers {
			w.countDropped(float64(w.tables.spawners[b.triggers[i].Spawner].Count))
		}
	}
}

// spawnChildren makes the particles that some hits and deaths ask for.
func (w *World) spawnChildren(triggers []ballistic.Trigger) {
	for i := range triggers {
		t := &triggers[i]
		s := &w.tables.spawners[t.Spawner]
		m := &w.Materials[s.material]
		born := 0
		if w.allowance(m) > 0 && m.Radius.Max <= w.Config.Space.LargestRadius() {
			random := w.Random(childStreams, w.eventKey(t.Parent, t.Time)+uint64(t.Spawner))
			w.reserveChildren(m, s.Count)
			var retry backoff
			for k := 0; k < s.Count && w.allowance(m) > 0; {
				ok := w.spawnChild(t, s, m, &random)
				if ok {
					born++
				}
				k += retry.next(ok)
			}
		}
		w.countDropped(float64(s.Count - born))
	}
}

// reserveChildren grows a full store of sparks several times over.
// A chain of births multiplies quickly, and memory that it never reaches costs nothing.
func (w *World) reserveChildren(m *Material, count int) {
	const spareRows = 128 // More than a store adds at once beyond its need.
	vacancies := w.engine.births.vacancies
	if w.canBatch(m) && m.Store.Room() < min(count, vacancies) {
		m.Store.Reserve(min(3*m.Store.Len()+count, vacancies) + spareRows)
	}
}

// spawnChild makes one child, and reports whether it found room. Each attempt looks farther from the parent.
func (w *World) spawnChild(t *ballistic.Trigger, s *spawner, m *Material, random *fmath.Rand) bool {
	const attempts = 24
	normal := fmath.FromFloats(t.Normal)
	inherited := fmath.FromFloats(t.Vel)
	row := m.NewRow(random)
	row.Tag = t.Tag
	row.Instance = t.Instance
	scale := w.vary(&row, m, t.Variation)
	if m.InheritsColor {
		row.Color = w.inheritedColor(t.Color, t.Material, t.Parent, float64(t.Life), inherited.Len())
	}
	row.Vel, row.Spin = s.Launcher.Draw(random)
	row.Vel = awayFrom(normal, row.Vel.Scale(scale)).AddScaled(inherited, s.InheritVelocity)
	walls := w.wallsAt(row.Material, t.Time)
	start := walls.MoveBy(t.Pos, normal.Scale(row.Radius-float64(t.Radius)))
	for attempt := range attempts {
		w.engine.births.effort = float64(attempt) / attempts
		p := ballistic.Particle{Row: row, Time: t.Time}
		p.Pos = start
		if attempt > 0 {
			reach := float64(2*t.Radius) + float64(3*row.Radius*math.Sqrt(float64(s.Count)))
			way := awayFrom(normal, random.Direction(w.Config.Dims))
			p.Pos = walls.MoveBy(start, way.Scale(reach*float64(attempt)/attempts))
		}
		fits := true
		if row.Radius > 0 {
			p.Pos, fits = walls.Depenetrate(p.Pos, row.Radius)
		}
		if !fits && m.Kind == Ball {
			continue
		}
		if w.insert(&p, m, w.storeFor(&row), w.environmentFor(&row)) {
			return true
		}
	}
	return false
}

// awayFrom mirrors v if it heads into a wall with that normal.
func awayFrom(normal, v fmath.Vec) fmath.Vec { return v.AddScaled(normal, -2*min(v.Dot(normal), 0)) }
