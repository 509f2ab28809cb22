package contact

import (
	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// A peg or a sharp edge could slip between the balls of a rope or a cloth. So each of their bonds is also a thin, smooth capsule,
// which only walls meet. Wherever the wall is blunt, the balls touch it first and the capsule does nothing.

// A bondWall is a bond, and a wall that may come between its balls in this round.
type bondWall struct {
	a, b int32 // slots
	// The wall is a piece, or else a part of a rigid body that is awake.
	piece *collide.Piece
	body  *rigid.SolverBody
	part  int
}

// gapAt returns the distance from a point to the wall, and the direction in which that grows.
func (s *Solver) gapAt(c *bondWall, p Vec, now float64) (float64, Vec) {
	if c.piece != nil {
		return c.piece.GapAt(p, now)
	}
	gap, normal := c.body.Body.Shape.Parts[c.part].Distance(c.body.Frame.Unturn(s.in.Walls.Space.Nearest(p.Sub(c.body.P))))
	return gap, c.body.Frame.Turn(normal)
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
	addIfSharp := func(c bondWall, gap, reach float64) {
		// Seen from a gap away, a wall of radius R turns its normal by about x / (R + gap) over a distance x.
		_, behind := s.gapAt(&c, middle.AddScaled(along, -reach), time)
		_, ahead := s.gapAt(&c, middle.AddScaled(along, reach), time)
		if ahead.Sub(behind).Len()*(float64(bluntReaches*reach)+gap) > 2*reach {
			batch.walls = append(batch.walls, c)
		}
	}
	walls := s.in.Walls.At(s.bodies[a].material, time)
	walls.SkipsAwakeBodies = true
	walls.WithinDuring(middle, reach, half, func(piece *collide.Piece, gap float64, _ Vec) bool {
		if !piece.IsOneWay() {
			addIfSharp(bondWall{a: a, b: b, piece: piece}, gap, reach)
		}
		return true
	})
	if !s.hasRigid() {
		return
	}
	var room [8]int
	for _, i := range s.in.Rigid.AppendNear(room[:0], new(fmath.Box{Min: middle, Max: middle}.Grow(reach))) {
		body := &s.in.Rigid.Bodies()[i]
		if !body.IsCoupled() || !body.Body.Only.Has(s.bodies[a].material) || s.isPinnedTo(a, body.Body) || s.isPinnedTo(b, body.Body) {
			continue
		}
		for part := range body.Body.Shape.Parts {
			c := bondWall{a: a, b: b, body: body, part: part}
			if gap, _ := s.gapAt(&c, middle, time); gap < reach+body.Reach {
				addIfSharp(c, gap, reach+body.Reach)
			}
		}
	}
}

// solveBondWalls keeps the bonds out of their walls for a substep. There are few, so one thread takes all.
func (s *Solver) solveBondWalls() {
	for i := range s.bonds.batches {
		for k := range s.bonds.batches[i].walls {
			s.solveBondWall(&s.bonds.batches[i].walls[k])
		}
	}
}

func (s *Solver) solveBondWall(c *bondWall) {
	now := s.timeOf(s.substep)
	a, b := &s.bodies[c.a], &s.bodies[c.b]
	radius := float64(capsuleShare * float64(min(a.radius, b.radius)))
	from := s.positionOf(c.a)
	span := s.in.Walls.Space.Nearest(s.positionOf(c.b).Sub(from))
	t, gap, normal, between := s.nearestOnBond(c, from, span, radius, now)
	shareA, shareB := (1-t)*float64(a.inverseMass), t*float64(b.inverseMass)
	weight := float64((1-t)*shareA) + float64(t*shareB)
	if !between || weight == 0 || gap < throughShare*radius {
		return
	}
	p := from.AddScaled(span, t)
	va, _ := s.read(s.free, c.a)
	vb, _ := s.read(s.free, c.b)
	v := va.AddScaled(vb.Sub(va), t)
	var arm Vec
	mobility := weight
	if c.body != nil {
		arm = s.in.Walls.Space.Nearest(p.Sub(c.body.P))
		v = v.Sub(c.body.VelocityAt(arm).AddScaled(c.body.Body.Acceleration, s.h))
		mobility += c.body.Mobility(arm, normal)
	} else if c.piece.Moves() {
		rates := c.piece.MeanRates(now, s.h)
		v = v.Sub(rates.VelocityAt(p))
	}
	if overlap := radius - gap; overlap > 0 { // As for a ball, moving it out leaves it no speed.
		move := min(overlap, wallPushShare*radius/float64(s.substeps)) / weight
		s.setDisplacement(c.a, s.displacementOf(c.a).AddScaled(normal, move*shareA))
		s.setDisplacement(c.b, s.displacementOf(c.b).AddScaled(normal, move*shareB))
	}
	room := max(gap-radius, 0) / s.h
	impulse := -(v.Dot(normal) + room) / mobility
	if !(impulse > 0) {
		return
	}
	s.add(s.free, c.a, normal.Scale(impulse*shareA), Vec{})
	s.add(s.free, c.b, normal.Scale(impulse*shareB), Vec{})
	if c.body != nil {
		c.body.Kick(arm, normal.Scale(-impulse))
	} else {
		c.piece.LogImpulse(&s.blocks[0].log, normal, -impulse, p, now)
	}
}

// nearestOnBond finds the t at which from + t × span is nearest to a wall, if that is between the ends.
// It takes the root of gap × slope by false position. That product is linear in t for a peg without width.
func (s *Solver) nearestOnBond(c *bondWall, from, span Vec, radius, now float64) (t, gap float64, normal Vec, between bool) {
	slopeAt := func(t float64) float64 {
		gap, normal = s.gapAt(c, from.AddScaled(span, t), now)
		return float64((max(gap, 0) + radius) * normal.Dot(span))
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
