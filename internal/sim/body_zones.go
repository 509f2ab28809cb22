package sim

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
)

// passBodies reports the passages of the bodies' centres through zones, and removes the bodies that a zone or an edge removes.
func (w *World) passBodies() {
	space := w.Config.Space
	if w.Bodies.Len() == 0 {
		return
	}
	var removed []Ref
	first := len(w.Events.Crossings)
	for e := range w.Bodies.All() {
		b := &e.Value
		death, ended := w.passZones(b)
		for axis, edge := range space.Edges {
			if at := b.P.Axis(axis); !ended && edge == collide.Remove && (at < space.Box.Min.Axis(axis) || at > space.Box.Max.Axis(axis)) {
				death, ended = Death{Observation: b.observation(), Time: w.endOfStep(), Cause: ByEdge}, true
			}
		}
		if ended {
			w.leaveZones(b, nil, death.Time)
			w.Events.Deaths = append(w.Events.Deaths, death)
			removed = append(removed, e.Ref)
		}
	}
	if len(w.Events.Crossings) > first {
		slices.SortStableFunc(w.Events.Crossings, func(a, b Crossing) int { return cmp.Compare(a.Time, b.Time) })
	}
	w.engine.bodies.ended = removed
}

// observation describes a body to events, as a particle whose id is its serial.
func (b *Body) observation() Observation {
	return Observation{ID: b.Serial, Pos: b.P.Floats(), Vel: b.V.Floats(), Body: true}
}

// passZones follows a body's centre through the zones that are not limited to materials. It returns its death, if one removes it.
func (w *World) passZones(b *Body) (death Death, ended bool) {
	step := w.Config.Step
	leg := collide.Leg{Path: collide.Path{P: b.P}, Span: collide.Span{To: step}}
	if !b.Asleep {
		leg.Path = collide.Path{P: b.before.P, V: w.moveOfBody(b).Scale(1 / step)}
	}
	var room [4]uint64
	present := room[:0]
	for i := range w.tables.environment.Zones {
		z := &w.tables.environment.Zones[i]
		if z.Only != nil || !z.MayHold(leg.P, leg.V.Len()*step) {
			continue
		}
		var spans [4]collide.Span
		var legs [4]collide.Leg
		for _, visit := range z.AppendVisits(spans[:0], w.Config.Space.AppendWrapped(legs[:0], leg)...) {
			if visit.From > 0 {
				w.crossZone(b, z.Serial, false, w.Time())
			}
			w.crossZone(b, z.Serial, true, w.Time()+visit.From)
			if time := w.Time() + visit.From; z.Remove && (!ended || time < death.Time) {
				death, ended = Death{b.observation(), time, ByZone, w.Zones.refTo(z.Serial, w.generation())}, true
				present = append(present, z.Serial)
				break
			}
			if visit.To < step {
				w.crossZone(b, z.Serial, false, w.Time()+visit.To)
			} else {
				present = append(present, z.Serial)
			}
		}
	}
	w.leaveZones(b, present, w.Time())
	return death, ended
}

// leaveZones takes a body out of the zones that it is in, except some.
func (w *World) leaveZones(b *Body, except []uint64, time float64) {
	for _, zone := range b.zones {
		if !slices.Contains(except, zone) {
			w.crossZone(b, zone, false, time)
		}
	}
}

// crossZone records that a body enters or leaves a zone, unless it is on that side already.
func (w *World) crossZone(b *Body, zone uint64, entered bool, time float64) {
	at := slices.Index(b.zones, zone)
	switch {
	case entered == (at >= 0):
		return
	case entered:
		b.zones = append(slices.Clip(b.zones), zone)
	default:
		b.zones = slices.Concat(b.zones[:at], b.zones[at+1:])
	}
	w.Events.Crossings = append(w.Events.Crossings, Crossing{b.observation(), time, w.Zones.refTo(zone, w.generation()), entered})
}

// removeEndedBodies removes those that passBodies found. That edits the walls, so it comes last in the step.
func (w *World) removeEndedBodies() {
	for _, ref := range w.engine.bodies.ended {
		w.RemoveBody(ref)
	}
	w.engine.bodies.ended = nil
}
