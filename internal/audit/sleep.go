package audit

import "github.com/mote-engine/mote"

// checkSleep lets a world at rest fall asleep, and then wakes it by edits that change nothing. It must stay at rest,
// or else it was frozen in motion, or waking has jolted it. There is no finding if it does not sleep soon.
func (c *Case) checkSleep(world *mote.World) ([]Finding, error) {
	for end := world.Time() + restWindow*c.swing; !anySleeps(world); {
		if err := world.Step(); err != nil || world.Time() > end {
			return nil, err
		}
	}
	if err := wake(world); err != nil {
		return nil, err
	}
	found := worst{law: "sleep hides nothing"}
	for end := world.Time() + c.swing; world.Time() < end; {
		if err := world.Step(); err != nil {
			return nil, err
		}
		now := measure(world, &c.facts)
		unrest := c.unrest(&now)
		found.note(unrest, now.time, "once woken, the rms speed was %.3g%% of sqrt(g × depth)", unrest)
	}
	return []Finding{found.finding()}, nil
}

// wake replaces each collider by itself, and takes the gravity away and back.
func wake(world *mote.World) error {
	for handle, collider := range world.Colliders() {
		if err := world.SetCollider(handle, collider); err != nil {
			return err
		}
	}
	gravity := world.Config().Gravity
	if err := world.SetGravity(vec{}); err != nil {
		return err
	}
	return world.SetGravity(gravity)
}

func anySleeps(world *mote.World) bool {
	for h := range world.Bodies() {
		if state, err := world.BodyState(h); err == nil && state.Asleep {
			return true
		}
	}
	return world.Stats().Asleep > 0
}
