package collide

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

const (
	// smoothSine is that of 2°, the most by which neighbours in a sheet may turn.
	// With one contact in a sharper crease, a ball would rock there for ever.
	smoothSine = 0.0349
	// flatSine is that of 4°. A part of a sheet whose triangles lean no more from their mean is flat to a ball of any size.
	flatSine = 0.07
	// sheetSine is that of 30°, the most by which a triangle may lean from the first of its sheet.
	sheetSine = 0.5
)

// A grouper spreads sheets from face to face.
type grouper struct {
	*meshBuilder
	neighbours [][]int32 // across the edges at which the surface goes on smoothly
	curvature  []float64 // the most at those edges
	sheets     [][]centroid
}

// buildTree reports false if no face has any area.
func (b *meshBuilder) buildTree() bool {
	g := grouper{meshBuilder: b}
	g.findNeighbours()
	centroids := g.growSheets()
	if len(centroids) == 0 {
		return false
	}
	b.All = make([]Triangle, 0, len(b.faces))
	b.nodes = make([]meshNode, 0, len(b.faces))
	b.smoothTo = make([]float64, len(b.faces))
	b.root = g.addSheets(centroids)
	return true
}

func (g *grouper) findNeighbours() {
	g.neighbours = make([][]int32, len(g.faces))
	g.curvature = make([]float64, len(g.faces))
	room := make([]int32, 3*len(g.faces))
	for i := range g.neighbours {
		g.neighbours[i] = room[3*i : 3*i : 3*i+3]
	}
	for edge := range g.edges {
		if len(edge) != 2 || g.turn(edge) <= 0 {
			continue
		}
		first := &g.triangles[edge[0].face]
		second := &g.triangles[edge[1].face]
		if first.Normal == (Vec{}) || second.Normal == (Vec{}) {
			continue
		}
		if !g.leansLike(first, second.Normal, smoothSine) && !g.leansLike(second, first.Normal, smoothSine) {
			continue
		}
		apart := g.middle(int(edge[0].face)).Sub(g.middle(int(edge[1].face)))
		ends := g.ends(edge)
		along, _ := ends[1].Sub(ends[0]).Unit()
		width := apart.Cross(along).Len()
		rise := max(float64(first.Normal.Cross(second.Normal).Len()*width)-g.tolerance, 0)
		for k, s := range edge {
			g.neighbours[s.face] = append(g.neighbours[s.face], edge[1-k].face)
			g.curvature[s.face] = max(g.curvature[s.face], rise/(width*width))
		}
	}
}

// growSheets groups the faces that have area, and returns a seed for each sheet.
func (g *grouper) growSheets() (centroids []centroid) {
	taken := make([]bool, len(g.faces))
	grown := make([]centroid, 0, len(g.faces))
	for first := range g.faces {
		normal := g.triangles[first].Normal
		if taken[first] || normal == (Vec{}) {
			continue
		}
		taken[first] = true
		start := len(grown)
		grown = append(grown, g.seedOf(first))
		var sum Vec
		for i := start; i < len(grown); i++ {
			sum = sum.Add(g.middle(grown[i].leaf))
			for _, other := range g.neighbours[grown[i].leaf] {
				if !taken[other] && g.leansLike(&g.triangles[other], normal, sheetSine) {
					taken[other] = true
					grown = append(grown, g.seedOf(int(other)))
				}
			}
		}
		mean := sum.Scale(1 / float64(len(grown)-start))
		centroids = append(centroids, centroid{[3]float64{mean.X, mean.Y, mean.Z}, len(g.sheets)})
		g.sheets = append(g.sheets, grown[start:])
	}
	return centroids
}

// seedOf places a face at the middle of its box, which unlike the centroid is the same for both halves of a long strip.
func (b *meshBuilder) seedOf(face int) centroid {
	c := &b.triangles[face].Corners
	middle := fmath.Box{Min: c[0], Max: c[0]}.Include(c[1]).Include(c[2]).Center()
	return centroid{[3]float64{middle.X, middle.Y, middle.Z}, face}
}

// leansLike reports whether a face has area, and lies across a normal to within the angle of some sine.
// The rounding of a file can turn a narrow sliver any way, so that counts by the rise across it.
func (b *meshBuilder) leansLike(t *Triangle, normal Vec, sine float64) bool {
	if t.Normal == (Vec{}) {
		return false
	}
	lean := t.Normal.Cross(normal).Len()
	if lean <= sine {
		return true
	}
	longest := 0.0
	for i := range 3 {
		longest = max(longest, t.Corners[(i+1)%3].Sub(t.Corners[i]).Len())
	}
	width := t.Corners[1].Sub(t.Corners[0]).Cross(t.Corners[2].Sub(t.Corners[0])).Len() / longest
	return (lean-sine)*width < b.tolerance
}

// addSheets adds a tree over some sheets.
func (g *grouper) addSheets(centroids []centroid) part {
	if len(centroids) == 1 {
		root, _ := g.addFaces(g.sheets[centroids[0].leaf])
		return root
	}
	return g.addNode(centroids, g.addSheets)
}

// addFaces adds a tree over some faces of one sheet, and returns it with their greatest curvature.
func (g *grouper) addFaces(centroids []centroid) (root part, curvature float64) {
	first := len(g.All)
	if len(centroids) == 1 {
		g.All = append(g.All, g.triangles[centroids[0].leaf])
		return ^part(first), g.curvature[centroids[0].leaf]
	}
	root = g.addNode(centroids, func(half []centroid) part {
		child, own := g.addFaces(half)
		curvature = max(curvature, own)
		return child
	})
	const margin = 0.9 // of the least radius of curvature, which is only estimated
	g.smoothTo[root] = margin / curvature
	normal := fmath.FromFloats(g.nodes[root].axes[0])
	if curvature > 0 && !slices.ContainsFunc(g.All[first:], func(t Triangle) bool { return !g.leansLike(&t, normal, flatSine) }) {
		g.smoothTo[root] = Never
	}
	return root, curvature
}

// addNode adds a node whose children add makes, each from half of the seeds.
func (g *grouper) addNode(centroids []centroid, add func([]centroid) part) part {
	at, first := len(g.nodes), len(g.All)
	g.nodes = append(g.nodes, meshNode{})
	halve(centroids, longestSpread(centroids))
	lower := add(centroids[:len(centroids)/2])
	upper := add(centroids[len(centroids)/2:])
	g.nodes[at] = meshNode{boxRound(g.All[first:]), [2]part{lower, upper}}
	return part(at)
}
