package collide

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A Skin is what walls that touch must agree on: the width of a piece's skin, and the size of its coordinates.
//
// Once they have joined, colliders keep their skins when others leave. Otherwise removing one box of a long floor would
// have to search all of it. So a world keeps them in its state.
type Skin struct {
	Width float64 `key:"width"`
	Size  float64 `key:"size"`
}

// Skin returns the skin of the piece.
func (c *Piece) Skin() Skin { return Skin{c.skin, c.size} }

// IsPlane reports whether the piece has no bounds.
func (c *Piece) IsPlane() bool { return c.form >= plane }

// FaceSkins is the skins of the faces of the bounds, by their keys.
type FaceSkins [6]Skin

// FaceSkins returns the skins that the faces of the bounds have.
func (w *Walls) FaceSkins() (skins FaceSkins) {
	for i := range w.boundsPieces {
		skins[w.pieces[i].Key] = w.pieces[i].Skin()
	}
	return skins
}

// SkinOf returns the skin of a fixed collider that has joined the others, or zero if it is not there.
func (w *Walls) SkinOf(serial uint64) Skin {
	for leaf := range w.leavesOf(serial) {
		return leaf.Skin()
	}
	return Skin{}
}

// JoinNear is joinSkins for one new collider. It changes nothing, but returns the skin that the collider is to have,
// and a leaf of each other wall that must then have it too. It does not look past a plane.
func (w *Walls) JoinNear(serial uint64) (skin Skin, raised []*Piece) {
	ownSize := 0.0
	for leaf := range w.leavesOf(serial) {
		skin.Width = max(skin.Width, leaf.skin)
		ownSize = max(ownSize, leaf.size)
	}
	w.touching(serial, func(_, other *Piece) { skin = Skin{max(skin.Width, other.skin), max(skin.Size, other.size)} })
	// Half the size is as good, so that a level that grows at one end raises the rest only when it has doubled.
	if ownSize > 2*skin.Size {
		skin.Size = ownSize
	}
	var seen map[uint64]bool
	raise := func(other *Piece) {
		if other.Collider == serial || other.Skin() == skin || seen[other.Collider] {
			return
		}
		if seen == nil {
			seen = map[uint64]bool{}
		}
		seen[other.Collider] = other.Collider != 0 // Each face of the bounds has a skin of its own.
		raised = append(raised, other)
	}
	w.touching(serial, func(_, other *Piece) { raise(other) })
	for i := 0; i < len(raised) && !raised[i].IsPlane(); i++ {
		w.touching(raised[i].Collider, func(own, other *Piece) {
			if other.Skin() == own.Skin() {
				raise(other)
			}
		})
	}
	return skin, raised
}

// touching calls visit for each leaf of a collider that has bounds, with each leaf of another that it may touch.
func (w *Walls) touching(serial uint64, visit func(own, other *Piece)) {
	for own := range w.leavesOf(serial) {
		box := own.bounds()
		for _, i := range w.unbounded {
			if wall := &w.pieces[i]; wall.form == plane && wall.mayEnter(&box) && own.touches(wall) {
				visit(own, wall)
			}
		}
		for l := range w.layers() {
			l.leavesIn(&box, func(i int32) bool {
				if other := &l.pieces[i]; other.Collider != serial && own.touches(other) {
					visit(own, other)
				}
				return true
			})
		}
	}
}

// mayEnter reports whether a plane may enter a box. The box counts twice its size, which covers any rounding.
func (c *Piece) mayEnter(box *fmath.Box) bool {
	gap, normal := c.Gap(box.Center())
	return gap <= box.Size().Dot(normal.Abs())
}

// touches reports whether either of two leaves, whose boxes meet, has a corner on the other. A compound counts as its box.
func (c *Piece) touches(other *Piece) bool {
	hasCornerOn := func(a, b *Piece) bool {
		return slices.ContainsFunc(slices.Collect(a.corners()), func(corner Vec) bool {
			gap, _ := b.Gap(corner)
			return gap <= a.skin
		})
	}
	return c.compound != nil || other.compound != nil || hasCornerOn(c, other) || hasCornerOn(other, c)
}
