package parallel

import (
	"sync/atomic"
	"time"
)

// AlwaysShare makes every step use all of its pool's threads. Tests set it, before any
// pool runs, so that small worlds too show whether their results depend on the threads.
var AlwaysShare bool

// A demand measures how much of a step threads can share. No result depends on the threads, so the clock may choose their number.
type demand struct {
	began   time.Time
	inTasks time.Duration // that the caller has spent in tasks of several pieces, in this step
	worked  atomic.Int64  // the nanoseconds that all threads have spent on those pieces
	threads float64       // that recent steps have repaid
}

const (
	// leastShare is the work in a step that repays waking a thread, and moving its data between caches.
	leastShare = 250 * time.Microsecond
	// A helper spins while the caller works alone, so it must also get serialShare of that time in work.
	// By Amdahl's law, processor time then grows by at most about 1.3 times the gain in speed.
	serialShare = 1.0 / 3
	// demandKept is the part of the demand that outlasts a lighter step, so that uneven steps keep their threads.
	demandKept = 0.9
)

func (d *demand) begin() { d.began, d.inTasks = time.Now(), 0 }

// end returns how many threads the next step should have.
func (d *demand) end(most int) int {
	d.observe(time.Duration(d.worked.Swap(0)), time.Since(d.began)-d.inTasks)
	if AlwaysShare {
		return most
	}
	return min(max(int(d.threads), 1), most)
}

// observe takes in a step's shared work, and the rest of it.
func (d *demand) observe(shared, serial time.Duration) {
	d.threads = max(shared.Seconds()/(leastShare.Seconds()+float64(serialShare*serial.Seconds())), demandKept*d.threads)
}
