package mote

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/mote-engine/mote/internal/format/snapfile"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/sim"
)

// savedWorld is a snapshot file: the configuration and the parts as they were given, beside the engine's own state.
// Loading compiles the parts again, through the same checks as any others.
//
// The keys are the file format: add to them, but never rename one or change its meaning.
// A zero value is not written, so a new field's zero must mean what its absence did.
type savedWorld struct {
	Config    Config                       `key:"config"`
	Materials []Material                   `key:"materials"`
	Colliders savedRegistry[savedCollider] `key:"colliders"`
	Forces    savedRegistry[savedForce]    `key:"forces"`
	Emitters  savedRegistry[savedEmitter]  `key:"emitters"`
	Zones     savedRegistry[savedZone]     `key:"zones"`
	Bodies    savedRegistry[savedBody]     `key:"bodies"`
	Joints    savedRegistry[savedJoint]    `key:"joints"`
	Effects   []savedEffect                `key:"effects"`
	// FormerSolids have vanished or moved since the last step. Their entries have no serials.
	FormerSolids []savedEntry[savedCollider] `key:"former_solids"`
	sim.Saved
}

func (f *savedWorld) section() snapfile.Section {
	return snapfile.Section{Name: "world", Value: f, Variants: shapeTypes}
}

// noFiles keeps a snapshot from naming files on the machine that opens it.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, errors.New("a snapshot cannot name a file") }

func (f *savedWorld) load() (*World, error) {
	f.Config.Threads = 1
	f.Config.Kernel = KernelAuto
	f.Config.Files = noFiles{}
	w, err := NewWorld(f.Config)
	if err != nil {
		return nil, faultIn("config", -1, err)
	}
	return w, w.sim.Load(&f.Saved, func() error { return f.loadParts(w) })
}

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
	Given Collider `key:"given"`
	sim.SavedCollider
}

type savedForce struct {
	Given Force `key:"given"`
	Func  bool  `key:"func"` // It had one.
}

type savedZone struct {
	Given   Zone  `key:"given"`
	Removed int64 `key:"removed"`
}

type savedEmitter struct {
	Given Emitter `key:"given"` // Zero for one that an effect spawned.
	sim.SavedEmitter
}

func (f *savedWorld) saveParts(s *sim.State) error {
	var size expansion
	for i := range s.Materials {
		f.Materials = append(f.Materials, *givenMaterial(&s.Materials[i]))
	}
	f.Colliders = saveRegistry(&s.Colliders, func(c *sim.Collider) (float64, savedCollider) {
		size.addCollider(c)
		return c.Added, savedCollider{*givenCollider(c), c.Save()}
	})
	for i := range s.FormerSolids {
		c := &s.FormerSolids[i]
		size.addCollider(c)
		f.FormerSolids = append(f.FormerSolids, savedEntry[savedCollider]{Added: c.Added, Part: savedCollider{*givenCollider(c), c.Save()}})
	}
	f.Forces = saveRegistry(&s.Forces, func(force *sim.Force) (float64, savedForce) {
		size.addSet(force.Only)
		return force.Added, savedForce{*givenForce(force), force.Custom}
	})
	f.Zones = saveRegistry(&s.Zones, func(z *sim.Zone) (float64, savedZone) {
		size.addSet(z.Only)
		return z.Added, savedZone{*givenZone(z), z.Removed}
	})
	f.Emitters = saveRegistry(&s.Emitters, func(e *sim.Emitter) (float64, savedEmitter) {
		size.addEmitter(e)
		saved := savedEmitter{SavedEmitter: e.Save()}
		if e.Effect == nil {
			saved.Given = *givenEmitter(e)
		}
		return e.Added, saved
	})
	f.saveBodies(s)
	for _, effect := range s.Effects {
		f.Effects = append(f.Effects, *givenEffect(effect))
	}
	return size.err()
}

func saveRegistry[Part, S any](r *sim.Registry[Part], save func(*Part) (added float64, part S)) savedRegistry[S] {
	saved := savedRegistry[S]{Last: r.Last}
	for e := range r.All() {
		added, part := save(&e.Value)
		saved.Entries = append(saved.Entries, savedEntry[S]{e.Serial, added, part})
	}
	return saved
}

func (f *savedWorld) loadParts(w *World) error {
	for i, m := range f.Materials {
		if _, err := w.AddMaterial(m); err != nil {
			return faultIn("materials", i, err)
		}
	}
	l := partLoader{world: w}
	if err := loadRegistry(&l, "colliders", &w.sim.Colliders, &f.Colliders, l.collider); err != nil {
		return err
	}
	for i := range f.FormerSolids {
		saved := &f.FormerSolids[i]
		c, err := l.collider(saved)
		if err := cmp.Or(err, l.checkAdded(saved.Added), l.size.err()); err != nil {
			return faultIn("former_solids", i, err)
		}
		w.sim.FormerSolids = append(w.sim.FormerSolids, c)
	}
	if err := f.loadBodies(&l); err != nil {
		return err
	}
	if err := loadRegistry(&l, "forces", &w.sim.Forces, &f.Forces, l.force); err != nil {
		return err
	}
	if err := loadRegistry(&l, "zones", &w.sim.Zones, &f.Zones, l.zone); err != nil {
		return err
	}
	for i, saved := range f.Effects {
		check := w.checker()
		if saved.Removed {
			w.sim.AddEffect(removedEffect(saved.Name))
		} else {
			w.addEffect(check, saved, nil)
		}
		if err := check.err(); err != nil {
			return faultIn("effects", i, err)
		}
	}
	return loadRegistry(&l, "emitters", &w.sim.Emitters, &f.Emitters, l.emitter)
}

