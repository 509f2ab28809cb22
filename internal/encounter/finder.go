package encounter

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/probe"
)

// An Encounter is the beginning of a contact.
type Encounter struct {
	Contact
	Partner Body    // The ball, or the first drop that was touched.
	Time    float64 // In seconds into the step.
	Center  Vec     // Of the particle.
	Normal  Vec     // Away from the ball, or from the liquid's surface.
	Speed   float64 // Of approach, along the normal.
}

// A Finder finds the encounters of one step.
type Finder struct {
	Contacts
	Walls   *collide.Walls
	Indexes []*Index

	rows       []int32
	passes     []pass
	encounters []Encounter
}

// A pass is a time for which a particle is near enough to one partner that a contact would last.
type pass struct {
	Contact
	enter, leave float64
	touch        float64 // When it is first near enough for a contact to begin, or never.
	partner      *partner
	relative     Leg
	center       Vec // Of the particle, as it touches.
}

var never = math.Inf(1)

// IsNear reports whether any partner of some materials may come into a box.
func (f *Finder) IsNear(box fmath.Box, materials []uint16) (near bool) {
	f.eachImage(box, materials, func(x *Index, shift Vec) {
		near = near || x.probe.Reaches(box.Shift(shift))
	})
	return near
}

// eachImage calls visit for each index of some materials that a box may overlap,
// with each shift round the wrapped axes that makes it do so.
func (f *Finder) eachImage(box fmath.Box, materials []uint16, visit func(x *Index, shift Vec)) {
	const mostTurns = 8 // Round the world in one step.
	space := f.Walls.Space
	for _, x := range f.Indexes {
		if !slices.Contains(materials, x.Material) {
			continue
		}
		if box.Overlaps(&x.bounds) {
			visit(x, Vec{})
		}
		if !space.Wraps() {
			continue
		}
		var lo, hi [3]float64
		for axis := range lo {
			if period := space.Period.Axis(axis); period > 0 {
				lo[axis] = max(math.Ceil((x.bounds.Min.Axis(axis)-box.Max.Axis(axis))/period), -mostTurns)
				hi[axis] = min(math.Floor((x.bounds.Max.Axis(axis)-box.Min.Axis(axis))/period), mostTurns)
			}
		}
		for shift := range collide.Images(space.Period, lo, hi) {
			visit(x, shift)
		}
	}
}

// Find returns a particle's encounters with some materials along its path, in order of time, and notes
// the contacts that it ends the path with. The list is valid until the next call.
func (f *Finder) Find(body *Body, path []Leg, materials []uint16) []Encounter {
	f.passes = f.passes[:0]
	for i := range path {
		f.listPasses(body, &path[i], materials)
	}
	slices.SortFunc(f.passes, func(a, b pass) int {
		if a.Contact != b.Contact {
			return compareContacts(a.Contact, b.Contact)
		}
		if a.enter != b.enter {
			return cmp.Compare(a.enter, b.enter)
		}
		return cmp.Or(cmp.Compare(a.partner.ID, b.partner.ID), cmp.Compare(a.leave, b.leave))
	})
	f.encounters = f.encounters[:0]
	for rest := f.passes; len(rest) > 0; {
		// Passes that overlap in time are one contact.
		count, leave := 1, rest[0].leave
		for count < len(rest) && rest[count].Contact == rest[0].Contact && rest[count].enter <= leave {
			leave = max(leave, rest[count].leave)
			count++
		}
		continues := rest[0].enter == path[0].Start && f.had(rest[0].Contact)
		touches := continues || f.findBeginning(body, rest[:count])
		if touches && leave == path[len(path)-1].End {
			f.next = append(f.next, rest[0].Contact)
		}
		rest = rest[count:]
	}
	slices.SortStableFunc(f.encounters, func(a, b Encounter) int { return cmp.Compare(a.Time, b.Time) })
	return f.encounters
}

func (f *Finder) listPasses(body *Body, leg *Leg, materials []uint16) {
	reach := leg.Bounds().Grow(body.Reach())
	f.eachImage(reach, materials, func(x *Index, shift Vec) {
		image := *leg
		image.From = image.From.Add(shift)
		f.rows = x.probe.Along(&probe.Ray{From: image.From, Offset: image.offset(), Radius: body.Reach(), Fraction: 1}, f.rows[:0])
		box := reach.Shift(shift)
		for _, row := range f.rows {
			p := &x.partners[row]
			if !x.reaches(row, &box) || p.ID == body.ID {
				continue
			}
			relative, shared := image.relativeTo(&p.Leg)
			begin, end := distances(body, &p.Body)
			enter, leave, near := relative.within(end)
			if !shared || !near {
				continue
			}
			found := pass{Contact: ContactOf(body, &p.Body), enter: enter, leave: leave, touch: never, partner: p, relative: relative}
			if touch, _, touches := relative.within(begin); touches && !isLeaving(&relative, begin) {
				found.touch = touch
				found.center = leg.At(touch)
			}
			f.passes = append(f.passes, found)
		}
	})
}

// isLeaving reports whether a leg starts at about the distance of contact, and heads away. A splash is born so.
func isLeaving(relative *Leg, distance float64) bool {
	return relative.From.Dot(relative.Vel) > 0 && relative.From.Len()*parting > distance
}

// findBeginning lists the first touch among the passes of one contact, and reports whether there is one.
func (f *Finder) findBeginning(body *Body, passes []pass) bool {
	for {
		first := &passes[0]
		for i := range passes {
			if passes[i].touch < first.touch {
				first = &passes[i]
			}
		}
		if first.touch == never {
			return false
		}
		center := f.Walls.Space.Wrapped(first.center)
		if f.areParted(body, &first.partner.Body, center, first.relative.At(first.touch).Neg()) {
			first.touch = never
			continue
		}
		normal := surfaceNormal(body, passes, first)
		f.encounters = append(f.encounters, Encounter{
			Contact: first.Contact, Partner: first.partner.Body, Time: first.touch, Center: center,
			Normal: normal, Speed: max(-first.relative.Vel.Dot(normal), 0),
		})
		return true
	}
}

// areParted reports whether a wall that stops both of two bodies lies between their centres.
func (f *Finder) areParted(a, b *Body, center, offset Vec) bool {
	for _, body := range [...]*Body{a, b} {
		if wall, _ := f.Walls.Of(body.Material).Cast(center, offset, 0, nil); wall.Time > 1 {
			return false
		}
	}
	return true
}

// surfaceNormal returns the direction away from the partners at the first touch. One drop would give the normal
// of a bump, so all that are near count, with weights that fall to nothing where a contact ends.
func surfaceNormal(body *Body, passes []pass, first *pass) Vec {
	var sum Vec
	for i := range passes {
		if p := &passes[i]; p.enter <= first.touch && first.touch <= p.leave {
			_, end := distances(body, &p.partner.Body)
			away, distance := p.relative.At(first.touch).Unit()
			sum = sum.AddScaled(away, max(1-distance/end, 0))
		}
	}
	if normal, length := sum.Unit(); length > 0 {
		return normal
	}
	return Vec{Y: 1} // The partners lie evenly all round it.
}
