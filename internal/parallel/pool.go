// Package parallel shares numbered pieces of work among threads.
package parallel

import (
	"sync"
	"sync/atomic"
)

// Task is work in numbered pieces that may run in any order, at the same time.
type Task interface {
	// Do does one piece. No two calls at once have the same worker.
	Do(worker, piece int)
}

// Pool runs tasks. Its goroutines live only while a task runs, so it needs no
// closing, and a task of one piece runs on the caller at no cost.
type Pool struct {
	helpers []func() // made once, so that starting one allocates nothing
	task    Task
	pieces  int64
	next    atomic.Int64
	running sync.WaitGroup
}

// NewPool returns a pool of that many threads, the caller's included.
func NewPool(threads int) *Pool {
	p := &Pool{}
	for worker := 1; worker < threads; worker++ {
		p.helpers = append(p.helpers, func() {
			defer p.running.Done()
			p.work(worker)
		})
	}
	return p
}

// Threads returns the number of workers.
func (p *Pool) Threads() int { return len(p.helpers) + 1 }

// Run does every piece of task, and returns when all are done.
func (p *Pool) Run(task Task, pieces int) {
	if pieces <= 1 || len(p.helpers) == 0 {
		for piece := range pieces {
			task.Do(0, piece)
		}
		return
	}
	p.task, p.pieces = task, int64(pieces)
	p.next.Store(0)
	helpers := p.helpers[:min(len(p.helpers), pieces-1)]
	p.running.Add(len(helpers))
	for _, help := range helpers {
		go help()
	}
	p.work(0)
	p.running.Wait()
}

// RunRows is Run for pieces that cover some rows in all. Too few rows wake no thread.
func (p *Pool) RunRows(task Task, pieces, rows int) {
	if rows > ChunkRows {
		p.Run(task, pieces)
		return
	}
	for piece := range pieces {
		task.Do(0, piece)
	}
}

func (p *Pool) work(worker int) {
	for piece := p.next.Add(1) - 1; piece < p.pieces; piece = p.next.Add(1) - 1 {
		p.task.Do(worker, int(piece))
	}
}

// ChunkRows is the length of a chunk: enough rows to repay waking a thread.
// It is fixed, so that results never depend on the thread count.
const ChunkRows = 16384

// Chunks returns the number of chunks that cover n rows.
func Chunks(n int) int { return (n + ChunkRows - 1) / ChunkRows }

// Chunk returns the rows of one chunk out of n.
func Chunk(piece, n int) (from, to int) { return piece * ChunkRows, min((piece+1)*ChunkRows, n) }
