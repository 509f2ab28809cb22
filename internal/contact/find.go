package contact

import (
	"math/bits"
	"slices"

	"github.com/mote-engine/mote/internal/broadphase"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// A finder holds the memory that finding links needs.
type finder struct {
	index     broadphase.Index
	balls     broadphase.Balls
	parts     [1]broadphase.Part
	survey    broadphase.Survey
	surveyAge int
	slots     []int32 // of each body
	near      []int32
	crowds    []int32 // how many neighbours each body has
	table     []int32
	gaps      []float64 // of the links, and
	places    []Vec     // of the bodies, before separate
}

const (
	// A body's margin is marginRadii of its radius, plus marginSubsteps of its travel.
	marginRadii    = 0.3
	marginSubsteps = 3
	// crowdLimit is the links for each body past which they are thinned. Packed balls
	// have a dozen; only balls heaped on one spot have more.
	crowdLimit = 48
	// surveyFinds is how many searches a survey serves.
	surveyFinds = 32
)

// outOfMargin reports whether any body may leave its margin in this substep.
func (s *Solver) outOfMargin() bool {
	for i := range s.bodies {
		b := &s.bodies[i]
		if d := b.p.AddScaled(b.v, s.h).Sub(b.listedAt); d.Dot(d) > b.margin*b.margin {
			return true
		}
	}
	return false
}

// findLinks lists what each body can touch within its margin. The list and its
// order follow from the bodies alone, not from the broad phase.
func (s *Solver) findLinks() {
	if s.substep > 0 {
		s.remember()
	}
	s.indexBodies()
	if s.linkPairs(false) > crowdLimit*len(s.bodies) {
		s.linkPairs(true)
	}
	s.pairs = len(s.links)
	for i := range s.bodies {
		b := &s.bodies[i]
		box := fmath.Box{Min: b.p, Max: b.p}.Grow(b.radius + b.margin)
		if s.in.Walls.Quiet(&box) {
			continue
		}
		s.in.Walls.Within(b.p, b.radius+b.margin, func(wall *geom.Piece, _ float64, _ Vec) bool {
			s.links = append(s.links, link{a: int32(i), b: int32(i), wall: wall, mass: 1 / b.inverseMass})
			return true
		})
	}
	s.finder.table = store.Resize(s.finder.table, 2<<bits.Len(uint(len(s.Contacts))))
	s.recall(s.finder.table)
	s.impacts.indexed = false
}

func (s *Solver) indexBodies() {
	f, n, space := &s.finder, len(s.bodies), &s.in.Walls.Space
	pos, vel := (*store.Vectors)(&f.balls.Pos), (*store.Vectors)(&f.balls.Vel)
	pos.Resize(space.Dims, n)
	vel.Resize(space.Dims, n)
	f.balls.Radius, f.slots = store.Resize(f.balls.Radius, n), store.Resize(f.slots, n)
	for i := range s.bodies {
		b := &s.bodies[i]
		b.p = space.Wrapped(b.p)
		b.listedAt, b.margin = b.p, float64(marginRadii*b.radius)+float64(marginSubsteps*s.h*b.v.Add(b.gain).Len())
		pos.Set(i, b.p)
		vel.Set(i, Vec{})
		f.balls.Radius[i] = float32(b.radius + b.margin)
	}
	if f.surveyAge++; f.surveyAge >= surveyFinds || n > f.survey.Count*5/4 || n < f.survey.Count*3/4 {
		f.survey, f.surveyAge = broadphase.NewSurvey(&f.balls, 0), 0
	}
	layout := f.survey.Layout(s.Method, 1)
	f.parts[0] = broadphase.Whole(n)
	f.index.Build(&broadphase.Setup{Kernels: s.Kernels, Space: space}, &f.balls, f.parts[:], &layout)
	for slot, i := range f.index.Row {
		f.slots[i] = int32(slot)
	}
	strays := 0
	for slot := range kernel.Rows(f.index.Strays) {
		f.index.Follow(slot, f.index.Home(slot), 0, 0) // so that the others find it
		strays++
	}
	if strays > n/8 {
		f.surveyAge = surveyFinds
	}
}

// linkPairs makes links between bodies, as long as they are not too many, and
// returns how many there should be. To thin them, it keeps a sample of each crowd
// that the call before counted.
func (s *Solver) linkPairs(thin bool) (count int) {
	f := &s.finder
	if !thin {
		f.crowds = store.Resize(f.crowds, len(s.bodies))
		clear(f.crowds)
	}
	s.links = s.links[:0]
	for i := range int32(len(s.bodies)) {
		a := &s.bodies[i]
		for _, j := range s.laterNeighbours(i) {
			b := &s.bodies[j]
			direct := a.p.Sub(b.p)
			offset := s.in.Walls.Space.Nearest(direct)
			square, contact := offset.Dot(offset), a.radius+b.radius
			if reach := contact + a.margin + b.margin; square > reach*reach {
				continue
			}
			if a.sensor || b.sensor {
				a.touched, b.touched = a.touched || square <= contact*contact, b.touched || square <= contact*contact
				continue
			}
			if count++; !thin {
				f.crowds[i]++
				f.crowds[j]++
				if count > crowdLimit*len(s.bodies) {
					continue
				}
			} else if fmath.Mix(a.id<<32^b.id^uint64(s.in.Stamp)<<48)%uint64(min(f.crowds[i], f.crowds[j])) >= crowdLimit {
				continue
			}
			s.links = append(s.links, link{a: i, b: j, shift: offset.Sub(direct), mass: 1 / (a.inverseMass + b.inverseMass)})
		}
	}
	return count
}

// laterNeighbours returns the bodies after i that may be near it, in order.
func (s *Solver) laterNeighbours(i int32) []int32 {
	f := &s.finder
	found, _ := f.index.Follow(f.slots[i], f.index.Home(f.slots[i]), 0, 0)
	f.near = f.near[:0]
	for _, slot := range found {
		if j := f.index.Row[slot]; j > i {
			f.near = append(f.near, j)
		}
	}
	slices.Sort(f.near)
	return slices.Compact(f.near)
}
