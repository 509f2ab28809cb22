package bond

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// A Site is a place in a lattice, counted from its lowest corner.
type Site [3]int32

func (s Site) plus(step Site) Site { return Site{s[0] + step[0], s[1] + step[1], s[2] + step[2]} }

// A Group is the balls of one bonded placement. It never changes.
type Group struct {
	Kind  Kind
	First uint64 // Their ids are consecutive.
	// Sites has each ball's. A rope uses the first axis, and a cloth the first two.
	Sites []Site
}

// Holds reports whether a ball is one of the group.
func (g *Group) Holds(id uint64) bool { return id-g.First < uint64(len(g.Sites)) }

// Size returns the number of sites along each axis.
func (g *Group) Size() (size Site) {
	for _, site := range g.Sites {
		for axis := range 3 {
			size[axis] = max(size[axis], site[axis]+1)
		}
	}
	return size
}

// AboutHowManyBonds returns a little less than the number of bonds that a large, compact group has.
func (g *Group) AboutHowManyBonds(dims int) int {
	if g.Kind == SoftBody {
		return len(g.Sites) * (5*dims - 7)
	}
	return len(g.Sites) - 1
}

// places returns the number of the ball at each site.
func (g *Group) places() map[Site]int32 {
	places := make(map[Site]int32, len(g.Sites))
	for i, site := range g.Sites {
		places[site] = int32(i)
	}
	return places
}

// NewRope returns the group of some balls that lie along a path.
func NewRope(first uint64, count int) *Group {
	g := &Group{Kind: Rope, First: first, Sites: make([]Site, count)}
	for i := range g.Sites {
		g.Sites[i][0] = int32(i)
	}
	return g
}

// NewGroup returns the group of some balls that lie on a lattice with some axes. The number of axes that they spread along gives its kind.
func NewGroup(first uint64, dims int, points []fmath.Vec, axes [3]fmath.Vec, spacing float64) *Group {
	g := &Group{First: first, Sites: make([]Site, len(points))}
	spread := 0
	for _, axis := range axes[:dims] {
		least, most := math.Inf(1), math.Inf(-1)
		for _, p := range points {
			least = min(least, p.Dot(axis))
			most = max(most, p.Dot(axis))
		}
		if most-least < spacing/2 {
			continue
		}
		for i, p := range points {
			g.Sites[i][spread] = int32(math.Round((p.Dot(axis) - least) / spacing))
		}
		spread++
	}
	switch {
	case spread <= 1:
		g.Kind = Rope
	case spread < dims:
		g.Kind = Cloth
	default:
		g.Kind = SoftBody
	}
	return g
}

// A Recipe is how to bond a group.
type Recipe struct {
	Group *Group
	// Model has the stiffness, damping and strength of every bond.
	Model   Bond
	Bending float64
	// Points are where the balls begin, Sites where they would without jitter, and Mass is that of a typical one.
	Points, Sites []fmath.Vec
	Mass          float64
	// Reach is the length from which a rope has a gap. Closed joins its ends, if they are nearer than that.
	Reach  float64
	Closed bool

	bonds []Bond
}

// rodFrequency is the lowest frequency, in radians a second, of a rod or a card with a bending of 1 that is clamped at one
// end. Its tip then sags by 1.55 g / ω², or 1.5 mm on Earth. The frequency goes with the cube of the bending.
const rodFrequency = 100

// Bonds returns the bonds, a row of the lattice at a time.
func (r *Recipe) Bonds() []Bond {
	switch r.Group.Kind {
	case Rope:
		r.rope()
	case Cloth:
		r.cloth()
	default:
		r.softBody()
	}
	return r.bonds
}

// join adds a bond like a model.
func (r *Recipe) join(model Bond, kind Kind, a, b int32) {
	model.Kind = kind
	model.A = r.Group.First + uint64(a)
	model.B = r.Group.First + uint64(b)
	model.Length = float32(r.Points[a].Sub(r.Points[b]).Len())
	r.bonds = append(r.bonds, model)
}

// brace adds a brace that passes a ball.
func (r *Recipe) brace(a, via, b int32, stiffness float64) {
	if r.Model.Stiffness > 0 {
		stiffness = min(stiffness, float64(r.Model.Stiffness))
	}
	r.join(Bond{Via: r.Group.First + uint64(via), Stiffness: storable(stiffness), Damping: 1}, Brace, a, b)
}

// storable keeps a stiffness within float32, and above 0, which has another meaning.
func storable(stiffness float64) float32 {
	return float32(fmath.Clamp(stiffness, 0x1p-126, math.MaxFloat32))
}

// span returns the number of sites along the group's longest side.
func (r *Recipe) span() float64 {
	size := r.Group.Size()
	return float64(max(size[0], size[1], size[2]))
}

// bendStiffness returns the k for which the energy of bending is k |a - 2b + c|² / 2 at each ball b. A cantilever
// of n balls of mass m then has the frequency 3.516 sqrt(k / m) / n², by Euler and Bernoulli's theory of beams.
func (r *Recipe) bendStiffness() float64 {
	n := r.span()
	rate := rodFrequency * r.Bending * r.Bending * r.Bending * n * n / 3.516
	return r.Mass * rate * rate
}

