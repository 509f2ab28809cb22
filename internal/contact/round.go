package contact

import (
	"github.com/mote-engine/mote/internal/broadphase"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// A round is the bodies in cell order, each in a slot, with their contacts.
//
// The slots are cut into blocks. A block's inner contacts share no body with
// another block's, and nor do the seams between neighbouring blocks, so threads take
// all of one kind at once. The few other contacts are solved alone. Blocks follow
// from the bodies, never from the threads or the world's broad phase.
type round struct {
	first  int // its first substep
	index  broadphase.Index
	balls  broadphase.Balls
	parts  [1]broadphase.Part
	seats  []seat
	state  kernel.AdvanceJob
	floats int // of a body in state

	blocks, spareBlocks []*block
	rest                group
	packers             []packer // of each worker
	special             []bool   // slots whose contacts are searched for singly
	specialPairs        []pair
	near                []int32
}

// A seat is what listing contacts needs of the body in a slot.
type seat struct {
	id                      uint64
	body, memory            int32
	radius, inverseMass     float32
	margin                  float32 // how far it may leave its path without missing a contact
	quiet                   float32 // the speed that it gathers in a step, if resting
	material                uint16
	sensor, packed, waiting bool
}

// A block is consecutive slots, and the contacts whose first body is among them.
type block struct {
	from, to    int32
	inner, seam group
	rest        []pair
	walls       []wallContact
	joins       []join
	pairs       kernel.PairJob
	strayed     int  // bodies past their margins
	lost        bool // whether one is far past
}

const (
	// A body's margin is marginRadii of its radius plus marginTravel of its
	// travel, up to mostMarginRadii.
	marginRadii, marginTravel, mostMarginRadii = 0.15, 0.1, 0.6
	// blockBodies is the size of block that stays in the cache.
	blockBodies = 2048
	// blockLayers is the fewest layers of cells in a block, so that the seams at
	// its two ends share no body.
	blockLayers = 5
)

// listContacts begins a round.
func (s *Solver) listContacts() {
	n := len(s.bodies)
	s.first, s.floats = s.substep, kernel.BodyFloats(s.dims)
	(*store.Vectors)(&s.balls.Pos).Resize(s.dims, n)
	(*store.Vectors)(&s.balls.Vel).Resize(s.dims, n)
	s.balls.Radius = store.Resize(s.balls.Radius, n)
	s.runBodies((*Solver).predictChunk)

	left, walls := s.in.Rules.Step-s.now(), s.in.Walls
	survey := broadphase.NewSurvey(&s.balls, left)
	layout := survey.Layout(broadphase.Grid, 1)
	s.parts[0] = broadphase.Whole(n)
	s.index.Build(&broadphase.Setup{
		Kernels: s.Kernels, Space: &walls.Space, Seconds: left, Fence: kernel.NewFence(walls.Safe, walls.Busy, Vec{}),
	}, &s.balls, s.parts[:], &layout)
	s.cutBlocks(survey.Extent.Size().Axis(survey.Longest()) / survey.Cell)
	s.run((*Solver).seatBlock, len(s.blocks))
	s.findSpecialPairs()
	s.run((*Solver).linkBlock, len(s.blocks))
	s.linkRest()
}

// predictChunk writes the bodies' straight paths from now on.
func (s *Solver) predictChunk(_, piece int) {
	now, space := s.now(), &s.in.Walls.Space
	from, to := s.chunk(piece)
	for i := from; i < to; i++ {
		b := &s.bodies[i]
		b.p = space.Wrapped(b.p)
		(*store.Vectors)(&s.balls.Pos).Set(i, b.p.AddScaled(b.v, min(0, now-b.arrival)))
		(*store.Vectors)(&s.balls.Vel).Set(i, b.v)
		s.balls.Radius[i] = b.radius + s.margin(b)
	}
}

func (s *Solver) margin(b *body) float32 {
	left, radius := s.in.Rules.Step-s.now(), float64(b.radius)
	margin := float64(marginRadii*radius) + float64(marginTravel*left*(b.v.Abs().Sum()+b.haste))
	return float32(fmath.Clamp(margin, 0, mostMarginRadii*radius) + float64(b.press.Abs().Sum()*left*left/2))
}

// cutBlocks cuts the slots, which span that many layers of cells, into blocks.
func (s *Solver) cutBlocks(layers float64) {
	n := len(s.bodies)
	count := int(min(float64(n/blockBodies), layers/blockLayers))
	count = max(count&^1, 1) // an even number shares well
	for len(s.spareBlocks) < count {
		s.spareBlocks = append(s.spareBlocks, new(block))
	}
	s.blocks = s.spareBlocks[:count]
	for k, b := range s.blocks {
		b.from, b.to = int32(int64(k)*int64(n)/int64(count)), int32(int64(k+1)*int64(n)/int64(count))
	}
	if s.packers == nil {
		s.packers = make([]packer, s.Pool.Threads())
	}
	// Each group has a body without mass for its unused lanes, a cache line from the next.
	size := n*s.floats + (count+2)*lineFloats
	for _, array := range [...]*[]float32{&s.state.Velocity, &s.state.Free, &s.state.Place, &s.state.Time, &s.state.Keep, &s.state.Gain} {
		*array = store.Resize(*array, size)
	}
	clear(s.state.Velocity[n*s.floats:])
	clear(s.state.Place[n*s.floats:])
	s.seats = store.Resize(s.seats, n)
	s.rest.reset(s, count)
	for k, b := range s.blocks {
		b.inner.reset(s, k)
		b.seam.reset(s, k)
	}
}

const lineFloats = 16

// A join is a substep at which a waiting body's timing changes.
type join struct{ slot, substep int32 }

// seatBlock puts a block's bodies in their slots.
func (s *Solver) seatBlock(_, piece int) {
	block, now := s.blocks[piece], s.now()
	block.joins = block.joins[:0]
	for slot := block.from; slot < block.to; slot++ {
		i := s.index.Row[slot]
		b := &s.bodies[i]
		seat := &s.seats[slot]
		seat.id, seat.body, seat.memory, seat.radius, seat.inverseMass = b.id, i, b.memory, b.radius, b.inverseMass
		seat.margin, seat.quiet = s.balls.Radius[i]-b.radius, float32(b.press.Len()*s.in.Rules.Step)
		seat.material, seat.sensor, seat.packed, seat.waiting = b.material, b.sensor, b.packed, b.arrival > now
		if b.arrival <= now {
			s.seatBody(slot, b, 1)
			continue
		}
		first := int32(max(min(int(b.arrival/s.h), s.substeps-1), s.substep))
		block.joins = append(block.joins, join{slot, first})
		s.park(slot, b)
	}
}

// seatBody starts a body with a share of a substep to go.
func (s *Solver) seatBody(slot int32, b *body, share float64) {
	decay := motion.Decay{Keep: 1, Speed: 1}
	if b.drag != 0 {
		decay = motion.NewDecay(b.drag * s.h)
	}
	gain, state := b.press.Scale(decay.Speed*s.h), &s.state
	v := b.v.AddScaled(gain.AddScaled(b.v, decay.Keep-1), share)
	rim, curvature := b.spin.Scale(float64(b.radius)), 1/b.radius
	s.write(state.Velocity, slot, v, rim, b.inverseMass, curvature)
	s.write(state.Free, slot, v, rim, b.inverseMass, curvature)
	s.write(state.Keep, slot, fmath.Splat(decay.Keep), fmath.Splat(1), 1, 1)
	s.write(state.Gain, slot, gain, Vec{}, 0, 0)
	s.write(state.Time, slot, fmath.Splat(s.h*share), Vec{}, 0, 0)
	s.write(state.Place, slot, b.p.Sub(s.listedAt(slot)), Vec{Z: float64(curvature)}, 0, 0)
}

// park keeps a body that has not joined yet far from all others, so that its contacts are idle.
func (s *Solver) park(slot int32, b *body) {
	const parkingRadii = 1 << 12
	s.seatBody(slot, b, 0)
	s.write(s.state.Gain, slot, Vec{}, Vec{}, 0, 0)
	far := (float64(b.radius) + float64(b.v.Abs().Sum()*s.h)) * parkingRadii
	random := fmath.NewRand(b.id, 0)
	s.state.Place[int(slot)*s.floats] = float32(min(far*(1+float64(255*random.Float())), kernel.Limit))
	s.state.Place[int(slot)*s.floats+1] = float32(min(far*float64(255*random.Float()), kernel.Limit))
}

// write sets a body's floats in an array laid out as the velocities are.
func (s *Solver) write(array []float32, slot int32, linear, angular Vec, mass, curvature float32) {
	if s.floats == 4 {
		a := (*[4]float32)(array[slot*4:])
		a[0], a[1], a[2], a[3] = float32(linear.X), float32(linear.Y), float32(angular.Z), mass
		return
	}
	a := (*[8]float32)(array[int(slot)*8:])
	a[0], a[1], a[2], a[3] = float32(linear.X), float32(linear.Y), float32(linear.Z), mass
	a[4], a[5], a[6], a[7] = float32(angular.X), float32(angular.Y), float32(angular.Z), curvature
}

// read undoes write.
func (s *Solver) read(array []float32, slot int32) (linear, angular Vec) {
	if s.floats == 4 {
		a := (*[4]float32)(array[slot*4:])
		return Vec{X: float64(a[0]), Y: float64(a[1])}, Vec{Z: float64(a[2])}
	}
	a := (*[8]float32)(array[int(slot)*8:])
	return Vec{X: float64(a[0]), Y: float64(a[1]), Z: float64(a[2])}, Vec{X: float64(a[4]), Y: float64(a[5]), Z: float64(a[6])}
}

// add adds to a body's floats.
func (s *Solver) add(array []float32, slot int32, linear, angular Vec) {
	a := array[int(slot)*s.floats:]
	a[0], a[1] = a[0]+float32(linear.X), a[1]+float32(linear.Y)
	if s.floats == 4 {
		a[2] += float32(angular.Z)
		return
	}
	a[2], a[4], a[5], a[6] = a[2]+float32(linear.Z), a[4]+float32(angular.X), a[5]+float32(angular.Y), a[6]+float32(angular.Z)
}

// listedAt returns where a slot's path starts, which its place is measured from.
func (s *Solver) listedAt(slot int32) Vec { return (*store.Vectors)(&s.index.Paths.Pos).At(int(slot)) }

// moved returns a slot's place.
func (s *Solver) moved(slot int32) Vec {
	place := (*[3]float32)(s.state.Place[int(slot)<<s.dims:])
	if s.dims == 2 {
		return Vec{X: float64(place[0]), Y: float64(place[1])}
	}
	return Vec{X: float64(place[0]), Y: float64(place[1]), Z: float64(place[2])}
}
