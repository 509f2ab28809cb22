package scenery

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// isOpaqueMesh reports whether the collider is a mesh with an opaque colour of its own. Any other mesh is glass, so that what it holds shows.
func (p *Collider) isOpaqueMesh() bool {
	return p.Shape.Kind == collide.Mesh && p.Color != nil && p.Color.A == math.MaxUint8
}

// eachMeshHit calls visit wherever a ray passes through a mesh, up to some depth. Visit returns the greatest depth that is still of interest.
func (rc *rayCaster) eachMeshHit(b *body, ray fmath.Vec, deepest float64, visit func(hit) float64) {
	way := fmath.Vec{X: ray.Dot(b.Axes[0]), Y: ray.Dot(b.Axes[1]), Z: ray.Dot(b.Axes[2])}
	near := rc.cam.Near()
	b.Mesh.Along(b.eye, way, near, deepest, func(t *collide.Triangle) float64 {
		// The ray passes on the same side of all three edges. Neighbours work out their common edge alike, so no ray slips between them.
		p := t.Corners[0].Sub(b.eye)
		q := t.Corners[1].Sub(b.eye)
		r := t.Corners[2].Sub(b.eye)
		first := p.Cross(q).Dot(way)
		second := q.Cross(r).Dot(way)
		third := r.Cross(p).Dot(way)
		if min(first, second, third) < 0 && max(first, second, third) > 0 {
			return deepest
		}
		if depth := p.Dot(t.Normal) / way.Dot(t.Normal); depth > near && depth < deepest {
			facing := t.Normal.Scale(-math.Copysign(1, way.Dot(t.Normal)))
			deepest = visit(hit{body: b, depth: depth, face: octant(facing), normal: b.Direction(facing)})
		}
		return deepest
	})
}

// octant returns which of eight directions a normal is nearest to, so that a sharp edge of a mesh is antialiased
// as any other is.
func octant(normal fmath.Vec) (way int) {
	for axis := range 3 {
		if normal.Axis(axis) > 0.3 {
			way |= 1 << axis
		}
	}
	return way
}

// intersectMesh returns the nearer of a hit and the first on a mesh.
func (rc *rayCaster) intersectMesh(b *body, ray fmath.Vec, nearest hit) hit {
	rc.eachMeshHit(b, ray, nearest.depth, func(h hit) float64 {
		nearest = h
		return h.depth
	})
	return nearest
}

// blendGlassMesh lays a glass mesh over what a ray has seen. Its layers have one colour, so their order does not matter.
func (rc *rayCaster) blendGlassMesh(seen *raySample, b *body, ray fmath.Vec, deepest float64) {
	var buffer [16]float64
	depths := buffer[:0]
	rc.eachMeshHit(b, ray, deepest, func(h hit) float64 {
		isSame := func(depth float64) bool { return math.Abs(depth-h.depth) < 1e-9*depth } // on an edge, both neighbours are met
		if !slices.ContainsFunc(depths, isSame) {
			depths = append(depths, h.depth)
			seen.color = rc.shadeMesh(&h, ray).Over(seen.color)
			seen.surfaces += b.number*8191 + h.face
		}
		if len(depths) == len(buffer) {
			return 0
		}
		return deepest
	})
}

// shadeMesh shades an opaque mesh as the flat face of a solid, and a glass one as frosted.
func (rc *rayCaster) shadeMesh(h *hit, ray fmath.Vec) raster.Color {
	if !h.body.glass {
		return h.body.color.Shade(float32(rc.light(h.normal, h.depth)))
	}
	toEye, _ := ray.Neg().Unit()
	grazing := 1 - h.normal.Dot(toEye)
	return h.body.color.Fade(float32(0.02 + 0.07*max(0, h.normal.Dot(rc.toLight)) + 0.12*grazing*grazing*grazing))
}

// creases adds the rims and sharp edges of a mesh, unless it is so rough that they would hide it.
func (w *wires) creases(shape *collide.Shape, c raster.Color) {
	const mostCreases, mostPieces = 20_000, 32
	if len(shape.Mesh.Creases) > mostCreases {
		return
	}
	for _, ends := range shape.Mesh.Creases {
		from, along := shape.Center.Add(shape.Direction(ends[0])), shape.Direction(ends[1].Sub(ends[0]))
		pieces := int(min(math.Ceil(mostPieces*along.Len()/shape.Half.Len()/2), mostPieces))
		w.curve(max(pieces, 1), c, func(t float64) fmath.Vec { return from.AddScaled(along, t) })
	}
}

// Meshes returns the meshes that are drawn, each once. A Body refers to its place among them.
func (s *Scenery) Meshes() (meshes []*collide.Triangles) {
	for i := range s.Colliders {
		if mesh := s.Colliders[i].Shape.Mesh; mesh != nil && !s.Colliders[i].Hidden() && !slices.Contains(meshes, mesh) {
			meshes = append(meshes, mesh)
		}
	}
	return meshes
}

// AddMeshes gives the outline the corners of each mesh's triangles, as little-endian float32.
func (o *Outline) AddMeshes(meshes []*collide.Triangles) {
	o.Meshes = make([][]byte, len(meshes))
	for i, mesh := range meshes {
		for _, t := range mesh.All {
			for _, corner := range t.Corners {
				for _, x := range corner.Floats() {
					o.Meshes[i] = binary.LittleEndian.AppendUint32(o.Meshes[i], math.Float32bits(x))
				}
			}
		}
	}
}
