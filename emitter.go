package mote

import (
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/place"
	"github.com/mote-engine/mote/internal/sim"
)

// Emitter makes particles as time passes. Its times count from when it is added.
type Emitter struct {
	_ struct{}

	// Name identifies it, to people and to Go programs.
	Name string `key:"name"`
	// Material is what its particles are made of.
	Material MaterialName `key:"material,required"`
	// At is the point where they are born.
	At Vec `key:"at" excludes:"in"`
	// In is the shape that they are born in. In a segment or polyline means along it.
	In Shape `key:"in"`
	// Rate is particles per second, evenly spaced in time.
	Rate float64 `key:"rate" default:"0"`
	// Bursts are many particles at once.
	Bursts []Burst `key:"bursts,oneOrList"`
	// PerDistance is particles for each unit of distance that it moves.
	PerDistance float64 `key:"per_distance" default:"0"`
	// MaxAlive holds it back while its material has this many particles in flight. Those it skips are not dropped. Not for balls.
	MaxAlive int `key:"max_alive,positive"`

	Launch

	// InheritVelocity is the part of its own velocity that its particles take.
	InheritVelocity float64 `key:"inherit_velocity" default:"0"`
	// Space says whether its sparks move with it.
	Space Space `key:"space" default:"world"`
	// Prewarm makes it begin as if it had been running for so many seconds.
	Prewarm float64 `key:"prewarm" default:"0"`
	// Start is when it begins to emit, in seconds.
	Start float64 `key:"start" default:"0"`
	// Stop is when it ceases, in seconds. Without it, never.
	Stop *float64 `key:"stop"`
	// Motion moves it. A spin turns its launch too.
	Motion Motion `key:"motion"`
	// Tag is given to each of its particles; see [Particle].
	Tag uint64
}

// Burst is many particles at one instant.
type Burst struct {
	_ struct{}

	// Time is when, in seconds.
	Time float64 `key:"time" default:"0"`
	// Count is how many.
	Count int `key:"count,required"`
	// Every repeats it at this interval, in seconds.
	Every float64 `key:"every,positive"`
}

// Space is what an emitter's sparks move with.
type Space string

// The spaces.
const (
	SpaceWorld Space = "world" // they stay behind when it moves
	SpaceLocal Space = "local" // they move and turn with it, and their velocities are relative to it
)

// AddEmitter adds an emitter, whose material must have been added. A prewarm runs now, among the colliders,
// forces and zones that are there, and moves no other particle.
func (w *World) AddEmitter(e Emitter) (EmitterHandle, error) {
	if w.sim.Busy() {
		return EmitterHandle{}, ErrStepping
	}
	compiled, err := w.compileEmitter(w.checker(), e, w.Time(), false)
	if err != nil {
		return EmitterHandle{}, err
	}
	// One that is given at the origin may be waiting for MoveEmitter.
	problem := w.centerProblem(&w.sim.Materials[compiled.Material], compiled.Center)
	if problem != "" && e.At != (Vec{}) && !compiled.Track.Moves() {
		return EmitterHandle{}, &FieldError{Key: "at", Problem: problem}
	}
	id, err := w.sim.AddEmitter(compiled)
	if err != nil {
		return EmitterHandle{}, publicError(err)
	}
	return EmitterHandle{ref[Emitter]{w, id}}, nil
}

// SetEmitter replaces an emitter. Its times still count from when it was first added,
// it keeps the pose that [World.MoveEmitter] gave it, and it does not prewarm again.
// It travels to its new place during the next step, emitting on the way.
func (w *World) SetEmitter(h EmitterHandle, e Emitter) error {
	old, err := findToChange(w, &w.sim.Emitters, h.ref)
	if err != nil {
		return err
	}
	compiled, err := w.compileEmitter(w.checker(), e, old.Added, old.Moved())
	if err != nil {
		return err
	}
	w.sim.SetEmitter(old, compiled)
	return nil
}

// RemoveEmitter removes an emitter. Its particles live on.
func (w *World) RemoveEmitter(h EmitterHandle) error {
	if _, err := findToChange(w, &w.sim.Emitters, h.ref); err != nil {
		return err
	}
	w.sim.RemoveEmitter(h.id)
	return nil
}

// Emitters yields every emitter, in the order they were added, but for those of spawned effects.
// The loop may change the world.
func (w *World) Emitters() iter.Seq2[EmitterHandle, Emitter] {
	return func(yield func(EmitterHandle, Emitter) bool) {
		for _, e := range slices.Clone(w.sim.Emitters.Entries) {
			if e.Value.Effect == nil && !yield(EmitterHandle{ref[Emitter]{w, e.Ref}}, givenEmitter(&e.Value).clone()) {
				return
			}
		}
	}
}

// FindEmitter returns the first emitter with a name, such as one that a scene gave it.
// It does not see those of spawned effects.
func (w *World) FindEmitter(name string) (EmitterHandle, error) {
	h, err := findNamed[Emitter](w, &w.sim.Emitters, "emitter", name, func(e *sim.Emitter) string {
		if e.Effect != nil {
			return ""
		}
		return givenEmitter(e).Name
	})
	return EmitterHandle{h}, err
}

// Emitter returns an emitter as it was given, to read, or to change for [World.SetEmitter]; or [ErrGone].
func (w *World) Emitter(h EmitterHandle) (Emitter, error) {
	e, err := find(w, &w.sim.Emitters, h.ref)
	if err != nil {
		return Emitter{}, err
	}
	return givenEmitter(e).clone(), nil
}

