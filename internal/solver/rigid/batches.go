package rigid

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A large island's contacts between bodies are solved by kernels, in float32. They lie in batches that share no body,
// which hold their impulses while the step lasts. The bodies' velocities are copied in before each pass, and out after it.
type batches struct {
	kernel.ManifoldJob
	layout kernel.ManifoldLayout
	// These are the distances from a row's impulse to its other fields, for each side.
	levers, turns [2]int
	given         []float32 // Velocity, as it was copied in.
	active        bool

	colours []uint64 // A bit for each that a body has.
	next    [64]int  // The next free lane of each colour, or a multiple of BatchLanes if it has none.
}

// leastBatched is the fewest contacts that repay the copying.
const leastBatched = 48

// planBatches gives each contact a lane, by greedy graph colouring, if the island is large and takes only one iteration.
func (w *island) planBatches() {
	s := &w.batches
	s.active = len(w.pairs) >= leastBatched && w.budget == 0
	if !s.active {
		return
	}
	s.Dims = w.dims
	s.layout = kernel.ManifoldLayout(w.dims)
	for side := range 2 {
		s.levers[side] = s.layout.Lever(0, 0, side) - s.layout.Impulse(0, 0)
		s.turns[side] = s.layout.Turn(0, 0, side) - s.layout.Impulse(0, 0)
	}
	size, floats := s.layout.Point(s.layout.Points()), kernel.BodyFloats(w.dims)
	for _, array := range [...]*[]float32{&s.Velocity, &s.Moved, &s.given} {
		*array = particles.Resize(*array, (1+len(w.bodies))*floats)
		clear(*array)
	}
	s.colours = append(s.colours[:0], make([]uint64, 1+len(w.bodies))...)
	clear(s.next[:])
	for i, b := range w.bodies {
		b.number = 1 + i
	}
	end := 0
	for i := range w.pairs {
		c := &w.pairs[i]
		colour := bits.TrailingZeros64(^(s.colours[c.a.number] | s.colours[c.b.number]))
		if colour == len(s.next) { // A body with more contacts than colours takes a batch for each further one.
			c.lane = end
			end += size
			continue
		}
		s.colours[c.a.number] |= 1 << colour
		s.colours[c.b.number] |= 1 << colour
		if s.next[colour]%kernel.BatchLanes == 0 {
			s.next[colour] = end
			end += size
		}
		c.lane = s.next[colour]
		s.next[colour]++
	}
	s.Batches = particles.Resize(s.Batches, end)
	clear(s.Batches)
}

// directions returns a contact's normal and its tangents. In 2D there is only one of those.
func (c *contact) directions(dims int) [3]Vec {
	if dims == 2 {
		return [3]Vec{c.normal, {X: -c.normal.Y, Y: c.normal.X}}
	}
	tangent := c.normal.Perpendicular()
	return [3]Vec{c.normal, tangent, c.normal.Cross(tangent)}
}

// pack writes a contact to its lane.
func (w *island) pack(c *contact) {
	s := &w.batches
	layout, lane, floats := s.layout, s.Batches[c.lane:], kernel.BodyFloats(w.dims)
	lane[kernel.BodyA] = math.Float32frombits(uint32(c.a.number * floats))
	lane[kernel.BodyB] = math.Float32frombits(uint32(c.b.number * floats))
	lane[kernel.ManifoldFriction] = float32(c.friction)
	lane[kernel.ManifoldPush] = float32(springShare * w.rate * c.size)
	directions := c.directions(w.dims)
	for row, direction := range directions[:w.dims] {
		putFields(lane[layout.Direction(row):], w.dims, direction)
	}
	levers, turns, spins := s.levers, s.turns, layout.Spins()
	for k := range layout.Points() {
		p := &c.points[k]
		if k >= c.count {
			*p = point{}
		}
		own := lane[layout.Point(k):]
		own[kernel.PointGap], own[kernel.PointMass], own[kernel.PointFrictionMass] = float32(p.gap), float32(p.mass), float32(p.frictionMass)
		for row, direction := range directions[:w.dims] {
			fields := lane[layout.Impulse(k, row):]
			fields[0] = float32(p.friction.Dot(direction))
			leverA, leverB := p.armA.Cross(direction), p.armB.Cross(direction)
			putFields(fields[levers[0]:], spins, leverA)
			putFields(fields[levers[1]:], spins, leverB)
			putFields(fields[turns[0]:], spins, c.a.spinFrom(leverA, w.dims))
			putFields(fields[turns[1]:], spins, c.b.spinFrom(leverB, w.dims))
		}
		lane[layout.Impulse(k, 0)] = float32(p.impulse)
	}
}

