package draw

import (
	"context"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
)

// A loop makes a clip lead into its own start. Beside the world it draws a copy
// that runs one period ahead, so the particles alive at the end live on through
// the first frames. Those that die within a period need no fading at all. The
// others cross-fade into the ones that the clip began with.
type loop struct {
	start, period float64
	ahead         trackedWorld
	// A particle is old if its id is below these: it existed when the world, or the copy, began the period.
	mainOld, aheadOld uint64
	// emittersStopped is set if the copy's emitters are stopped, so that every new particle in it is a child of an old
	// one.
	emittersStopped bool
	// faded is set once the copy has lost the particles that have faded out.
	faded bool
	// exhausted is set once the copy has nothing left to show.
	exhausted bool
}

const longestCrossFade = 1 // second

// CloseLoop makes the next steps lead into their own start, and frames them. From then on it may draw a copy of the world.
func (r *Builder) CloseLoop(ctx context.Context, steps int64) (err error) {
	families := hasSpawnActions(r.main.world)
	if families {
		if r.main.world, err = startingWorld(r.main.world, float64(steps)*r.config.Step, r.looks.all); err != nil {
			return err
		}
	}
	var past trackedWorld
	past.world, err = r.runAhead(ctx, steps, func(w *mote.World) {
		past.world = w
		past.track(r.looks.all)
	})
	if err != nil {
		return err
	}
	r.loop = newLoop(r.main.world, past)
	if families {
		return r.loop.stopEmitters()
	}
	return nil
}

// worlds returns the worlds that are drawn.
func (r *Builder) worlds() []*trackedWorld {
	if r.loop == nil || r.loop.exhausted {
		return []*trackedWorld{&r.main}
	}
	return []*trackedWorld{&r.main, &r.loop.ahead}
}

// CatchUp steps a loop's copies of the world as far as the world has gone. Its period is in steps too.
func (r *Builder) CatchUp(steps, period int64) error {
	if r.loop != nil && !r.loop.exhausted {
		if err := r.loop.dropFaded(r.main.world.Time(), r.looks.all); err != nil {
			return err
		}
	}
	for periods, l := range r.worlds() {
		for range steps + int64(periods)*period - l.world.Steps() {
			if err := l.world.Step(); err != nil {
				return err
			}
		}
	}
	return nil
}

func newLoop(world *mote.World, ahead trackedWorld) *loop {
	return &loop{
		start: world.Time(), period: ahead.world.Time() - world.Time(),
		ahead: ahead, mainOld: idsBelow(world), aheadOld: idsBelow(ahead.world),
	}
}

// idsBelow returns a number above the id of every particle alive, and not above that of any to come.
func idsBelow(world *mote.World) (limit uint64) {
	for batch := range world.Particles() {
		for _, id := range batch.ID {
			limit = max(limit, id+1)
		}
	}
	return limit
}

// yaw returns how far an orbit has turned at a time, adjusted to end where it
// began: in whole turns, or by swaying if it would make less than half of one.
func (l *loop) yaw(degreesPerSecond, now float64) float64 {
	degrees, part := degreesPerSecond*l.period, (now-l.start)/l.period
	if turns := math.Round(degrees / 360); turns != 0 {
		return 360 * turns * part
	}
	return degrees / (2 * math.Pi) * math.Sin(2*math.Pi*part)
}

// A fading gives the opacity of each particle of one world, in one frame of a loop. The zero value shows all.
type fading struct {
	old         uint64
	ahead       bool
	childWeight float64 // the weight of particles that are born in the copy
	elapsed     float64 // since the period began
	period      float64
	part        float64 // of the cross-fade that is done
}

// fading returns the fading of the picture at the time now, drawn from a world that is lag seconds further on.
func (l *loop) fading(ahead bool, now, lag float64) fading {
	if l == nil {
		return fading{}
	}
	f := fading{old: l.mainOld, ahead: ahead, elapsed: now + lag - l.start, period: l.period}
	if ahead {
		f.old = l.aheadOld
	}
	f.part = fmath.Clamp((now-l.start)/l.crossFade(), 0, 1)
	if l.emittersStopped { // Children that outlast the clip must fade out by its end.
		f.childWeight = fmath.Clamp((l.start+l.period-now)/l.crossFade(), 0, 1)
	}
	return f
}

func (l *loop) crossFade() float64 { return min(longestCrossFade, l.period/3) }

func (f *fading) weight(b *mote.Batch, i int, look *look) float64 {
	if b.ID[i] >= f.old {
		if f.ahead {
			return f.childWeight // Emitted particles are drawn from the main world instead.
		}
		return 1
	}
	age, life := float64(b.Age(i)), float64(b.Life(i))
	if look.hasLifetime && age == 0 { // born as the period begins
		return 1
	}
	if diesInTime := life > 0 && age/life-age+f.elapsed <= f.period; diesInTime {
		// A particle that was already alive at the start is drawn from the copy instead.
		if underWay := age-f.elapsed > 1e-3*age/life; underWay && !f.ahead {
			return 0
		}
		return 1
	}
	weight := f.part
	if f.ahead {
		weight = 1 - f.part
	}
	if look.Blend == mote.BlendAdditive {
		return weight
	}
	return min(2*weight, 1) // Alpha blending is not additive, so a linear cross-fade would dim a still particle.
}

// key2D puts later materials on top, and within one, newer particles.
func (f *fading) key2D(material uint16, id uint64) uint64 {
	return uint64(material)<<48 | f.newer()<<47 | id&(1<<47-1)
}

// key3D puts nearer particles on top.
func (f *fading) key3D(distance float64, id uint64) uint64 {
	return wireKey(float32(distance)) | f.newer()<<31 | (id+1)&(1<<31-1)
}

func (f *fading) newer() uint64 {
	if f.ahead {
		return 0
	}
	return 1
}
