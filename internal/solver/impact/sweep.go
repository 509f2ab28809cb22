// Package impact finds the impacts of balls within a step, and resolves them in time order. It is event-driven
// molecular dynamics (Alder and Wainwright 1959), in which a ball is brought up to date only at its own events
// (Lubachevsky 1991). Games know this as continuous collision detection.
//
// The result is that of one queue, ordered by time, then the lower id, then the
// higher. A pair's time depends only on the two balls' last events, so it does
// not matter when or how often the pair is found.
//
// Balls that the contact solver holds take part on a predicted path, which is straight and passes
// through walls and other held balls. A free ball that comes into lasting contact is handed to
// the solver at that instant, and is held from then on.
package impact

import (
	"math"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Input is one step's balls and surroundings. A sweep changes none of it.
type Input struct {
	Balls    *particles.Store  // Vel holds each path's initial velocity
	Held     int               // how many of them the solver holds
	Bonds    *bond.Graph       // or nil; the solver never gives their balls back
	Sensors  int               // how many of those are sensors
	Surfaces []collide.Surface // of each material
	Walls    *collide.Walls
	Rules    collide.Rules
	// Gravity is the acceleration of every free ball, unless Plans gives each its own.
	Gravity Vec
	Plans   []motion.Plan
	// Padded is each radius, plus its Pad.
	Padded []float32
}

// Outcome is the end of a step for a ball that did not simply fly on.
type Outcome struct {
	Row  int32
	P, V [3]float32
}

// Result is what happened to the balls of one subdomain.
type Result struct {
	Outcomes  []Outcome
	Handovers []event.Handover // the balls handed to the solver
	Released  []int32          // rows of held balls that were taken from it, if only for a while
	Diverged  []int32          // rows of balls whose outcome is out of the engine's range
	Spins     []Spin
	Touched   []int32 // rows of balls that touched another
	Log       event.Log
	// Tested counts the pairs that were tested exactly, and Followed the searches
	// for one ball's neighbours. They measure work, and vary with the broad phase.
	Tested, Followed int
	// Isolated counts the pairs that were resolved in bulk, and Requeued those that the queue took back.
	Isolated, Requeued int
}

// Apply stores the outcomes as they are.
func (r *Result) Apply(balls *particles.Store) {
	outcomes := r.Outcomes
	for axis := range min(balls.Dims, 3) {
		pos := balls.Pos[axis]
		vel := balls.Vel[axis][:len(pos)]
		for i := range outcomes {
			o := &outcomes[i]
			pos[o.Row], vel[o.Row] = o.P[axis], o.V[axis]
		}
	}
}

// Sweeper runs sweeps. What it remembers between them changes only their speed.
type Sweeper struct {
	Kernels kernel.Set
	Method  neighbor.Method
	Pool    *parallel.Pool
	// SubdomainBalls is about the most balls in a subdomain; 0 for the number that suits the cache.
	SubdomainBalls int
	// Queued sends every impact through the queue, isolated pairs too.
	Queued bool
	// Replays counts the sweeps that were run again because subdomains disagreed.
	Replays int

	in                    Input
	wraps                 bool
	leastPeriod           float64 // of the axes that wrap
	onlyWraps             bool    // there are no walls, but for edges that wrap
	falling               bool    // all free balls are in free fall, and it is gentle
	setup                 neighbor.Setup
	balls                 neighbor.Balls
	budget                int32
	quota                 int32
	survey                neighbor.Survey
	surveyAge, surveyLife int   // in steps
	collisions            int64 // in the last sweep
	decomposition         decomposition
	workers               []*worker
	results               []*Result
}

// Sweep takes the balls, of which at least one is free or a sensor, through one step. The results are valid until the next.
func (s *Sweeper) Sweep(in *Input) []*Result {
	n := in.Balls.Len()
	s.results = s.results[:0]
	s.prepare(in)
	for {
		s.decomposition.cut(s)
		s.Pool.Run(s, len(s.decomposition.subdomains))
		if s.decomposition.agree(float64(s.survey.Cell*kernel.TouchScale) + s.setup.Fall) {
			break
		}
		s.Replays++
	}
	s.decomposition.rememberOutliers()
	oversized, collisions := 0, int64(0)
	for _, t := range s.decomposition.subdomains {
		s.results = append(s.results, &t.Result)
		oversized += t.oversized
		collisions += t.Log.Collisions
	}
	if oversized > n/8 || collisions > 2*s.collisions+int64(n/2) {
		s.surveyLife = 0
	}
	s.collisions = collisions
	return s.results
}

func (s *Sweeper) prepare(in *Input) {
	n, step := in.Balls.Len(), in.Rules.Step
	s.in, s.wraps = *in, in.Walls.Space.Wraps()
	s.onlyWraps = in.Walls.OnlyWraps()
	s.leastPeriod = leastPeriod(&in.Walls.Space)
	s.falling = in.Plans == nil && in.Gravity.Dot(in.Gravity)*step*step < kernel.SafeSpeedSquare
	s.balls = neighbor.Balls{Motion: kernel.Motion{Pos: in.Balls.Pos, Vel: in.Balls.Vel}, Radius: in.Padded}
	s.budget = int32(max(leastBudget, sharedBudget/n))
	s.quota = int32(event.Quota(n))
	fall := in.Gravity.Abs().Scale(step * step / 2)
	s.setup = neighbor.Setup{
		Kernels: s.Kernels, Space: &in.Walls.Space, Seconds: step, Fall: fall.Len(), Sparse: true,
		Fence: kernel.NewFence(in.Walls.Safe, in.Walls.Busy, fall),
	}
	s.resurvey()
	if s.workers == nil {
		s.workers = make([]*worker, s.Pool.Threads())
	}
}

func leastPeriod(space *collide.Space) float64 {
	least := math.Inf(1)
	for axis := range 3 {
		if period := space.Period.Axis(axis); period > 0 {
			least = min(least, period)
		}
	}
	return least
}

// A survey serves for a number of steps between these, which doubles while the balls change little.
const shortestSurvey, longestSurvey = 16, 128

func (s *Sweeper) resurvey() {
	n, last := s.in.Balls.Len(), s.survey
	s.surveyAge++
	if s.surveyAge < s.surveyLife && n <= last.Count*9/8 && n >= last.Count*7/8 {
		return
	}
	travel := s.in.Rules.Step
	if s.in.Held > n/64 { // many will be held, and then reach three times as far as they travel
		travel *= 3
	} else if s.collisions > int64(n) { // most balls turn several times, and may go back the way they came
		travel *= 2
	}
	s.survey = neighbor.NewSurvey(&s.balls, travel)
	s.surveyAge = 0
	s.surveyLife = min(2*s.surveyLife, longestSurvey)
	if s.surveyLife == 0 || !s.survey.Resembles(&last) {
		s.surveyLife = shortestSurvey
	}
}

// Do sweeps one subdomain.
func (s *Sweeper) Do(worker, piece int) {
	if s.workers[worker] == nil {
		s.workers[worker] = newWorker(s)
	}
	s.workers[worker].sweep(s.decomposition.subdomains[piece])
}
