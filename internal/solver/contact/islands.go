package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/island"
	"github.com/mote-engine/mote/internal/particles"
)

// An island is balls that can touch no others in this step. Islands may need very different substeps, so where that
// saves work they are sorted into parts, and each part is solved alone. A large island is a part, and small ones share with their like.
const (
	// Islands are sought if the balls would take leastDividedSubsteps, and leastDividedWork in all. With fewer, substeps are little of the cost.
	leastDividedSubsteps, leastDividedWork = 20, 1 << 11
	// The balls are divided if that leaves startDividing of the work, and stay so until it leaves stopDividing.
	startDividing, stopDividing = 0.7, 0.9
	// An island is large if it has largeIslandBalls, and one in mostLargeIslands of all.
	largeIslandBalls, mostLargeIslands = 256, 32
	// A cluster of the search is clusterDiameters wide, or as wide as a ball's reach.
	clusterDiameters = 6
	// reachTravels times the travel of the fastest ball or wall is how far any ball may be knocked in a step.
	reachTravels = 1.5
)

// islandTotals sums up the balls of a cluster or an island.
type islandTotals struct {
	count                      int
	box                        fmath.Box // round their centres
	extremes                   contrast
	radius, fastest, energetic float64 // as in statistics
	joined                     bool    // whether any has a bond, or is near a rigid body
	part                       int32
}

func (t *islandTotals) include(other *islandTotals) {
	if t.count == 0 {
		*t = *other
		return
	}
	t.count += other.count
	t.box = t.box.Union(other.box)
	t.extremes.include(&other.extremes)
	t.radius += other.radius
	t.fastest = max(t.fastest, other.fastest)
	t.energetic = max(t.energetic, other.energetic)
	t.joined = t.joined || other.joined
}

// A partKey is what the islands of a part have in common.
type partKey struct {
	joined, highContrast bool
	large                int // the number of a large island, from 1
	// These are the binary exponents of small islands' substeps, least radius, and square root of the least mass.
	substeps, radius, mass int
}

// A division sorts the balls into parts.
type division struct {
	clusters  island.Clusters
	clusterOf []int32        // of each ball
	totals    []islandTotals // of each cluster; the first of an island has the whole island's
	numbers   map[partKey]int32
	parts     []*part // those in use come first
	inUse     int
}

// divide sorts the balls into parts, and reports whether that is worth while. The substeps have been chosen for all of them together.
func (s *Solver) divide(all *statistics) bool {
	limit := startDividing
	if len(s.Parts) > 0 {
		limit = stopDividing
	}
	if s.isPart || len(s.rows)*s.substeps < leastDividedWork || float64(s.substeps)*limit < leastDividedSubsteps*startDividing {
		return false
	}
	d := &s.division
	s.findIslands(all)
	d.numbers = cleared(d.numbers)
	d.inUse = 0
	if s.bonds.active || s.hasRigid() {
		d.partFor(partKey{joined: true})
	}
	work, islands := 0, 0
	starved := false // whether an island needs far more substeps than all the balls can afford
	for cluster := range d.totals {
		if t := &d.totals[cluster]; d.clusters.Root(cluster) == cluster {
			substeps := s.assignIsland(t, cluster, all)
			work += t.count * min(substeps, s.substeps)
			starved = starved || 2*substeps > 3*s.substeps
			islands++
		}
	}
	return islands > 1 && (starved || float64(work) <= limit*float64(s.substeps*len(s.rows)))
}

func (s *Solver) findIslands(all *statistics) {
	d := &s.division
	step, n := s.in.Rules.Step, len(s.rows)
	speed := math.Sqrt(all.fastest) + float64(2*all.wallRate*s.extremes.largest) + float64(math.Sqrt(all.accelerationSquare/float64(n))*step)
	for i := 0; s.hasRigid() && i < len(s.rigid.neighbours); i++ {
		speed = max(speed, s.in.Rigid.Bodies()[i].Reach/step)
	}
	travel := float64(reachTravels * speed * step)
	d.clusters.Reset(max(clusterDiameters*2*all.radius/float64(n), travel), n)
	d.clusterOf = particles.Resize(d.clusterOf, n)
	d.totals = d.totals[:0]
	for ball, row := range s.rows {
		p, v, radius := s.positions().At(ball), s.velocities().At(ball), float64(s.radius[ball])
		cluster := d.clusters.Add(p, float64(radius*(1+mostMarginRadii))+travel)
		d.clusterOf[ball] = int32(cluster)
		if cluster == len(d.totals) {
			*particles.Grow(&d.totals) = islandTotals{}
		}
		mass := float64(s.in.Balls.Mass[row])
		d.totals[cluster].include(&islandTotals{
			count: 1, box: fmath.Box{Min: p, Max: p}, extremes: contrast{mass, mass, radius, radius},
			radius: radius, fastest: v.Dot(v), energetic: mass * v.Dot(v), joined: s.in.Bonds.Has(row),
		})
	}
	for _, ball := range s.rigid.nearBalls {
		d.totals[d.clusterOf[ball]].joined = true
	}
	d.clusters.Connect(s.in.Walls.Space.Period, func(int) bool { return true })
	for cluster := range d.totals {
		if root := d.clusters.Root(cluster); root != cluster {
			d.totals[root].include(&d.totals[cluster])
		}
	}
}

// assignIsland gives an island its part, and returns about how many substeps it needs.
func (s *Solver) assignIsland(t *islandTotals, number int, all *statistics) (substeps int) {
	step := s.in.Rules.Step
	depth := t.box.Size().Len()
	if !all.varied {
		depth = t.box.Size().Dot(s.down.Abs())
	}
	acceleration := math.Sqrt(all.accelerationSquare / float64(len(s.rows)))
	diameter := 2 * t.radius / float64(t.count)
	need := max(weightSubsteps(depth/diameter+1, diameter, acceleration, step), 2*math.Sqrt(t.fastest)*step/t.extremes.smallest)
	need = min(need, float64(s.substeps))
	if t.extremes.isHigh() {
		need = max(need, t.extremes.substeps(depth, acceleration, step, t.count), t.extremes.impactSubsteps(t.energetic, step))
	}
	substeps = substepCount(need, mostStiffness(t.count))

	var key partKey
	switch {
	case t.joined:
		key.joined = true
		substeps = max(substeps, s.substeps)
	case t.count >= max(largeIslandBalls, len(s.rows)/mostLargeIslands):
		key.large = number + 1
	default:
		key.highContrast = t.extremes.isHigh()
		_, key.substeps = math.Frexp(float64(substeps))
		_, key.radius = math.Frexp(t.extremes.smallest)
		_, key.mass = math.Frexp(math.Sqrt(t.extremes.lightest))
	}
	t.part = s.division.partFor(key)
	p := s.division.parts[t.part]
	p.mostDepth = max(p.mostDepth, depth)
	return substeps
}

// partFor returns the number of the part with a key, and starts one if there is none.
func (d *division) partFor(key partKey) int32 {
	number, ok := d.numbers[key]
	if ok {
		return number
	}
	if d.inUse == len(d.parts) {
		d.parts = append(d.parts, newPart())
	}
	number = int32(d.inUse)
	d.inUse++
	d.numbers[key] = number
	d.parts[number].mostDepth = 0
	d.parts[number].joined = key.joined
	return number
}

// partOf returns the part that a ball is in.
func (d *division) partOf(ball int) *part {
	return d.parts[d.totals[d.clusters.Root(int(d.clusterOf[ball]))].part]
}
