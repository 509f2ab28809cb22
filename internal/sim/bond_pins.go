package sim

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// A ball that is pinned to the world or to a collider is a stuck ball. One that is pinned to a body is free, and has a bond.Pin.

// Pin holds a ball where it is. With the serial of a collider, it rides that.
func (w *World) Pin(at Location, collider uint64) {
	row := at.Store.Row(at.Row)
	row.Flags |= particles.Stuck
	row.Vel = fmath.Vec{}
	row.Spin = fmath.Vec{}
	row.Carrier = 0
	if collider != 0 {
		row.Carrier = particles.NewCarrier(collider, copyNearest(w.Colliders.bySerial(collider), row.Pos))
	}
	w.SetParticle(at, &row)
	w.anyStuck = true
	w.tables.ridersRest = false
}

// copyNearest returns the number of the copy of a collider whose pivot is nearest a point, if its copies spin each on their own.
func copyNearest(c *Collider, p fmath.Vec) (nearest int) {
	distance := func(number int) float64 { return c.pivotOf(c.Offsets[number]).Sub(p).Len() }
	for number := 1; number < len(c.Offsets) && c.Track.Turns(); number++ {
		if distance(number) < distance(nearest) {
			nearest = number
		}
	}
	return nearest
}

// PinToBody holds a ball to the point of a body where it is.
func (w *World) PinToBody(at Location, serial uint64) {
	w.Unpin(at)
	b := w.Bodies.bySerial(serial)
	w.disturbBody(b)
	frame := b.Pose()
	p := b.P.Add(w.Config.Space.Nearest(at.Store.Pos.At(at.Row).Sub(b.P)))
	w.Bonds.SetPin(bond.Pin{Ball: at.Store.ID[at.Row], Body: serial, Anchor: frame.Undo(p)})
}

// Unpin frees a particle that is pinned or stuck.
func (w *World) Unpin(at Location) {
	row := at.Store.Row(at.Row)
	row.Flags &^= particles.Stuck
	row.Carrier = 0
	w.SetParticle(at, &row)
}

// unpinFromBody frees all that is pinned to a body.
func (w *World) unpinFromBody(serial uint64) {
	before := len(w.Bonds.Pins)
	w.Bonds.Pins = slices.DeleteFunc(w.Bonds.Pins, func(p bond.Pin) bool { return p.Body == serial })
	if len(w.Bonds.Pins) < before {
		w.Bonds.Edited()
	}
}

// movePinned takes the balls that are pinned to a body along on its jump.
func (w *World) movePinned(b *Body) {
	w.UpdateBonds()
	frame := b.Pose()
	for _, pin := range w.Bonds.Pins {
		if at := w.LocateBall(pin.Ball); pin.Body == b.Serial {
			at.Store.SetExactPosition(at.Row, w.Config.Space.Confine(frame.Apply(pin.Anchor), float64(at.Store.Radius[at.Row])))
			at.Store.ForgetBefore(at.Row)
			w.Bonds.NoteJump()
			w.version++
		}
	}
}

// joinPinnedClusters puts each body in one island with the balls that are pinned to it.
func (w *World) joinPinnedClusters(g *bond.Graph) {
	c, awake := &w.engine.sleep, w.engine.bodies.awake
	for i, node := range g.PinNodes {
		number, found := slices.BinarySearchFunc(awake, w.Bonds.Pins[i].Body, func(b *Body, serial uint64) int { return cmp.Compare(b.Serial, serial) })
		if found && node != bond.None {
			c.clusters.Join(int(c.clusterOf[g.Rows[node]]), c.firstBody+number)
		}
	}
}

// logPinLoads passes the weights of the pinned balls, and what the bonds did to them, on to the named colliders that they ride.
func (w *World) logPinLoads(g *bond.Graph) {
	e := w.engine
	e.bonds.log.Reset()
	e.logs = append(e.logs, &e.bonds.log)
	for _, load := range e.contact.PinLoads {
		w.loadCarrier(int(load.Row), load.Impulse)
	}
	for i := 0; i < len(g.Rows) && len(e.contact.PinLoads) > 0; i++ {
		if row := int(g.Rows[i]); w.Balls.Carrier[row] != 0 {
			ball := motion.ParticleAt(w.Balls, row)
			ball.Stuck = false
			w.loadCarrier(row, w.tables.field.Acceleration(&ball, ball.P).Scale(ball.Mass*w.Config.Step))
		}
	}
}

func (w *World) loadCarrier(row int, impulse fmath.Vec) {
	c := w.namedCarrier(w.Balls, row)
	if c == nil {
		return
	}
	arm := w.Balls.Pos.At(row)
	if c.Moves() { // The moments on a fixed collider are logged about the origin.
		at := c.PoseOf(&w.State, fmath.Vec{}, 0)
		arm = arm.Sub(at.Apply(c.pivotOf(fmath.Vec{})))
	}
	w.engine.bonds.log.Push(w.Balls.Carrier[row].Collider(), impulse, arm.Cross(impulse))
}

// namedCarrier returns the collider that a ball rides, or nil unless there is one with a name.
func (w *World) namedCarrier(s *particles.Store, row int) *Collider {
	if c := w.Colliders.bySerial(s.Carrier[row].Collider()); c != nil && c.Name != "" {
		return c
	}
	return nil
}

// hangsFromNamedCollider reports whether a ball of a sleeping island rides one.
func (w *World) hangsFromNamedCollider(each *sleepingIsland) bool {
	s := w.SleepingBalls
	return s.Carrier != nil && !w.Bonds.IsEmpty() && slices.ContainsFunc(each.balls, func(id uint64) bool { return w.namedCarrier(s, s.Find(id)) != nil })
}
