package convex

import "slices"

// turning returns twice the area of a triangle in the xy plane. It is positive if the corners run anticlockwise.
func turning(a, b, c Vec) float64 { return b.Sub(a).Cross(c.Sub(a)).Z }

// Decompose cuts a polygon, which may wind either way, into convex ones that run anticlockwise.
// It returns none if the polygon has no area, or if its sides cross.
//
// It clips ears, and then drops the diagonals that no concave corner needs (Hertel and Mehlhorn 1983).
func Decompose(polygon []Vec) [][]Vec {
	corners := withoutStraightCorners(slices.Clone(polygon))
	if len(corners) < 3 || crossesItself(corners) {
		return nil
	}
	area := 0.0
	for i := 2; i < len(corners); i++ {
		area += turning(corners[0], corners[i-1], corners[i])
	}
	if area < 0 {
		slices.Reverse(corners)
	}
	parts := triangulate(corners)
	for i := 0; i < len(parts); i++ {
		for j := i + 1; j < len(parts); j++ {
			if both := merged(parts[i], parts[j]); both != nil {
				parts[i] = both
				parts = slices.Delete(parts, j, j+1)
				j = i
			}
		}
	}
	for i := range parts {
		parts[i] = withoutStraightCorners(parts[i])
	}
	return slices.DeleteFunc(parts, func(part []Vec) bool { return len(part) < 3 })
}

// around returns a corner of a polygon with its neighbours.
func around(corners []Vec, i int) (before, corner, after Vec) {
	n := len(corners)
	return corners[(i+n-1)%n], corners[i], corners[(i+1)%n]
}

func withoutStraightCorners(corners []Vec) []Vec {
	const straight = 1e-9 // A sine.
	for i := 0; i < len(corners); i++ {
		a, b, c := around(corners, i)
		if b.Sub(a).Cross(c.Sub(b)).Len() <= straight*b.Sub(a).Len()*c.Sub(b).Len() {
			corners = slices.Delete(corners, i, i+1)
			i = -1
		}
	}
	return corners
}

func crossesItself(corners []Vec) bool {
	for i := range corners {
		_, a, b := around(corners, i)
		for j := range i {
			_, c, d := around(corners, j)
			if turning(a, b, c)*turning(a, b, d) < 0 && turning(c, d, a)*turning(c, d, b) < 0 {
				return true
			}
		}
	}
	return false
}

// triangulate clips the ear with the shortest diagonal each time, which leaves few slivers. It returns nil if it finds none.
func triangulate(corners []Vec) (triangles [][]Vec) {
	for len(corners) >= 3 {
		best, shortest := -1, 0.0
		for i := range corners {
			a, _, c := around(corners, i)
			if length := c.Sub(a).Len(); (best < 0 || length < shortest) && isEar(corners, i) {
				best, shortest = i, length
			}
		}
		if best < 0 {
			return nil
		}
		a, b, c := around(corners, best)
		triangles = append(triangles, []Vec{a, b, c})
		corners = withoutStraightCorners(slices.Delete(corners, best, best+1))
	}
	return triangles
}

func isEar(corners []Vec, i int) bool {
	a, b, c := around(corners, i)
	return turning(a, b, c) > 0 && !slices.ContainsFunc(corners, func(p Vec) bool {
		return p != a && p != b && p != c && turning(a, b, p) >= 0 && turning(b, c, p) >= 0 && turning(c, a, p) >= 0
	})
}

// merged returns the union of two polygons if they share a side and it is convex, or else nil.
func merged(first, second []Vec) []Vec {
	for i := range first {
		before, from, to := around(first, i)
		j := slices.Index(second, to)
		if j < 0 || second[(j+1)%len(second)] != from {
			continue
		}
		rest := slices.Concat(second[j+1:], second[:j+1]) // From one end of that side round to the other.
		if turning(before, from, rest[1]) < 0 || turning(rest[len(rest)-2], to, first[(i+2)%len(first)]) < 0 {
			return nil
		}
		return slices.Concat(first[:i+1], rest[1:len(rest)-1], first[i+1:])
	}
	return nil
}
