package draw

import (
	"context"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
)

// A survey samples where particles go and how fast, to choose what the view leaves open.
type survey struct {
	balls    []ball
	measures map[uint16][]float64 // speeds or pressures, by material
	// bodies holds the box round the bodies at each instant that has any.
	bodies    []fmath.Box
	peakCount int // the most particles alive at once
	block     block
}

type ball struct {
	center fmath.Vec
	radius float64
}

const (
	surveyInstants = 200
	surveySamples  = 200_000 // over all instants
)

// LookAhead frames everything that happens in the next steps. It steps a copy of the world, if it must.
func (r *Builder) LookAhead(ctx context.Context, steps int64) error {
	if !r.needsSurvey() {
		return nil
	}
	_, err := r.runAhead(ctx, steps, func(*mote.World) {})
	return err
}

func (r *Builder) needsSurvey() bool {
	return r.framesParticles() || slices.ContainsFunc(r.looks.all, func(l look) bool { return l.needsColorRange() })
}

// runAhead surveys a copy of the world through some steps, and returns it. It calls visit before each.
func (r *Builder) runAhead(ctx context.Context, steps int64, visit func(*mote.World)) (*mote.World, error) {
	if err := r.updateLooks(); err != nil {
		return nil, err
	}
	var s survey
	ahead := r.main.world.Clone()
	every := steps/surveyInstants + 1
	needed := r.needsSurvey()
	for step := int64(0); ; step++ {
		if needed && (step%every == 0 || step >= steps) {
			s.sample(ahead, r.looks.all, surveySamples/int(max(steps, 0)/every+1))
		}
		if step >= steps {
			break
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		visit(ahead)
		if err := ahead.Step(); err != nil {
			return nil, err
		}
	}
	r.frame(&s)
	return ahead, nil
}

// FrameAsItStands frames the world as it is now.
func (r *Builder) FrameAsItStands() error {
	if err := r.updateLooks(); err != nil {
		return err
	}
	var s survey
	if r.needsSurvey() {
		s.sample(r.main.world, r.looks.all, surveySamples)
	}
	r.frame(&s)
	return nil
}

// sample adds some visible particles, about as many as most. They are picked by id, so the order of rows does not
// matter.
func (s *survey) sample(world *mote.World, looks []look, most int) {
	if s.measures == nil {
		s.measures = map[uint16][]float64{}
	}
	s.peakCount = max(s.peakCount, world.Len())
	if box := boxRoundBodies(sim.Of(world)); box != fmath.EmptyBox() {
		s.bodies = append(s.bodies, box)
	}
	limit := math.MaxUint64 / uint64(world.Len()/most+1)
	for batch := range world.Particles() {
		for i, id := range batch.ID {
			if fmath.Mix(id+uint64(world.Steps())<<40) > limit {
				continue
			}
			s.add(&batch, i, &looks[batch.Material[i]])
		}
	}
}

func (s *survey) add(b *mote.Batch, i int, look *look) {
	const visible = 0.02
	k := &s.block
	k.loadRow(b, i, look)
	if look.needsColorRange() {
		if measure := k.measures()[0]; measure > 0 { // A speed or pressure of 0 says nothing about the range.
			s.measures[look.index] = append(s.measures[look.index], float64(measure))
		}
	}
	if look.Outline != nil || look.measured || k.colors()[0].A*k.opacities()[0] > visible {
		s.balls = append(s.balls, ball{position(b, i), float64(k.radii()[0])})
	}
}

// highValue returns the 97th percentile of a material's speeds or pressures.
func (s *survey) highValue(material int) float64 {
	measures := s.measures[uint16(material)]
	if len(measures) == 0 {
		return 0
	}
	slices.Sort(measures)
	return measures[len(measures)*97/100]
}

// extent returns the box round the particles. If there are many, it leaves out the farthest outliers.
func (s *survey) extent() fmath.Box {
	const smallestCrowd, outlierShare, reach = 100, 200, 0.12
	box := fmath.EmptyBox()
	if len(s.balls) == 0 {
		return box
	}
	outliers := 0
	if s.peakCount >= smallestCrowd {
		outliers = (len(s.balls) + outlierShare/2) / outlierShare
	}
	lows, highs := make([]float64, len(s.balls)), make([]float64, len(s.balls))
	for axis := range 3 {
		for i, b := range s.balls {
			lows[i], highs[i] = b.center.Axis(axis)-b.radius, b.center.Axis(axis)+b.radius
		}
		slices.Sort(lows)
		slices.Sort(highs)
		last := len(highs) - 1
		// Outliers still count if they are not far out.
		low, high := lows[outliers], highs[last-outliers]
		box.Min = box.Min.WithAxis(axis, max(lows[0], low-reach*(high-low)))
		box.Max = box.Max.WithAxis(axis, min(highs[last], high+reach*(high-low)))
	}
	return box
}
