package place

import (
	"errors"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// The reasons that a lattice is refused.
var (
	ErrTooMany   = errors.New("the lattice has too many sites")
	ErrTooFine   = errors.New("the lattice has too many sites to search for free ones; widen the spacing, or use a smaller shape")
	ErrTooCoarse = errors.New("the lattice is too far from the origin for 32-bit positions to keep its spacing; move it nearer, or widen the spacing")
)

// jitterTries is how often a particle's jitter is drawn before it stays on its site.
const jitterTries = 12

// Lattice is how to fill a shape with a lattice.
type Lattice struct {
	Spacing, Jitter float64
	// Most is the number of free sites to take.
	Most int
	// Whole makes more free sites than Most an error, ErrTooMany.
	Whole bool
}

// Fill returns the free sites of a lattice, in order.
func (j *Job) Fill(l Lattice) ([]Point, error) {
	room := newRoom(j.Space, j.Smallest)
	if _, err := clippedBounds(j.Shape, room.loose); err != nil {
		return nil, err
	}
	// A plane's lattice starts from the corner of the bounds.
	bounds, err := clippedBounds(j.Shape, j.Space.Box)
	if err != nil && j.Shape.Kind == collide.Plane {
		return nil, err
	}
	if j.Shape.Kind != collide.Plane {
		bounds, _ = clippedBounds(j.Shape, room.loose)
	}
	sites := walk{shape: j.Shape, clip: room.loose, bounds: bounds, spacing: l.Spacing}
	expected, err := l.expect(sites)
	if err != nil {
		return nil, err
	}
	f := filling{Job: j, Lattice: l, room: room, points: make([]Point, 0, expected)}
	if j.Balls != nil {
		f.crowd = j.newBallGrid(bounds.Grow(l.Jitter))
		f.crowd.balls = slices.Grow(f.crowd.balls, expected)
		f.crowd.tune(j.Largest, expected)
	}
	sites.visit = f.take
	err = errors.Join(sites.run(), f.err)
	if err != nil {
		return nil, err
	}
	if l.Jitter > 0 {
		f.jitter()
	}
	return f.points, nil
}

// expect counts sites, to refuse an absurd lattice before any memory is spent on it.
func (l Lattice) expect(sites walk) (int, error) {
	n, limit := 0, l.Most
	if l.Whole {
		limit += maxWaste // so many may turn out to be blocked
	}
	sites.visit = func(Vec) bool { n++; return n <= limit }
	err := sites.run()
	if l.Whole && n > limit {
		err = ErrTooMany
	}
	return min(n, l.Most), err
}

// A filling is a lattice being filled.
type filling struct {
	*Job
	Lattice
	room    room
	crowd   *ballGrid // nil if particles may overlap
	points  []Point
	skipped int
	err     error
}

// take puts the next particle on a site if it is free, and reports whether to go on.
func (f *filling) take(site Vec) bool {
	if len(f.points) == f.Most && !f.Whole {
		return false
	}
	radius := f.Radius(len(f.points))
	p, free := f.room.admit(f.Space, site, radius)
	if free && f.crowd != nil && site.Rounded().Sub(site).Len() > f.Spacing/32 {
		f.err = ErrTooCoarse
		return false
	}
	// Touching is not overlapping, whichever way the numbers were rounded.
	core := max(radius-float64((site.Abs().Sum()+radius)*roundoff)-float64(2*nearly*f.Spacing), radius*0.75)
	switch {
	case !free || f.Blocked(p, core) || f.crowd != nil && f.crowd.overlaps(p, core):
		f.skipped++
		if f.skipped > maxWaste {
			f.err = ErrTooFine
		}
	case len(f.points) == f.Most:
		f.err = ErrTooMany
	default:
		f.points = append(f.points, pointOf(p))
		if f.crowd != nil {
			f.crowd.add(p, radius)
		}
	}
	return f.err == nil
}

// jitter moves each particle off its site, to a point that is as free as the site was.
func (f *filling) jitter() {
	confined := f.Shape.Solid() && !flat(f.Shape)
	for i, site := range f.points {
		radius := f.Radius(i)
		reach := fmath.Splat(f.Jitter)
		if f.Space.Dims == 2 {
			reach.Z = 0
		}
		for try := range jitterTries {
			if try >= jitterTries/2 {
				reach = reach.Scale(0.5)
			}
			p, ok := f.room.admit(f.Space, site.Vec().Add(offset(reach, f.Random)), radius)
			if !ok || confined && !f.Shape.Contains(p) || f.Blocked(p, radius) {
				continue
			}
			if f.crowd == nil || f.crowd.move(len(f.crowd.balls)-len(f.points)+i, p) {
				f.points[i] = pointOf(p)
				break
			}
		}
	}
}
