package liquid

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/cutcell"
)

// A body's own solver knows nothing of drops, so it closes on a wall or on another body whatever lies between.
// The flow takes most of the liquid out of such a crack. The last layer of drops goes straight to its rim.

// pinched is the gap to a body, in a drop's radii, below which the drop is squeezed out.
const pinched = 0.25

// squeezeOut returns where a drop ends that has gone from start to end, by some time. That is end, unless it is pinched there.
func (s *Solver) squeezeOut(d *drop, start, end Vec, time float64) Vec {
	blocker := d.blocker(start, end, pinched*d.size)
	if blocker == nil {
		return end
	}
	_, normal := blocker.solid.Gap(start.Add(blocker.solid.Center.Sub(blocker.before.Center)))
	first := normal.Perpendicular()
	second := normal.Cross(first)
	ways := 2 + 6*(s.dims-2)
	const growth = 1.2
	for distance := d.size; distance < 2*(blocker.Radius+d.size); distance = max(growth*distance, distance+d.size) {
		for way := range ways + 1 {
			direction := normal // This is the way for a drop that began inside.
			if way < ways {
				sin, cos := fmath.SinCosTurns(float64(way) / float64(ways))
				direction = first.Scale(cos).AddScaled(second, float64(sin*float64(s.dims-2)))
			}
			if free := s.shove(d, end, direction.Scale(distance), time); s.isFree(d, start, free) {
				return free
			}
		}
	}
	return end
}

// seepPast returns where a drop ends that has gone from start to end. That is end, unless it is trapped in a crowd there.
//
// To the grid, a body that cuts no cells is porous. Drops that it shuts in a nook could never leave as the grid asks, and the shift
// that stands for them would lift the liquid beyond for ever. So one passes it now and then, at the mean speed that was asked.
func (s *Solver) seepPast(d *drop, start, end Vec) Vec {
	if d.stopper == nil || !s.isCrowded(d) {
		return end
	}
	direction, asked := d.stopped.Unit()
	random := s.randomFor(d)
	furthest := min(asked/random.Float(), 4*d.stopper.Radius)
	hulls := *d
	hulls.bodies = s.bodies.cutting
	for distance := 2 * d.size; distance < furthest; distance += d.size {
		beyond := s.shove(d, end, direction.Scale(distance), s.now()+s.h)
		if beyond.Sub(end).Dot(direction) > d.size && s.hasRoom(beyond, d.size) && hulls.blocker(start, beyond, 0) == nil {
			return beyond
		}
	}
	return end
}

// isCrowded reports whether a drop's cell would still be more than full without it.
func (s *Solver) isCrowded(d *drop) bool {
	i := s.grid.corners[d.Home[d.row]]
	return s.deposits[i].Volume-d.Volume[d.row] > s.grid.openings[s.grid.cells[i].opening].room
}

// hasRoom reports whether a drop of some radius at p is clear of being pinched by any body.
func (s *Solver) hasRoom(p Vec, radius float64) bool {
	for _, b := range s.bodies.swept {
		if isNear(&b.solid, p, 2*pinched*radius) {
			return false
		}
	}
	return true
}

// isFree reports whether a drop could get from start to end, and has room there.
func (s *Solver) isFree(d *drop, start, end Vec) bool {
	all := *d
	all.bodies = s.bodies.swept
	return all.blocker(start, end, 2*pinched*d.size) == nil
}

// blocker returns a body that keeps a drop from sliding from start to end, or that is within some gap of it there. Otherwise it returns nil.
func (d *drop) blocker(start, end Vec, least float64) *body {
	const tries = 3
	for _, b := range d.bodies {
		from, to, near := b.wayOf(start, end, least)
		if !near {
			continue
		}
		gap, _ := cutcell.Nearest(b.Shape.Parts, to)
		if gap < least {
			return b
		}
		if b.turned.Len() > mostTurn {
			continue // Its way is no chord.
		}
		// All points within the gap of the end are on its side.
		way := glide{parts: b.Shape.Parts, radius: pinched / 2 * d.size}
		for try := 0; to.Sub(from).Len() > gap; try++ {
			if try == tries {
				return b
			}
			if from = way.run(from, to); way.gap < 0 {
				break // It began inside, so it has no side to keep.
			}
		}
	}
	return nil
}

// shove returns where a drop at p ends if it moves along the walls as they stand at some time.
func (s *Solver) shove(d *drop, p, move Vec, time float64) Vec {
	walls := s.in.Walls.FrozenAt(d.liquid.Material, time)
	walls.SkipsAwakeBodies = true
	slide := collide.Slide{Path: collide.Path{P: p, V: move}, Walls: walls, Radius: d.size, Left: 1, Contacts: maxSlides}
	for slide.Next() {
		continue
	}
	return walls.RoundPosition(slide.End(), p, d.size)
}
