package cutcell

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// An element is sampled at four points along each axis, its faces included, so neighbours share their outermost samples.
// Samples are then 4/3 of a drop's radius apart. Every line passes within 0.87 of that of a chain of
// neighbouring samples, so a pipe 2.5 radii wide holds such a chain at any place and slope.
const (
	samplesAlong = 4
	mostSamples  = samplesAlong * samplesAlong * samplesAlong
)

// A sampleSet has a bit for each sample of an element. They count along x first.
type sampleSet = uint64

// strides holds the difference in number between neighbouring samples, along each axis.
var strides = [3]int{1, samplesAlong, samplesAlong * samplesAlong}

// lowerFaces holds the samples on an element's lower face across each axis.
var lowerFaces = [3]sampleSet{0x1111111111111111, 0x000f000f000f000f, 0xffff}

func upperFace(axis int) sampleSet { return lowerFaces[axis] << ((samplesAlong - 1) * strides[axis]) }

func sampleCount(dims int) int { return 1 << (2 * dims) }

func allSamples(dims int) sampleSet { return math.MaxUint64 >> (mostSamples - sampleCount(dims)) }

// cornerSample returns the sample at a corner of an element.
func cornerSample(corner int) int {
	return (samplesAlong - 1) * (corner&1*strides[0] + corner>>1&1*strides[1] + corner>>2*strides[2])
}

// A wall is a piece of a collider or a part of a solid. It is neither if it bridges a slit.
type wall struct {
	piece collide.FrozenPiece
	solid *Solid
	part  Convex
	owner *Owner
}

// gapAt returns how far a point is from the wall, and the way away from it.
func (w *wall) gapAt(p Vec) (gap float64, normal Vec) {
	if w.solid == nil {
		return w.piece.Gap(p)
	}
	gap, normal = w.part.Distance(w.solid.Local(p))
	return gap, w.solid.Turn(normal)
}

// isBridge reports whether the wall only closes a slit between two others.
func (w *wall) isBridge() bool { return w.piece.Piece == nil && w.solid == nil }

// isAlike reports whether two walls belong to one collider, or to one solid.
func (w *wall) isAlike(other *wall) bool {
	return w.solid == other.solid && (w.solid != nil || w.piece.Collider == other.piece.Collider)
}

// A field is one wall as seen from each sample. Lengths are in sides of a cell.
type field struct {
	wall
	gap    [mostSamples]float32
	normal [mostSamples][3]float32
	// inside holds the samples that are in the wall. Blocked holds, for each axis, those whose link to the next crosses it.
	inside  sampleSet
	blocked [3]sampleSet
}

// isSharp reports whether the wall curves so much that its normals turn by over 45° within the element.
func (f *field) isSharp(dims int) bool {
	const cosine = 0.7
	for corner := 1; corner < 1<<dims; corner++ {
		if fmath.Abs32(dot(&f.normal[0], &f.normal[cornerSample(corner)])) < cosine {
			return true
		}
	}
	return false
}

// A sampler measures the walls in one element.
type sampler struct {
	lattice *lattice.Lattice
	// along holds the samples' coordinates on each axis.
	along  [3][samplesAlong]float64
	center Vec
	// halfDiagonal is how far the element's corners are from its centre.
	halfDiagonal float64
	fields       []field
	// buried is whether one of the fields is a solid that covers the whole element.
	buried bool
	// narrow holds the samples in gaps that no drop can enter.
	narrow sampleSet
	// throat is the middle of a passage that is narrow, but open. Without one, it is the centre.
	throat    Vec
	hasThroat bool
}

// leastGap is how far a sample must be from every wall for its side to be sure.
const leastGap = 1e-4

// begin starts an element, with no walls.
func (s *sampler) begin(l *lattice.Lattice, at lattice.Coord) {
	s.lattice = l
	s.fields = s.fields[:0]
	s.buried = false
	s.narrow = 0
	s.center = l.Point(at.Vec().Add(Vec{X: 0.5, Y: 0.5, Z: 0.5}))
	s.halfDiagonal = float64(l.Size.Len() / 2)
}

// mayCut reports whether a wall at some gap from the centre may cut the element, and notes whether it covers it.
func (s *sampler) mayCut(gap float64) bool {
	s.buried = s.buried || gap < -s.halfDiagonal
	return gap < s.halfDiagonal+float64(2*leastGap*s.lattice.Side)
}

// gather lists the walls near an element, and reports whether any may cut it.
func (s *sampler) gather(setting *Setting, at lattice.Coord, walls collide.View) bool {
	l := &setting.Lattice
	s.begin(l, at)
	// A wall this far outside the element may close a gap in it. A body passes through every width of gap,
	// and would lie on a film if two elements disagreed on a sample that they share. So beside one, the margin is the whole width.
	cut, margin := false, float64(dropRadius*l.Side)
	for _, solid := range setting.Solids {
		cut = s.gatherSolid(solid) || cut
	}
	if len(s.fields) > 0 {
		margin = float64(Narrowest * l.Side)
	}
	visit := func(piece *collide.Piece, gap float64, normal Vec) bool {
		if setting.FixedOnly && piece.Moves() {
			return true
		}
		if piece.IsOneWay() {
			gap = math.Abs(gap) // It is only its surface.
			if setting.IsClosed == nil || !setting.IsClosed(at) {
				return true
			}
		}
		// A face of the bounds is flat, so the element's extent along its normal is all that it can reach.
		if piece.Collider == 0 && gap > float64(normal.Abs().Dot(l.Size)/2)+margin {
			return true
		}
		cut = s.mayCut(gap) || cut
		s.grow().wall = wall{piece: piece.Freeze(walls.Time)}
		return true
	}
	reach := s.halfDiagonal + margin
	if l.OnSeam(at) {
		s.gatherAcrossSeams(at, walls, reach, visit)
	} else {
		walls.Within(s.center, reach, visit)
	}
	return cut
}

