package mote

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/motion"
)

// A part is saved as it was given, with what has changed since. The rest is compiled again.

type savedRegistry[T any] struct {
	Last    uint64          `key:"last"`
	Entries []savedEntry[T] `key:"entries"`
}

type savedEntry[T any] struct {
	Serial uint64  `key:"serial"`
	Added  float64 `key:"added"`
	Part   T       `key:"part"`
}

type savedCollider struct {
	Given   Collider    `key:"given"`
	Present bool        `key:"present"`
	Force   Vec         `key:"force"`
	Drive   *savedDrive `key:"drive"`
}

type savedDrive struct {
	Step int64     `key:"step"`
	From savedPose `key:"from"`
	To   savedPose `key:"to"`
}

type savedPose struct {
	Offset Vec `key:"offset"`
	Rotate Vec `key:"rotate"`
	Pivot  Vec `key:"pivot"`
}

type savedForce struct {
	Given Force `key:"given"`
	Func  bool  `key:"func"` // it had one
}

type savedZone struct {
	Given   Zone  `key:"given"`
	Removed int64 `key:"removed"`
}

type savedEmitter struct {
	Given       Emitter     `key:"given"`
	Since       float64     `key:"since"`
	Credit      float64     `key:"credit"`
	TrailCredit float64     `key:"trail_credit"`
	Random      uint64      `key:"random"`
	Lag         Vec         `key:"lag"`
	Drive       *savedDrive `key:"drive"`
	// One that was spawned has these instead of Given.
	Effect  EffectName `key:"effect"`
	Part    int        `key:"part"`
	Stopped bool       `key:"stopped"`
}

func (w *World) saveParts(f *savedWorld) error {
	var size expansion
	f.Colliders = saveRegistry(&w.colliders, func(c *collider) (float64, savedCollider) {
		saved := savedCollider{Given: c.Collider, Present: c.present, Force: c.force, Drive: c.drive.save()}
		size.addCollider(c)
		return c.added, saved
	})
	f.Forces = saveRegistry(&w.forces, func(f *force) (float64, savedForce) {
		size.addSet(f.compiled.Only)
		return f.added, savedForce{f.Force, f.Func != nil}
	})
	f.Zones = saveRegistry(&w.zones, func(z *zone) (float64, savedZone) {
		size.addSet(z.only)
		return z.added, savedZone{z.Zone, z.removed}
	})
	f.Emitters = saveRegistry(&w.emitters, func(e *emitter) (float64, savedEmitter) {
		saved := savedEmitter{
			Given: e.Emitter, Since: e.flow.Since, Credit: e.flow.Credit, TrailCredit: e.trail.Credit, Random: e.random.State, Lag: Vec(e.lag),
			Drive: e.drive.save(),
		}
		if size.addEmitter(e); e.effect != nil {
			saved.Given, saved.Effect, saved.Part, saved.Stopped = Emitter{}, e.effect.Name, e.part, e.stopped
		}
		return e.added, saved
	})
	for _, effect := range w.effects {
		f.Effects = append(f.Effects, effect.savedEffect)
	}
	return size.err()
}

func saveRegistry[T, S any](r *registry[T], save func(*T) (added float64, part S)) savedRegistry[S] {
	saved := savedRegistry[S]{Last: r.last}
	for i := range r.entries {
		added, part := save(&r.entries[i].value)
		saved.Entries = append(saved.Entries, savedEntry[S]{r.entries[i].serial, added, part})
	}
	return saved
}

func (w *World) loadParts(f *savedWorld) error {
	var size expansion
	err := loadRegistry(w, "colliders", &w.colliders, &f.Colliders, func(e *savedEntry[savedCollider]) (collider, error) {
		c, err := w.loadCollider(&e.Part, e.Added)
		size.addCollider(&c)
		return c, errors.Join(err, size.err())
	})
	if err != nil {
		return err
	}
	err = loadRegistry(w, "forces", &w.forces, &f.Forces, func(e *savedEntry[savedForce]) (force, error) {
		if e.Part.Func {
			e.Part.Given.Func = detached
		}
		c, err := w.compileForce(e.Part.Given, e.Serial, e.Added)
		size.addSet(c.compiled.Only)
		return c, errors.Join(err, size.err())
	})
	if err != nil {
		return err
	}
	err = loadRegistry(w, "zones", &w.zones, &f.Zones, func(e *savedEntry[savedZone]) (zone, error) {
		z, err := w.compileZone(e.Part.Given, e.Serial, e.Added)
		z.removed = min(max(e.Part.Removed, 0), maxCount)
		size.addSet(z.only)
		return z, errors.Join(err, size.err())
	})
	if err != nil {
		return err
	}
	for i, saved := range f.Effects {
		check := w.checker()
		if w.addEffect(check, saved, nil); check.err() != nil {
			return faultIn("effects", i, check.err())
		}
	}
	err = loadRegistry(w, "emitters", &w.emitters, &f.Emitters, func(saved *savedEntry[savedEmitter]) (emitter, error) {
		e, err := w.loadEmitter(saved)
		size.addEmitter(&e)
		return e, errors.Join(err, size.err())
	})
	if err != nil {
		return err
	}
	return w.checkSpawnings()
}

