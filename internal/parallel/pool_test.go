package parallel

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

type tally struct {
	done    []int
	busy    []atomic.Bool
	clashed atomic.Bool
}

func (t *tally) Do(worker, piece int) {
	if t.busy[worker].Swap(true) {
		t.clashed.Store(true)
	}
	runtime.Gosched()
	t.done[piece]++
	t.busy[worker].Store(false)
}

func TestEveryPieceIsDoneOnceAndNoWorkerIsShared(t *testing.T) {
	for _, threads := range []int{1, 2, 7} {
		pool := NewPool(threads)
		for pieces := range 40 {
			task := &tally{done: make([]int, pieces), busy: make([]atomic.Bool, threads)}
			pool.Run(task, pieces)
			pool.RunRows(task, pieces, pieces*1000)
			if !slices.Equal(task.done, slices.Repeat([]int{2}, pieces)) || task.clashed.Load() {
				t.Fatalf("two runs on %d threads did %v; a worker was shared: %t", threads, task.done, task.clashed.Load())
			}
		}
	}
}

func TestChunksCoverTheRows(t *testing.T) {
	for _, n := range []int{0, 1, ChunkRows - 1, ChunkRows, ChunkRows + 1, 3 * ChunkRows} {
		next := 0
		for piece := range Chunks(n) {
			from, to := Chunk(piece, n)
			if from != next || to <= from {
				t.Fatalf("chunk %d of %d rows is %d to %d", piece, n, from, to)
			}
			next = to
		}
		if next != n {
			t.Errorf("the chunks of %d rows end at %d", n, next)
		}
	}
}