// stiffen gives a row of the bonds from first on their bending, wherever it is straight. It returns those that begin at a corner.
func (r *Recipe) stiffen(first int, stiffness float64) (corners []int) {
	const straightShare = 0.01
	for i := first + 1; i < len(r.bonds) && r.Bending > 0; i++ {
		before, b := &r.bonds[i-1], &r.bonds[i]
		if before.B != b.A {
			continue
		}
		bow := r.pointOf(before.A).Add(r.pointOf(b.B)).AddScaled(r.pointOf(b.A), -2)
		if bow.Len() < straightShare*float64(b.Length) {
			b.Bend = storable(stiffness)
		} else {
			corners = append(corners, i)
		}
	}
	return corners
}

func (r *Recipe) pointOf(id uint64) fmath.Vec { return r.Points[id-r.Group.First] }

// braceCorners keeps the angles of some corners, each with a brace across it. Turning by a small angle there changes
// the brace's length by that angle × the bonds' length × the sine of half the corner's turn.
func (r *Recipe) braceCorners(corners []int, stiffness float64) {
	for parity := range 2 { // Every other brace follows on from the last.
		for _, i := range corners {
			if i%2 == parity {
				r.braceCorner(r.bonds[i-1], r.bonds[i], stiffness)
			}
		}
	}
}

func (r *Recipe) braceCorner(before, after Bond, stiffness float64) {
	in, _ := r.pointOf(before.B).Sub(r.pointOf(before.A)).Unit()
	out, _ := r.pointOf(after.B).Sub(r.pointOf(after.A)).Unit()
	sineSquare := max((1-in.Dot(out))/2, 1e-6)
	first := r.Group.First
	r.brace(int32(before.A-first), int32(after.A-first), int32(after.B-first), stiffness/sineSquare)
}

func (r *Recipe) rope() {
	last := int32(len(r.Points) - 1)
	near := func(a, b int32) bool { return r.Sites[a].Sub(r.Sites[b]).Len() < r.Reach }
	for i := range last {
		if near(i, i+1) {
			r.join(r.Model, Rope, i, i+1)
		}
	}
	closes := r.Closed && last > 2 && near(last, 0)
	if closes {
		r.join(r.Model, Rope, last, 0)
	}
	count := len(r.bonds)
	stiffness := r.bendStiffness()
	r.braceCorners(r.stiffen(0, stiffness), stiffness)
	if closes && r.Bending > 0 && r.bonds[0].A == r.Group.First {
		r.braceCorner(r.bonds[count-1], r.bonds[0], stiffness)
	}
}

// eachLink visits the pairs of balls that are a step apart, a row at a time.
func (r *Recipe) eachLink(places map[Site]int32, step Site, visit func(a, b int32)) {
	back := Site{-step[0], -step[1], -step[2]}
	for _, site := range r.Group.Sites {
		if _, inRow := places[site.plus(back)]; inRow {
			continue
		}
		for a := places[site]; ; {
			site = site.plus(step)
			b, found := places[site]
			if !found {
				break
			}
			visit(a, b)
			a = b
		}
	}
}

// cloth has a warp and a weft. Without bending nothing else holds its cells square, so it drapes as a woven cloth does,
// by shearing until its balls meet. With bending, braces across the cells resist shearing and twisting.
func (r *Recipe) cloth() {
	places := r.Group.places()
	stiffness := r.bendStiffness()
	for _, step := range []Site{{1, 0}, {0, 1}} {
		r.eachLink(places, step, func(a, b int32) { r.join(r.Model, Cloth, a, b) })
	}
	corners := r.stiffen(0, stiffness)
	if r.Bending == 0 {
		return
	}
	// A row of n balls on springs, fixed at one end, has the frequency π sqrt(k / m) / 2n.
	rate := rodFrequency * 2 / math.Pi * r.Bending * r.span()
	first := len(r.bonds)
	for _, step := range []Site{{1, 1}, {1, -1}} {
		r.eachLink(places, step, func(a, b int32) {
			for _, leg := range []Site{{step[0], 0}, {0, step[1]}} {
				if via, found := places[r.Group.Sites[a].plus(leg)]; found {
					r.brace(a, via, b, r.Mass*rate*rate)
					return
				}
			}
		})
	}
	r.stiffen(first, stiffness/8)
	r.braceCorners(corners, stiffness)
}

// softBodySteps are the edges of a cube, and the diagonals of its faces.
var softBodySteps = [...]Site{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0}, {1, -1, 0}, {1, 0, 1}, {1, 0, -1}, {0, 1, 1}, {0, 1, -1}}

func (r *Recipe) softBody() {
	places := r.Group.places()
	for _, step := range softBodySteps {
		r.eachLink(places, step, func(a, b int32) { r.join(r.Model, SoftBody, a, b) })
	}
}
