package mote

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// A shore finds the drops that arrive at walls, for on_hit. The solver's hits will not do:
// pressure brakes most drops just short of a wall, so that they never strike it.
type shore struct {
	starts []start // of each row of each liquid that reacts
	log    event.Log
}

type start struct{ p, v [3]float32 }

// shoreWidth is how near a wall a drop has arrived, in radii: no other fits in between.
const shoreWidth = 2

func (w *World) reacts(material uint16) bool {
	return len(w.tables.sky.Materials[material].OnHit) > 0 || w.tables.sky.Colliders != nil
}

// noteDrops notes the drops that can react as the step finds them.
func (w *World) noteDrops() {
	e := w.engine
	e.shore.starts = e.shore.starts[:0]
	for _, l := range e.liquids {
		for row := 0; row < l.Store.Len() && w.reacts(l.Material); row++ {
			e.shore.starts = append(e.shore.starts, start{l.Store.Pos.At(row).Floats(), l.Store.Vel.At(row).Floats()})
		}
	}
}

// findArrivals logs those of one liquid, at the end of the step, and returns the starts of the rest.
func (w *World) findArrivals(s *particles.Store, material uint16, starts []start) []start {
	log, step := &w.engine.shore.log, w.config.Step
	log.Reset()
	walls := w.tables.walls.At(material, step)
	for row, id := range s.ID {
		p, radius := s.Pos.At(row), float64(s.Radius[row])
		if walls.IsClearWithin(p, fmath.Splat(shoreWidth*radius)) {
			continue
		}
		from := fmath.FromFloats(starts[row].p)
		walls.Within(p, shoreWidth*radius, func(wall *collide.Piece, gap float64, normal fmath.Vec) bool {
			before, _ := wall.GapAt(from, 0)
			if before < shoreWidth*radius || w.beside(from, radius, material, wall, normal) {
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
	return starts[s.Len():]
}

// beside reports whether a drop began the step at another piece of the same stretch of wall.
func (w *World) beside(p fmath.Vec, radius float64, material uint16, wall *collide.Piece, normal fmath.Vec) (found bool) {
	w.tables.walls.At(material, 0).Within(p, shoreWidth*radius, func(other *collide.Piece, _ float64, away fmath.Vec) bool {
		found = other.Collider == wall.Collider && away.Dot(normal) > 0.5
		return !found
	})
	return found
}

// settleLiquids ages the liquids' particles, and carries out what their hits and deaths set off.
func (w *World) settleLiquids() {
	e := w.engine
	starts := e.shore.starts
	for i := range e.liquids {
		s, material := e.liquids[i].Store, e.liquids[i].Material
		for row := range s.Left {
			s.Left[row]--
		}
		clear(e.fates.settled)
		if w.reacts(material) {
			starts = w.findArrivals(s, material, starts)
			w.reactToHits(s, []*event.Log{&e.shore.log})
		}
		for row, left := range s.Left {
			if left <= 0 && e.fates.settled[int32(row)] == ballistic.Arrived {
				w.endDrop(s, row)
			}
		}
	}
}

// endDrop ends a particle whose lifetime ran out within the step. It dies where the flow has carried it.
func (w *World) endDrop(s *particles.Store, row int) {
	p := ballistic.Particle{Row: s.Row(row)}
	p.Time, p.Left = float64(max(p.Left+1, 0)*w.config.Step), 0
	w.tables.sky.Die(&p, &w.engine.births.record)
	w.vacate(s, []int32{int32(row)})
}
