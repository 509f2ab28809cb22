package rigid

import (
	"slices"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// While every body of a large island is too slow to strike another or to outrun its contacts, a substep is only those contacts
// and a constant force. The velocities then stay in the kernels' arrays, and the bodies are moved once, at the end.
type calm struct {
	// These are laid out as the velocities are. A body is slow while the sum of weight × velocity² is below 1.
	gain, weight []float32
	walled       []*SolverBody // Those that have contacts with walls.
}

func (w *island) isCalm() bool {
	isDriven := func(b *SolverBody) bool {
		return b.keep != 1 || b.spinKeep != 1 || b.Body.Torque != (Vec{}) || b.wallSpeed > 0
	}
	return w.batches.active && len(w.joints) == 0 && len(w.movingWalls) == 0 && !slices.ContainsFunc(w.bodies, isDriven) && !w.mayStrike()
}

// takeCalmSubsteps takes the step's first substeps, for as long as the island is calm.
func (w *island) takeCalmSubsteps() {
	if !w.isCalm() {
		return
	}
	s, c := &w.batches, &w.scratch.calm
	c.begin(w)
	w.copyIn()
	for slow := true; slow && w.substep < w.substeps; w.substep++ {
		for i, gain := range c.gain {
			s.Velocity[i] += gain
		}
		c.atWalls(s, func() { w.warmStart(w.walls) })
		w.warmStartBatches()
		w.solveBatches(false)
		c.atWalls(s, func() { w.solveContacts(w.walls, false) })
		slow = c.move(s, float32(w.h))
		w.solveBatches(true)
		c.atWalls(s, func() { w.solveContacts(w.walls, true) })
		w.logWallLoads()
	}
	for _, b := range w.bodies {
		c.end(w, b)
	}
	w.keepCoresOut()
}

func (c *calm) begin(w *island) {
	floats := kernel.BodyFloats(w.dims)
	c.gain = particles.Resize(c.gain, len(w.batches.Velocity))
	c.weight = particles.Resize(c.weight, len(c.gain))
	clear(c.gain[:floats])
	clear(c.weight[:floats])
	for _, b := range w.bodies {
		// The speed of its outline is a sum of two, so its square is at most twice the sum of theirs.
		most := min(b.strikingSpeed(w.in.Step), b.allowance/w.in.Step)
		linear := 2 / (most * most)
		angular := linear * b.Body.Shape.lever * b.Body.Shape.lever
		w.batches.put(c.gain, b, b.gain, Vec{}, 0)
		w.batches.put(c.weight, b, Vec{X: linear, Y: linear, Z: linear}, Vec{X: angular, Y: angular, Z: angular}, 0)
		b.start = b.moved
	}
	c.walled = c.walled[:0]
	for i := range w.walls {
		c.walled = append(c.walled, w.walls[i].a)
	}
	c.walled = slices.Compact(c.walled)
}

// atWalls lends the bodies that touch walls their motion, for a pass over those.
func (c *calm) atWalls(s *batches, pass func()) {
	for _, b := range c.walled {
		s.read(b)
	}
	pass()
	for _, b := range c.walled {
		s.write(b)
	}
}

// move integrates the velocities, and reports whether all are still slow.
func (c *calm) move(s *batches, h float32) (slow bool) {
	floats := kernel.BodyFloats(s.Dims)
	slow = true
	for at := 0; at < len(s.Velocity); at += floats {
		moved, weight := s.Moved[at:at+floats], c.weight[at:at+floats]
		var square float32
		for i, v := range s.Velocity[at : at+floats] {
			moved[i] += float32(v * h)
			square += float32(weight[i] * v * v)
		}
		slow = slow && square < 1
	}
	return slow
}

// end gives a body all that the calm substeps did to it.
func (c *calm) end(w *island, b *SolverBody) {
	w.batches.read(b)
	shift := b.moved.Sub(b.start)
	b.P = b.P.Add(shift)
	b.Turned = b.Turned.Add(b.turned)
	b.Q = cayley(b.turned, 1).Times(b.Q).Normalized()
	b.gained = b.gain.Scale(float64(w.substep))
	b.travel += shift.Len() + float64(b.turned.Len()*b.Body.Shape.lever)
	b.placed = false
	if w.dims == 3 {
		b.updateInertia()
	}
}
