package liquid

import (
	"cmp"
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
)

// A nodeOutline is a node that a wall may cross.
type nodeOutline struct {
	visible [mostSamples]uint8 // the corners that each sample can see
	shares  [8]float32         // of its open volume, for each corner
}

// openNodes stands for every node that no wall crosses, in 2D and in 3D.
var openNodes = [...]nodeOutline{
	2: {shares: [8]float32{0.25, 0.25, 0.25, 0.25}},
	3: {shares: [8]float32{0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125}},
}

// node returns a node's outline.
func (o *outlines) node(at coord) *nodeOutline {
	middle, kept := o.nudged(at.vec().Add(fmath.Splat(0.5))), &o.shelf.nodes
	if outline, known := kept.find(at); known {
		return cmp.Or(outline, &openNodes[o.dims])
	}
	var ways [8]Vec // from the middle
	corners, count := 1<<o.dims, 1<<(2*o.dims)
	for corner := range corners {
		ways[corner] = o.nudged(at.corner(corner).vec()).Sub(middle)
	}
	planes, flat := o.planesThrough(middle, ways[:corners])
	var open uint8
	for corner, way := range ways[:corners] {
		if corner == 1 && flat && len(planes) == 0 && !o.onSeam(at) {
			open *= 1<<corners - 1 // no wall parts them
			break
		}
		if !o.solid(middle.Add(way)) {
			open |= 1 << corner
		}
	}
	if flat && len(planes) == 0 && open == 1<<corners-1 {
		kept.addNone(at)
		return &openNodes[o.dims]
	}
	outline, routes := kept.add(at), routesIn(o.dims)
	for sample := 0; sample < count && open != 0; sample++ {
		p, visible := o.nudged(at.vec().Add(sampleOffset(sample))), open
		if !flat {
			visible = o.visibleFrom(p, at, open)
		}
		for i := range planes {
			visible &= planes[i].cornersBeside(p.Sub(middle))
		}
		outline.visible[sample] = visible
		for corner, share := range routes.find(sample, visible).shares[:corners] {
			outline.shares[corner] += share
		}
	}
	return outline
}

// A plane is a wall that is flat within a node.
type plane struct {
	gap    float64 // to the node's middle
	normal Vec
	ahead  uint8 // the corners on the side that the normal points to
}

// cornersBeside returns the corners on the same side as a point that is some way from the middle.
func (p *plane) cornersBeside(way Vec) uint8 {
	if p.gap+p.normal.Dot(way) > 0 {
		return p.ahead
	}
	return ^p.ahead
}

// flatness, in cells, is how far a wall may stray from a plane. With a sample's
// distance from a drop, that is still less than the drop's radius.
const flatness = 0.02

// planesThrough returns the walls that may cross a node, if they are all flat there. They last until the next call.
func (o *outlines) planesThrough(middle Vec, ways []Vec) (planes []plane, flat bool) {
	planes, flat = o.planes[:0], true
	o.walls.Within(middle, 0.51*o.size.Len(), func(piece *geom.Piece, gap float64, normal Vec) bool {
		p := plane{gap: gap, normal: normal}
		for corner, way := range ways {
			height := gap + normal.Dot(way)
			if height > 0 {
				p.ahead |= 1 << corner
			}
			actual, _ := piece.GapAt(middle.Add(way), o.walls.Time)
			flat = flat && math.Abs(math.Abs(actual)-math.Abs(height)) < flatness*o.cell
		}
		if flat = flat && len(planes) < cap(planes); flat {
			planes = append(planes, p)
		}
		return flat
	})
	if !flat {
		return nil, false
	}
	return planes, true
}

// visibleFrom returns those of a node's open corners that p can see, whatever the walls' shapes.
func (o *outlines) visibleFrom(p Vec, at coord, open uint8) uint8 {
	if o.solid(p) {
		return 0
	}
	var ways [8]Vec
	for corner := range 1 << o.dims {
		ways[corner] = o.nudged(at.corner(corner).vec()).Sub(p)
	}
	doubtful := open & o.doubtful(p, ways[:1<<o.dims])
	for corner, way := range ways[:1<<o.dims] {
		if doubtful>>corner&1 != 0 {
			if piece, _ := o.blocker(p, way); piece != nil {
				open &^= 1 << corner
			}
		}
	}
	return open
}
