package impact

import "github.com/mote-engine/mote/internal/neighbor"

// A worker sweeps one tile at a time.
type worker struct {
	*Sweeper
	tile     *tile
	index    neighbor.Index
	table    ballTable
	queue    queue
	warmth   uint32 // keeps the compiler from dropping what warm reads
	duets    duets
	now      float64
	clock    int32 // counts events
	lastPass appointment
	tiled    bool // there are other tiles
}

func newWorker(s *Sweeper) *worker {
	w := &worker{Sweeper: s}
	w.queue.balls = &w.table
	return w
}

func (w *worker) sweep(t *tile) {
	w.tile, w.now, w.clock, w.lastPass, w.tiled = t, 0, 0, appointment{}, len(w.tiling.tiles) > 1
	w.index.Build(&w.setup, &w.balls, t.parts, &t.layout)
	t.reset(len(w.index.Row))
	w.table.reset(len(w.index.Row))
	w.queue.reset(len(w.index.Row), w.in.Rules.Step)
	w.resetDuets()

	w.predictWalls()
	w.predictPairs()
	for e, ok := w.next(); ok; e, ok = w.next() {
		a, b := w.table.at(e.a), w.table.at(e.b)
		if a.changed > e.made || b.changed > e.made {
			continue
		}
		w.now = e.time
		w.clock++
		switch {
		case e.b == 0:
			w.follow(e.a, a, noSlot)
		case a == b:
			w.meetWall(e.a, a)
		default:
			w.meet(e, a, b)
		}
	}
	w.report()
}
