package sim

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/place"
)

// A Launcher draws the velocities and spins of new particles.
type Launcher struct {
	velocity, spin fmath.Box
	spins          bool
	speed          Range
	cone           place.Cone
	nozzle         *kernel.Nozzle // Nil unless a kernel can draw all that there is to draw.
}

// NewLauncher returns one that draws a speed in a cone, or if that speed is zero, a velocity in a box.
func NewLauncher(speed Range, cone place.Cone, velocity, spin fmath.Box) Launcher {
	l := Launcher{velocity: velocity, spin: spin, spins: spin != fmath.Box{}, speed: speed, cone: cone}
	if speed != (Range{}) && !l.spins {
		l.nozzle = l.cone.Nozzle(speed.Min, speed.Max)
	}
	return l
}

// Draw returns the motion of one particle. It does not allocate.
func (l *Launcher) Draw(random *fmath.Rand) (velocity, spin fmath.Vec) {
	if l.speed == (Range{}) {
		velocity = random.InBox(l.velocity)
	} else {
		// Adding to zero turns -0 into 0, which reads better in output.
		velocity = velocity.AddScaled(l.cone.Draw(random), l.speed.draw(random))
	}
	if l.spins {
		spin = random.InBox(l.spin)
	}
	return velocity, spin
}
