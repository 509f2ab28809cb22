package audit

import (
	"fmt"
	"math"
)

const waterDensity = 1000

// A filler adds a material to a scene, and places its particles in a region.
type filler func(g *generator, name string, region box)

// mixtures are what a vessel may hold, from the bottom up. Repeating one makes it likelier.
var mixtures = [][]filler{
	{water}, {water}, {water},
	{anyLiquid}, {anyLiquid},
	{anyLiquid, anyLiquid}, {water, anyLiquid},
	{water, balls}, {water, balls}, {water, balls},
	{balls, water}, {anyLiquid, balls},
	{water, balls, balls},
	{water, sparks}, {anyLiquid, balls, sparks}, {water, boids},
	{balls}, {balls}, {balls, balls}, {balls, sparks},
	{elasticBalls}, {elasticBalls},
	{sparks}, {boids},
}

func water(g *generator, name string, region box) { g.addLiquid(name, region, 0.5, "") }

// anyLiquid may be light or heavy, thick, finer than the others, or have surface tension.
func anyLiquid(g *generator, name string, region box) {
	density := g.logBetween(0.3, 3) * waterDensity
	if g.chance(0.2) {
		density = g.logBetween(0.02, 20) * waterDensity
	}
	keys := ", density: " + number(density)
	if g.chance(0.5) {
		// This is a Reynolds number from 0.3 to 1,000, for a fall across the vessel.
		size := g.size * g.frame.spacing
		keys += ", viscosity: " + number(size*size/g.swing/g.logBetween(0.3, 1000))
	}
	if g.chance(0.15) {
		// This is a capillary length of 0.5 to 3 spacings.
		length := g.between(0.5, 3) * g.frame.spacing
		tension := density * length * length * g.size * g.frame.spacing / (g.swing * g.swing)
		keys += ", surface_tension: " + number(tension)
		g.surfaceEnergy += tension * g.surfaceOf(region)
	}
	radius := 0.5
	if g.liquid && g.chance(0.2) {
		radius = g.between(0.35, 0.5)
	}
	g.addLiquid(name, region, radius, keys)
}

// surfaceOf returns the perimeter or the area of a box, in the scene's units.
func (g *generator) surfaceOf(b box) float64 {
	size := b.half.Scale(2 * g.frame.spacing)
	if g.frame.dims == 2 {
		return 2 * (size.X + size.Y)
	}
	return 2 * (size.X*size.Y + size.Y*size.Z + size.Z*size.X)
}

func (g *generator) addLiquid(name string, region box, radius float64, keys string) {
	g.liquid = true
	g.addMaterial(name, "kind: liquid, radius: "+g.frame.length(radius)+keys)
	g.liquidPlacements = append(g.liquidPlacements, fmt.Sprintf("material: %s, in: {%s}%s", name, g.frame.box(region, ""), g.throw()))
}

// throw returns the key that sets a placement moving as one, after a comma. Without gravity, everything moves.
func (g *generator) throw() string {
	if g.frame.gravity > 0 && g.chance(0.7) {
		return ""
	}
	return ", velocity: " + g.frame.vector(g.direction().Scale(g.speed()))
}

// speed returns a speed that is less than that of a fall across the vessel.
func (g *generator) speed() float64 { return g.between(0.2, 1) * g.size * g.frame.spacing / g.swing }

// balls are from a fiftieth to twenty times as dense as water, and lose energy as they hit and roll.
func balls(g *generator, name string, region box) {
	density := g.logBetween(0.02, 20) * waterDensity
	keys := fmt.Sprintf("density: %s, restitution: %.2f, friction: %.2f, rolling_friction: %.2f",
		number(density), max(0, g.between(-0.3, 0.8)), g.between(0.1, 0.8), g.between(0.03, 0.2))
	g.addBalls(name, region, keys, g.throw())
	g.lattices[len(g.lattices)-1].density = density
}

func elasticBalls(g *generator, name string, region box) {
	g.elastic = true
	g.addBalls(name, region, "restitution: 1", ", speed: "+number(g.speed()))
}

// addBalls places balls on a loose lattice. Their radii are from 1 to 10 times a liquid's, and may differ up to tenfold.
func (g *generator) addBalls(name string, region box, keys, launch string) {
	const mostBalls = 150
	g.balls = true
	room := min(region.half.X, region.half.Y, region.half.Z)
	radius := min(g.logBetween(0.5, 5), 0.8*room)
	least := radius
	if g.chance(0.5) {
		least = radius / g.logBetween(1, min(10, 4*radius))
	}
	g.addMaterial(name, fmt.Sprintf("radius: {min: %s, max: %s}, %s", g.frame.length(least), g.frame.length(radius), keys))

	region.half = region.half.Sub(g.cube(radius).half)
	volume := 4 * region.half.X * region.half.Y
	if g.frame.dims == 3 {
		volume *= 2 * region.half.Z
	}
	spacing := max(radius*g.between(2.2, 4), math.Pow(volume/mostBalls, 1/float64(g.frame.dims)))
	g.lattices = append(g.lattices, ballLattice{placement: len(g.placements), name: name, launch: launch, region: region, radius: radius})
	g.placements = append(g.placements, fmt.Sprintf("material: %s, in: {%s}, spacing: %s, jitter: %s%s",
		name, g.frame.box(region, ""), g.frame.length(spacing), g.frame.length(0.05*radius), launch))
}

func sparks(g *generator, name string, region box) {
	// Drag brings sparks to rest in a round vessel. It is an outside force, so there is none where momentum is checked.
	g.sparks = true
	drag := 0.2 / g.swing
	if g.vessel.open {
		drag = 0
	}
	g.addMaterial(name, fmt.Sprintf("kind: spark, restitution: %.2f, friction: %.2f, drag: %s", g.between(0, 0.9), g.between(0, 0.5), number(drag)))
	g.placements = append(g.placements, fmt.Sprintf("material: %s, count: 40, in: {%s}, speed: %s", name, g.frame.box(region, ""), number(3*g.speed())))
}

func boids(g *generator, name string, region box) {
	g.boids = true
	g.addMaterial(name, "kind: boid, flock: {sight: "+g.frame.length(g.size/3)+"}")
	g.placements = append(g.placements, fmt.Sprintf("material: %s, count: 40, in: {%s}, speed: %s", name, g.frame.box(region, ""), number(g.speed())))
}