// putFields writes a vector to the fields of a lane. One axis is z, and two are x and y.
func putFields(fields []float32, axes int, v Vec) {
	if axes != 2 {
		fields[(axes-1)*kernel.BatchLanes] = float32(v.Z)
	}
	if axes != 1 {
		fields[0], fields[kernel.BatchLanes] = float32(v.X), float32(v.Y)
	}
}

// unpack reads a contact's impulses from its lane, if it has one. Adding 0 gives a zero one sign, whatever the kernels.
func (w *island) unpack(c *contact) {
	s := &w.batches
	if !s.active || c.piece != nil || c.count == 0 {
		return
	}
	lane, directions := s.Batches[c.lane:], c.directions(w.dims)
	for k := range c.count {
		p := &c.points[k]
		p.impulse = float64(lane[s.layout.Impulse(k, 0)]) + 0
		p.friction = Vec{}
		for row := 1; row < w.dims; row++ {
			p.friction = p.friction.AddScaled(directions[row], float64(lane[s.layout.Impulse(k, row)]))
		}
	}
}

// isLoaded reports whether any point of a contact has an impulse.
func (w *island) isLoaded(c *contact) bool {
	s := &w.batches
	for k := range c.count {
		if packed := s.active && c.piece == nil; packed && s.Batches[c.lane+s.layout.Impulse(k, 0)] > 0 || !packed && c.points[k].impulse > 0 {
			return true
		}
	}
	return false
}

// put writes a body's floats in one of the kernels' arrays.
func (s *batches) put(array []float32, b *SolverBody, linear, angular Vec, inverseMass float64) {
	if s.Dims == 2 {
		*(*[4]float32)(array[4*b.number:]) = [4]float32{float32(linear.X), float32(linear.Y), float32(angular.Z), float32(inverseMass)}
		return
	}
	own := (*[8]float32)(array[8*b.number:])
	*(*[3]float32)(own[:]), own[3], *(*[3]float32)(own[4:]), own[7] = linear.Floats(), float32(inverseMass), angular.Floats(), 0
}

// get undoes put. Adding 0 gives a zero one sign, whatever the kernels.
func (s *batches) get(array []float32, b *SolverBody) (linear, angular Vec) {
	own := array[kernel.BodyFloats(s.Dims)*b.number:]
	at := func(i int) float64 { return float64(own[i]) + 0 }
	if s.Dims == 2 {
		return Vec{X: at(0), Y: at(1)}, Vec{Z: at(2)}
	}
	return Vec{X: at(0), Y: at(1), Z: at(2)}, Vec{X: at(4), Y: at(5), Z: at(6)}
}

// write copies a body's velocity and its move to the kernels' arrays, and read copies them back.
func (s *batches) write(b *SolverBody) {
	s.put(s.Velocity, b, b.V, b.Spin, b.inverseMass)
	s.put(s.Moved, b, b.moved, b.turned, 0)
}

func (s *batches) read(b *SolverBody) {
	b.V, b.Spin = s.get(s.Velocity, b)
	b.moved, b.turned = s.get(s.Moved, b)
}

func (w *island) copyIn() {
	s := &w.batches
	for _, b := range w.bodies {
		s.write(b)
	}
	copy(s.given, s.Velocity)
}

// copyOut gives the bodies what the kernels have added, so that one which they left alone keeps all its digits.
func (w *island) copyOut() {
	s := &w.batches
	for i, given := range s.given {
		s.given[i] = s.Velocity[i] - given
	}
	for _, b := range w.bodies {
		linear, angular := s.get(s.given, b)
		b.V = b.V.Add(linear)
		b.Spin = b.Spin.Add(angular)
	}
}

// startPairs warm-starts the contacts between bodies, and takes their first iteration, after that of the joints.
func (w *island) startPairs() {
	if !w.batches.active {
		w.warmStart(w.pairs)
		w.solveJoints(false)
		w.solveContacts(w.pairs, false)
		return
	}
	w.copyIn()
	w.warmStartBatches()
	if len(w.joints) > 0 {
		w.copyOut()
		w.solveJoints(false)
		w.copyIn()
	}
	w.solveBatches(false)
	w.copyOut()
}

// solvePairs takes one iteration of the contacts between bodies.
func (w *island) solvePairs(relax bool) {
	if !w.batches.active {
		w.solveContacts(w.pairs, relax)
		return
	}
	w.copyIn()
	w.solveBatches(relax)
	w.copyOut()
}

func (w *island) warmStartBatches() {
	w.batches.Relax = false
	w.Kernels.WarmStartManifolds(&w.batches.ManifoldJob)
}

func (w *island) solveBatches(relax bool) {
	s := &w.batches
	s.PerSecond, s.Rate, s.Keep, s.Relax = float32(w.perSecond), float32(w.rate), float32(w.keep), relax
	if relax {
		s.Rate, s.Keep = 0, 1
	}
	w.Kernels.SolveManifolds(&s.ManifoldJob)
}
