package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// A Leg is a part of a particle's way through a step that is one parabola.
type Leg struct {
	Path
	Span // In seconds into the step. The path starts at From.
}

// A Region is the inside of a shape during one step, as a zone or a force has it. It stops nothing, but paths are
// swept through it, so it misses none however thin or fast it is. Its times count from the start of the step.
type Region struct {
	// Swept is a box round all that it covers in the step.
	Swept fmath.Box

	shape       *Shape
	track       pose.Track
	base, first pose.Pose
	present     Span
	brief       bool    // It appears or vanishes within the step.
	pivot       Vec     // As the step begins.
	drift       float64 // The farthest that the pivot goes.
	turn        float64 // The radians that it turns by.
	swing       float64 // The radians that its oscillation goes through.
}

// NewRegion returns a region for the step from the time now. The track moves the shape, and then base does.
func NewRegion(shape *Shape, track *pose.Track, base *pose.Pose, window pose.Window, now, step float64) Region {
	r := Region{shape: shape, track: *track, base: *base, present: Span{window.Start - now, window.Stop - now}}
	r.brief = r.present.From > 0 || r.present.To < step
	k := &r.track
	k.Delay(-now)
	r.first = r.findPose(0)
	r.pivot = base.Apply(k.Rates(0).Pivot)
	if k.Start < step && k.Stop > 0 {
		r.swing = float64(k.Frequency() * step)
		r.drift = float64(k.Velocity.Len()*step) + float64(k.Amplitude.Len()*min(r.swing, 2))
		r.turn = float64(k.Spin.Len() * step)
	}
	r.Swept = fmath.Everywhere()
	if shape.Kind != Plane {
		box := r.first.Around(shape.Bounds())
		r.Swept = box.Grow(r.travelAt(box.Min.Sub(r.pivot).Abs().Max(box.Max.Sub(r.pivot).Abs()).Len()))
	}
	return r
}

// travelAt returns the farthest that a point at some distance from the pivot moves in the step.
func (r *Region) travelAt(arm float64) float64 { return r.drift + float64(min(r.turn, 2)*arm) }

func (r *Region) findPose(time float64) pose.Pose {
	at := r.track.At(time)
	return r.base.After(&at)
}

// local returns a point in the shape's own frame at a time.
func (r *Region) local(p Vec, time float64) Vec {
	if r.drift+r.turn == 0 {
		return r.first.Undo(p)
	}
	at := r.findPose(time)
	return at.Undo(p)
}

// IsSteady reports whether the region is in one place all through the step.
func (r *Region) IsSteady() bool { return r.drift+r.turn == 0 && !r.brief }

// Holds reports whether p is within the shape at a time.
func (r *Region) Holds(p Vec, time float64) bool { return r.shape.Contains(r.local(p, time)) }

// MayCross reports whether a particle that stays within reach of p may enter or leave in this step. It errs toward true.
func (r *Region) MayCross(p Vec, reach float64) bool {
	if box := (fmath.Box{Min: p, Max: p}).Grow(reach); !r.Swept.Overlaps(&box) {
		return false
	}
	if r.drift+r.turn > 0 {
		reach += r.travelAt(p.Sub(r.pivot).Len() + reach + r.drift)
	}
	return r.brief || r.shape.surfaceNear(r.first.Undo(p), reach)
}

// MayHold reports whether a particle that stays within reach of p may be inside at any time in this step.
func (r *Region) MayHold(p Vec, reach float64) bool {
	return r.MayCross(p, reach) || r.Swept.Contains(p) && r.shape.Contains(r.first.Undo(p))
}

// AppendVisits appends the times in which a centre on some legs is inside, in order. The legs must be in order too.
func (r *Region) AppendVisits(visits []Span, legs ...Leg) []Span {
	first := len(visits)
	for i := range legs {
		leg := &legs[i]
		during := Span{max(leg.From, r.present.From), min(leg.To, r.present.To)}
		if box := leg.Bounds(leg.To - leg.From); during.From < during.To && r.Swept.Overlaps(&box) {
			visits = r.appendChordVisits(visits, leg, during)
		}
	}
	return visits[:first+len(joined(visits[first:]))]
}

// appendChordVisits takes a part of a leg into the shape's frame as a chain of chords.
func (r *Region) appendChordVisits(visits []Span, leg *Leg, during Span) []Span {
	chords := r.chordsFor(leg)
	from := during.From
	a := r.local(leg.At(from-leg.From), from)
	for chord := 1; chord <= chords; chord++ {
		to := during.at(float64(chord) / float64(chords))
		b := r.local(leg.At(to-leg.From), to)
		first := len(visits)
		visits = r.shape.appendSpans(visits, a, b)
		for i, part := range visits[first:] {
			visits[first+i] = Span{Span{from, to}.at(part.From), Span{from, to}.at(part.To)}
		}
		from, a = to, b
	}
	return visits
}

// chordsFor returns how many chords follow a leg closely. Eight stray from a parabola by 1/64 of what one does,
// and sixteen for each radian stray from an arc by 1/2000 of its radius.
func (r *Region) chordsFor(leg *Leg) int {
	const forParabola, perRadian, most = 8, 16, 512
	chords := 1
	startsOrStops := r.drift > 0 && (r.track.Start > leg.From || r.track.Stop < leg.To)
	if leg.A != (Vec{}) || startsOrStops {
		chords = forParabola
	}
	return max(chords, int(min(math.Ceil(perRadian*(r.turn+r.swing)), most)))
}

// at returns the value a part of the way through s. It is exact at both ends.
func (s Span) at(part float64) float64 {
	if part == 1 {
		return s.To
	}
	return s.From + float64(part*(s.To-s.From))
}

// joined merges the spans that touch, in place.
func joined(spans []Span) []Span {
	kept := spans[:0]
	for _, span := range spans {
		if last := len(kept) - 1; last >= 0 && span.From <= kept[last].To {
			kept[last].To = span.To
		} else {
			kept = append(kept, span)
		}
	}
	return kept
}

// Share returns the part of the next seconds that a particle spends inside, if it keeps its velocity from a time on.
func (r *Region) Share(p, velocity Vec, time, seconds float64) float64 {
	if seconds <= 0 || !r.MayCross(p, float64(velocity.Len()*seconds)) {
		if r.Holds(p, time) {
			return 1
		}
		return 0
	}
	var room [4]Span
	inside := 0.0
	for _, visit := range r.AppendVisits(room[:0], Leg{Path{P: p, V: velocity}, Span{time, time + seconds}}) {
		inside += visit.To - visit.From
	}
	return inside / seconds
}
