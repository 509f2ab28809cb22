package mote

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/place"
)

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

// A launcher is a checked Launch.
type launcher struct {
	velocity, spin VecRange
	spins          bool
	speed          Range
	cone           place.Cone
	nozzle         *kernel.Nozzle // nil unless a kernel can draw all of it
}

func (l *Launch) compile(check checker) launcher {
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
		return launcher{}
	}
	compiled := launcher{velocity: l.Velocity, spin: l.Spin, spins: l.Spin != VecRange{}, speed: l.Speed, cone: place.NewCone(check.dims, axis, spread, l.Ring)}
	if hasSpeed && !compiled.spins {
		compiled.nozzle = compiled.cone.Nozzle(l.Speed.Min, l.Speed.Max)
	}
	return compiled
}

// draw returns the motion of one particle. It does not allocate.
func (l *launcher) draw(random *fmath.Rand) (velocity, spin fmath.Vec) {
	if l.speed == (Range{}) {
		velocity = l.velocity.draw(random)
	} else {
		// Adding to zero turns -0 into 0, which reads better in output.
		velocity = velocity.AddScaled(l.cone.Draw(random), l.speed.draw(random))
	}
	if l.spins {
		spin = l.spin.draw(random)
	}
	return velocity, spin
}
