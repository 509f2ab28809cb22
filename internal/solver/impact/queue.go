package impact

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/particles"
)

// A collisionEvent is an event that is predicted for a ball, or for two.
// It is invalid if either changes course first. With four fields, it stays in registers.
type collisionEvent struct {
	time float64
	// a has the lower id. b is a itself for a wall, and 0 for the end of a leg.
	a, b        ballRef
	predictedAt int32 // the worker's clock when it was predicted
}

// A queue gives events in order of time, then ids. They wait in buckets of equal time,
// most of them alone, as in a calendar queue (Brown 1988). Only the current bucket's are ordered, in a heap.
type queue struct {
	balls     *ballTable
	heap      []collisionEvent
	waiting   []queuedEvent // from index 1
	buckets   []int32       // all 0 between sweeps
	filled    []uint64      // a bit for each bucket that is not
	spare     int32         // a list of unused places in waiting
	current   int
	perSecond float64
	pushed    int // since the last reset
}

type queuedEvent struct {
	collisionEvent
	next int32 // in its bucket
}

const bucketsPerEvent, mostBucketsPerBall = 4, 4

// reset prepares for about as many events as last time.
func (q *queue) reset(balls int, seconds float64) {
	buckets := min(bucketsPerEvent*q.pushed, mostBucketsPerBall*balls) + 1
	if buckets >= cap(q.buckets) {
		q.buckets = make([]int32, 2*buckets)
		q.filled = make([]uint64, len(q.buckets)/64+1)
	}
	q.buckets, q.filled = q.buckets[:buckets+1], q.filled[:buckets/64+1]
	q.waiting = particles.Resize(q.waiting, balls/6+1)[:1]
	q.heap = particles.Resize(q.heap, 0)
	q.spare = 0
	q.current = -1
	q.perSecond = float64(buckets) / seconds
	q.pushed = 0
}

func (q *queue) push(e collisionEvent) {
	q.pushed++
	bucket := min(int(e.time*q.perSecond), len(q.buckets)-1)
	if bucket <= q.current {
		q.pushHeap(e)
		return
	}
	at := q.spare
	if at == 0 {
		at = int32(len(q.waiting))
		q.waiting = append(q.waiting, queuedEvent{})
	}
	place := &q.waiting[at]
	q.spare = place.next
	place.collisionEvent = e
	place.next = q.buckets[bucket]
	q.buckets[bucket] = at
	q.filled[uint(bucket)/64] |= 1 << (uint(bucket) % 64)
}

// nextBucket makes the first bucket with events the current one, and returns their list.
func (q *queue) nextBucket() (at int32) {
	for word := max(q.current, 0) / 64; word < len(q.filled); word++ {
		if filled := q.filled[word]; filled != 0 {
			q.filled[word] = filled & (filled - 1)
			q.current = 64*word + bits.TrailingZeros64(filled)
			at, q.buckets[q.current] = q.buckets[q.current], 0
			return at
		}
	}
	return 0
}

func (q *queue) pop() (collisionEvent, bool) {
	if len(q.heap) == 0 {
		at := q.nextBucket()
		if at == 0 {
			return collisionEvent{}, false
		}
		for at != 0 {
			e := &q.waiting[at]
			at, e.next, q.spare = e.next, q.spare, at
			if at == 0 && len(q.heap) == 0 {
				return e.collisionEvent, true
			}
			q.pushHeap(e.collisionEvent)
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
		heap[at] = heap[child]
		at = child
	}
	if len(heap) > 0 {
		heap[at] = last
	}
	return first, true
}

// pushHeap puts e in the heap.
func (q *queue) pushHeap(e collisionEvent) {
	at := len(q.heap)
	q.heap = append(q.heap, e)
	for at > 0 && q.before(e, q.heap[(at-1)/2]) {
		q.heap[at] = q.heap[(at-1)/2]
		at = (at - 1) / 2
	}
	q.heap[at] = e
}

func (q *queue) before(x, y collisionEvent) bool {
	return x.time < y.time || x.time == y.time && q.breakTie(x, y)
}

func (q *queue) breakTie(x, y collisionEvent) bool {
	if x.a != y.a {
		return q.balls.at(x.a).id < q.balls.at(y.a).id
	}
	return q.balls.at(x.b).id < q.balls.at(y.b).id
}
