package place

import (
	"math"
	"slices"
)

// Effort is counted in tries, never in seconds, so that every machine gives up alike.
const (
	// freeTries are spent before a scatter may be judged hopeless: a few tenths of a second.
	freeTries = 2_000_000
	// triesPerBall is several times what an area fraction of 0.5 takes.
	triesPerBall = 200
	// missesPerParticle is for points outside the shape or in a collider.
	missesPerParticle = 2000
	// stuckTries for one ball mean that the others need shaking.
	stuckTries = 1000
	// window is the number of tries between forecasts.
	window = 1 << 16
	// hopelessForecast is over twice the worst forecast on the way to an
	// area fraction of 0.5, or a volume fraction of 0.3.
	hopelessForecast = 40
)

// A scatter adds particles one by one at random free points, the largest first: random sequential addition (Widom 1966).
type scatter struct {
	*Job
	region *Region
	room   room
	grid   *ballGrid // nil if particles may overlap
	fixed  int       // how many balls in the grid were there before

	batch   [64]Vec
	pending int // how much of batch is still to be tried

	placed, windowPlaced int
	tries, misses        int64
	shakenAt, windowAt   int64   // in tries
	filled, wanted       float64 // the volume of the balls in the grid, and of the balls to come
}

// Scatter finds count random places. If there is no room for all it returns no
// points, and how many did fit.
func (j *Job) Scatter(count int) (points []Point, fitted int, err error) {
	s := scatter{Job: j, room: newRoom(j.Space, j.Smallest)}
	s.region, err = NewRegion(j.Shape, s.room.loose)
	if err != nil {
		return nil, 0, err
	}
	queue := j.largestFirst(count)
	if j.Balls != nil {
		s.prepareGrid(queue)
	}
	points = make([]Point, count)
	tuned := math.Inf(1)
	for _, next := range queue {
		radius := next.radius()
		if s.grid != nil && radius < tuned/2 {
			tuned = radius
			s.grid.tune(radius, count-s.placed)
		}
		p, ok := s.find(radius)
		if !ok {
			return nil, s.placed, nil
		}
		points[next.index()] = pointOf(p)
		s.placed++
		if s.grid != nil {
			s.grid.add(p, radius)
			s.filled, s.wanted = s.filled+s.volume(radius), s.wanted-s.volume(radius)
		}
	}
	if s.shakenAt > 0 {
		for k, next := range queue {
			points[next.index()] = pointOf(s.grid.balls[s.fixed+k].center())
		}
	}
	return points, count, nil
}

// A sortKey is a particle's radius and index, packed to sort by falling radius.
type sortKey uint64

func (t sortKey) radius() float64 { return float64(math.Float32frombits(^uint32(t >> 32))) }
func (t sortKey) index() int      { return int(uint32(t)) }

func (j *Job) largestFirst(count int) []sortKey {
	queue := make([]sortKey, count)
	for i := range queue {
		radius := j.Largest
		if j.Smallest < j.Largest {
			radius = j.Radius(i)
		}
		queue[i] = sortKey(^math.Float32bits(float32(radius)))<<32 | sortKey(i)
	}
	if j.Balls != nil && j.Smallest < j.Largest {
		slices.Sort(queue)
	}
	return queue
}

func (s *scatter) prepareGrid(queue []sortKey) {
	s.grid = s.newBallGrid(s.region.Bounds())
	s.fixed = len(s.grid.balls)
	for _, b := range s.grid.balls {
		s.filled += s.volume(float64(b.radius))
	}
	for _, next := range queue {
		s.wanted += s.volume(next.radius())
	}
	s.grid.balls = slices.Grow(s.grid.balls, len(queue))
}

// volume is in proportion to a ball's area or volume.
func (s *scatter) volume(radius float64) float64 {
	if s.Space.Dims == 2 {
		return float64(radius * radius)
	}
	return float64(radius * radius * radius)
}

// find returns a free point for one particle, unless it gives up.
func (s *scatter) find(radius float64) (Vec, bool) {
	for began := s.tries; s.misses < freeTries+missesPerParticle*int64(s.placed); {
		p, ok := s.propose()
		if ok {
			p, ok = s.room.admit(s.Space, p, radius)
		}
		if !ok || s.Blocked(p, radius) {
			s.misses++
			continue
		}
		if s.grid == nil {
			return p, true
		}
		s.tries++
		if s.tries-s.windowAt >= window && s.hopeless() {
			break
		}
		if !s.grid.overlaps(p, radius) {
			return p, true
		}
		if s.tries-began > stuckTries && s.tries-s.shakenAt > 4*int64(s.placed) {
			s.shake()
		}
	}
	return Vec{}, false
}

// propose is Region.Try. It draws in batches, so that a large grid can fetch ahead.
func (s *scatter) propose() (Vec, bool) {
	if s.pending == 0 {
		for range s.batch {
			if p, ok := s.region.Try(s.Random); ok {
				s.batch[s.pending] = p
				s.pending++
			}
		}
		s.misses += int64(len(s.batch) - s.pending)
		if s.pending == 0 {
			return Vec{}, false
		}
		if s.grid != nil {
			s.grid.prefetch(s.batch[:s.pending])
		}
	}
	s.pending--
	return s.batch[s.pending], true
}

// hopeless forecasts, from the last window's rate of success, the tries still needed for
// each ball's worth of volume. That rate only falls, so a bad forecast is final.
func (s *scatter) hopeless() bool {
	luck := float64(s.placed-s.windowPlaced) / float64(s.tries-s.windowAt)
	s.windowAt = s.tries
	s.windowPlaced = s.placed
	if s.tries < freeTries || luck > 0.25 {
		return false
	}
	return s.wanted > hopelessForecast*luck*s.filled || s.tries > freeTries+triesPerBall*int64(s.placed+s.fixed)
}

// shake moves each new ball a little, where it can go. Balls dropped one by one
// jam at an area fraction of 0.547, and sooner between close walls; moving them opens new gaps.
func (s *scatter) shake() {
	for i := s.fixed; i < len(s.grid.balls); i++ {
		b := &s.grid.balls[i]
		radius := float64(b.radius)
		p, ok := s.region.nudge(b.center(), radius/2, s.Random)
		if ok {
			p, ok = s.room.admit(s.Space, p, radius)
		}
		if ok && !s.Blocked(p, radius) {
			s.grid.move(i, p)
		}
	}
	// A move costs two tries, and more in a polygon of many sides. It does not count toward the rate of success.
	cost := int64(s.placed) * int64(2+len(s.Shape.Points)/64)
	s.tries += cost
	s.shakenAt, s.windowAt = s.tries, s.windowAt+cost
}
