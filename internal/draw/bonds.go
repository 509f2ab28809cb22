package draw

import (
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/sim"
	"github.com/mote-engine/mote/internal/tessellate"
)

// A bondIndex says which balls the meshes of bonds are made of. It is built again only when a bond comes or goes.
type bondIndex struct {
	edition any
	meshes  []bond.Mesh
	// borders holds the edges of each mesh's triangles that have no neighbour, in 2D.
	borders [][][2]int32
	balls   map[uint64]bondedBall
	// No ball with an id outside these is bonded, which spares most a look-up.
	lowest, highest uint64
}

// A bondedBall has its place among the ballPlaces, and tells whether a lattice's mesh stands for it.
type bondedBall struct {
	place   int32
	covered bool
}

// ballPlace is a bonded ball in one frame.
type ballPlace struct {
	tessellate.Point
	look *look
}

func (x *bondIndex) update(world *sim.World) {
	if len(world.Bonds.Bonds) == 0 {
		*x = bondIndex{}
		return
	}
	meshes, edition := world.BondMeshes()
	if edition == x.edition {
		return
	}
	*x = bondIndex{edition: edition, meshes: meshes, balls: make(map[uint64]bondedBall, len(x.balls)), lowest: math.MaxUint64}
	for i := range world.Bonds.Bonds {
		b := &world.Bonds.Bonds[i]
		if !b.Visible() {
			continue
		}
		for _, id := range [...]uint64{b.A, b.B} {
			ball, found := x.balls[id]
			if !found {
				ball.place = int32(len(x.balls))
			}
			ball.covered = ball.covered || b.Kind != bond.Single
			x.balls[id] = ball
			x.lowest, x.highest = min(x.lowest, id), max(x.highest, id)
		}
	}
	for i := 0; i < len(meshes) && world.Config.Dims == 2; i++ {
		x.borders = append(x.borders, borderOf(meshes[i].Triangles))
	}
}

// borderOf returns the edges of some triangles, all wound alike, that no other triangle runs back along.
func borderOf(triangles [][3]int32) (border [][2]int32) {
	edges := make(map[[2]int32]bool, 3*len(triangles))
	for _, t := range triangles {
		for i := range t {
			edges[[2]int32{t[i], t[(i+1)%3]}] = true
		}
	}
	for _, t := range triangles {
		for i := range t {
			if !edges[[2]int32{t[(i+1)%3], t[i]}] {
				border = append(border, [2]int32{t[i], t[(i+1)%3]})
			}
		}
	}
	return border
}

func (x *bondIndex) find(id uint64) (ball bondedBall, found bool) {
	if id >= x.lowest && id <= x.highest {
		ball, found = x.balls[id]
	}
	return ball, found
}

// drawsBonds reports whether a look's bonded balls give way to their mesh. A sprite, a shader or additive light keeps the balls.
func (r *Builder) drawsBonds(l *look) bool {
	return l.ball && l.Sprite == "" && !l.shaded && l.Blend != mote.BlendAdditive && !r.options.View.ShowParticles
}

// covers reports whether a mesh can be drawn in place of a ball.
func (x *bondIndex) covers(id uint64) bool {
	ball, _ := x.find(id)
	return ball.covered
}

// placeBondedBalls finds where each bonded ball is at the picture's time, and its colour.
func (r *Builder) placeBondedBalls(p *shot) {
	r.bonded = particles.Resize(r.bonded, len(r.bonds.balls))
	k := &r.bondedBlock
	for batch := range p.particles() {
		for i := 0; i < batch.Len() && p.looks[batch.Material[0]].ball; i++ {
			ball, found := r.bonds.find(batch.ID[i])
			if !found {
				continue
			}
			look, at := &p.looks[batch.Material[i]], position(&batch, i)
			k.loadRow(&batch, i, look)
			if p.lag > 0 {
				at, k.life[0], _ = p.rewind(&batch, i)
			}
			c := k.colors()[0].Fade(k.opacities()[0]).Shade(float32(look.Brightness))
			r.bonded[ball.place] = ballPlace{tessellate.Point{At: at, Radius: float64(k.radii()[0]), Color: c}, look}
		}
	}
}

func (r *Builder) addBonds(lag float64) {
	if len(r.bonds.balls) == 0 {
		return
	}
	m := &r.mesher
	p := r.newShot(&r.main, lag)
	r.placeBondedBalls(&p)
	for n := range r.bonds.meshes {
		mesh := &r.bonds.meshes[n]
		look, box := r.gatherPoints(mesh)
		if look == nil || look.omitted || !r.drawsBonds(look) || !m.Sees(box.Center(), box.Size().Len()/2) {
			continue
		}
		var texture *raster.Texture
		if look.pictured && mesh.Kind != bond.Single {
			texture = look.styles[0].Texture
		}
		translucent := slices.ContainsFunc(r.points, func(p tessellate.Point) bool { return p.Color.A < 1 })
		m.Cover(texture, box.Size().Len()/m.PixelSize(box.Center()), translucent)
		r.addThreads(mesh, &p)
		if len(mesh.Triangles) > 0 {
			r.addSurface(n, &p)
		}
	}
}

