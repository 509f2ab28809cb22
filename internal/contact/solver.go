// Package contact is the solver for lasting contacts: balls that rest, slide, roll
// or cluster, which would need endless impacts.
//
// It takes small substeps of one warm-started iteration each. Contacts between
// balls are soft and speculative: a gap may close but not be overshot, and an
// overlap is a heavily damped spring. Walls are rigid, and solved last.
//
// A step is one or more rounds. Each lists the contacts that its bodies' straight
// paths may make, and takes substeps until the bodies stray too far from those paths.
package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/store"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Input is one step's balls and surroundings.
type Input struct {
	Balls    *store.Store
	Surfaces []geom.Surface // of each material
	Walls    *geom.Walls
	Field    *motion.Field
	Rules    geom.Rules
	Buoyancy []Vec  // one more acceleration for each row, or nil
	Stamp    uint32 // what to write in Balls.Touched
}

// Solver moves the held balls.
type Solver struct {
	State
	Kernels kernel.Set
	Pool    *parallel.Pool
	// Logs hold the impacts that the last step resolved.
	Logs []*event.Log

	in             Input
	arrivals, late []event.Arrival
	bodies         []body // in the order of their rows
	dims           int
	quota          int32
	calls          uint64 // of Step; unlike the stamp, it never repeats after a restore
	rolling        bool   // whether any material has rolling friction
	timing
	round
	recaller  recaller
	separator separator
	phase     func(s *Solver, worker, piece int)
}

// A body is a ball in the solver, between rounds.
type body struct {
	p, v, spin Vec
	start      Vec // where the solver got it
	press      Vec // the acceleration that forces give it
	drag       float64
	arrival    float64 // the time at which it joins; it waits until then
	haste      float64 // the most speed of the walls near it

	id                  uint64
	row                 int32
	memory              int32 // its first, from 1
	impacts             int32
	radius, inverseMass float32
	load                float32 // the sum of the normal forces on it
	material            uint16
	sensor              bool
	held                bool // whether the solver should keep it
	packed              bool // whether other balls press on it
	touched             bool
}

// Do does a piece of the current phase.
func (s *Solver) Do(worker, piece int) { s.phase(s, worker, piece) }

func (s *Solver) run(phase func(s *Solver, worker, piece int), pieces int) {
	s.phase = phase
	s.Pool.Run(s, pieces)
}

// bodyChunk is how many bodies one piece of work loads or stores.
const bodyChunk = 2048

func (s *Solver) runBodies(phase func(s *Solver, worker, piece int)) {
	s.run(phase, (len(s.bodies)+bodyChunk-1)/bodyChunk)
}

func (s *Solver) chunk(piece int) (from, to int) {
	return piece * bodyChunk, min((piece+1)*bodyChunk, len(s.bodies))
}

// Step takes the arrivals to the end of the step, and writes them to the store.
// It returns how many it still holds. It reorders arrivals.
func (s *Solver) Step(in *Input, arrivals []event.Arrival) (held int) {
	s.Logs = s.Logs[:0]
	if len(arrivals) == 0 {
		s.forget()
		return 0
	}
	s.begin(in, arrivals)
	energy, pace := s.unforcedEnergy(), s.measurePace()
	for s.substep = 0; s.substep < s.substeps; {
		s.listContacts()
		s.takeSubsteps()
		s.endRound()
	}
	s.separate()
	s.limitEnergy(energy)
	s.limitSpeeds(pace)
	s.runBodies((*Solver).storeChunk)
	return s.keepMemories()
}

func (s *Solver) begin(in *Input, arrivals []event.Arrival) {
	s.in, s.arrivals, s.dims, s.quota = *in, arrivals, in.Balls.Dims, int32(event.Quota(in.Balls.Len()))
	s.rolling = slices.ContainsFunc(in.Surfaces, func(m geom.Surface) bool { return m.Rolling > 0 })
	s.calls++
	s.sortArrivals()
	s.bodies = store.Resize(s.bodies, len(arrivals))
	s.runBodies((*Solver).loadChunk)
	s.findMemories()
	s.chooseSubsteps()
}

// sortArrivals puts them in row order. Most are in order already, and come first.
func (s *Solver) sortArrivals() {
	all, sorted := s.arrivals, 1
	for sorted < len(all) && all[sorted-1].Row < all[sorted].Row {
		sorted++
	}
	s.late = store.Resize(s.late, len(all)-sorted)
	copy(s.late, all[sorted:])
	slices.SortFunc(s.late, func(a, b event.Arrival) int { return cmp.Compare(a.Row, b.Row) })
	for late := len(s.late); late > 0; {
		if sorted > 0 && all[sorted-1].Row > s.late[late-1].Row {
			all[sorted+late-1], sorted = all[sorted-1], sorted-1
		} else {
			all[sorted+late-1], late = s.late[late-1], late-1
		}
	}
}

func (s *Solver) loadChunk(_, piece int) {
	balls, field := s.in.Balls, s.in.Field
	var particle motion.Body
	from, to := s.chunk(piece)
	for i := from; i < to; i++ {
		a, b := &s.arrivals[i], &s.bodies[i]
		particle.P, particle.V, particle.Time = a.P, a.V, a.Time
		particle.Mass, particle.Material = float64(balls.Mass[a.Row]), balls.Material[a.Row]
		press := field.Acceleration(&particle, a.P)
		if s.in.Buoyancy != nil && !particle.Pinned() {
			press = press.Add(s.in.Buoyancy[a.Row])
		}
		drag := field.Resistance(&particle, press, s.in.Rules.Step)
		b.p, b.v, b.spin, b.start, b.press, b.drag, b.arrival = a.P, a.V, Vec{}, a.P, press.Add(drag.Pull), drag.Rate, a.Time
		b.id, b.row, b.memory, b.impacts = balls.ID[a.Row], a.Row, 0, 0
		b.radius, b.inverseMass, b.material = balls.Radius[a.Row], 1/balls.Mass[a.Row], particle.Material
		b.sensor, b.held, b.packed, b.touched = balls.Flags[a.Row]&store.Sensor != 0, false, false, false
		if b.haste = 0; s.in.Walls.Moves() {
			b.haste = s.in.Walls.Of(b.material).Haste(a.P, float64(2*float64(b.radius))+float64(a.V.Len()*s.in.Rules.Step))
		}
		if balls.Spin[0] != nil {
			b.spin = balls.Spin.At(int(a.Row))
		}
	}
}

func (s *Solver) storeChunk(_, piece int) {
	balls, walls := s.in.Balls, s.in.Walls
	from, to := s.chunk(piece)
	for i := from; i < to; i++ {
		b := &s.bodies[i]
		row, radius := int(b.row), float64(b.radius)
		if !walls.QuietWithin(b.p, fmath.Splat(radius+float64(kernel.BlurScale*b.p.Abs().Sum()))) {
			b.p = walls.Of(b.material).Settle(b.p, b.start, radius)
		}
		balls.Pos.Set(row, b.p)
		balls.Vel.Set(row, b.v)
		if balls.Spin[0] != nil {
			balls.Spin.Set(row, b.spin)
		}
		if balls.Flags[row] &^= store.Held; b.held {
			balls.Flags[row] |= store.Held
		}
		balls.Pressure[row] = b.load / s.area(b.radius)
		if b.touched {
			balls.Touched[row] = s.in.Stamp
		}
	}
}

// area returns a ball's surface.
func (s *Solver) area(radius float32) float32 {
	if s.dims == 2 {
		return 2 * math.Pi * radius
	}
	return 4 * math.Pi * radius * radius
}
