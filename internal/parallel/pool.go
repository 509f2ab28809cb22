// Package parallel shares numbered pieces of work among threads.
package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// Task is work in numbered pieces that may run in any order, at the same time.
type Task interface {
	// Do does one piece. No two calls at once have the same worker.
	Do(worker, piece int)
}

// Pool runs tasks. A task of one piece runs on the caller at no cost.
//
// A step runs many short tasks, and waking a thread takes longer than one of them.
// So helpers look for more work for a moment before they end. The pool needs no
// closing, and the caller never waits for a helper to start.
type Pool struct {
	helpers []helper
	task    Task
	// unclaimed holds the first piece that nobody has taken, and above it the end.
	// The caller takes from the front and helpers from the back, so that a thread
	// tends to get the pieces that it has in its cache.
	unclaimed  atomic.Uint64
	_          [64]byte
	unfinished atomic.Int64
	inStep     atomic.Bool
	// wanted is how many of the helpers are worth their processor time.
	wanted atomic.Int32
	demand demand
}

type helper struct {
	run   func() // made once, so that starting it allocates nothing
	alive atomic.Bool
}

const (
	// spins is how often a waiting thread looks before it lets other goroutines run.
	spins = 2000
	// lingers is how many times a helper does that before it ends: some tens of microseconds.
	lingers = 20
)

// NewPool returns a pool of that many threads, the caller's included.
func NewPool(threads int) *Pool {
	p := &Pool{helpers: make([]helper, threads-1)}
	for i := range p.helpers {
		p.helpers[i].run = func() { p.help(i) }
	}
	p.wanted.Store(int32(len(p.helpers)))
	return p
}

// Threads returns the number of workers.
func (p *Pool) Threads() int { return len(p.helpers) + 1 }

// BeginStep keeps the helpers that start from ending until EndStep, since more tasks are sure to follow.
func (p *Pool) BeginStep() {
	if len(p.helpers) > 0 {
		p.inStep.Store(true)
		p.demand.begin()
	}
}

// EndStep lets the helpers end, and chooses how many the next step may wake.
func (p *Pool) EndStep() {
	if len(p.helpers) > 0 {
		p.inStep.Store(false)
		p.wanted.Store(int32(p.demand.end(p.Threads()) - 1))
	}
}

// Run does every piece of task, and returns when all are done.
func (p *Pool) Run(task Task, pieces int) {
	if pieces <= 1 || len(p.helpers) == 0 {
		runAlone(task, pieces)
		return
	}
	began := time.Now()
	p.task = task
	p.unfinished.Store(int64(pieces))
	p.unclaimed.Store(uint64(pieces) << 32)
	for i := range min(int(p.wanted.Load()), pieces-1) {
		if h := &p.helpers[i]; !h.alive.Load() {
			h.alive.Store(true)
			go h.run()
		}
	}
	p.work(0)
	for spin := 1; p.unfinished.Load() != 0; spin++ {
		if spin%spins == 0 {
			runtime.Gosched()
		}
	}
	p.demand.inTasks += time.Since(began)
}

// RunRows is Run for pieces that cover some rows in all. Too few rows wake no thread.
func (p *Pool) RunRows(task Task, pieces, rows int) {
	if rows > ChunkRows {
		p.Run(task, pieces)
	} else {
		runAlone(task, pieces)
	}
}

func runAlone(task Task, pieces int) {
	for piece := range pieces {
		task.Do(0, piece)
	}
}

func (p *Pool) help(i int) {
	for idle := 1; idle < spins*lingers && i < int(p.wanted.Load()); idle++ {
		if p.work(i + 1) {
			idle = 0
		} else if idle%spins == 0 {
			if runtime.Gosched(); p.inStep.Load() {
				idle = 0
			}
		}
	}
	p.helpers[i].alive.Store(false)
}

// work does pieces until none is unclaimed, and reports whether it did any.
func (p *Pool) work(worker int) bool {
	piece, ok := p.claim(worker)
	if !ok {
		return false
	}
	began := time.Now()
	for ; ok; piece, ok = p.claim(worker) {
		p.task.Do(worker, piece)
		p.unfinished.Add(-1)
	}
	p.demand.worked.Add(int64(time.Since(began)))
	return true
}

// claim takes a piece, if any is left.
func (p *Pool) claim(worker int) (piece int, ok bool) {
	for {
		left := p.unclaimed.Load()
		first, end := uint32(left), uint32(left>>32)
		if first == end {
			return 0, false
		}
		piece, rest := first, left+1
		if worker > 0 {
			piece, rest = end-1, left-1<<32
		}
		if p.unclaimed.CompareAndSwap(left, rest) {
			return int(piece), true
		}
	}
}

// ChunkRows is the length of a chunk: enough rows to repay waking a thread.
// It is fixed, so that results never depend on the thread count.
const ChunkRows = 16384

// Chunks returns the number of chunks that cover n rows.
func Chunks(n int) int { return (n + ChunkRows - 1) / ChunkRows }

// Chunk returns the rows of one chunk out of n.
func Chunk(piece, n int) (from, to int) { return piece * ChunkRows, min((piece+1)*ChunkRows, n) }
