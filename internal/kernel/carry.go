package kernel

import "github.com/mote-engine/mote/internal/fmath"

// Flow is what a cell gives back to the drops.
type Flow struct {
	Faces    [3][2]FaceFlow // for each axis, the inner sides of its lower and upper face
	Pressure float32
	// Reach is how far a drop that shares with the cell may travel with no more care than CarryJob takes.
	Reach float32
	_     [2]float32
}

// FaceFlow is what a face adds to a drop's velocity and to its position.
type FaceFlow struct{ Kick, Travel float32 }

// CarryJob moves drops with the flow. Those that would go beyond their reach, out of
// the fence's safe box or faster than fmath.Limit are left as they are, and have their bits set in Stopped.
type CarryJob struct {
	Motion
	Pressure []float32
	Drops    *Drops
	Corners  []int32
	Flows    []Flow
	Keep     float32 // the share of its own velocity that a drop keeps
	Fence    Fence
	Stopped  [DropRows / Lanes]uint8
}

func (j *CarryJob) velocity(axis, i int, f FaceFlow) float32 {
	return float32(j.Drops.Velocity[axis][i]*j.Keep) + f.Kick
}

// Sample returns what the flow would make of a drop.
func (j *CarryJob) Sample(i int) (velocity, travel fmath.Vec, pressure float32) {
	if j.Pos[2] == nil {
		x, y, pressure, _ := j.sample2(i)
		return widen(j.velocity(0, i, x), j.velocity(1, i, y), 0), widen(x.Travel, y.Travel, 0), pressure
	}
	x, y, z, pressure, _ := j.sample3(i)
	return widen(j.velocity(0, i, x), j.velocity(1, i, y), j.velocity(2, i, z)), widen(x.Travel, y.Travel, z.Travel), pressure
}

func widen(x, y, z float32) fmath.Vec { return fmath.Vec{X: float64(x), Y: float64(y), Z: float64(z)} }

// weights returns the shares of a drop's home and of the next cell, along one axis.
func weights(through float32) (home, next float32) {
	next = fmath.Abs32(through - 0.5)
	return 1 - next, next
}

// mixFlows returns a × weightA + b × weightB.
func mixFlows(a, b FaceFlow, weightA, weightB float32) FaceFlow {
	return FaceFlow{float32(a.Kick*weightA) + float32(b.Kick*weightB), float32(a.Travel*weightA) + float32(b.Travel*weightB)}
}

// flowAcross mixes two cells' lower faces, and their upper ones, and then those by how far through a drop is.
func flowAcross(a, b *[2]FaceFlow, weightA, weightB, through float32) FaceFlow {
	return mixFlows(mixFlows(a[0], b[0], weightA, weightB), mixFlows(a[1], b[1], weightA, weightB), 1-through, through)
}

// content returns the two numbers of a cell that mix as a face's do.
func (f *Flow) content() FaceFlow { return FaceFlow{f.Pressure, f.Reach} }

func (j *CarryJob) sample2(i int) (x, y FaceFlow, pressure, reach float32) {
	d, home := j.Drops, j.Drops.Home[i]
	c0 := &j.Flows[j.Corners[home]]
	c1 := &j.Flows[j.Corners[home^1]]
	c2 := &j.Flows[j.Corners[home^2]]
	c3 := &j.Flows[j.Corners[home^3]]
	tx, ty := d.Through[0][i], d.Through[1][i]
	x0, x1 := weights(tx)
	y0, y1 := weights(ty)
	x = mixFlows(mixFlows(c0.Faces[0][0], c2.Faces[0][0], y0, y1), mixFlows(c0.Faces[0][1], c2.Faces[0][1], y0, y1), 1-tx, tx)
	y = mixFlows(mixFlows(c0.Faces[1][0], c1.Faces[1][0], x0, x1), mixFlows(c0.Faces[1][1], c1.Faces[1][1], x0, x1), 1-ty, ty)
	content := mixFlows(mixFlows(c0.content(), c1.content(), x0, x1), mixFlows(c2.content(), c3.content(), x0, x1), y0, y1)
	return x, y, content.Kick, content.Travel
}

func (j *CarryJob) sample3(i int) (x, y, z FaceFlow, pressure, reach float32) {
	d, home := j.Drops, j.Drops.Home[i]
	var c [8]*Flow
	for corner := range c {
		c[corner] = &j.Flows[j.Corners[home^int32(corner)]]
	}
	tx := d.Through[0][i]
	ty := d.Through[1][i]
	tz := d.Through[2][i]
	x0, x1 := weights(tx)
	y0, y1 := weights(ty)
	z0, z1 := weights(tz)
	x = mixFlows(flowAcross(&c[0].Faces[0], &c[2].Faces[0], y0, y1, tx), flowAcross(&c[4].Faces[0], &c[6].Faces[0], y0, y1, tx), z0, z1)
	y = mixFlows(flowAcross(&c[0].Faces[1], &c[1].Faces[1], x0, x1, ty), flowAcross(&c[4].Faces[1], &c[5].Faces[1], x0, x1, ty), z0, z1)
	z = mixFlows(flowAcross(&c[0].Faces[2], &c[1].Faces[2], x0, x1, tz), flowAcross(&c[2].Faces[2], &c[3].Faces[2], x0, x1, tz), y0, y1)
	near := mixFlows(mixFlows(c[0].content(), c[1].content(), x0, x1), mixFlows(c[2].content(), c[3].content(), x0, x1), y0, y1)
	far := mixFlows(mixFlows(c[4].content(), c[5].content(), x0, x1), mixFlows(c[6].content(), c[7].content(), x0, x1), y0, y1)
	content := mixFlows(near, far, z0, z1)
	return x, y, z, content.Kick, content.Travel
}
