package impact

import "github.com/mote-engine/mote/internal/neighbor"

// A worker sweeps one subdomain at a time.
type worker struct {
	*Sweeper
	subdomain  *subdomain
	index      neighbor.Index
	table      ballTable
	queue      queue
	prefetched uint32 // keeps the compiler from dropping what warm reads
	isolated   isolatedPairs
	now        float64
	clock      int32 // counts events
	lastSensor collisionEvent
	decomposed bool // there are other subdomains
}

func newWorker(s *Sweeper) *worker {
	w := &worker{Sweeper: s}
	w.queue.balls = &w.table
	return w
}

func (w *worker) sweep(t *subdomain) {
	w.subdomain = t
	w.now = 0
	w.clock = 0
	w.lastSensor = collisionEvent{}
	w.decomposed = len(w.decomposition.subdomains) > 1
	w.index.Build(&w.setup, &w.balls, t.parts, &t.layout)
	t.reset(len(w.index.Row))
	w.table.reset(len(w.index.Row))
	w.queue.reset(len(w.index.Row), w.in.Rules.Step)
	w.resetIsolated()

	w.predictWalls()
	w.predictPairs()
	for e, ok := w.next(); ok; e, ok = w.next() {
		a, b := w.table.at(e.a), w.table.at(e.b)
		if a.changed > e.predictedAt || b.changed > e.predictedAt {
			continue
		}
		w.now = e.time
		w.clock++
		switch {
		case e.b == 0:
			w.follow(e.a, a, a.slot)
		case a == b:
			w.resolveWall(e.a, a)
		default:
			w.resolvePair(e, a, b)
		}
	}
	w.report()
}
