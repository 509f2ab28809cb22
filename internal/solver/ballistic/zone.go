package ballistic

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/motion"
)

// Zone is a region that removes particles, changes their material or only watches them, during one step.
type Zone struct {
	collide.Region
	Serial uint64
	Only   motion.MaterialSet
	Remove bool
	Become int32 // A material, or None.
}

func (z *Zone) actsOn(material uint16) bool {
	return z.Only.Has(material) && (z.Remove || z.Become != None && z.Become != int32(material))
}

// Watches reports whether it matters that a particle of a material crosses a zone.
func (s *Environment) Watches(z *Zone, material uint16) bool {
	return z.actsOn(material) || s.Materials[material].Report && z.Only.Has(material)
}

// MayPass reports whether a zone may have something to do with a particle that stays within reach of p.
func (s *Environment) MayPass(z *Zone, material uint16, p Vec, reach float64) bool {
	if z.actsOn(material) {
		return z.MayHold(p, reach)
	}
	return s.Watches(z, material) && z.MayCross(p, reach)
}

// observe records the crossings of a particle that no zone acts on, and that a quick path moves instead of Advance.
// So a report changes no result.
func (s *Environment) observe(p *Particle, record *Record) {
	t := &record.tracer
	s.trace(p, s.Rules.Step-p.Time, t)
	t.passages = s.AppendPassages(t.passages[:0], t.legs)
	for i := range t.passages {
		if !t.passages[i].ends(p) {
			s.Pass(p, &t.passages[i], record)
		}
	}
}

// A Passage is a particle's way into a zone or out of it. One that begins its way inside enters then.
type Passage struct {
	Zone     *Zone
	Time     float64 // In seconds into the step.
	Pos, Vel Vec
	Entered  bool
}

// A Crossing is a passage that has happened: of a particle whose material reports, or that the zone removed.
type Crossing struct {
	ID, Tag, Zone    uint64
	Time             float64 // In seconds into the step.
	Pos, Vel         [3]float32
	Material         uint16
	Entered, Removed bool
}

// AppendPassages appends the passages of a centre on some legs, in order of time, and then of the zones.
func (s *Environment) AppendPassages(passages []Passage, legs []collide.Leg) []Passage {
	if len(legs) == 0 {
		return passages
	}
	first := len(passages)
	var room [8]collide.Span
	for i := range s.Zones {
		z := &s.Zones[i]
		for _, visit := range z.AppendVisits(room[:0], legs...) {
			passages = append(passages, passageAt(z, legs, visit.From, true))
			if visit.To < legs[len(legs)-1].To {
				passages = append(passages, passageAt(z, legs, visit.To, false))
			}
		}
	}
	slices.SortStableFunc(passages[first:], func(a, b Passage) int { return cmp.Compare(a.Time, b.Time) })
	return passages
}

func passageAt(z *Zone, legs []collide.Leg, time float64, entered bool) Passage {
	i := 0
	for i+1 < len(legs) && legs[i+1].From <= time {
		i++
	}
	path := legs[i].Path
	path.Advance(time - legs[i].From)
	return Passage{Zone: z, Time: time, Pos: path.P, Vel: path.V, Entered: entered}
}

// ends reports whether a passage removes or changes p. A zone changes a particle only once in a step,
// or two that overlap would hand it back and forth without end.
func (c *Passage) ends(p *Particle) bool {
	return c.Entered && c.Zone.actsOn(p.Material) && (c.Zone.Remove || p.changedBy&c.Zone.bit() == 0)
}

// bit stands for the zone in a Bloom filter.
func (z *Zone) bit() uint64 { return 1 << (z.Serial % 64) }

// Pass records a passage of p, lets the zone act, and returns p's status.
func (s *Environment) Pass(p *Particle, c *Passage, record *Record) (status Status) {
	z := c.Zone
	switch {
	case !c.ends(p):
	case z.Remove:
		status = Removed
	default:
		status = Changed
		p.Become = uint16(z.Become)
		p.changedBy |= z.bit()
	}
	if status == Removed || s.Materials[p.Material].Report && z.Only.Has(p.Material) {
		record.Crossings = append(record.Crossings, Crossing{
			ID: p.ID, Tag: p.Tag, Zone: z.Serial, Time: c.Time, Pos: c.Pos.Floats(), Vel: c.Vel.Sub(p.FrameVelocity).Floats(),
			Material: p.Material, Entered: c.Entered, Removed: status == Removed,
		})
	}
	return status
}
