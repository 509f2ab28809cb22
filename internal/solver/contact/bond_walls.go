package contact

import (
	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// A peg or a sharp edge could slip between the balls of a rope or a cloth. So each of their bonds is also a thin, smooth capsule,
// which only walls meet. Wherever the wall is blunt, the balls touch it first and the capsule does nothing.

// A bondWall is a bond, and a wall that may come between its balls in this round.
type bondWall struct {
	a, b  int32 // slots
	piece *collide.Piece
}

const (
	// capsuleShare of the smaller ball's radius is that of the capsule.
	capsuleShare = 0.5
	// A bond within throughShare of that from a wall passes through it, as it may have been placed, and is left alone.
	throughShare = 0.125
	// A wall is blunt if its radius of curvature is more than bluntReaches times a bond's reach.
	bluntReaches = 4
	// At the nearest point, the normal is square to the bond. With less than squareShare of it so, the search has found a wall that the bond crosses.
	squareShare = 0.95
	// nearestIterations find the point of a bond that is nearest to a wall.
	nearestIterations = 4
)

// markNearWalls notes the slots whose paths may come near a wall.
func (s *Solver) markNearWalls() {
	b := &s.bonds
	b.nearWall = append(b.nearWall[:0], make([]bool, len(s.bodies))...)
	for slot := range kernel.Rows(s.index.NearWall) {
		b.nearWall[slot] = true
	}
}

// findBondWalls lists the walls of a batch's bonds.
func (s *Solver) findBondWalls(batch *strandBatch) {
	batch.walls = batch.walls[:0]
	for _, strand := range batch.strands {
		for i, step := range strand.Steps[:len(strand.Steps)-1] {
			each := &s.bonds.graph.List.Bonds[step.Bond]
			if each.Kind != bond.Rope && each.Kind != bond.Cloth {
				continue
			}
			a, b := s.bonds.slotOf[step.Node], s.bonds.slotOf[strand.Steps[i+1].Node]
			if s.bonds.nearWall[a] || s.bonds.nearWall[b] || each.Length > (1+nearShare)*(s.bodies[a].radius+s.bodies[b].radius) {
				s.findWallsOf(batch, a, b)
			}
		}
	}
}

func (s *Solver) findWallsOf(batch *strandBatch, a, b int32) {
	paths := &s.index.Paths
	half := float64((s.in.Rules.Step - s.timeOf(s.first)) / 2)
	var velocity Vec
	for axis := range s.dims {
		velocity = velocity.WithAxis(axis, float64(paths.Vel[axis][a]))
	}
	from := fmath.FromFloats(s.bodies[a].origin)
	span := s.in.Walls.Space.Nearest(fmath.FromFloats(s.bodies[b].origin).Sub(from))
	along, length := span.Unit()
	middle := from.AddScaled(span, 0.5).AddScaled(velocity, half)
	reach := float64(length/2) + float64(paths.Reach[a]) + float64(velocity.Len()*half)
	time := s.timeOf(s.first) + half
	s.in.Walls.At(s.bodies[a].material, time).WithinDuring(middle, reach, half, func(piece *collide.Piece, gap float64, _ Vec) bool {
		// Seen from a gap away, a wall of radius R turns its normal by about x / (R + gap) over a distance x.
		_, behind := piece.GapAt(middle.AddScaled(along, -reach), time)
		_, ahead := piece.GapAt(middle.AddScaled(along, reach), time)
		if !piece.IsOneWay() && ahead.Sub(behind).Len()*(float64(bluntReaches*reach)+gap) > 2*reach {
			batch.walls = append(batch.walls, bondWall{a, b, piece})
		}
		return true
	})
}

// solveBondWalls keeps the bonds out of their walls for a substep. There are few, so one thread takes all.
func (s *Solver) solveBondWalls() {
	for i := range s.bonds.batches {
		for _, c := range s.bonds.batches[i].walls {
			s.solveBondWall(c)
		}
	}
}

func (s *Solver) solveBondWall(c bondWall) {
	now := s.timeOf(s.substep)
	a, b := &s.bodies[c.a], &s.bodies[c.b]
	radius := capsuleShare * float64(min(a.radius, b.radius))
	from := s.positionOf(c.a)
	span := s.in.Walls.Space.Nearest(s.positionOf(c.b).Sub(from))
	t, gap, normal, between := nearestOnBond(c.piece, from, span, radius, now)
	shareA, shareB := (1-t)*float64(a.inverseMass), t*float64(b.inverseMass)
	weight := float64((1-t)*shareA) + float64(t*shareB)
	if !between || weight == 0 || gap < throughShare*radius {
		return
	}
	p := from.AddScaled(span, t)
	va, _ := s.read(s.free, c.a)
	vb, _ := s.read(s.free, c.b)
	v := va.AddScaled(vb.Sub(va), t)
	if c.piece.Moves() {
		rates := c.piece.MeanRates(now, s.h)
		v = v.Sub(rates.VelocityAt(p))
	}
	if overlap := radius - gap; overlap > 0 { // As for a ball, moving it out leaves it no speed.
		move := min(overlap, wallPushShare*radius/float64(s.substeps)) / weight
		s.setDisplacement(c.a, s.displacementOf(c.a).AddScaled(normal, move*shareA))
		s.setDisplacement(c.b, s.displacementOf(c.b).AddScaled(normal, move*shareB))
	}
	room := max(gap-radius, 0) / s.h
	if impulse := -(v.Dot(normal) + room) / weight; impulse > 0 {
		s.add(s.free, c.a, normal.Scale(impulse*shareA), Vec{})
		s.add(s.free, c.b, normal.Scale(impulse*shareB), Vec{})
		c.piece.LogImpulse(&s.blocks[0].log, normal, -impulse, p, now)
	}
}

// nearestOnBond finds the t at which from + t × span is nearest to a wall, if that is between the ends.
// It takes the root of gap × slope by false position. That product is linear in t for a peg without width.
func nearestOnBond(piece *collide.Piece, from, span Vec, radius, now float64) (t, gap float64, normal Vec, between bool) {
	slopeAt := func(t float64) float64 {
		gap, normal = piece.GapAt(from.AddScaled(span, t), now)
		return (max(gap, 0) + radius) * normal.Dot(span)
	}
	low, high := 0.0, 1.0
	lowSlope, highSlope := slopeAt(low), slopeAt(high)
	if !(lowSlope < 0 && highSlope > 0) {
		return 0, 0, Vec{}, false
	}
	for range nearestIterations {
		t = low + float64((high-low)*(lowSlope/(lowSlope-highSlope)))
		if slope := slopeAt(t); slope < 0 {
			low, lowSlope = t, slope
		} else {
			high, highSlope = t, slope
		}
	}
	// What is left of the slope is error, and would make the rope creep along.
	along, _ := span.Unit()
	normal, size := normal.AddScaled(along, -normal.Dot(along)).Unit()
	return t, gap, normal, size > squareShare
}
