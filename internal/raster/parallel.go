package raster

import (
	"sync"
	"sync/atomic"
)

// Parallel calls do for each job from 0 to jobs-1 and waits. Calls with the
// same worker, which is below threads, never run at once.
func Parallel(threads, jobs int, do func(worker, job int)) {
	var next atomic.Int64
	work := func(worker int) {
		for job := int(next.Add(1)) - 1; job < jobs; job = int(next.Add(1)) - 1 {
			do(worker, job)
		}
	}
	var others sync.WaitGroup
	for worker := 1; worker < min(threads, jobs); worker++ {
		others.Go(func() { work(worker) })
	}
	work(0)
	others.Wait()
}
