package sim

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// SavedCollider is what has changed about a collider since it was given.
type SavedCollider struct {
	Present bool         `key:"present"`
	Force   fmath.Vec    `key:"force"`
	Torque  fmath.Vec    `key:"torque,skippable"`
	Target  *savedTarget `key:"drive"`
	Joined  bool         `key:"joined,skippable"`
	Skin    collide.Skin `key:"skin,skippable"`
	Cells   []uint64     `key:"cells"` // Of a grid that has been edited, as bits.
}

// Save returns what has changed about the collider.
func (c *Collider) Save() SavedCollider {
	saved := SavedCollider{Present: c.present, Force: c.force, Torque: c.torque, Target: c.target.save(), Joined: c.joined, Skin: c.skin}
	if c.Edited() {
		saved.Cells = c.Shape.TileMap.Words()
	}
	return saved
}

// LoadCollider undoes Save, for a collider that has just been compiled.
func (w *World) LoadCollider(c *Collider, saved *SavedCollider) error {
	c.present = saved.Present
	c.force = saved.Force
	c.torque = saved.Torque
	c.joined = saved.Joined
	c.skin = saved.Skin
	if len(saved.Cells) > 0 && (c.Shape.Kind != collide.Grid || c.Shape.TileMap.Fenced || !w.ownTiles(c).SetWords(saved.Cells)) {
		return problemf("cells", "do not fit the collider's shape")
	}
	if saved.Target != nil && c.Track.Moves() {
		return problemf("drive", "cannot be given together with a motion")
	}
	defer c.findImages(w.Config.Space) // They depend on whether it has a target.
	return cmp.Or(checkNumber("force", c.force.Sum()), checkNumber("torque", c.torque.Sum()), checkSkins("skin", c.skin), w.loadTarget(&c.target, saved.Target))
}

// SavedEmitter is what has changed about an emitter since it was given or spawned.
type SavedEmitter struct {
	Since       float64      `key:"since"`
	Credit      float64      `key:"credit"`
	TrailCredit float64      `key:"trail_credit"`
	Random      uint64       `key:"random"`
	Lag         fmath.Vec    `key:"lag"`
	Target      *savedTarget `key:"drive"`
	// These are for an emitter of an effect's instance.
	Effect    string              `key:"effect"`
	Part      int                 `key:"part"`
	Variation particles.Variation `key:"variation"`
	Stopped   bool                `key:"stopped"`
}

// Save returns what has changed about the emitter.
func (e *Emitter) Save() SavedEmitter {
	saved := SavedEmitter{
		Since: e.Stream.Since, Credit: e.Stream.Credit, TrailCredit: e.Trail.Credit, Random: e.random.State, Lag: e.lag,
		Target: e.target.save(), Part: e.Part, Stopped: e.stopped, Variation: e.variation,
	}
	if e.Effect != nil {
		saved.Effect = e.Effect.Name
	}
	return saved
}

// LoadEmitter undoes Save, for an emitter that has just been compiled. For one of an instance, e has only its time Added,
// and f is its effect at its scale, or nil if there is none.
func (w *World) LoadEmitter(e *Emitter, saved *SavedEmitter, f *Effect) error {
	if saved.Effect != "" {
		if f == nil || saved.Part < 0 || saved.Part >= len(f.Emitters) {
			return errors.New("its effect is missing")
		}
		*e = w.instantiate(f, saved.Part, e.Added)
		e.variation = saved.Variation
		if saved.Stopped {
			w.StopEmitter(e)
		}
	} else if e.Local {
		e.store = w.newStore()
	}
	const farthestLag = 4
	err := cmp.Or(
		checkRange("since", saved.Since, -fmath.Limit, w.Time()),
		checkRange("credit", saved.Credit, -1, 2),
		checkRange("trail_credit", saved.TrailCredit, -1, 2),
		w.checkVector("lag", saved.Lag, farthestLag),
		w.loadTarget(&e.target, saved.Target),
	)
	if err != nil {
		return err
	}
	e.Stream.Since = saved.Since
	e.Stream.Credit = saved.Credit
	e.Trail.Credit = saved.TrailCredit
	e.random.State = saved.Random
	e.lag = saved.Lag
	if e.target.set {
		e.followTarget(&w.State)
	}
	return nil
}

// checkInstances makes sure that the emitters of each instance of an effect are all there, in order.
func (w *World) checkInstances() error {
	all := w.Emitters.Entries
	for i := range all {
		e := &all[i].Value
		if e.Effect == nil {
			continue
		}
		// hasNeighbor reports whether the part so far from this one is in its place, if the effect has such a part.
		hasNeighbor := func(offset int) bool {
			part, k := e.Part+offset, i+offset
			if part < 0 || part >= len(e.Effect.Emitters) {
				return true
			}
			return k >= 0 && k < len(all) && all[k].Value.Effect == e.Effect && all[k].Value.Part == part
		}
		if !e.target.set || !hasNeighbor(-1) || !hasNeighbor(1) {
			return fmt.Errorf("emitters.%d: it is not a whole part of a spawned effect", i)
		}
		e.instance = all[i-e.Part].Serial
	}
	return nil
}

type savedTarget struct {
	Step int64     `key:"step"`
	From PivotPose `key:"from"`
	To   PivotPose `key:"to"`
	// FrameStart is nil where it equals From.
	FrameStart *PivotPose `key:"frame_start"`
}

func (t *target) save() *savedTarget {
	if !t.set {
		return nil
	}
	saved := &savedTarget{Step: t.step, From: t.from, To: t.to}
	if t.frameStart != t.from {
		saved.FrameStart = new(t.frameStart)
	}
	return saved
}

func (w *World) loadTarget(t *target, saved *savedTarget) error {
	if saved == nil {
		return nil
	}
	*t = target{set: true, step: saved.Step, previous: saved.From, from: saved.From, to: saved.To}
	t.frameStart = *cmp.Or(saved.FrameStart, &saved.From)
	return cmp.Or(w.checkPose("drive.from", &t.from), w.checkPose("drive.to", &t.to), w.checkPose("drive.frame_start", &t.frameStart))
}
