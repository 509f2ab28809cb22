package collide

import "math"

// A Triangle has some area, and a unit normal about which its corners run anticlockwise.
type Triangle struct {
	Corners [3]Vec
	Normal  Vec
}

// offset returns the way to p from the nearest point of the triangle, and whether that is inside its edges.
func (t *Triangle) offset(p Vec) (offset Vec, inFace bool) {
	least := Never
	for i := range 3 {
		along := t.Corners[(i+1)%3].Sub(t.Corners[i])
		off := p.Sub(t.Corners[i])
		if along.Cross(off).Dot(t.Normal) >= 0 {
			continue
		}
		if share := off.Dot(along); share > 0 {
			off = off.AddScaled(along, -min(share/along.Dot(along), 1))
		}
		if square := off.Dot(off); square < least {
			least = square
			offset = off
		}
	}
	if least == Never {
		return t.Normal.Scale(t.height(p)), true
	}
	return offset, false
}

func (t *Triangle) height(p Vec) float64 { return p.Sub(t.Corners[0]).Dot(t.Normal) }

// Distance returns how far p is from the triangle, and the direction in which that grows.
func (t *Triangle) Distance(p Vec) (float64, Vec) {
	distance, normal, _ := t.measure(p)
	return distance, normal
}

// measure is distance, and also tells whether the nearest point is inside the edges.
func (t *Triangle) measure(p Vec) (distance float64, normal Vec, inFace bool) {
	offset, inFace := t.offset(p)
	if inFace || offset == (Vec{}) {
		// The face's own normal is exact however near p is.
		height := t.height(p)
		return math.Abs(height), t.Normal.Scale(math.Copysign(1, height)), inFace
	}
	normal, distance = offset.Unit()
	return distance, normal, false
}

// sweep is Piece.sweep for a particle that keeps a distance of reach, to within a tolerance.
func (t *Triangle) sweep(path *Path, reach, tolerance, horizon float64) float64 {
	// Nothing meets the triangle before it meets its plane. That spares a particle which
	// slides over a flat mesh the slow approach to the edge of every triangle ahead.
	time, height := 0.0, t.height(path.P)
	if above := math.Abs(height) - reach; above > tolerance {
		side := math.Copysign(1, height)
		time = closing(above, float64(side*t.Normal.Dot(path.V)), float64(side*t.Normal.Dot(path.A)))
	}
	for range maxAdvances {
		if time > horizon {
			return Never
		}
		distance, normal := t.Distance(path.At(time))
		gap := max(distance-reach, 0)
		rate := normal.Dot(path.V.AddScaled(path.A, time))
		if rate < 0 && gap <= tolerance {
			return time
		}
		safe := closing(gap, rate, normal.Dot(path.A))
		if time+safe == time {
			return time
		}
		time += safe
	}
	if time > horizon {
		return Never
	}
	return time
}

// crossing returns the x at which the line along x through p passes through the triangle. Neighbours
// judge their common edge by the same arithmetic, so a line through that edge crosses exactly one of them.
func (t *Triangle) crossing(p Vec) (x float64, crosses bool) {
	var ends [2]Vec // of the triangle's cut by the plane of p's z
	found := 0
	for i := range 3 {
		low, high := t.Corners[i], t.Corners[(i+1)%3]
		if low.Z > high.Z {
			low, high = high, low
		}
		if low.Z <= p.Z && p.Z < high.Z {
			ends[found] = low.AddScaled(high.Sub(low), (p.Z-low.Z)/(high.Z-low.Z))
			found++
		}
	}
	a, b := ends[0], ends[1]
	if found < 2 || (a.Y > p.Y) == (b.Y > p.Y) {
		return 0, false
	}
	return a.X + (b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y), true
}
