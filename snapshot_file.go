package mote

import (
	"errors"
	"io/fs"
	"reflect"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/snapfile"
)

// The keys of the saved structs are the file format: add to them, but never rename one or change its
// meaning. A zero value is not written, so a new field's zero must mean what its absence used to.

type savedWorld struct {
	Config    Config                       `key:"config"`
	Materials []Material                   `key:"materials"`
	Colliders savedRegistry[savedCollider] `key:"colliders"`
	Forces    savedRegistry[savedForce]    `key:"forces"`
	Emitters  savedRegistry[savedEmitter]  `key:"emitters"`
	Zones     savedRegistry[savedZone]     `key:"zones"`
	Effects   []savedEffect                `key:"effects"`
	Groups    []savedGroup                 `key:"particles"`
	// A solver that cannot use these takes another key for its own, and starts cold from older files.
	Contacts savedContacts `key:"contacts,skippable"`
	Supports savedSupports `key:"supports,skippable"`

	Steps      int64          `key:"steps"`
	Emitted    uint64         `key:"emitted"`
	Placements uint64         `key:"placements"`
	Dropped    int64          `key:"dropped"`
	Collisions int64          `key:"collisions"`
	WallHits   int64          `key:"wall_hits"`
	Virial     float64        `key:"virial"`
	Diverged   *DivergedError `key:"diverged"`
	Held       int            `key:"held"`
	Pinned     bool           `key:"pinned"`
	Covered    VecRange       `key:"covered"`
	Remainder  float64        `key:"remainder"`

	Orders    []savedOrder    `key:"bursts"`
	Occupants []savedOccupant `key:"occupants"`
}

// maxCount keeps counters and serials far from overflowing.
const maxCount = 1 << 62

func (f *savedWorld) section() snapfile.Section {
	section := snapfile.Section{Name: "world", Value: f}
	for _, shape := range []Shape{Segment{}, Polyline{}, Polygon{}, Box{}, Circle{}, Sphere{}, Cylinder{}, Cone{}, Plane{}, Grid{}, Mesh{}} {
		section.Variants = append(section.Variants, reflect.TypeOf(shape))
	}
	return section
}

// MarshalBinary returns the snapshot as the content of a .mote file,
// which opens on every platform and in every later release.
//
// It holds no functions and no textures. A force with a Func does nothing once it is read back,
// until [World.SetForce] gives it one again. To have an effect's textures, add the effect before restoring.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	w := &s.state
	if w.balls == nil {
		return nil, errEmptySnapshot
	}
	f := savedWorld{
		Config: w.config, Contacts: saveContacts(&s.solver), Supports: saveSupports(s.supports),
		Steps: w.steps, Emitted: w.emitted, Placements: w.placements, Dropped: w.dropped, Collisions: w.collisions, WallHits: w.wallHits,
		Virial: w.virial, Diverged: w.diverged, Held: w.held, Pinned: w.pinned, Covered: VecRange{Vec(w.covered.Min), Vec(w.covered.Max)},
	}
	f.Config.Threads, f.Config.Kernel, f.Config.Files = 0, "", nil
	for i := range w.materials {
		f.Materials = append(f.Materials, w.materials[i].Material)
	}
	if err := w.saveParts(&f); err != nil {
		return nil, err
	}
	f.Groups, f.Remainder = w.saveGroups(), w.remainder
	w.savePending(&f)
	const usualRow, usualContact = 64, 40 // bytes
	return snapfile.Append(make([]byte, 0, usualRow*w.Len()+usualContact*len(f.Contacts.Other)), f.section()), nil
}

// UnmarshalBinary reads the content of a .mote file, and opens no other. It refuses one that is
// truncated, altered, invalid or too new, and then leaves s as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	var f savedWorld
	if err := snapfile.Read(data, f.section()); err != nil {
		return err
	}
	w, err := f.load()
	if err != nil {
		return snapfile.Invalid(err)
	}
	s.supports = w.engine.floats.Supports
	s.solver, w.engine = w.engine.solver.State, nil
	s.state = *w
	return nil
}

// noFiles keeps a snapshot from naming files on the machine that opens it.
type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, errors.New("a snapshot cannot name a file") }

// load builds the world, through the same checks as any other.
func (f *savedWorld) load() (*World, error) {
	f.Config.Threads, f.Config.Kernel, f.Config.Files = 1, KernelAuto, noFiles{}
	w, err := NewWorld(f.Config)
	if err != nil {
		return nil, faultIn("config", -1, err)
	}
	if err := f.loadProgress(w); err != nil {
		return nil, err
	}
	for i, m := range f.Materials {
		if _, err := w.AddMaterial(m); err != nil {
			return nil, faultIn("materials", i, err)
		}
	}
	if err := w.loadParts(f); err != nil {
		return nil, err
	}
	if err := w.loadGroups(f.Groups); err != nil {
		return nil, err
	}
	if err := w.loadPending(f); err != nil {
		return nil, err
	}
	w.engine.floats.Supports, err = f.Supports.load()
	if err != nil {
		return nil, faultIn("supports", -1, err)
	}
	w.engine.solver.State, err = f.Contacts.load(w.config.Dimensions)
	return w, faultIn("contacts", -1, err)
}

func (f *savedWorld) loadProgress(w *World) error {
	const maxSteps = 1 << 53
	check := w.checker()
	check.between("steps", float64(f.Steps), 0, maxSteps)
	check.between("emitted", float64(f.Emitted), 0, maxCount)
	check.between("dropped", float64(f.Dropped), 0, maxCount)
	check.between("collisions", float64(f.Collisions), 0, maxCount)
	check.between("wall_hits", float64(f.WallHits), 0, maxCount)
	check.between("remainder", f.Remainder, 0, 1)
	check.number("virial", f.Virial)
	w.progress = progress{
		steps: f.Steps, emitted: f.Emitted, placements: f.Placements, dropped: f.Dropped, collisions: f.Collisions, wallHits: f.WallHits,
		virial: f.Virial, diverged: f.Diverged, held: min(max(f.Held, 0), maxCapacity), pinned: f.Pinned, remainder: f.Remainder,
		covered: fmath.Box{Min: f.Covered.Min.inner(), Max: f.Covered.Max.inner()},
	}
	return check.err()
}
