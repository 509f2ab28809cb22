package meshfile

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

const (
	maxCorners = 100_000
	// maxWork bounds the tests of points that the concave faces of a file may take, to a second or two.
	maxWork = 50_000_000
)

var errCorners = fmt.Errorf("a face has more than %d corners, the limit; export it as triangles", maxCorners)

// addFace cuts a polygon into triangles by clipping its ears, since a fan would cover the notches of a concave one.
func (m *Mesh) addFace(face []int) error {
	switch {
	case len(face) < 3:
		return errors.New("a face needs three vertices or more; the file may be truncated")
	case len(m.Indices)/3+len(face)-2 > MaxTriangles:
		return errTooMany
	case len(face) == 3:
		m.Indices = append(m.Indices, face...)
		return nil
	}
	var normal fmath.Vec
	for i := 2; i < len(face); i++ {
		normal = normal.Add(m.area(face[0], face[i-1], face[i]))
	}
	isLeft := func(a, b, c int) bool { return m.area(a, b, c).Dot(normal) >= 0 }
	// The corners that remain are a ring, and only one that turns the wrong way can lie in an ear.
	next := make([]int, len(face))
	var reflex []int
	for i, corner := range face {
		next[i] = (i + 1) % len(face)
		if !isLeft(face[(i+len(face)-1)%len(face)], corner, face[next[i]]) {
			reflex = append(reflex, corner)
		}
	}
	for at, left, failures := 0, len(face), 0; left >= 3; {
		a, b, c := face[at], face[next[at]], face[next[next[at]]]
		isInside := func(corner int) bool {
			m.work++
			p := m.Vertices[corner]
			return p != m.Vertices[a] && p != m.Vertices[b] && p != m.Vertices[c] && isLeft(a, b, corner) && isLeft(b, c, corner) && isLeft(c, a, corner)
		}
		m.work++
		if m.work > maxWork {
			return errors.New("the concave faces have too many corners; export them as triangles")
		}
		// An outline that crosses itself may have no ear, and is cut anyhow.
		if failures < left && (!isLeft(a, b, c) || slices.ContainsFunc(reflex, isInside)) {
			failures++
			at = next[at]
			continue
		}
		m.Indices = append(m.Indices, a, b, c)
		next[at] = next[next[at]]
		at = next[at] // going on round, not fanning out from one corner, makes fewer slivers
		left--
		failures = 0
	}
	return nil
}

// area returns a triangle's normal, twice as long as its area.
func (m *Mesh) area(a, b, c int) fmath.Vec {
	return m.Vertices[b].Sub(m.Vertices[a]).Cross(m.Vertices[c].Sub(m.Vertices[a]))
}
