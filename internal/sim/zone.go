package sim

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// Zone is a region that removes particles, changes their material, or only measures them.
type Zone struct {
	Source any

	Name string
	Schedule
	Shape  *collide.Shape
	Only   motion.MaterialSet
	Remove bool
	Become string // The name of a material that is there, or empty.

	Removed int64 // The particles that it has removed so far.
}

// AddZone adds a zone.
func (w *World) AddZone(z Zone) Ref { return w.Zones.add(z, w.generation()) }

// SetZone replaces a zone, and keeps its count.
func (w *World) SetZone(old *Zone, z Zone) {
	z.Removed = old.Removed
	*old = z
}

// RemoveZone removes a zone that is there.
func (w *World) RemoveZone(ref Ref) { w.Zones.retire(ref) }

// poseZones lists the zones that are there at some time in the step, for the sweeps.
func (w *World) poseZones() {
	env := &w.tables.environment
	env.Zones = env.Zones[:0]
	for i := range w.Zones.Entries {
		entry := &w.Zones.Entries[i]
		z := &entry.Value
		if z.Window.Share(w.Time(), w.Config.Step) == 0 {
			continue
		}
		posed := ballistic.Zone{Serial: entry.Serial, Only: z.Only, Remove: z.Remove, Become: ballistic.None}
		posed.Region = collide.NewRegion(z.Shape, &z.Track, &pose.Pose{}, z.Window, w.Time(), w.Config.Step)
		if z.Become != "" {
			posed.Become = int32(w.Material(z.Become).Index)
		}
		env.Zones = append(env.Zones, posed)
	}
}

// applyZones lets each zone in turn remove or change the particles that end the step in it. The sweeps have left
// those whose material changed inside, those that rounding put there, and those in a zone that has only just appeared.
func (w *World) applyZones() {
	for i := range w.Zones.Entries {
		entry := &w.Zones.Entries[i]
		z := &entry.Value
		if !z.Remove && z.Become == "" {
			continue
		}
		for _, s := range w.Stores {
			rows := w.rowsEndingIn(z, s)
			if z.Remove {
				z.Removed += int64(len(rows))
				for _, row := range rows {
					w.recordRemoval(s, int(row), ByZone, entry.Ref)
				}
				s.VacateAll(rows)
			} else {
				w.convert(s, rows, w.Material(z.Become))
			}
			s.Pack()
		}
	}
}

// convert changes the material of some rows, at the end of the step.
func (w *World) convert(s *particles.Store, rows []int32, to *Material) {
	for _, row := range rows {
		if s.Material[row] == to.Index {
			continue
		}
		p := ballistic.Particle{Row: s.Row(int(row)), Time: w.Config.Step, Become: to.Index}
		stuck := w.isStuck(Location{s, int(row)})
		w.changeMaterial(&p)
		if stuck {
			p.Flags |= particles.Stuck
			w.anyStuck = w.anyStuck || to.Kind == Ball
		}
		if home := w.storeFor(&p.Row); home == s {
			s.SetRow(int(row), &p.Row)
		} else {
			s.Vacate(int(row))
			home.Append(&p.Row)
		}
	}
}

// rowsEndingIn returns the rows of s that are in a zone at the end of the step, until the next call.
func (w *World) rowsEndingIn(z *Zone, s *particles.Store) []int32 {
	w.engine.rowsInZone = z.appendRows(w.engine.rowsInZone[:0], s, w.endOfStep())
	return w.engine.rowsInZone
}

// appendRows appends the rows of s that the zone holds at a time.
func (z *Zone) appendRows(rows []int32, s *particles.Store, time float64) []int32 {
	if !z.Window.Holds(time) || s.Len() == 0 {
		return rows
	}
	at := z.Track.At(time)
	for row := range s.Pos.Within(at.Around(z.Shape.Bounds())) {
		if z.Only.Has(s.Material[row]) && z.Shape.Contains(at.Undo(s.Pos.At(row))) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// removeOutside removes the particles whose centres are past an edge that removes.
func (w *World) removeOutside() {
	space := w.Config.Space
	for axis, edge := range space.Edges {
		if edge != collide.Remove {
			continue
		}
		for _, s := range w.Stores {
			if !w.Sleeps(s) {
				w.removeBeyond(s, axis, float32(space.Box.Min.Axis(axis)), float32(space.Box.Max.Axis(axis)))
			}
		}
	}
}

func (w *World) removeBeyond(s *particles.Store, axis int, lo, hi float32) {
	const block = 256 // Most blocks of so many rows lose none, which a kernel sees quickly.
	for end := s.Len(); end > 0; end -= block {
		from := max(end-block, 0)
		if least, most := w.engine.kernels.Extent(s.Pos[axis][from:end]); least >= lo && most <= hi {
			continue
		}
		for i := end - 1; i >= from; i-- {
			if at := s.Pos[axis][i]; at < lo || at > hi {
				w.recordRemoval(s, i, ByEdge, Ref{})
				s.Remove(i)
			}
		}
	}
}