// A partLoader compiles saved parts, and counts what they expand to.
type partLoader struct {
	world  *World
	size   expansion
	effect *sim.Effect // That of the instance that is being loaded.
}

func loadRegistry[Part, S any](l *partLoader, key string, r *sim.Registry[Part], saved *savedRegistry[S], load func(*savedEntry[S]) (Part, error)) error {
	var entries []sim.Entry[Part]
	var before uint64
	for i := range saved.Entries {
		e := &saved.Entries[i]
		if e.Serial <= before || e.Serial > saved.Last {
			return faultIn(key, i, errors.New("its serial is out of order"))
		}
		if err := l.checkAdded(e.Added); err != nil {
			return faultIn(key, i, err)
		}
		part, err := load(e)
		if err := cmp.Or(err, l.size.err()); err != nil {
			return faultIn(key, i, err)
		}
		entries = append(entries, sim.Entry[Part]{Ref: sim.Ref{Serial: e.Serial}, Value: part})
		before = e.Serial
	}
	if saved.Last > sim.MaxCount {
		return faultIn(key, -1, errors.New("the last serial is out of range"))
	}
	r.Entries = entries
	r.Last = saved.Last
	return nil
}

func (l *partLoader) checkAdded(time float64) error {
	if time >= 0 && time <= l.world.Time() {
		return nil
	}
	return fmt.Errorf("it was added at time %v, which the world has not passed", time)
}

func (l *partLoader) collider(saved *savedEntry[savedCollider]) (sim.Collider, error) {
	c, err := l.world.compileCollider(saved.Part.Given, saved.Added)
	if err != nil {
		return c, err
	}
	l.size.addCollider(&c)
	err = l.world.sim.LoadCollider(&c, &saved.Part.SavedCollider)
	return c, err
}

func (l *partLoader) force(saved *savedEntry[savedForce]) (sim.Force, error) {
	given := saved.Part.Given
	if saved.Part.Func { // A file cannot hold the function.
		given.Func = func(float64, *Batch, []float32, []float32, []float32) {}
	}
	f, err := l.world.compileForce(l.world.checker(), given, saved.Serial, saved.Added)
	l.size.addSet(f.Only)
	return f, err
}

func (l *partLoader) zone(saved *savedEntry[savedZone]) (sim.Zone, error) {
	z, err := l.world.compileZone(saved.Part.Given, saved.Serial, saved.Added)
	z.Removed = min(max(saved.Part.Removed, 0), sim.MaxCount)
	l.size.addSet(z.Only)
	return z, err
}

func (l *partLoader) emitter(saved *savedEntry[savedEmitter]) (e sim.Emitter, err error) {
	e.Added = saved.Added
	if saved.Part.Effect == "" {
		e, err = l.world.compileEmitter(l.world.checker(), saved.Part.Given, saved.Added, saved.Part.Target != nil)
		if err != nil {
			return e, err
		}
	}
	if f := l.world.sim.Effect(saved.Part.Effect); f == nil || l.effect == nil || l.effect.Name != f.Name || saved.Part.Part == 0 {
		l.effect = f
		if scale := saved.Part.Variation.Scale; f != nil && scale != 0 {
			check := l.world.checker()
			l.size += expansion(givenEffect(f).points())
			if l.effect = l.world.variedEffect(check, f, scale); l.effect == nil {
				return e, check.err()
			}
		}
	}
	err = l.world.sim.LoadEmitter(&e, &saved.Part.SavedEmitter, l.effect)
	l.size.addEmitter(&e)
	return e, err
}

// An expansion counts the pieces that parts compile to, beyond what it takes to write them.
// Its limit keeps a small file from taking all memory.
type expansion int64

const maxExpansion = 4 * maxRepeatedPieces

func (n *expansion) addCollider(c *sim.Collider) {
	n.addSet(c.Only)
	if len(c.Offsets) > 1 {
		*n += expansion(len(c.Offsets)-1) * expansion(max(1, c.Shape.Pieces()))
	}
}

func (n *expansion) addEmitter(e *sim.Emitter) {
	if e.Effect != nil {
		*n += expansion(len(e.Bursts) + len(e.OwnForces()))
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

// A part is saved as it was given, with what has changed since. The rest is compiled again.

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
