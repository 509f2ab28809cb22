package audit

import (
	"fmt"
	"math/rand/v2"
)

// addDrives may make the walls of a vessel that stands into belts, or have solids come and go in it.
// It draws from a stream of its own, so that it leaves the rest of each scene as it is.
func (g *generator) addDrives() {
	if g.vessel.open || g.motion.topSpeed > 0 {
		return
	}
	shared := g.Rand
	defer func() { g.Rand = shared }()
	g.Rand = rand.New(rand.NewPCG(uint64(g.size*1e9), 0))
	switch {
	case g.chance(0.05) && len(g.vessel.shapes) > 0:
		g.belt = ", surface_velocity: " + g.frame.vector(g.direction().Scale(g.speed()))
	case g.chance(0.1):
		for range 3 {
			g.addIntruder()
		}
	default:
		return
	}
	g.driven = true
	g.settles = false
	g.seconds = drivenSwings * g.swing
}

// addIntruder adds a solid that appears low in the vessel, perhaps across its wall, and later vanishes.
func (g *generator) addIntruder() {
	core := g.vessel.core.half
	center := vec{X: g.between(-1, 1) * core.X, Y: g.between(g.vessel.lowest, 0)}
	start := g.between(1, 20) * g.swing
	stop := start + g.between(1, 10)*g.swing
	shape := g.frame.round(center, g.between(0.1, 0.35)*g.size, "")
	g.intruders = append(g.intruders, fmt.Sprintf("%s, start: %s, stop: %s", shape, number(start), number(stop)))
}
