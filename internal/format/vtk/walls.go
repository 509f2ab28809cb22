package vtk

import (
	"io"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// walls is the surfaces of a world's bounds and colliders.
type walls struct {
	mesher
	parts []part
	pose  uint64 // a digest of where the colliders were when last followed
}

// A part is a collider, or the bounds.
type part struct {
	index   int // among the colliders; -1 for the bounds
	handle  mote.ColliderHandle
	corners []fmath.Vec
	isMesh  bool
	copies  []mote.Transform
}

func newWalls(world *mote.World, stage fmath.Box) *walls {
	config := world.Config()
	w := &walls{mesher: mesher{dims: config.Dimensions, yDown: config.YAxis == mote.YDown, stage: stage}}
	if b := config.Bounds; b != nil {
		bounds := part{index: -1, copies: []mote.Transform{{Axes: [3]mote.Vec{{X: 1}, {Y: 1}, {Z: 1}}}}}
		for axis, edge := range b.Edge {
			if edge == mote.EdgeWall || edge == "" {
				bounds.corners = append(bounds.corners, w.faces(stage, collide.Rotation(fmath.Vec{}), axis)...)
			}
		}
		w.parts = append(w.parts, bounds)
	}
	index := 0
	for handle, collider := range world.Colliders() {
		_, isMesh := collider.Shape.(mote.Mesh)
		w.parts = append(w.parts, part{index: index, handle: handle, corners: w.shape(collider.Shape), isMesh: isMesh})
		index++
	}
	return w
}

// exist reports whether the world ever has a wall.
func (w *walls) exist() bool {
	return slices.ContainsFunc(w.parts, func(p part) bool { return len(p.corners) > 0 })
}

// follow moves the colliders to where they are now, and reports whether any has changed.
func (w *walls) follow(world *mote.World) (changed bool) {
	var pose uint64
	for i := range w.parts {
		p := &w.parts[i]
		if p.index < 0 {
			continue
		}
		p.copies = slices.AppendSeq(p.copies[:0], world.ColliderTransforms(p.handle))
		pose = fmath.Mix(pose + uint64(len(p.copies)) + 1)
		for _, move := range p.copies {
			for _, v := range [...]mote.Vec{move.Axes[0], move.Axes[1], move.Axes[2], move.Origin} {
				for axis := range 3 {
					pose = fmath.Mix(pose + math.Float64bits(fmath.Vec(v).Axis(axis)+0)) // adding 0 makes -0 into 0
				}
			}
		}
	}
	changed = pose != w.pose
	w.pose = pose
	return changed
}

func (w *walls) write(out io.Writer) error {
	runs := make([]cellRun, len(w.parts))
	for i, p := range w.parts {
		corners := 2 * (w.dims - 1)
		if p.isMesh {
			corners = 3
		}
		runs[i] = cellRun{len(p.corners) / corners * len(p.copies), corners}
	}
	points, cells := totals(runs)
	v := startVTU(out, points, cells)
	v.line(`<PointData Scalars="radius">`)
	v.noRadii(points)
	v.line("</PointData>\n<CellData>")
	v.data("collider", "Int64", 1, cells, func() {
		for i, p := range w.parts {
			for range runs[i].cells {
				v.whole(int64(p.index))
			}
		}
	})
	v.line("</CellData>\n<Points>")
	v.data("position", "Float32", 3, points, func() {
		for _, p := range w.parts {
			for _, move := range p.copies {
				for _, corner := range p.corners {
					at := move.Apply(mote.Vec(corner))
					v.single(float32(at.X))
					v.single(float32(at.Y))
					v.single(float32(at.Z))
				}
			}
		}
	})
	v.line("</Points>")
	return v.finish(runs...)
}
