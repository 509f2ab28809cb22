package audit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/mote-engine/mote"
)

// A placedBody is where a body starts, and the radius of a ball that holds it.
type placedBody struct {
	center vec
	reach  float64
}

// A bodyShape returns the keys of a solid within a place, and whether it may roll for ever.
type bodyShape func(g *generator, at placedBody) (keys string, rolls bool)

var bodyShapes = []bodyShape{crate, crate, crate, roundBody, rod, crossedRods, cup}

// HasBodies reports whether the scene has any rigid body.
func (c *Case) HasBodies() bool { return len(c.bodies) > 0 }

// addBodies may put some bodies in the vessel, with its particles or in their place, and join some of those.
// It draws from a stream of its own, so that the rest of a seed's scene is the same with and without them.
func (g *generator) addBodies(isFree func(center vec, radius float64) bool) {
	shared := g.Rand
	defer func() { g.Rand = shared }()
	g.Rand = rand.New(rand.NewPCG(uint64(g.size*1e9), 1))
	if g.elastic || !g.chance(0.35) {
		return
	}
	core := g.vessel.core
	largest := g.between(0.15, 0.45) * min(core.half.X, core.half.Y, core.half.Z)
	for range int(g.logBetween(1, 40)) {
		at := placedBody{reach: max(largest*g.between(0.4, 1), 1)}
		room := core.half.Sub(g.cube(at.reach).half)
		at.center = core.center.Add(vec{X: g.between(-1, 1) * room.X, Y: g.between(-1, 1) * room.Y, Z: g.between(-1, 1) * room.Z * float64(g.frame.dims-2)})
		if !g.overlapsBody(at) && isFree(g.frame.point(at.center), at.reach*g.frame.spacing) {
			g.addBody(at)
		}
	}
	if len(g.bodies) > 0 && g.chance(0.3) {
		g.placements, g.liquidPlacements = nil, nil
		g.liquid, g.balls, g.sparks, g.bonds, g.surfaceEnergy = false, false, false, false, 0
	}
}

func (g *generator) overlapsBody(at placedBody) bool {
	for _, other := range g.bodies {
		if other.center.Sub(at.center).Len() < other.reach+at.reach {
			return true
		}
	}
	return false
}

func (g *generator) addBody(at placedBody) {
	keys, rolls := bodyShapes[g.IntN(len(bodyShapes))](g, at)
	keys += fmt.Sprintf(", density: %s, restitution: %.2f, friction: %.2f%s",
		number(g.logBetween(0.02, 20)*waterDensity), max(0, g.between(-0.5, 0.8)), g.between(0.1, 0.8), g.throw())
	switch spin := g.direction().Scale(g.speed() / (g.size * g.frame.spacing)); {
	case g.chance(0.1) && g.motion.spin == 0: // A lock is an outside torque, which would pass for the work of a vessel that turns.
		keys += ", lock_rotation: true"
	case g.chance(0.6):
	case g.frame.dims == 2:
		keys += ", spin: " + number(spin.X)
	default:
		keys += ", spin: " + g.frame.vector(spin)
	}
	swings := g.chance(0.3) && g.addJoint(at)
	if (rolls || swings) && g.settles { // Nothing else would bring it to rest.
		drag := ", drag: " + number(0.2/g.swing)
		keys += drag
		// The body that it is joined to may be the one that swings.
		if last := len(g.bodyEntries) - 1; swings && last >= 0 && !strings.HasSuffix(g.bodyEntries[last], drag) {
			g.bodyEntries[last] += drag
		}
	}
	g.bodyEntries = append(g.bodyEntries, fmt.Sprintf("name: b%d, %s", len(g.bodies), keys))
	g.bodies = append(g.bodies, at)
}

