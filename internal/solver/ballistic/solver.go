package ballistic

import (
	"cmp"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
)

// System is a store of sparks of one material.
type System struct {
	Store    *particles.Store
	Material uint16
	// Frame, if not nil, carries them along.
	Frame *Frame
	// Env, if not nil, stands in for the one that all others fly in.
	Env *Environment
}

// Frame is the poses of something that carries sparks, now and at the end of the step.
type Frame struct{ From, To pose.Pose }

// Attach gives p the motion of the frame over the rest of a step.
func (f *Frame) Attach(p *Particle, step float64) {
	if seconds := step - p.Time; seconds > 0 {
		p.FrameVelocity = f.To.Apply(f.From.Undo(p.Pos)).Sub(p.Pos).Scale(1 / seconds)
		p.Vel = f.To.Turn(f.From.Unturn(p.Vel))
	}
}

// Chunk is some rows of a system, and what happened to them.
type Chunk struct {
	System
	Record
	// Vacated is the rows whose sparks are gone, or are among Transitions.
	Vacated     []int32
	Transitions []Transition
	Diverged    []uint64

	from, to   int
	worker     int
	begin, end listLengths // its parts of the worker's lists
}

// Transition is a spark that stuck or changed its material, as it was then.
type Transition struct {
	Particle
	Status Status
}

// Solver takes systems through a step, in one pass over memory.
type Solver struct {
	Kernels kernel.Set
	Pool    *parallel.Pool

	env     *Environment
	chunks  []Chunk
	workers []worker
	// A lone thread takes the chunks backward at every other step, so that it begins with those still in the cache.
	from, to int // the chunks being moved
	backward bool
}

// Step moves the systems. It leaves the rows of those that are gone in place.
// The chunks are valid until the next call.
func (m *Solver) Step(env *Environment, systems []System) []Chunk {
	count, total := 0, 0
	for _, system := range systems {
		n := system.Store.Len()
		for piece := range parallel.Chunks(n) {
			count++
			if count > len(m.chunks) {
				m.chunks = append(m.chunks, Chunk{})
			}
			c := &m.chunks[count-1]
			c.System = system
			c.Transitions = c.Transitions[:0]
			c.Diverged = c.Diverged[:0]
			c.from, c.to = parallel.Chunk(piece, n)
		}
		total += n
	}
	for i := range count {
		m.chunks[i].Reset(max(2*parallel.ChunkRows, maxLogged/count))
	}
	m.env = env
	if m.workers == nil {
		m.workers = make([]worker, m.Pool.Threads())
	}
	for i := range m.workers {
		w := &m.workers[i]
		w.vacated = emptied(w.vacated)
		w.landings = emptied(w.landings)
		w.hits = emptied(w.hits)
		w.triggers = w.triggers[:0]
	}
	m.backward = !m.backward && len(m.workers) == 1
	m.run(count, total)
	for i := range count {
		c := &m.chunks[i]
		w := &m.workers[c.worker]
		c.Vacated = w.vacated[c.begin.vacated:c.end.vacated]
		c.Triggers = w.triggers[c.begin.triggers:c.end.triggers]
		c.Log.Landings = w.landings[c.begin.landings:c.end.landings]
		c.Log.Hits = w.hits[c.begin.hits:c.end.hits]
	}
	return m.chunks[:count]
}

// batchChunks is how many chunks move between two counts of the children that they ask for.
const batchChunks = 32

// run moves the chunks. Once the earlier ones have asked for more children than a step
// allows, the later ones only count theirs, so a chain that feeds itself needs little memory.
func (m *Solver) run(chunks, rows int) {
	if !m.env.Spawns {
		m.from, m.to = 0, chunks
		m.Pool.RunRows(m, chunks, rows)
		return
	}
	var asked int64
	for m.from = 0; m.from < chunks; m.from = m.to {
		m.to = min(m.from+batchChunks, chunks)
		batch := m.chunks[m.from:m.to]
		for i := 0; i < len(batch) && asked >= m.env.MaxBirths; i++ {
			batch[i].MaxTriggers = 0
		}
		m.Pool.RunRows(m, len(batch), rows)
		for i := range batch {
			asked += batch[i].asked
		}
	}
}

// Do moves one chunk.
func (m *Solver) Do(worker, piece int) {
	if m.backward {
		piece = m.to - m.from - 1 - piece
	}
	piece += m.from
	w := &m.workers[worker]
	w.Environment = cmp.Or(m.chunks[piece].Env, m.env)
	w.kernels = m.Kernels
	w.chunk = &m.chunks[piece]
	// Deaths and bounces pass through the rows like a wave. Their totals are steady
	// where a chunk's share is not, so chunks take their parts of the worker's lists.
	c := w.chunk
	c.worker = worker
	c.begin = w.listLengths()
	c.Vacated = w.vacated
	c.Log.Landings = w.landings
	c.Log.Hits = w.hits
	c.Triggers = w.triggers
	c.MaxTriggers += len(w.triggers)
	w.move()
	w.vacated = c.Vacated
	w.landings = c.Log.Landings
	w.hits = c.Log.Hits
	w.triggers = c.Triggers
	c.Vacated = nil
	c.Log.Landings = nil
	c.Log.Hits = nil
	c.Triggers = nil
	c.end = w.listLengths()
}

// listLengths is the lengths of a worker's lists.
type listLengths struct{ vacated, landings, hits, triggers int }

func (w *worker) listLengths() listLengths {
	return listLengths{len(w.vacated), len(w.landings), len(w.hits), len(w.triggers)}
}

// emptied returns an empty list with room for rather more than list holds.
func emptied[T any](list []T) []T {
	// Small counts vary the most.
	if n := len(list); n > 0 && n+n/8+64 > cap(list) {
		return make([]T, 0, n+n/2+256)
	}
	return list[:0]
}
