package mote_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mote-engine/mote"
)

func segment(x0, y0, x1, y1 float64) mote.Segment {
	return mote.Segment{From: vec{X: x0, Y: y0}, To: vec{X: x1, Y: y1}}
}

func TestIntersectionCases(t *testing.T) {
	const miss = -1
	s, back := segment(0, 0, 4, 0), vec{X: -1}
	for name, c := range map[string]struct {
		s        mote.Segment
		other    mote.Shape
		fraction float64
		normal   vec
	}{
		"across":             {s, segment(1, -1, 1, 1), 0.25, back},
		"across, reversed":   {s, segment(1, 1, 1, -1), 0.25, back},
		"end to end":         {s, segment(4, 0, 4, 1), 1, back},
		"short":              {s, segment(5, -1, 5, 1), miss, vec{}},
		"parallel":           {s, segment(0, 1, 4, 1), miss, vec{}},
		"in line":            {s, segment(6, 0, 2, 0), 0.5, back},
		"in line, within":    {s, segment(-1, 0, 5, 0), 0, back},
		"in line, behind":    {s, segment(-2, 0, -1, 0), miss, vec{}},
		"onto a point":       {s, segment(3, 0, 3, 0), 0.75, back},
		"a point on":         {segment(1, 0, 1, 0), s, 0, vec{Y: 1}},
		"a point off":        {segment(5, 0, 5, 0), s, miss, vec{}},
		"two points":         {segment(1, 0, 1, 0), segment(2, 0, 2, 0), miss, vec{}},
		"not a number":       {s, segment(math.NaN(), -1, 1, 1), miss, vec{}},
		"into a circle":      {s, mote.Circle{Center: vec{X: 2}, Radius: 1}, 0.25, back},
		"out of a circle":    {s, mote.Circle{Radius: 2}, 0.5, back},
		"tangent":            {s, mote.Circle{Center: vec{X: 2, Y: 1}, Radius: 1}, 0.5, vec{Y: -1}},
		"from the outline":   {s, mote.Circle{Center: vec{X: 1}, Radius: 1}, 0, back},
		"within a circle":    {s, mote.Circle{Radius: 5}, miss, vec{}},
		"away from a circle": {s, mote.Circle{Center: vec{X: -2}, Radius: 1}, miss, vec{}},
		"a point within":     {segment(0, 0, 0, 0), mote.Circle{Radius: 1}, miss, vec{}},
	} {
		var got mote.Intersection
		var ok bool
		switch other := c.other.(type) {
		case mote.Segment:
			got, ok = c.s.IntersectSegment(other)
		case mote.Circle:
			got, ok = c.s.IntersectCircle(other)
		}
		want := mote.Intersection{Point: c.s.From.Add(c.s.To.Sub(c.s.From).Scale(c.fraction)), Normal: c.normal, Fraction: c.fraction}
		if ok != (c.fraction != miss) || ok && got != want {
			t.Errorf("%s: got %+v, %t; want %+v", name, got, ok, want)
		}
	}
}

func TestIntersectionsAgreeWithSidesAndDistances(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	side := func(s mote.Segment, p vec) float64 {
		a, b := s.To.Sub(s.From), p.Sub(s.From)
		return a.X*b.Y - a.Y*b.X
	}
	for range 5000 {
		n := random.NormFloat64
		s, other, circle := segment(n(), n(), n(), n()), segment(n(), n(), n(), n()), mote.Circle{Center: vec{X: n()}, Radius: 1}
		along := s.To.Sub(s.From)
		got, ok := s.IntersectSegment(other)
		want := side(s, other.From)*side(s, other.To) < 0 && side(other, s.From)*side(other, s.To) < 0
		if ok != want || ok && (math.Abs(side(other, got.Point)) > 1e-9 || got.Normal.Dot(along) > 0) {
			t.Fatalf("%v and %v give %+v, %t", s, other, got, ok)
		}
		from, to := s.From.Sub(circle.Center), s.To.Sub(circle.Center)
		nearest := from.Add(along.Scale(min(max(-from.Dot(along)/along.Dot(along), 0), 1))).Len()
		got, ok = s.IntersectCircle(circle)
		want = nearest < 1 && max(from.Len(), to.Len()) > 1
		if ok != want || ok && (math.Abs(got.Point.Sub(circle.Center).Len()-1) > 1e-9 || got.Normal.Dot(along) > 0) {
			t.Fatalf("%v and %v give %+v, %t", s, circle, got, ok)
		}
	}
}