// addJoint joins the next body to the last, or to a world that stands and may take momentum. It reports whether it could.
func (g *generator) addJoint(at placedBody) bool {
	own := len(g.bodies)
	bodies := fmt.Sprintf("b%d", own)
	other := at.center.Add(g.direction().Scale(1.5 * at.reach))
	if own > 0 && g.chance(0.7) {
		bodies = fmt.Sprintf("b%d, b%d", own-1, own)
		other = g.bodies[own-1].center
	} else if g.vessel.open || g.motion.topSpeed > 0 {
		return false
	}
	ends := fmt.Sprintf("from: %s, to: %s", g.frame.at(other), g.frame.at(at.center))
	var joint string
	switch g.IntN(6) {
	case 0, 1:
		joint = "hinge: {at: " + g.frame.at(at.center.Add(other).Scale(0.5))
		if g.frame.dims == 3 {
			joint += ", axis: " + g.frame.vector(g.direction())
		}
		if g.chance(0.5) {
			joint += fmt.Sprintf(", limits: [%.0f, %.0f]", g.between(-90, 0), g.between(0, 90))
		}
	case 2:
		joint = fmt.Sprintf("slider: {direction: %s, limits: [%s, %s]", g.frame.vector(g.direction()), g.frame.length(-at.reach), g.frame.length(at.reach))
	case 3:
		joint = "link: {" + ends
	case 4:
		joint = "link: {slack: true, " + ends
	default:
		mass := waterDensity * math.Pow(at.reach*g.frame.spacing, float64(g.frame.dims))
		joint = fmt.Sprintf("link: {stiffness: %s, damping: %.2f, %s", number(mass*g.logBetween(10, 1e4)/(g.swing*g.swing)), g.between(0.05, 1), ends)
	}
	g.joints = append(g.joints, fmt.Sprintf("bodies: [%s], %s}", bodies, joint))
	return true
}

func crate(g *generator, at placedBody) (string, bool) {
	half := g.frame.direction(vec{X: 1, Y: g.between(0.2, 1), Z: g.between(0.4, 1)})
	half.Y = math.Abs(half.Y)
	b := box{center: at.center, half: half.Scale(at.reach / half.Len())}
	if g.chance(0.6) {
		b.degrees = g.between(-90, 90)
	}
	return g.frame.box(b, ""), false
}

func roundBody(g *generator, at placedBody) (string, bool) {
	return g.frame.round(at.center, at.reach, ""), true
}

func (g *generator) capsuleIn(at placedBody) string {
	radius := g.between(0.15, 0.5) * at.reach
	arm := g.direction().Scale(at.reach - radius)
	return fmt.Sprintf("capsule: {from: %s, to: %s, radius: %s}", g.frame.at(at.center.Sub(arm)), g.frame.at(at.center.Add(arm)), g.frame.length(radius))
}

func rod(g *generator, at placedBody) (string, bool) { return g.capsuleIn(at), true }

// crossedRods returns rods that overlap in the middle.
func crossedRods(g *generator, at placedBody) (string, bool) {
	return fmt.Sprintf("shapes: [{%s}, {%s}]", g.capsuleIn(at), g.capsuleIn(at)), true
}

// cup returns a concave solid: a polygon in 2D, and three slabs in 3D.
func cup(g *generator, at placedBody) (string, bool) {
	half := at.reach / math.Sqrt(float64(g.frame.dims))
	inner := g.between(0.4, 0.8) * half
	if g.frame.dims == 2 {
		corners := []vec{{X: -half, Y: half}, {X: -half, Y: -half}, {X: half, Y: -half}, {X: half, Y: half}, {X: inner, Y: half}, {Y: -inner}, {X: -inner, Y: half}}
		radians := g.between(0, 2*math.Pi)
		for i := range corners {
			corners[i] = at.center.Add(turnAboutZ(corners[i], radians))
		}
		return "polygon: " + g.frame.points(corners), false
	}
	var slabs []string
	for _, side := range []vec{{X: -1}, {Y: -1}, {X: 1}} {
		across := vec{X: math.Abs(side.X), Y: math.Abs(side.Y)}
		slab := box{center: at.center.Add(side.Scale((half + inner) / 2)), half: g.cube(half).half.Sub(across.Scale((half + inner) / 2))}
		slabs = append(slabs, "{"+g.frame.box(slab, "")+"}")
	}
	return "shapes: [" + strings.Join(slabs, ", ") + "]", false
}

// freeIn returns a test of whether a ball is clear of a world's colliders.
func freeIn(world *mote.World) func(center vec, radius float64) bool {
	return func(center vec, radius float64) bool {
		touched, err := world.CollidersAt(center, radius)
		return err == nil && len(touched) == 0
	}
}
