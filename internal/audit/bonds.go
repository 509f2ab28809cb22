package audit

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/mote-engine/mote"
)

// A ballLattice is a placement of balls, which bonds may replace.
type ballLattice struct {
	placement    int // its place in the list
	name, launch string
	region       box // that their centres may be in
	radius       float64
	density      float64
}

// A bondedShape returns the shape of a placement, and the points to pin if it is to be pinned.
type bondedShape func(g *generator, region box, spacing float64) (shape string, pins []vec)

var bondedShapes = []bondedShape{rope, rope, cloth, softBody}

// addBonds turns some lattices of balls into ropes, cloths and soft bodies.
func (g *generator) addBonds() {
	// Bonds have a stream of their own, so that the rest of a seed's scene is the same with and without them.
	digest := fnv.New64()
	_, _ = digest.Write([]byte(strings.Join(g.placements, "")))
	main := g.Rand
	g.Rand = rand.New(rand.NewPCG(digest.Sum64(), 0))
	defer func() { g.Rand = main }()
	for _, l := range g.lattices {
		if !g.elastic && g.chance(0.35) {
			g.bonds = true
			g.placements[l.placement] = g.bonded(l)
		}
	}
}

// HasBonds reports whether the scene has a rope, a cloth or a soft body.
func (c *Case) HasBonds() bool { return c.bonds }

func (g *generator) bonded(l ballLattice) string {
	spacing := 2.001 * l.radius
	if g.chance(0.3) {
		spacing *= g.between(1, 1.6)
	}
	shape, pins := bondedShapes[g.IntN(len(bondedShapes))](g, l.region, spacing)
	var keys []string
	mass := cmp.Or(l.density, waterDensity) * g.ballVolume(l.radius)
	weight := mass * g.size * g.frame.spacing / (g.swing * g.swing)
	if g.chance(0.4) {
		// A bond then stretches by its own length under the weight of 30 to 30,000 balls.
		keys = append(keys, "stiffness: "+number(g.logBetween(30, 3e4)*weight/(spacing*g.frame.spacing)))
	}
	if g.chance(0.4) {
		keys = append(keys, fmt.Sprintf("bending: %.2f", min(1, g.between(0, 1.2))))
	}
	if g.chance(0.3) {
		keys = append(keys, "strength: "+number(g.logBetween(3, 300)*weight))
	} else if len(pins) > 0 && !g.vessel.open && g.motion.topSpeed == 0 && g.chance(0.5) {
		// One that broke might leave a pendulum, which nothing would stop.
		var list []string
		for _, at := range pins {
			list = append(list, "{at: "+g.frame.at(at)+"}")
		}
		g.pinned = append(g.pinned, mote.MaterialName(l.name))
		keys = append(keys, "pins: ["+strings.Join(list, ", ")+"]")
	}
	return fmt.Sprintf("material: %s, in: {%s}, spacing: %s, bond: {%s}%s", l.name, shape, g.frame.length(spacing), strings.Join(keys, ", "), l.launch)
}

// hasPendulum reports whether a solid has cut a pinned rope in two as it was placed. Nothing would stop the ends from swinging.
func (f *facts) hasPendulum(world *mote.World) bool {
	// Balls that are all joined outnumber their bonds by one at most.
	surplus := map[mote.MaterialName]int{}
	materials := world.Materials()
	for batch := range world.Particles() {
		for _, index := range batch.Material {
			surplus[materials[index].Name]++
		}
	}
	for bond := range world.Bonds() {
		if ball, err := world.Particle(bond.A); err == nil {
			surplus[ball.Material]--
		}
	}
	return slices.ContainsFunc(f.pinned, func(name mote.MaterialName) bool { return surplus[name] > 1 })
}

// ballVolume returns the area or the volume of a ball, in the scene's units.
func (g *generator) ballVolume(radius float64) float64 {
	r := radius * g.frame.spacing
	if g.frame.dims == 2 {
		return math.Pi * r * r
	}
	return 4 * math.Pi / 3 * r * r * r
}

// rope is straight, or a V.
func rope(g *generator, region box, _ float64) (shape string, pins []vec) {
	from := region.center.Add(vec{X: -region.half.X, Y: region.half.Y * g.between(0, 1), Z: -region.half.Z * float64(g.frame.dims-2)})
	to := region.center.Add(vec{X: region.half.X, Y: region.half.Y * g.between(0, 1)})
	middle := from.Add(to).Scale(0.5)
	if g.chance(0.5) {
		middle.Y = region.center.Y - region.half.Y
	}
	return "polyline: " + g.frame.points([]vec{from, middle, to}), []vec{from, to}
}

// cloth is level. In 2D it is a rope.
func cloth(g *generator, region box, spacing float64) (shape string, pins []vec) {
	const mostAcross = 16
	region.half = vec{X: min(region.half.X, mostAcross*spacing/2), Z: min(region.half.Z, mostAcross*spacing/2)}
	for _, side := range []vec{{X: 1, Z: 1}, {X: -1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: -1}}[:2*g.frame.dims-2] {
		pins = append(pins, region.center.Add(vec{X: side.X * region.half.X, Z: side.Z * region.half.Z * float64(g.frame.dims-2)}))
	}
	return g.frame.box(region, ""), pins
}

func softBody(g *generator, region box, spacing float64) (shape string, pins []vec) {
	most := spacing * g.between(1.5, float64(13-3*g.frame.dims))
	region.half = vec{X: min(region.half.X, most), Y: min(region.half.Y, most), Z: min(region.half.Z, most)}
	return g.frame.box(region, ""), nil
}