// gatherPoints lists a mesh's balls in r.points. It returns the look of its first, and a box round them.
func (r *Builder) gatherPoints(mesh *bond.Mesh) (first *look, box fmath.Box) {
	r.points = r.points[:0]
	box = fmath.EmptyBox()
	for i, id := range mesh.IDs {
		ball := r.bonded[r.bonds.balls[id].place]
		if first == nil {
			first = ball.look
		}
		ball.U, ball.V = mesh.UV[i][0], mesh.UV[i][1]
		if r.up() > 0 { // A picture's rows count downward.
			ball.V = 1 - ball.V
		}
		box = box.Union(fmath.Box{Min: ball.At, Max: ball.At}.Grow(ball.Radius))
		if mesh.Kind == bond.Single { // Its balls are drawn too.
			ball.Radius /= 2.5
		}
		r.points = append(r.points, ball.Point)
	}
	return first, box
}

// addThreads draws each run of segments that follow one another as a line.
func (r *Builder) addThreads(mesh *bond.Mesh, p *shot) {
	m := &r.mesher
	m.line = m.line[:0]
	flush := func() {
		if len(m.line) > 1 {
			m.Line(m.line, true)
		}
		m.line = m.line[:0]
	}
	for i, s := range mesh.Segments {
		from, to := r.points[s[0]], r.points[s[1]]
		if i == 0 || mesh.Segments[i-1][1] != s[0] {
			flush()
			m.line = append(m.line, from)
		}
		if p.wrapped(from.At, to.At) { // It leaves at one edge, and comes in at the other.
			step := m.world.Config.Space.Nearest(to.At.Sub(from.At))
			leaving := to
			leaving.At = from.At.Add(step)
			m.line = append(m.line, leaving)
			flush()
			from.At = to.At.Sub(step)
			m.line = append(m.line, from)
		}
		m.line = append(m.line, to)
	}
	flush()
}

// addSurface draws a cloth or a soft body, once for each side that it shows on of an edge that wraps.
func (r *Builder) addSurface(n int, p *shot) {
	m, mesh := &r.mesher, &r.bonds.meshes[n]
	space := m.world.Config.Space
	if slices.ContainsFunc(mesh.Triangles, func(t [3]int32) bool {
		return p.wrapped(r.points[t[0]].At, r.points[t[1]].At) || p.wrapped(r.points[t[0]].At, r.points[t[2]].At)
	}) {
		r.unwrapPoints(mesh)
	}
	box := fmath.EmptyBox()
	for _, point := range r.points {
		box = box.Include(point.At)
	}
	var shifted fmath.Vec
	for shift := range space.ImagesOf(box.Grow(r.points[0].Radius)) {
		for i := range r.points {
			r.points[i].At = r.points[i].At.Add(shift.Sub(shifted))
		}
		shifted = shift
		if m.Mesh.Deep {
			m.Sheet(r.points, mesh.Triangles, mesh.Kind == bond.SoftBody)
		} else {
			r.addFlatSurface(mesh, r.bonds.borders[n], box.Shift(shift))
		}
	}
}

// unwrapPoints moves points by whole periods, so that each triangle is in one piece. Each is put beside one that has been placed.
func (r *Builder) unwrapPoints(mesh *bond.Mesh) {
	neighbours := make([][]int32, len(r.points))
	for _, t := range mesh.Triangles {
		for i, corner := range t {
			neighbours[corner] = append(neighbours[corner], t[(i+1)%3])
		}
	}
	space := r.mesher.world.Config.Space
	placed := make([]bool, len(r.points))
	for start := range r.points {
		if placed[start] {
			continue
		}
		placed[start] = true
		for queue := []int32{int32(start)}; len(queue) > 0; queue = queue[1:] {
			from := r.points[queue[0]].At
			for _, next := range neighbours[queue[0]] {
				if !placed[next] {
					placed[next] = true
					r.points[next].At = from.Add(space.Nearest(r.points[next].At.Sub(from)))
					queue = append(queue, next)
				}
			}
		}
	}
}

func (r *Builder) addFlatSurface(mesh *bond.Mesh, border [][2]int32, box fmath.Box) {
	o := r.mesher.NewOutline(4 * r.points[0].Radius)
	o.Points = append(o.Points, r.points...)
	o.Triangles = append(o.Triangles, mesh.Triangles...)
	area := 0.0
	for _, e := range border {
		area += o.Points[e[0]].At.Sub(o.Points[0].At).Cross(o.Points[e[1]].At.Sub(o.Points[0].At)).Z
	}
	for _, e := range border {
		if area < 0 {
			e[0], e[1] = e[1], e[0]
		}
		o.Edges = append(o.Edges, e)
	}
	r.mesher.SmoothEdges(o)
	o.JoinEdges()
	r.mesher.AddRelief(o, box.Center(), box.Size().Len()/2)
	r.mesher.Fill(o, true)
}
