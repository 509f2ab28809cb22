package session

import (
	"context"
	"errors"
	"reflect"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

// applyLive changes the running world to that of next, if it can do so without starting again.
func (sim *simulation) applyLive(ctx context.Context, next *scene.Scene) bool {
	before := sim.scene
	if !reflect.DeepEqual(fixedPart(before), fixedPart(next)) || !addsOnlyBonds(before, next) || !keepsHolds(before, next) {
		return false
	}
	if !sim.canTakeMaterials(next) || !buildsWithoutCrowds(*next) {
		return false
	}
	if sim.applyScene(next) != nil {
		return false
	}
	sim.scene = next
	if !reflect.DeepEqual(before.View, next.View) {
		sim.home = nil
		if sim.setView(next.View) != nil {
			return false
		}
	}
	measureAlike := func(a, b mote.Material) bool { return a.ColorBy == b.ColorBy && a.ColorRange == b.ColorRange }
	if n := min(len(before.Materials), len(next.Materials)); !slices.EqualFunc(before.Materials[:n], next.Materials[:n], measureAlike) {
		sim.survey(ctx)
	}
	return true
}

// fixedPart returns the fields of a scene that a world cannot change once it is built.
// It takes the others away, so that a new key starts the scene again until it is listed here.
func fixedPart(s *scene.Scene) (fields []any) {
	// Vars are worked into the others.
	free := []string{"Title", "Description", "Vars", "Duration", "View", "Materials", "Colliders", "Forces", "Emitters", "Zones", "Bodies", "Joints", "Particles"}
	own := *s
	own.Gravity, own.Files = mote.Vec{}, nil
	for field, value := range reflect.ValueOf(own).Fields() {
		if field.IsExported() && !slices.Contains(free, field.Name) {
			fields = append(fields, value.Interface())
		}
	}
	return fields
}

// canTakeMaterials reports whether the world would soon show what next says of its materials.
func (sim *simulation) canTakeMaterials(next *scene.Scene) bool {
	// A particle keeps what it was born with, so such a change shows only as the old ones die.
	const longestWait = 10 // seconds
	birth := func(m *mote.Material) []any { return []any{m.Radius, m.Mass, m.Density, m.Lifetime, m.Sensor} }
	held := sim.world.Materials()
	for i := range held {
		old := &held[i]
		if i >= len(next.Materials) {
			// A world cannot lose a material, but one without particles does no harm.
			if sim.hasParticles(i) {
				return false
			}
			continue
		}
		m := &next.Materials[i]
		if m.Name != old.Name {
			return false
		}
		shortLived := old.Lifetime.Max > 0 && old.Lifetime.Max <= longestWait
		isPlaced := slices.ContainsFunc(next.Particles, func(p mote.Placement) bool { return p.Material == m.Name || p.File != "" })
		if !slices.Equal(birth(old), birth(m)) && (isPlaced || !shortLived && sim.hasParticles(i)) {
			return false
		}
	}
	return true
}

func (sim *simulation) hasParticles(material int) bool {
	for batch := range sim.world.Particles() {
		if slices.Contains(batch.Material, uint16(material)) {
			return true
		}
	}
	return false
}

// buildsWithoutCrowds builds a scene without its bulk placements and prewarming. That finds nearly every fault,
// and is quick enough to do at each move of a drag.
func buildsWithoutCrowds(s scene.Scene) bool {
	s.Particles = slices.DeleteFunc(slices.Clone(s.Particles), func(p mote.Placement) bool { return p.In != nil || p.File != "" })
	for i := range s.Particles {
		s.Particles[i].Count = nil
	}
	s.Emitters = slices.Clone(s.Emitters)
	for i := range s.Emitters {
		s.Emitters[i].Prewarm = min(s.Emitters[i].Prewarm, 0)
	}
	_, err := s.Build()
	return err == nil
}

// parts is what a world has been given of a scene. Its slices are never changed, so keyframes can share them.
type parts struct {
	materials []mote.Material
	colliders partList[mote.Collider, mote.ColliderHandle]
	forces    partList[mote.Force, mote.ForceHandle]
	emitters  partList[mote.Emitter, mote.EmitterHandle]
	zones     partList[mote.Zone, mote.ZoneHandle]
	bodies    partList[mote.Body, mote.BodyHandle]
	joints    partList[mote.Joint, mote.JointHandle]
	// placements counts those that have been made.
	placements int
}

// partsOf returns those of a world that was just built from s, or if s is nil, those that the world reports.
func partsOf(w *mote.World, s *scene.Scene) parts {
	if s == nil {
		s = &scene.Scene{Materials: w.Materials()}
	}
	return parts{
		materials:  s.Materials,
		colliders:  newPartList(w.Colliders(), s.Colliders),
		forces:     newPartList(w.Forces(), s.Forces),
		emitters:   newPartList(w.Emitters(), s.Emitters),
		zones:      newPartList(w.Zones(), s.Zones),
		bodies:     newPartList(w.Bodies(), s.Bodies),
		joints:     newPartList(w.Joints(), s.Joints),
		placements: len(s.Particles),
	}
}

// applyScene gives the world a scene's gravity, materials and lists. On an error it leaves the world half changed.
func (sim *simulation) applyScene(s *scene.Scene) error {
	w, p := sim.world, &sim.parts
	sim.meter.outdate()
	if w.Config().Gravity != s.Gravity {
		sim.touched = true
		if err := w.SetGravity(s.Gravity); err != nil {
			return err
		}
	}
	if err := sim.applyMaterials(s); err != nil {
		return err
	}
	return errors.Join(
		p.colliders.match(s.Colliders, partKind[mote.Collider, mote.ColliderHandle]{w.AddCollider, sim.setCollider, w.RemoveCollider, idleCollider}, &sim.touched),
		p.forces.match(s.Forces, partKind[mote.Force, mote.ForceHandle]{w.AddForce, w.SetForce, w.RemoveForce, idleForce}, &sim.touched),
		p.emitters.match(s.Emitters, partKind[mote.Emitter, mote.EmitterHandle]{w.AddEmitter, w.SetEmitter, w.RemoveEmitter, idleEmitter}, &sim.touched),
		p.zones.match(s.Zones, partKind[mote.Zone, mote.ZoneHandle]{w.AddZone, w.SetZone, w.RemoveZone, idleZone}, &sim.touched),
		sim.applyBodies(s),
	)
}

func (sim *simulation) applyMaterials(s *scene.Scene) error {
	given := sim.parts.materials
	if reflect.DeepEqual(given, s.Materials) {
		return nil
	}
	held := len(sim.world.Materials())
	for i, m := range s.Materials {
		var err error
		switch {
		case i >= held:
			_, err = sim.world.AddMaterial(m)
		case i >= len(given) || !reflect.DeepEqual(given[i], m):
			err = sim.world.SetMaterial(m)
		}
		if err != nil {
			return err
		}
		sim.touched = sim.touched || i >= len(given) || !reflect.DeepEqual(withoutLook(given[i]), withoutLook(m))
	}
	sim.parts.materials = s.Materials
	return sim.setView(s.View)
}

func withoutLook(m mote.Material) mote.Material {
	m.Look = mote.Look{}
	return m
}

// setCollider sweeps a collider that is dragged as a whole, so that it pushes particles along.
func (sim *simulation) setCollider(h mote.ColliderHandle, c mote.Collider) error {
	if sim.dragging {
		given, err := sim.world.Collider(h)
		offset, whole := shiftOf(given, c)
		if err == nil && whole && sim.world.MoveCollider(h, mote.Pose{Offset: offset}) == nil {
			return nil
		}
	}
	return sim.world.SetCollider(h, c)
}

// never is a start, in seconds, that no run reaches.
const never = 1e9

// Each of these returns a part that does nothing, and reports whether the given one depends on the time.

func idleCollider(c mote.Collider) (mote.Collider, bool) {
	timed := isTimed(c.Start, c.Stop, &c.Motion)
	c.Name = ""
	c.Start = never
	c.Stop = nil
	c.OnHit = nil
	return c, timed
}

func idleForce(f mote.Force) (mote.Force, bool) {
	timed := isTimed(f.Start, f.Stop, &f.Motion) || f.Turbulence != nil
	f.Name, f.Start, f.Stop = "", never, nil
	return f, timed
}

func idleEmitter(e mote.Emitter) (mote.Emitter, bool) {
	e.Name = ""
	e.Rate = 0
	e.PerDistance = 0
	e.Bursts = nil
	return e, true // Even a steady one has its place in a random stream.
}

func idleZone(z mote.Zone) (mote.Zone, bool) {
	timed := isTimed(z.Start, z.Stop, &z.Motion)
	z.Start, z.Stop = never, nil
	return z, timed
}

func isTimed(start float64, stop *float64, motion *mote.Motion) bool {
	return start > 0 || stop != nil || *motion != mote.Motion{}
}
