package mote

import (
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/place"
	"github.com/mote-engine/mote/internal/sim"
)

// Action is what happens when a particle's lifetime ends, or when it hits something.
// It may name materials that are added later, up to the next step.
type Action struct {
	_ struct{}

	// Material is what to spawn from the particle.
	Material MaterialName `key:"material"`
	// Count is how many to spawn.
	Count *int `key:"count" default:"1"`
	// InheritVelocity is the part of the particle's velocity that they take: after the bounce, for a hit.
	InheritVelocity float64 `key:"inherit_velocity" default:"0"`

	Launch

	// Remove removes the particle that hit.
	Remove bool `key:"remove" default:"false" excludes:"become,stick"`
	// Become changes the particle that hit to this material. It keeps its id.
	Become MaterialName `key:"become"`
	// Stick holds the particle where it hit, for the rest of its life. It rides a collider that moves.
	Stick bool `key:"stick" default:"false"`
	// With limits it to hits on the material or the colliders of this name, or on "bounds".
	// Only an action that names a liquid fires on meeting it, and likewise for a drop, a spark or a boid that meets a ball.
	// Give it to a collider's action that spawns, or what that spawns will hit and spawn in turn.
	With string `key:"with"`
	// MinSpeed limits it to hits that close at this speed or more, along the normal.
	MinSpeed float64 `key:"min_speed" default:"0"`
}

const maxActions = 256 // In one list.

func cloneActions(actions []Action) []Action {
	actions = slices.Clone(actions)
	for i := range actions {
		actions[i].Count = copied(actions[i].Count)
	}
	return actions
}

func (a *Action) check(check checker, onHit bool) {
	check.finite("inherit_velocity", a.InheritVelocity)
	check.nonNegative("min_speed", a.MinSpeed)
	check.nonNegative("count", float64(valueOr(a.Count, 1)))
	changes := a.Remove || a.Stick || a.Become != ""
	switch {
	case !onHit && (changes || a.With != "" || a.MinSpeed != 0):
		check.fail("", "can only spawn; remove, become, stick, with and min_speed belong in on_hit")
	case a.Material == "" && (!onHit || a.Count != nil || a.InheritVelocity != 0 || a.Launch != Launch{}):
		check.fail("material", "is missing; name the material to spawn")
	case a.Material == "" && !changes:
		check.fail("", "does nothing; give a material to spawn, or remove, become or stick")
	case a.Remove && (a.Stick || a.Become != ""):
		check.fail("remove", "cannot be given together with become or stick; keep one")
	}
}

// compileActions checks the list under the key on_hit or on_death.
func compileActions(check checker, key string, actions []Action) (compiled []sim.Action) {
	if len(actions) > maxActions {
		check.fail(key, "has %d actions; give at most %d", len(actions), maxActions)
		return nil
	}
	for i := range actions {
		a := &actions[i]
		check := check.under(key + "." + strconv.Itoa(i))
		compiled = append(compiled, sim.Action{
			Material: string(a.Material), Count: valueOr(a.Count, 1), InheritVelocity: a.InheritVelocity, Launcher: a.compile(check),
			Remove: a.Remove, Stick: a.Stick, Become: string(a.Become), With: a.With, MinSpeed: a.MinSpeed,
		})
		a.check(check, key == "on_hit")
	}
	return compiled
}

// Launch is how new particles move: with a velocity, or with a speed in some directions.
type Launch struct {
	_ struct{}

	// Velocity is each particle's velocity.
	Velocity VecRange `key:"velocity" excludes:"speed,direction,spread,ring"`
	// Speed is each particle's speed. Without a direction, all directions are equally likely.
	// With one, a range may begin below 0, which sends some particles backward.
	Speed Range `key:"speed"`
	// Direction is the axis of the cone that particles leave in.
	Direction Vec `key:"direction"`
	// Spread is the cone's half-angle, from 0 to 180 degrees.
	Spread float64 `key:"spread" default:"0"`
	// Ring keeps to the cone's rim.
	Ring bool `key:"ring" default:"false"`
	// Spin is in radians per second about each axis. In 2D there is one number, about z.
	Spin VecRange `key:"spin,axial"`
}

func (l *Launch) compile(check checker) sim.Launcher {
	hasSpeed, hasDirection := l.Speed != Range{}, l.Direction != Vec{}
	check.vecRange("velocity", l.Velocity)
	if hasDirection && l.Speed.Max > 0 {
		check.span("speed", l.Speed, check.finite)
	} else {
		check.span("speed", l.Speed, check.nonNegative)
	}
	if check.vec("direction", l.Direction) && hasDirection {
		check.direction("direction", l.Direction)
	}
	check.between("spread", l.Spread, 0, 180)
	if check.axial("spin", l.Spin.Min) && check.axial("spin", l.Spin.Max) {
		anyAxis := check
		anyAxis.dims = 3
		anyAxis.vecRange("spin", l.Spin)
	}
	switch {
	case hasSpeed && l.Velocity != VecRange{}:
		check.fail("speed", "cannot be given together with velocity; keep one")
	case hasDirection && !hasSpeed:
		check.fail("direction", "needs a speed above 0; give one, or use velocity alone")
	case !hasDirection && l.Spread != 0:
		check.fail("spread", "needs a direction to spread about; give one, or use speed alone for all directions")
	case !hasDirection && l.Ring:
		check.fail("ring", "needs a direction and a spread; give them, or use speed alone for all directions")
	}
	axis, _ := l.Direction.inner().Unit()
	spread := l.Spread
	if !hasDirection {
		spread = 180
	}
	if !(spread >= 0 && spread <= 180) {
		return sim.Launcher{}
	}
	return sim.NewLauncher(sim.Range(l.Speed), place.NewCone(check.dims, axis, spread, l.Ring), l.Velocity.box(), l.Spin.box())
}
