package sim

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/encounter"
	"github.com/mote-engine/mote/internal/fmath"
)

// Saved is a State as a snapshot file holds it, but for the configuration and the parts.
// Package mote saves those as they were given, beside this, and compiles them again when it loads.
//
// The keys are the file format: add to them, but never rename one or change its meaning.
// A zero value is not written, so a new field's zero must mean what its absence did.
type Saved struct {
	Stores []savedStore `key:"particles"`
	// A solver that cannot use these takes another key for its own, and starts cold from older files.
	Contacts     savedContacts     `key:"contacts,skippable"`
	Supports     savedSupports     `key:"supports,skippable"`
	BodyContacts savedBodyContacts `key:"body_contacts,skippable"`

	Islands []savedIsland `key:"islands"`
	Bonds   savedBonds    `key:"bonds"`
	Broken  int64         `key:"broken"`

	Steps      int64       `key:"steps"`
	NextID     uint64      `key:"emitted"`
	Placements uint64      `key:"placements"`
	Dropped    int64       `key:"dropped"`
	Buried     int64       `key:"buried"`
	Collisions int64       `key:"collisions"`
	WallHits   int64       `key:"wall_hits"`
	Virial     float64     `key:"virial"`
	Diverged   *Divergence `key:"diverged"`
	Held       int         `key:"held"`
	AnyStuck   bool        `key:"pinned"`
	NewSolids  fmath.Box   `key:"covered"`
	Remainder  float64     `key:"remainder"`

	FaceSkins collide.FaceSkins `key:"face_skins,skippable"`

	Arrived []uint64     `key:"arrived"`
	Filled  []filledCell `key:"filled"`

	Bursts    []queuedBurst       `key:"bursts"`
	Occupants []savedOccupant     `key:"occupants"`
	Touching  []encounter.Contact `key:"touching"`
}

type savedOccupant struct {
	Zone     uint64    `key:"zone"`
	ID       uint64    `key:"id"`
	Tag      uint64    `key:"tag"`
	Material uint16    `key:"material"`
	Position fmath.Vec `key:"position"`
	Velocity fmath.Vec `key:"velocity"`
}

// MaxCount keeps counters and serials far from overflowing.
const MaxCount = 1 << 62

// Save returns the state in the form of a file. The two share memory.
func (s *State) Save() Saved {
	saved := Saved{
		Stores: s.saveStores(), Contacts: saveContacts(&s.Contacts), Supports: saveSupports(s.supports), Islands: s.saveIslands(),
		Steps: s.Steps, NextID: s.NextID, Placements: s.Placements, Dropped: s.dropped, Collisions: s.collisions, WallHits: s.wallHits,
		Virial: s.virial, Diverged: s.diverged, Held: s.held, AnyStuck: s.anyStuck, NewSolids: s.newSolids, Remainder: s.remainder,
		Buried: s.buried, Bonds: saveBonds(&s.Bonds), Broken: s.broken,
	}
	saved.BodyContacts = saveBodyContacts(s.bodyContacts)
	saved.FaceSkins = s.faceSkins
	saved.Arrived = append(saved.Arrived, s.arrived...)
	saved.Filled = append(saved.Filled, s.filled...)
	saved.Bursts = append(saved.Bursts, s.queuedBursts...)
	saved.Touching = append(saved.Touching, s.touching...)
	for _, o := range s.occupants {
		saved.Occupants = append(saved.Occupants, savedOccupant{o.zone, o.ID, o.Tag, o.Material, fmath.FromFloats(o.Pos), fmath.FromFloats(o.Vel)})
	}
	return saved
}

// Load fills a new world from a file, and refuses what no world could hold. It calls addParts once
// the world has its time, and before its particles. After an error the world is unusable.
func (w *World) Load(saved *Saved, addParts func() error) error {
	if err := w.loadProgress(saved); err != nil {
		return err
	}
	w.faceSkins = saved.FaceSkins
	if err := checkSkins("face_skins", w.faceSkins[:]...); err != nil {
		return err
	}
	if err := addParts(); err != nil {
		return err
	}
	if err := w.checkInstances(); err != nil {
		return err
	}
	if err := w.loadStores(saved.Stores); err != nil {
		return err
	}
	if err := w.loadPending(saved); err != nil {
		return err
	}
	var err error
	w.supports, err = saved.Supports.load()
	if err != nil {
		return fmt.Errorf("supports: %w", err)
	}
	w.Contacts, err = saved.Contacts.load(w.Config.Dims)
	if err != nil {
		return fmt.Errorf("contacts: %w", err)
	}
	w.Bonds, err = saved.Bonds.load(w)
	if err != nil {
		return fmt.Errorf("bonds: %w", err)
	}
	w.bodyContacts, err = saved.BodyContacts.load(w.Config.Dims)
	if err != nil {
		return fmt.Errorf("body_contacts: %w", err)
	}
	return w.loadIslands(saved.Islands)
}

