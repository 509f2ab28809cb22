package mote

// Overlap returns the deepest overlap between two balls in lasting contact, as a
// share of the smaller one's diameter. It stays below about 0.15 in a pile at rest.
// Far more, for more than a moment, means that balls are crushed or have no room,
// and that the result cannot be trusted. It costs nothing to ask.
func (w *World) Overlap() float64 { return w.engine.solver.Overlap }
