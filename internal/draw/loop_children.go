package draw

import (
	"slices"

	"github.com/mote-engine/mote"
)

// A world does not record the parent of a particle. A loop therefore removes the particles that it hides from each
// of its two worlds, so that their children are not drawn twice.

// hasSpawnActions reports whether any particle can have children.
func hasSpawnActions(world *mote.World) bool {
	var actions []mote.Action
	for _, m := range world.Materials() {
		actions = append(append(actions, m.OnDeath...), m.OnHit...)
	}
	for _, c := range world.Colliders() {
		actions = append(actions, c.OnHit...)
	}
	return slices.ContainsFunc(actions, func(a mote.Action) bool { return a.Material != "" })
}

// startingWorld returns the world that a loop of some seconds starts from. It is a copy without the particles that
// are alive already, since the end of the loop supplies those. If there are none, it is world itself.
func startingWorld(world *mote.World, seconds float64, looks []look) (*mote.World, error) {
	ids := hiddenIDs(world, fading{old: idsBelow(world), period: seconds, part: 1}, looks)
	if len(ids) == 0 {
		return world, nil
	}
	world = world.Clone()
	return world, remove(world, ids)
}

// stopEmitters stops the emitters of the copy. They stay, to carry their sparks in local space.
func (l *loop) stopEmitters() error {
	l.emittersStopped = true
	world := l.ahead.world
	for handle, e := range world.Emitters() {
		e.Start, e.Stop, e.Prewarm = 0, new(world.Config().Step/2), 0
		if err := world.SetEmitter(handle, e); err != nil {
			return err
		}
	}
	return nil
}

// dropFaded takes from the copy the particles that have faded out, once they have.
func (l *loop) dropFaded(now float64, looks []look) error {
	f := l.fading(true, now, 0)
	if !l.emittersStopped || l.faded || f.part < 1 {
		return nil
	}
	l.faded, f.childWeight = true, 1
	return remove(l.ahead.world, hiddenIDs(l.ahead.world, f, looks))
}

func hiddenIDs(world *mote.World, f fading, looks []look) (ids []uint64) {
	for batch := range world.Particles() {
		for i, id := range batch.ID {
			if f.weight(&batch, i, &looks[batch.Material[i]]) == 0 {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	return ids
}

func remove(world *mote.World, ids []uint64) error {
	for _, id := range ids {
		if err := world.RemoveParticle(world.ParticleHandle(id)); err != nil {
			return err
		}
	}
	return nil
}
