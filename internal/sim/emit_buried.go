package sim

import "github.com/mote-engine/mote/internal/fmath"

// wayOutOfWalls returns the shift that takes an emitter to the nearest free place, if it lies wholly inside a solid
// or outside the bounds. A game spawns an effect where something hit a wall, which is often a little way in.
func (w *World) wayOutOfWalls(e *Emitter, m *Material, seconds float64) fmath.Vec {
	const probes = 32
	space, walls := w.Config.Space, w.wallsAt(m.Index, seconds)
	at := e.poseAt(w, seconds)
	isOpen := func(given fmath.Vec) bool {
		p := space.Wrapped(at.Apply(given))
		return space.Holds(p) && !walls.Blocked(p, 0)
	}
	if isOpen(e.Center) {
		return fmath.Vec{}
	}
	random := e.random
	for i := 0; i < probes && e.Region != nil; i++ {
		if given, ok := e.Region.Try(&random); ok && isOpen(given) {
			return fmath.Vec{}
		}
	}
	center := space.Wrapped(at.Apply(e.Center))
	free, _ := w.FreePosition(m, center, m.Radius.Max)
	return free.Sub(center)
}