// gatherAcrossSeams visits the walls near each image of an element that space may wrap through.
func (s *sampler) gatherAcrossSeams(at lattice.Coord, walls collide.View, reach float64, visit func(*collide.Piece, float64, Vec) bool) {
	l := s.lattice
	for image := range 1 << l.Dims {
		center, exists := s.center, true
		for axis := range l.Dims {
			if image>>axis&1 != 0 {
				exists = exists && l.Period.Along(axis) != 0 && at.Along(axis) == l.Period.Along(axis)-1
				center = center.WithAxis(axis, center.Axis(axis)-walls.Space.Period.Axis(axis))
			}
		}
		if exists {
			walls.Within(center, reach, func(piece *collide.Piece, gap float64, normal Vec) bool {
				known := slices.ContainsFunc(s.fields, func(f field) bool { return f.piece.Piece == piece })
				// A solid at one image covers only a part of the element, so it never counts as burying it.
				return known || visit(piece, max(gap, 0), normal)
			})
		}
	}
}

// grow adds a field of no particular content.
func (s *sampler) grow() *field {
	s.fields = slices.Grow(s.fields, 1)[:len(s.fields)+1]
	return &s.fields[len(s.fields)-1]
}

// placeSamples counts in whole sixths of a cell, so that two elements put a sample that they share at the very same point.
func (s *sampler) placeSamples(at lattice.Coord) {
	l := s.lattice
	for axis := range l.Dims {
		for k := range samplesAlong {
			sixths := 6*at.Along(axis) + 3 + 2*int32(k)
			if period := l.Period.Along(axis); period != 0 {
				sixths %= 6 * period
			}
			s.along[axis][k] = l.Origin.Axis(axis) + float64(float64(sixths)*(l.Size.Axis(axis)/6))
		}
	}
}

func (s *sampler) point(sample int) Vec {
	return Vec{X: s.along[0][sample&3], Y: s.along[1][sample>>2&3], Z: s.along[2][sample>>4&3]}
}

// sample measures every piece from every sample.
func (s *sampler) sample() {
	perSide := 1 / s.lattice.Side
	for i := range s.fields {
		f := &s.fields[i]
		for k := range sampleCount(s.lattice.Dims) {
			gap, normal := f.gapAt(s.point(k))
			f.gap[k] = float32(gap * perSide)
			f.normal[k] = normal.Floats()
		}
		s.findCrossings(f)
	}
}

// findCrossings marks the samples that are in a wall, and the links that cross it.
//
// Every piece is convex as seen from one side at least, and lies wholly behind its tangent plane at the point
// nearest to a sample there. So a link can cross it only if one end is behind the other's plane.
func (s *sampler) findCrossings(f *field) {
	dims := s.lattice.Dims
	f.inside = 0
	var near sampleSet
	reach := float32(s.lattice.Size.Max(Vec{}).Sum() / s.lattice.Side / (samplesAlong - 1))
	for k, gap := range f.gap[:sampleCount(dims)] {
		if !(gap > leastGap) {
			f.inside |= 1 << k
		} else if gap < reach {
			near |= 1 << k
		}
	}
	for axis, stride := range strides[:dims] {
		f.blocked[axis] = 0
		length := 1 / (s.lattice.Aspect[axis] * (samplesAlong - 1))
		for k := range members(near & (near >> stride) &^ upperFace(axis)) {
			behindFirst := f.gap[k]+float32(length*f.normal[k][axis]) < 0
			behindSecond := f.gap[k+stride] < length*f.normal[k+stride][axis]
			if (behindFirst || behindSecond) && !s.passesBy(f, k, k+stride) {
				f.blocked[axis] |= 1 << k
			}
		}
	}
}

// passesBy reports whether the link between two samples surely misses a wall, as one may that passes the lip of a pipe.
// It is sphere tracing: no wall lies within a point's gap of it.
func (s *sampler) passesBy(f *field, from, to int) bool {
	const mostAdvances = 8
	const facing = -0.999 // The ends of a link through a flat wall have opposite normals.
	if f.isBridge() || dot(&f.normal[from], &f.normal[to]) < facing {
		return false
	}
	start := s.point(from)
	along, length := s.point(to).Sub(start).Unit()
	clearFrom := length - float64(float64(f.gap[to])*s.lattice.Side)
	reached := float64(float64(f.gap[from]) * s.lattice.Side)
	for range mostAdvances {
		gap, _ := f.gapAt(start.AddScaled(along, reached))
		if gap < leastGap*s.lattice.Side {
			return false
		}
		reached += gap
		if reached > clearFrom {
			return true
		}
	}
	return false
}