func (w *World) loadProgress(saved *Saved) error {
	const maxSteps = 1 << 53
	w.Progress = Progress{
		Steps: saved.Steps, NextID: saved.NextID, Placements: saved.Placements,
		dropped: saved.Dropped, collisions: saved.Collisions, wallHits: saved.WallHits, virial: saved.Virial, diverged: saved.Diverged,
		held: min(max(saved.Held, 0), w.Config.Capacity), anyStuck: saved.AnyStuck, remainder: saved.Remainder, newSolids: saved.NewSolids,
		buried: saved.Buried, broken: saved.Broken,
	}
	return cmp.Or(
		checkRange("steps", float64(saved.Steps), 0, maxSteps),
		checkRange("emitted", float64(saved.NextID), 0, MaxCount),
		checkRange("dropped", float64(saved.Dropped), 0, MaxCount),
		checkRange("buried", float64(saved.Buried), 0, MaxCount),
		checkRange("broken", float64(saved.Broken), 0, MaxCount),
		checkRange("collisions", float64(saved.Collisions), 0, MaxCount),
		checkRange("wall_hits", float64(saved.WallHits), 0, MaxCount),
		checkRange("remainder", saved.Remainder, 0, 1),
		checkNumber("virial", saved.Virial),
	)
}

// loadPending loads what one step leaves for the next: the queued bursts, who is in which zone, and who touches what.
func (w *World) loadPending(saved *Saved) error {
	w.arrived = slices.Compact(slices.Sorted(slices.Values(saved.Arrived)))
	w.filled = saved.Filled
	if saved.NewSolids != (fmath.Box{}) && len(w.arrived)+len(w.filled) == 0 { // The first release did not say which were new.
		for e := range w.Colliders.All() {
			w.arrived = append(w.arrived, e.Serial)
		}
	}
	for i, burst := range saved.Bursts {
		if err := cmp.Or(checkRange("count", float64(burst.Count), 0, fmath.Limit), w.checkPose("at", &burst.At)); err != nil {
			return fmt.Errorf("bursts.%d: %w", i, err)
		}
	}
	w.queuedBursts = saved.Bursts
	for i, o := range saved.Occupants {
		if int(o.Material) >= len(w.Materials) || !o.Position.Scale(0.5).InRange() || !o.Velocity.Scale(0.5).InRange() {
			return fmt.Errorf("occupants.%d: it holds an impossible value", i)
		}
		w.occupants = append(w.occupants, occupant{Observation{ID: o.ID, Tag: o.Tag, Pos: o.Position.Floats(), Vel: o.Velocity.Floats(), Material: o.Material}, o.Zone})
	}
	slices.SortFunc(w.occupants, compareOccupants)
	w.touching = encounter.Sorted(saved.Touching)
	return nil
}

// checkRange refuses a value that is not from lo to hi, and so NaN too.
func checkRange(key string, value, lo, hi float64) error {
	if value >= lo && value <= hi {
		return nil
	}
	return problemf(key, "%v is out of the range from %v to %v", value, lo, hi)
}

// checkSkins refuses a skin that is wider than rounding could call for.
func checkSkins(key string, skins ...collide.Skin) (err error) {
	const largest = 64 * fmath.Limit
	for _, skin := range skins {
		err = cmp.Or(err, checkRange(key, skin.Size, 0, largest), checkRange(key, skin.Width, 0, max(skin.Size*0x1p-16, 1e-29)))
	}
	return err
}

// checkNumber refuses NaN alone, for a measurement that nothing is computed from.
func checkNumber(key string, value float64) error {
	return checkRange(key, value, math.Inf(-1), math.Inf(1))
}

// checkVector refuses a vector that is more than some times the range of positions, or that has a z in 2D.
func (w *World) checkVector(key string, v fmath.Vec, times float64) error {
	most := times * fmath.Limit
	depth := most * float64(w.Config.Dims-2)
	return cmp.Or(checkRange(key, v.X, -most, most), checkRange(key, v.Y, -most, most), checkRange(key, v.Z, -depth, depth))
}

func (w *World) checkPose(key string, p *PivotPose) error {
	const farthest = 32 // A move about a far pivot leaves the range of positions on the way.
	tilt := fmath.Limit * float64(w.Config.Dims-2)
	return cmp.Or(
		w.checkVector(key+".offset", p.Offset, farthest),
		w.checkVector(key+".pivot", p.Pivot, farthest),
		checkRange(key+".rotate", p.Rotate.X, -tilt, tilt),
		checkRange(key+".rotate", p.Rotate.Y, -tilt, tilt),
		checkRange(key+".rotate", p.Rotate.Z, -fmath.Limit, fmath.Limit),
	)
}
