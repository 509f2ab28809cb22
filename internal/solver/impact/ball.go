package impact

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A ball is the exact state of a ball that may have an event. Most balls have
// none in a step, and never get one of these.
type ball struct {
	collide.Path         // from time on
	time         float64 // of its last event
	radius       float64
	id           uint64
	changed      int32 // the worker's clock at its last event; 0 if it has had none
	slot, row    int32
	state        state
	material     uint16

	inverseMass float64
	home        kernel.Home
	wall        collide.Contact // if it is wallPredicted: the next on its path, timed from the start of the step

	// lastPartner, if not 0, is a ball after whose impact this one meets nothing, and its reach in the index already
	// covers its new path. That holds unless another ball comes near, or either of the two has an event first.
	lastPartner ballRef

	spent   int32   // of its budget
	impacts int32   // so far in this step
	loss    float32 // the sum of 1 - restitution over those
	start   float32 // along the decomposition's axis
	shift   float64 // from there
	travel  float64 // at least the furthest that it has been from there
	history uint64  // a digest of its events
	rim     Vec     // angular velocity × radius, if balls spin
}

type state uint16

const (
	inSolver      state = 1 << iota // the solver has it, and its path is a prediction
	sensor                          // it passes through balls
	stuck                           // nothing moves it, and it ignores walls
	touched                         // it has touched a ball
	moved                           // it has an Outcome
	owned                           // it is the subdomain's own
	spun                            // friction has changed its spin
	nearWall                        // its path may come near a wall
	wallPredicted                   // an event with a wall is in the queue
	followed                        // it was followed as the step began
	overdue                         // its path is out of date, until its isolated pair is resolved
)

func (b *ball) is(s state) bool { return b.state&s != 0 }

// positionAt and velocityAt take a time since the start of the step.
func (b *ball) positionAt(t float64) Vec { return b.At(t - b.time) }
func (b *ball) velocityAt(t float64) Vec { return b.V.AddScaled(b.A, t-b.time) }

// A ballRef is a ball's place in the table, from 1. Place 0 holds a blank ball.
// Those below 0 are isolated pairs.
type ballRef int32

// A ballTable holds balls in pages, so that pointers to them last while it grows.
type ballTable struct {
	pages  []*[pageBalls]ball
	count  ballRef
	bySlot []ballRef
}

const pageBalls = 128

func (t *ballTable) reset(slots int) {
	t.count = 0
	t.bySlot = particles.Resize(t.bySlot, slots)
	clear(t.bySlot)
	t.reserve(slots / 5)
}

// reserve makes room for n balls, and then a quarter more, so that a steady scene soon stops allocating.
func (t *ballTable) reserve(n int) {
	if n/pageBalls >= len(t.pages) {
		t.grow(n/pageBalls*5/4 + 1)
	}
}

func (t *ballTable) grow(pages int) {
	more := make([][pageBalls]ball, pages-len(t.pages))
	for i := range more {
		t.pages = append(t.pages, &more[i])
	}
}

func (t *ballTable) at(r ballRef) *ball { return &t.pages[uint32(r)/pageBalls][uint32(r)%pageBalls] }

// ball returns the ball in a slot, loading it if this is its first mention.
func (w *worker) ball(slot int32) (ballRef, *ball) {
	if r := w.table.bySlot[slot]; r > 0 {
		return r, w.table.at(r)
	} else if r < 0 {
		w.requeue(r)
		return w.ball(slot)
	}
	return w.load(slot)
}

func (w *worker) load(slot int32) (ballRef, *ball) {
	t := &w.table
	t.count++
	t.reserve(int(t.count))
	t.bySlot[slot] = t.count
	b := t.at(t.count)
	s := w.in.Balls
	row := w.index.Row[slot]
	*b = ball{}
	b.P, b.V = w.index.Path(slot, &b.home)
	b.A = w.acceleration(row)
	b.radius = float64(s.Radius[row])
	b.inverseMass = 1 / float64(s.Mass[row])
	b.id = s.ID[row]
	b.slot, b.row = slot, row
	b.material = s.Material[row]
	b.state = owned
	if s.Spin[0] != nil {
		b.rim = s.Spin.At(int(row)).Scale(b.radius)
	}
	if w.decomposed {
		b.start = float32(b.P.Axis(w.decomposition.axis))
		if !w.subdomain.owns(float64(b.start)) {
			b.state = 0
		}
	}
	if flags := s.Flags[row]; flags != 0 {
		if flags&particles.Sensor != 0 {
			b.state |= sensor
		}
		if flags&particles.Stuck != 0 {
			b.state |= stuck
			b.inverseMass = 0
		}
		if flags&particles.Held != 0 {
			handOver(b)
		}
	}
	return t.count, b
}

// walls returns those that b meets, from its last event on.
func (w *worker) walls(b *ball) collide.View { return w.in.Walls.At(b.material, b.time) }

func (w *worker) surface(b *ball) *collide.Surface { return &w.in.Surfaces[b.material] }

// acceleration returns that of a free ball.
func (w *worker) acceleration(row int32) Vec {
	if w.in.Plans != nil {
		return w.in.Plans[row].A
	}
	return w.in.Gravity
}

// advance brings b to the present, for an event that changes its path.
func (w *worker) advance(b *ball) {
	if w.decomposed {
		w.addTravel(b, w.now)
		b.history = mixHistory(b.history, w.now)
	}
	b.P, b.V = b.positionAt(w.now), b.velocityAt(w.now)
	b.time = w.now
	b.changed = w.clock
	b.state = b.state&^overdue | moved
}

// addTravel follows b along the decomposition's axis, from its last event until some time.
func (w *worker) addTravel(b *ball, until float64) {
	t, axis := until-b.time, w.decomposition.axis
	straight, bend := float64(b.V.Axis(axis)*t), float64(b.A.Axis(axis)*t*t/2)
	b.travel = max(b.travel, max(math.Abs(b.shift), math.Abs(b.shift+straight))+math.Abs(bend))
	b.shift += straight + bend
}