func loadRegistry[T, S any](w *World, key string, r *registry[T], saved *savedRegistry[S], load func(*savedEntry[S]) (T, error)) error {
	var entries []entry[T]
	var before uint64
	for i := range saved.Entries {
		e := &saved.Entries[i]
		if e.Serial <= before || e.Serial > saved.Last {
			return faultIn(key, i, errors.New("its serial is out of order"))
		} else if !(e.Added >= 0 && e.Added <= w.Time()) {
			return faultIn(key, i, fmt.Errorf("it was added at time %v, which the world has not passed", e.Added))
		}
		value, err := load(e)
		if err != nil {
			return faultIn(key, i, err)
		}
		entries, before = append(entries, entry[T]{serial: e.Serial, value: value}), e.Serial
	}
	if saved.Last > maxCount {
		return faultIn(key, -1, errors.New("the last serial is out of range"))
	}
	r.entries, r.last = entries, saved.Last
	return nil
}

func (w *World) loadCollider(saved *savedCollider, added float64) (collider, error) {
	c, err := w.compileCollider(saved.Given, added)
	if err != nil {
		return collider{}, err
	}
	check := w.checker()
	c.present, c.force = saved.Present, saved.Force
	check.number("force", c.force.X+c.force.Y+c.force.Z)
	if c.drive = saved.Drive.load(check); c.drive.on && c.track.Moves() {
		check.fail("drive", "cannot be given together with a motion")
	}
	return c, check.err()
}

func (d *drive) save() *savedDrive {
	if !d.on {
		return nil
	}
	return &savedDrive{d.step, d.from.save(), d.to.save()}
}

func (d *savedDrive) load(check checker) drive {
	if d == nil {
		return drive{}
	}
	from := d.From.load(check.under("drive.from"))
	return drive{on: true, step: d.Step, before: from, from: from, to: d.To.load(check.under("drive.to"))}
}

func (p *placing) save() savedPose { return savedPose{Vec(p.offset), Vec(p.rotate), Vec(p.pivot)} }

func (p *savedPose) load(check checker) placing {
	const farthest = 32 // times the range of positions: a move about a far pivot passes it on the way
	check.vec("offset", p.Offset.Scale(1.0/farthest))
	check.axial("rotate", p.Rotate)
	check.vec("pivot", p.Pivot.Scale(1.0/farthest))
	return placing{p.Offset.inner(), p.Rotate.inner(), p.Pivot.inner()}
}

// An expansion counts the pieces that parts compile to, beyond what it takes to write them.
type expansion int64

const maxExpansion = 4 * maxRepeatedPieces

func (n *expansion) addCollider(c *collider) {
	if n.addSet(c.only); len(c.offsets) > 1 {
		*n += expansion(len(c.offsets)-1) * expansion(max(1, c.shape.Pieces()))
	}
}

func (n *expansion) addEmitter(e *emitter) {
	if e.effect != nil {
		*n += expansion(len(e.bursts) + len(e.ownForces()))
	}
}

func (n *expansion) addSet(only motion.MaterialSet) {
	const materialsPerPiece = 64
	*n += expansion(len(only) / materialsPerPiece)
}

func (n expansion) err() error {
	if n > maxExpansion {
		return fmt.Errorf("repeated colliders and spawned effects make more than %d pieces in all, the most that a snapshot holds", maxExpansion)
	}
	return nil
}

// withoutFile returns a shape that a snapshot can hold: the file of a grid or a mesh is read in.
func (c checker) withoutFile(shape Shape) Shape {
	if g, ok := shape.(Grid); ok && c.err() == nil {
		return g.withRows(c.files)
	}
	if m, ok := shape.(Mesh); ok && c.err() == nil {
		return m.withVertices(c.files)
	}
	return shape
}

// number complains of NaN alone, for a measurement that nothing is computed from.
func (c checker) number(key string, value float64) {
	if math.IsNaN(value) {
		c.fail(key, "is not a number")
	}
}

// faultIn places the first of some faults under a key, and under an index unless that is -1.
func faultIn(key string, index int, err error) error {
	if err == nil {
		return nil
	}
	if first, ok := errors.AsType[*FieldError](err); ok {
		err = first
	}
	if index >= 0 {
		key = fmt.Sprint(key, ".", index)
	}
	return fmt.Errorf("%s: %w", key, err)
}

// within reports whether every value is from lo to hi. NaN is not.
func within(values []float32, lo, hi float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return !(x >= lo && x <= hi) })
}
