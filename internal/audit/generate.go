package audit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// A generator draws one scene.
type generator struct {
	*rand.Rand
	facts
	// size is about half the vessel's width, in spacings.
	size float64
	// onLattice is whether lengths are round numbers, as people write them.
	onLattice bool
	// These are entries of the scene's lists. Liquids are placed last, so that they leave room for the balls.
	materials, placements, liquidPlacements, intruders []string
	bodyEntries, joints                                []string
	lattices                                           []ballLattice
	// belt is the key that makes the vessel's walls slide, after a comma, or nothing.
	belt string
}

// The lengths of runs, in swings.
const (
	drivenSwings = 30
	// restingSwings is long because a wave in a thin liquid loses only a few percent in each period.
	restingSwings = 1000
)

// Generate returns the scene of a seed.
func Generate(seed uint64) Case { return generate(seed, true) }

// GenerateWithoutBodies returns the same scene without its bodies, to see whether a failure is theirs.
func GenerateWithoutBodies(seed uint64) Case { return generate(seed, false) }

func generate(seed uint64, withBodies bool) Case {
	random := rand.New(rand.NewPCG(seed, 0x6d6f7465))
	for {
		g := draw(random)
		c := Case{Seed: seed, Text: g.write(), facts: g.facts}
		world, err := c.build()
		if isCovered(err) {
			continue
		}
		if err != nil || !withBodies {
			return c // The run reports any error.
		}
		if g.addBodies(freeIn(world)); len(g.bodies) == 0 {
			return c
		}
		fuller := Case{Seed: seed, Text: g.write(), facts: g.facts}
		if _, err := fuller.build(); isCovered(err) {
			return c
		}
		return fuller
	}
}

// isCovered reports whether a scene failed because a solid covers the whole of a small region, or the place of a pin.
func isCovered(err error) bool {
	return err != nil && (strings.Contains(err.Error(), "no free lattice site") || strings.Contains(err.Error(), "from the nearest ball"))
}

func draw(random *rand.Rand) *generator {
	g := &generator{Rand: random}
	g.drawFrame()
	g.drawVessel()
	g.drawContents()

	g.elastic = g.elastic && g.motion.topSpeed == 0
	g.settles = g.frame.gravity > 0 && g.motion.topSpeed == 0 && !g.elastic && !g.boids
	g.seconds = drivenSwings * g.swing
	if g.settles {
		g.seconds = restingSwings * g.swing
	}
	g.addBonds()
	g.addReactions()
	g.addDrives()
	return g
}

func (g *generator) drawFrame() {
	f := &g.frame
	f.dims = 2
	g.size = g.between(9, 24)
	if g.chance(0.3) {
		f.dims = 3
		g.size = g.between(6, 9)
	}
	f.spacing = 0.01 * float64(2+g.IntN(7))
	f.gravity = 9.81
	if g.chance(0.3) {
		f.spacing = float64(4 + g.IntN(5))
		f.gravity = 700
		f.yDown = true
	}
	g.swing = math.Sqrt(g.size * f.spacing / f.gravity)
	g.onLattice = g.chance(0.4)
	f.origin = f.direction(vec{X: g.snap(g.between(-50, 50)), Y: g.snap(g.between(-50, 50)), Z: g.snap(g.between(-50, 50))}).Scale(f.spacing)
}

func (g *generator) drawVessel() {
	if g.chance(0.1) {
		g.frame.gravity = 0
		g.vessel = g.openSpace()
		return
	}
	kinds := slices.DeleteFunc(slices.Clone(vesselKinds), func(k vesselKind) bool { return k.dims != anyDims && k.dims != g.frame.dims })
	g.vessel = kinds[g.IntN(len(kinds))].draw(g)
	for range max(0, g.IntN(6)-2) {
		g.addObstacle()
	}
	if g.vessel.bounds == "" && g.chance(0.25) {
		g.motion = g.drawMotion()
	}
}

// drawContents stacks a mixture's parts in the vessel's core. Each may fill its width, or stand at one side of it.
func (g *generator) drawContents() {
	mixture := mixtures[g.IntN(len(mixtures))]
	layer := g.between(0.7, 1) / float64(len(mixture))
	for i, fill := range mixture {
		region := g.vessel.core.slice(float64(i)*layer, float64(i+1)*layer)
		if g.chance(0.5) {
			width := region.half.X * g.between(0.5, 1)
			region.center.X += width - region.half.X
			region.half.X = width
		}
		fill(g, string(rune('a'+i)), region)
	}
}

func (g *generator) addMaterial(name, keys string) {
	g.materials = append(g.materials, fmt.Sprintf("%s: {%s}", name, keys))
}

// write returns the scene file. Its step, and the order of its materials and colliders, are left to chance, since no law may depend on them.
func (g *generator) write() string {
	var text strings.Builder
	f := &g.frame
	fmt.Fprintf(&text, "dimensions: %d\n", f.dims)
	if f.yDown {
		fmt.Fprintln(&text, "y_axis: down")
	}
	fmt.Fprintf(&text, "step: 1/%d\n", []int{30, 60, 60, 60, 60, 120, 240}[g.IntN(7)])
	fmt.Fprintf(&text, "duration: %.3g\n", g.seconds)
	fmt.Fprintf(&text, "gravity: %s\n", f.vector(f.gravityVector()))
	if g.vessel.bounds != "" {
		fmt.Fprintf(&text, "bounds: %s\n", g.vessel.bounds)
	}
	list := func(key, format string, entries []string) {
		if len(entries) > 0 {
			fmt.Fprintln(&text, key+":")
		}
		for _, entry := range entries {
			fmt.Fprintf(&text, format, entry)
		}
	}
	var colliders []string
	for _, shape := range g.vessel.shapes {
		colliders = append(colliders, shape+g.motion.key(f)+g.belt)
	}
	colliders = append(colliders, g.intruders...)
	list("materials", "  %s\n", g.shuffled(g.materials))
	list("colliders", "  - {%s}\n", g.shuffled(colliders))
	list("bodies", "  - {%s}\n", g.bodyEntries)
	list("joints", "  - {%s}\n", g.joints)
	list("particles", "  - {%s}\n", slices.Concat(g.placements, g.liquidPlacements))
	return text.String()
}

func (g *generator) shuffled(entries []string) []string {
	g.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
	return entries
}

func (g *generator) chance(probability float64) bool { return g.Float64() < probability }

func (g *generator) between(lo, hi float64) float64 { return lo + (hi-lo)*g.Float64() }

// logBetween draws a number whose logarithm is uniform.
func (g *generator) logBetween(lo, hi float64) float64 { return lo * math.Pow(hi/lo, g.Float64()) }

// snap rounds a length to whole spacings, if the scene is on the lattice.
func (g *generator) snap(length float64) float64 {
	if g.onLattice {
		return math.Round(length)
	}
	return length
}

// direction draws a unit vector.
func (g *generator) direction() vec {
	v := g.frame.direction(vec{X: g.NormFloat64(), Y: g.NormFloat64(), Z: g.NormFloat64()})
	return v.Scale(1 / v.Len())
}