// MoveEmitter takes an emitter to a pose during the next [World.Step], or evenly over the seconds of the
// next [World.Advance]. It emits on the way, so one that follows a pointer leaves an even trail, and its
// PerDistance, InheritVelocity and Space all heed the move. The turn turns its shape, its launch and its [Motion].
//
// An emitter that is to be moved may be given at the origin even if that is in a wall; in a scene, give it a name.
func (w *World) MoveEmitter(h EmitterHandle, to Pose) error {
	e, err := findToChange(w, &w.sim.Emitters, h.ref)
	if err != nil {
		return err
	}
	check := w.checker()
	target := to.compile(check, e.Center)
	if err := check.err(); err != nil {
		return err
	}
	if e.Region != nil && !e.Moved() {
		if err := w.unclip(e); err != nil {
			return err
		}
	}
	w.sim.MoveEmitter(e, target, to.Jump)
	return nil
}

// Burst makes an emitter emit count particles at the start of the next step, whatever its Start and Stop.
// They come from the pose that it was last given, so one emitter can burst in many places in a frame.
func (w *World) Burst(h EmitterHandle, count int) error {
	if _, err := findToChange(w, &w.sim.Emitters, h.ref); err != nil {
		return err
	}
	if check := w.checker(); !check.nonNegative("count", float64(count)) {
		return check.err()
	}
	w.sim.QueueBurst(h.id, count)
	return nil
}

func givenEmitter(e *sim.Emitter) *Emitter { return e.Source.(*Emitter) }

func (e Emitter) clone() Emitter {
	e.In = cloneShape(e.In)
	e.Bursts = slices.Clone(e.Bursts)
	e.Stop = copied(e.Stop)
	e.Motion = e.Motion.clone()
	return e
}

// compileEmitter checks an emitter, with a checker that has found nothing yet. One that is movable may be anywhere.
func (w *World) compileEmitter(check checker, e Emitter, added float64, movable bool) (sim.Emitter, error) {
	e = e.clone()
	c := sim.Emitter{
		Source: &e, Center: e.At.inner(), Launcher: e.compile(check), Tag: e.Tag,
		MaxAlive: e.MaxAlive, Prewarm: e.Prewarm, InheritVelocity: e.InheritVelocity, Local: e.Space == SpaceLocal,
	}
	oneOf(check, "space", e.Space, SpaceWorld, SpaceLocal)
	if e.Material == "" {
		check.fail("material", "is missing; name the material to emit")
	} else if m := w.checkMaterial(check, "material", e.Material); m != nil {
		c.Material = m.Index
		w.checkFit(check, "material", m.Radius.Max)
		if check.nonNegative("max_alive", float64(e.MaxAlive)) && e.MaxAlive > 0 && m.Kind == sim.Ball {
			check.fail("max_alive", "does not count balls; remove it, and limit them with the scene's capacity")
		}
		if c.Local && m.Kind != sim.Spark {
			check.fail("space", "local carries sparks only; remove it, or emit a material of kind spark")
		}
	}
	check.vec("at", e.At)
	var shape collide.Shape
	if e.In != nil {
		shape = compileShape(check.under("in"), e.In)
		c.Center = middle(&shape)
		if e.At != (Vec{}) {
			check.fail("in", "cannot be given together with at; keep one")
		}
	}
	c.Schedule = compileSchedule(check, added, e.Start, e.Stop, &e.Motion, c.Center)
	e.compileTimes(check, &c)
	if e.In != nil && check.err() == nil {
		c.Region = w.compileRegion(check, &shape, movable || c.Track.Moves())
	}
	e.In = check.withoutFile(e.In)
	return c, check.err()
}

// compileTimes checks when e emits, and fills that in for c, which has its schedule.
func (e *Emitter) compileTimes(check checker, c *sim.Emitter) {
	check.nonNegative("rate", e.Rate)
	check.nonNegative("per_distance", e.PerDistance)
	check.finite("inherit_velocity", e.InheritVelocity)
	if check.nonNegative("prewarm", e.Prewarm) && e.Prewarm > 0 && e.Start > 0 {
		check.fail("prewarm", "cannot be given together with a later start; keep one")
	}
	c.Stream = emit.Stream{Rate: e.Rate, Window: c.Window, Since: c.Added - e.Prewarm}
	c.Trail = emit.Trail{PerDistance: e.PerDistance}
	for i, b := range e.Bursts {
		check := check.under("bursts." + strconv.Itoa(i))
		check.nonNegative("count", float64(b.Count))
		if b.Every != 0 {
			check.positive("every", b.Every)
		}
		if check.nonNegative("time", b.Time) && (b.Every == 0 && b.Time < e.Start || b.Time >= valueOr(e.Stop, math.Inf(1))) {
			check.fail("time", "%v is outside the emitter's start and stop, so it would never come; move it between them", b.Time)
		}
		// A prewarm extends into the past only the bursts that are regular from the start.
		past := e.Prewarm > 0 && b.Time < b.Every
		c.Bursts = append(c.Bursts, emit.Burst{Time: c.Added + b.Time, Every: b.Every, Count: float64(b.Count), Past: past})
	}
}

// compileRegion prepares an emitter's shape for sampling. Unless the emitter is movable, it is clipped to the bounds.
func (w *World) compileRegion(check checker, shape *collide.Shape, movable bool) *place.Region {
	clip := w.sim.Config.Space.CenterBounds(0)
	if movable && shape.Kind != collide.Plane {
		clip = fmath.Everywhere()
	}
	region, err := place.NewRegion(shape, clip)
	if err != nil {
		check.fail("in", "%v", err)
	}
	return region
}

// unclip gives an emitter back the part of its shape that lies outside the bounds, before it is first moved.
func (w *World) unclip(e *sim.Emitter) error {
	check := w.checker()
	shape := compileShape(check.under("in"), givenEmitter(e).In)
	region := w.compileRegion(check, &shape, true)
	if err := check.err(); err != nil {
		return err
	}
	e.Region = region
	return nil
}
