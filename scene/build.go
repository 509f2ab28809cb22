package scene

import (
	"fmt"
	"strconv"

	"github.com/mote-engine/mote"
)

// Build makes a new world as the scene stands at time 0. Faults are returned as [*Error], all at once.
//
// For a snapshot, it makes the world that was saved. Of the fields that describe a world,
// only Threads, Kernel and Files then have an effect.
func (s *Scene) Build() (*mote.World, error) {
	if s.state != nil {
		return s.resume()
	}
	found := &faults{}
	if s.source != nil {
		found.file = s.source.At.File
	}
	world := s.build(found)
	if err := found.err(); err != nil {
		return nil, err
	}
	return world, nil
}

// A builder makes a world. It carries on past faults, with stand-ins, to find the rest.
type builder struct {
	*faults
	scene *Scene
	world *mote.World
	// degraded is set once the world differs from the scene in a way that could cause further faults.
	degraded bool
}

func (s *Scene) build(found *faults) *mote.World {
	b := &builder{faults: found, scene: s}
	b.checkDuration()
	if !b.newWorld() {
		return nil
	}
	b.blame(s.View.Check(b.world.Config().Dimensions), "view")
	b.addMaterials()
	b.checkTextures()
	addEach(b, "colliders", s.Colliders, b.world.AddCollider)
	b.addBodies()
	addEach(b, "forces", s.Forces, b.world.AddForce)
	addEach(b, "zones", s.Zones, b.world.AddZone)
	addEach(b, "particles", s.Particles, b.place)
	addEach(b, "emitters", s.Emitters, b.addEmitter)
	b.checkPartners()
	return b.world
}

// addEach adds the entries of the list under key.
func addEach[Entry, Handle any](b *builder, key string, entries []Entry, add func(Entry) (Handle, error)) {
	list := b.scene.source.Child(key)
	for i, entry := range entries {
		index := strconv.Itoa(i)
		if n := list.Child(index); b.overflow || n != nil && n.Failed {
			continue
		}
		_, err := add(entry)
		b.blame(err, key, index)
	}
}

func (b *builder) checkDuration() {
	var problem string
	switch s := b.scene; {
	case !(s.Duration >= 0):
		problem = fmt.Sprintf("%v is not a length of time; use 0 or more seconds", s.Duration)
	case s.exactSteps() > maxSteps:
		problem = fmt.Sprintf("%v seconds is more than %d steps; shorten it, or lengthen the step", s.Duration, int64(maxSteps))
	default:
		return
	}
	b.blame(&mote.FieldError{Key: "duration", Problem: problem})
}

// newWorld makes the world, or failing that, as much of it as the other parts can be checked in.
func (b *builder) newWorld() bool {
	config := b.scene.Config
	var err error
	if b.world, err = mote.NewWorld(config); err != nil {
		b.blame(err)
		b.world, err = mote.NewWorld(mote.Config{Dimensions: config.Dimensions, Bounds: config.Bounds, Files: config.Files})
	}
	if err != nil {
		b.world, err = mote.NewWorld(mote.Config{Dimensions: config.Dimensions, Files: config.Files})
		b.degraded = true
	}
	if n := b.scene.source.Child("bounds"); n != nil && n.Doubtful {
		b.degraded = true
	}
	return err == nil
}

func (b *builder) addMaterials() {
	wasDegraded := b.degraded // no material depends on the bounds
	b.degraded = false
	for _, m := range b.scene.Materials {
		if _, err := b.world.AddMaterial(m); err != nil && !b.overflow {
			b.blame(err, "materials", string(m.Name))
			_, _ = b.world.AddMaterial(mote.Material{Name: m.Name, Kind: mote.Spark}) // points fit anywhere
			wasDegraded = true
		}
	}
	n := b.scene.source.Child("materials")
	b.degraded = wasDegraded || n != nil && n.Doubtful
}

// addBodies adds the joints only if all bodies are there, so that a fault in a body is not reported again for each of its joints.
func (b *builder) addBodies() {
	added := 0
	addEach(b, "bodies", b.scene.Bodies, func(body mote.Body) (mote.BodyHandle, error) {
		h, err := b.world.AddBody(body)
		if err == nil {
			added++
		}
		return h, err
	})
	if added == len(b.scene.Bodies) {
		addEach(b, "joints", b.scene.Joints, b.world.AddJoint)
	}
}

// place is World.Place, cut short if the scene has failed already, so that errors come quickly.
func (b *builder) place(p mote.Placement) (none struct{}, err error) {
	const enoughToCheck = 20_000
	if len(b.errors) > 0 && p.Count != nil && *p.Count > enoughToCheck && *p.Count <= b.world.Config().Capacity {
		p.Count = new(1)
	}
	return none, b.world.Place(p)
}
