package sim

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// A passageFinder sweeps balls, drops and stuck particles through the zones, once their solver has run.
// It rebuilds the way of each from where it began the step, by its hits, to where it ended. Sparks pass zones in flight.
type passageFinder struct {
	starts []storeStart // Of each store.

	near  []int32  // The rows that may have passed a zone, in order.
	bends bendList // Of those.
	legs  []collide.Leg
	ofRow []ballistic.Passage
	found []rowPassage // In order of time.
	done  int          // How many of those have been carried out.
}

type storeStart struct{ pos, vel particles.Vectors }

type rowPassage struct {
	ballistic.Passage
	row int32
}

// isWatched reports whether any zone may act on the particles of a store, or report them.
func (w *World) isWatched(s *particles.Store) bool {
	env := &w.tables.environment
	for i := range env.Zones {
		if w.mayHold(s, func(material uint16) bool { return env.Watches(&env.Zones[i], material) }) {
			return true
		}
	}
	return false
}

func (w *World) startOf(s *particles.Store) *storeStart {
	f, index := &w.engine.passages, slices.Index(w.Stores, s)
	for len(f.starts) <= index {
		f.starts = append(f.starts, storeStart{})
	}
	return &f.starts[index]
}

// recordStarts keeps how the particles of a store begin the step, for findPassages. Their rows must not move after it.
func (w *World) recordStarts(s *particles.Store) {
	if !w.isWatched(s) {
		return
	}
	start := w.startOf(s)
	for axis := range s.Dims {
		start.pos[axis] = append(start.pos[axis][:0], s.Pos[axis]...)
		start.vel[axis] = append(start.vel[axis][:0], s.Vel[axis]...)
	}
}

// findPassages lists the passages of a store's particles in this step, for passZonesUntil.
func (w *World) findPassages(s *particles.Store) {
	f := &w.engine.passages
	f.found = f.found[:0]
	f.done = 0
	if !w.isWatched(s) {
		return
	}
	start := w.startOf(s)
	w.listRowsNearZones(s, start)
	if len(f.near) == 0 {
		return
	}
	var near idFilter
	for _, row := range f.near {
		near.add(s.ID[row])
	}
	f.bends.list(w.engine.logs, func(id uint64, _ uint16) bool { return near.mayHold(id) })
	for _, row := range f.near {
		w.rebuildWay(s, row, start.pos.At(int(row)))
		f.ofRow = w.tables.environment.AppendPassages(f.ofRow[:0], f.legs)
		for _, passage := range f.ofRow {
			// The way is rebuilt without the lasting contacts, so it may cut the corner of a solid.
			if !w.wallsAt(s.Material[row], passage.Time).Blocked(passage.Pos, 0) {
				f.found = append(f.found, rowPassage{passage, row})
			}
		}
	}
	slices.SortStableFunc(f.found, func(a, b rowPassage) int { return cmp.Compare(a.Time, b.Time) })
}

func (w *World) listRowsNearZones(s *particles.Store, start *storeStart) {
	const detour = 2 // A hit may speed a particle up, and a later one slow it down again.
	f, env := &w.engine.passages, &w.tables.environment
	f.near = f.near[:0]
	for row, material := range s.Material {
		from := start.pos.At(row)
		speeds := start.vel.At(row).Abs().Max(s.Vel.At(row).Abs())
		reach := detour * s.Pos.At(row).Sub(from).Abs().Max(speeds.Scale(w.Config.Step)).Sum()
		for i := range env.Zones {
			if env.MayPass(&env.Zones[i], material, from, reach) {
				f.near = append(f.near, int32(row))
				break
			}
		}
	}
}

// rebuildWay lists the legs of a row. Those of a free ball are parabolas, and all others are straight.
func (w *World) rebuildWay(s *particles.Store, row int32, from fmath.Vec) {
	f, space := &w.engine.passages, w.Config.Space
	end := motion.ParticleAt(s, int(row))
	var pull fmath.Vec
	if s == w.Balls && s.Flags[row]&particles.Held == 0 {
		pull = w.tables.field.Acceleration(&end, end.P)
	}
	f.legs = f.legs[:0]
	time := 0.0
	// Where edges wrap, a leg leads to the image of its end that is nearest to where some velocity would take it.
	goTo := func(to, velocity fmath.Vec, then float64) {
		if seconds := then - time; seconds > 0 {
			guess := velocity.Scale(seconds)
			way := space.Nearest(to.Sub(from).Sub(guess)).Add(guess)
			path := collide.Path{P: from, V: way.Scale(1/seconds).AddScaled(pull, -seconds/2), A: pull}
			f.legs = space.AppendWrapped(f.legs, collide.Leg{Path: path, Span: collide.Span{From: time, To: then}})
		}
		from, time = space.Wrapped(to), then
	}
	for _, b := range f.bends.of(s.ID[row]) {
		goTo(b.point.AddScaled(b.normal, float64(s.Radius[row])), fmath.Vec{}, min(b.time, w.Config.Step))
	}
	goTo(end.P, end.V, w.Config.Step)
}

// passZonesUntil carries out the passages that findPassages found in a store, up to some seconds into the step.
func (w *World) passZonesUntil(s *particles.Store, time float64) {
	e, f := w.engine, &w.engine.passages
	for ; f.done < len(f.found) && f.found[f.done].Time <= time; f.done++ {
		passage := &f.found[f.done]
		if w.hasEnded(s, passage.row, passage.Time) {
			continue
		}
		p := ballistic.Particle{Row: s.Row(int(passage.row)), Time: passage.Time}
		status := w.tables.environment.Pass(&p, &passage.Passage, &e.births.record)
		if status == ballistic.Arrived {
			continue
		}
		p.Left = p.Left + 1 - passage.Time/w.Config.Step
		p.Pos = w.wallCache.walls.Of(p.Material).RoundPosition(passage.Pos, p.Pos, p.Radius)
		p.Vel = passage.Vel
		w.applyStatus(s, passage.row, &p, status)
	}
}

// passSleepers lets the zones that move, come or go pass over the particles that sleep. An island that loses one then wakes.
func (w *World) passSleepers() {
	reaches := func(z ballistic.Zone) bool { return !z.IsSteady() && w.anyAsleepIn(z.Swept) }
	if len(w.islands) == 0 || !slices.ContainsFunc(w.tables.environment.Zones, reaches) {
		return
	}
	for _, s := range [...]*particles.Store{w.SleepingBalls, w.SleepingDrops} {
		w.engine.response.reset()
		w.recordStarts(s)
		w.findPassages(s)
		w.passZonesUntil(s, w.Config.Step)
	}
}
