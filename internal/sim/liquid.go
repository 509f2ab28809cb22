package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// moveLiquids moves every liquid, and finds how they push the balls and the bodies.
func (w *World) moveLiquids() {
	e, t := w.engine, &w.tables
	e.liquids = e.liquids[:0]
	for i := range w.Materials {
		m := &w.Materials[i]
		if m.Kind != Liquid || m.Store.Len() == 0 {
			continue
		}
		w.sortByCell(m.Store, i+1, liquidSortInterval)
		w.recordStarts(m.Store)
		e.liquids = append(e.liquids, liquid.Liquid{
			Store: m.Store, Material: m.Index, Radius: m.Radius.Max, Viscosity: m.Viscosity, SurfaceTension: m.SurfaceTension,
		})
	}
	w.recordDropStarts()
	e.immersed.Supports = w.supports
	e.immersed.Begin(w.Balls, &t.field, t.rules.Filter, e.liquids)
	e.liquid.Step(&liquid.Input{
		Liquids: e.liquids, Balls: &e.immersed, Shapes: w.listWetBodies(),
		Walls: w.wallCache.walls, Field: &t.field, Step: uint64(w.Steps), Seconds: t.rules.Step,
	})
	e.immersed.Push()
	w.pushWetBodies()
	e.logs = append(e.logs, e.liquid.Logs...)
	w.diverge(e.liquid.Diverged...)
}

// LiquidStores returns the stores that hold drops.
func (s *State) LiquidStores() (stores []*particles.Store) {
	for i := range s.Materials {
		if m := &s.Materials[i]; m.Kind == Liquid {
			stores = append(stores, m.Store)
		}
	}
	if s.SleepingDrops != nil {
		stores = append(stores, s.SleepingDrops)
	}
	return stores
}

// An arrivalFinder finds the drops that arrive at walls, for on_hit. The solver's own hits are too few,
// since pressure brakes most drops just short of a wall, so that they never strike it.
type arrivalFinder struct {
	starts []dropStart // Of each row of each liquid that reacts.
	log    event.Log
}

type dropStart struct{ p, v [3]float32 }

// arrivalDistance is how near a wall a drop has arrived, in radii. No other drop then fits in between.
const arrivalDistance = 2

func (w *World) reactsToWalls(material uint16) bool {
	env := &w.tables.environment
	meetsWalls := func(r ballistic.Reaction) bool { return r.MeetsWalls() }
	return env.Colliders != nil || slices.ContainsFunc(env.Materials[material].OnHit, meetsWalls)
}

// recordDropStarts keeps the positions and velocities with which the drops that can react begin the step.
func (w *World) recordDropStarts() {
	f := &w.engine.arrivals
	f.starts = f.starts[:0]
	for _, l := range w.engine.liquids {
		if !w.reactsToWalls(l.Material) {
			continue
		}
		for row := range l.Store.Len() {
			f.starts = append(f.starts, dropStart{l.Store.Pos.At(row).Floats(), l.Store.Vel.At(row).Floats()})
		}
	}
}

// findArrivals logs a hit for each drop of one liquid that has come near a wall in this step.
func (w *World) findArrivals(s *particles.Store, material uint16, starts []dropStart) {
	log, step := &w.engine.arrivals.log, w.Config.Step
	walls := w.wallsAt(material, step)
	for row, id := range s.ID {
		p := s.Pos.At(row)
		reach := arrivalDistance * float64(s.Radius[row])
		if walls.IsClearWithin(p, fmath.Splat(reach)) {
			continue
		}
		from := fmath.FromFloats(starts[row].p)
		walls.Within(p, reach, func(wall *collide.Piece, gap float64, normal fmath.Vec) bool {
			before, _ := wall.GapAt(from, 0)
			if before < reach || w.beganBeside(from, reach, material, wall, normal) {
				return true
			}
			speed := (before - gap) / step
			if !wall.Moves() {
				speed = -fmath.FromFloats(starts[row].v).Dot(normal)
			}
			log.Hits = append(log.Hits, event.Hit{
				Time: step, A: id, B: wall.Collider, Wall: true, Point: p.AddScaled(normal, -gap), Normal: normal, Speed: max(speed, 0),
			})
			return false
		})
	}
}

// beganBeside reports whether a drop began the step within reach of another piece of the same stretch of wall.
func (w *World) beganBeside(p fmath.Vec, reach float64, material uint16, wall *collide.Piece, normal fmath.Vec) (found bool) {
	w.wallsAt(material, 0).Within(p, reach, func(other *collide.Piece, _ float64, away fmath.Vec) bool {
		found = other.Collider == wall.Collider && away.Dot(normal) > 0.5
		return !found
	})
	return found
}
