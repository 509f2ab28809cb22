package impact

import "github.com/mote-engine/mote/internal/store"

// An appointment is an event that is predicted for a ball, or for two.
// It lapses if either changes course first. With four fields, it stays in registers.
type appointment struct {
	time float64
	// a has the lower id. b is a itself for a wall, and 0 for the end of a leg.
	a, b ballRef
	made int32 // the worker's clock when it was predicted
}

// A queue gives appointments in order of time, then ids. They wait in buckets of
// equal time, and only the current bucket's are ordered, in a heap.
type queue struct {
	balls     *ballTable
	heap      []appointment
	waiting   []waiter // from index 1
	buckets   []int32
	spare     int32 // a list of unused places in waiting
	current   int
	perSecond float64
}

type waiter struct {
	appointment
	next int32 // in its bucket
}

func (q *queue) reset(buckets int, seconds float64) {
	q.buckets = store.Resize(q.buckets, buckets+1)
	clear(q.buckets)
	q.waiting = store.Resize(q.waiting, 2*buckets+1)[:1]
	q.heap, q.spare, q.current, q.perSecond = store.Resize(q.heap, 0), 0, -1, float64(buckets)/seconds
}

func (q *queue) push(e appointment) {
	bucket := min(int(e.time*q.perSecond), len(q.buckets)-1)
	if bucket <= q.current {
		q.order(e)
		return
	}
	if at := q.spare; at != 0 {
		q.spare, q.waiting[at], q.buckets[bucket] = q.waiting[at].next, waiter{e, q.buckets[bucket]}, at
		return
	}
	q.waiting = append(q.waiting, waiter{e, q.buckets[bucket]})
	q.buckets[bucket] = int32(len(q.waiting) - 1)
}

func (q *queue) pop() (appointment, bool) {
	for len(q.heap) == 0 {
		if q.current++; q.current >= len(q.buckets) {
			return appointment{}, false
		}
		for at := q.buckets[q.current]; at != 0; {
			e := &q.waiting[at]
			q.order(e.appointment)
			at, e.next, q.spare = e.next, q.spare, at
		}
	}
	first, last := q.heap[0], q.heap[len(q.heap)-1]
	q.heap = q.heap[:len(q.heap)-1]
	heap, at := q.heap, 0
	for child := 1; child < len(heap); child = 2*at + 1 {
		if child+1 < len(heap) && q.before(heap[child+1], heap[child]) {
			child++
		}
		if !q.before(heap[child], last) {
			break
		}
		heap[at], at = heap[child], child
	}
	if len(heap) > 0 {
		heap[at] = last
	}
	return first, true
}

// order puts e in the heap.
func (q *queue) order(e appointment) {
	at := len(q.heap)
	q.heap = append(q.heap, e)
	for at > 0 && q.before(e, q.heap[(at-1)/2]) {
		q.heap[at], at = q.heap[(at-1)/2], (at-1)/2
	}
	q.heap[at] = e
}

func (q *queue) before(x, y appointment) bool {
	return x.time < y.time || x.time == y.time && q.breakTie(x, y)
}

func (q *queue) breakTie(x, y appointment) bool {
	if x.a != y.a {
		return q.balls.at(x.a).id < q.balls.at(y.a).id
	}
	return q.balls.at(x.b).id < q.balls.at(y.b).id
}
