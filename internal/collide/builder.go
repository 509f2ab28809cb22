package collide

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A Builder makes walls. It takes from earlier walls the trees of the colliders that have not changed, so it
// costs only the changed colliders, the grids and the tree over all of them. What it makes depends on the colliders alone,
// never on the earlier walls. They come in order of serial. No shape but a grid may change once it has been given to a builder.
type Builder struct {
	// KeepSkins leaves each collider the skin that it is given, or its own. Otherwise walls that touch get the thickest of theirs.
	KeepSkins bool
	FaceSkins FaceSkins

	compounds  map[colliderKey][]*compound // which may differ in their skins
	kinematics map[colliderKey]*Kinematic
}

type colliderKey struct {
	serial uint64
	copy   int
}

func (k colliderKey) compare(other colliderKey) int {
	return cmp.Or(cmp.Compare(k.serial, other.serial), cmp.Compare(k.copy, other.copy))
}

func (c *Collider) key() colliderKey { return colliderKey{c.Serial, c.Copy} }

// equals reports whether two colliders certainly have the same pieces, and act on the same materials.
func (c Collider) equals(other Collider) bool {
	a, b := c.Shape, other.Shape
	sameShape := a == b || a.Kind == b.Kind && a.Hollow == b.Hollow && len(a.Points) > 0 && slices.Equal(a.Points, b.Points)
	sameFilter := (c.Only == nil) == (other.Only == nil) && slices.Equal(c.Only, other.Only)
	return sameShape && sameFilter && c.key() == other.key() &&
		c.Restitution == other.Restitution && c.Friction == other.Friction && c.MeasuresForce == other.MeasuresForce && c.Traits == other.Traits
}

// NewBuilder returns a builder that reuses parts of some walls, which may be nil. The old and the new walls
// may then share kinematic colliders, so they must belong to the same world.
func NewBuilder(previous *Walls) *Builder {
	b := &Builder{compounds: map[colliderKey][]*compound{}, kinematics: map[colliderKey]*Kinematic{}}
	if previous == nil {
		return b
	}
	for _, w := range append([]*Walls{previous}, previous.ofMaterial...) {
		for _, c := range w.compounds {
			if !c.isGrid() {
				b.keep(c)
			}
		}
	}
	for _, k := range previous.kinematics {
		if k.sources[0].Shape.Kind != Grid {
			b.kinematics[k.sources[0].key()] = k
		}
	}
	return b
}

func (b *Builder) keep(c *compound) {
	if key := c.source.key(); !slices.Contains(b.compounds[key], c) {
		b.compounds[key] = append(b.compounds[key], c)
	}
}

// NewWalls indexes fixed colliders in space from scratch, beside those that move.
func NewWalls(space *Space, bounds Surface, colliders []Collider, kinematics ...*Kinematic) *Walls {
	return NewBuilder(nil).Walls(space, bounds, colliders, kinematics...)
}

// Kinematic is NewKinematic, unless the earlier walls had a group of the same colliders.
func (b *Builder) Kinematic(dims int, colliders []Collider) *Kinematic {
	if k := b.kinematics[colliders[0].key()]; k != nil && slices.EqualFunc(k.sources, colliders, Collider.equals) {
		return k
	}
	return NewKinematic(dims, colliders)
}

// Walls indexes fixed colliders in space, beside those that move.
func (b *Builder) Walls(space *Space, bounds Surface, colliders []Collider, kinematics ...*Kinematic) *Walls {
	w := index(space, bounds, colliders, b)
	w.kinematics = kinematics
	for i := range colliders {
		w.filters.add(colliders[i].Serial, colliders[i].Only)
	}
	for _, k := range kinematics {
		w.filters.add(k.sources[0].Serial, k.sources[0].Only)
	}
	if w.filters.sets == nil {
		return w
	}
	// Every material meets a wall with the same skin.
	if !b.KeepSkins {
		colliders = slices.Clone(colliders)
		for i := range colliders {
			colliders[i].Skin = w.SkinOf(colliders[i].Serial)
		}
		b = &Builder{KeepSkins: true, FaceSkins: w.FaceSkins(), compounds: b.compounds}
	}
	// Materials that meet the same colliders share an index. The last is for those that no filter names.
	for material := range w.filters.materials() + 1 {
		var own *Walls
		for other := 0; other < material && own == nil; other++ {
			if !w.filters.separate(other, material) {
				own = w.ofMaterial[other]
			}
		}
		if own == nil {
			own = index(space, bounds, slices.DeleteFunc(slices.Clone(colliders), func(c Collider) bool { return !meets(c.Only, material) }), b)
			own.kinematics = slices.DeleteFunc(slices.Clone(kinematics), func(k *Kinematic) bool { return !meets(k.sources[0].Only, material) })
		}
		w.ofMaterial = append(w.ofMaterial, own)
	}
	return w
}

// index indexes colliders in space, whatever materials they act on. With a nil builder, only grids become compounds.
func index(space *Space, bounds Surface, colliders []Collider, b *Builder) *Walls {
	w := &Walls{Space: *space, Safe: space.Box, Busy: fmath.EmptyBox(), movingBusy: fmath.EmptyBox(), unmapped: fmath.EmptyBox()}
	w.oneWayBusy = fmath.EmptyBox()
	var options Builder
	if b != nil {
		options = *b
	}
	w.addBounds(bounds, &options.FaceSkins)
	w.boundsPieces = len(w.pieces)
	w.pieces = slices.Grow(w.pieces, len(colliders))
	for i := range colliders {
		c, first := &colliders[i], len(w.pieces)
		w.pieces = b.appendLeaves(w.pieces, c)
		for k := first; k < len(w.pieces) && c.Skin != (Skin{}); k++ {
			w.pieces[k].skin, w.pieces[k].size = c.Skin.Width, c.Skin.Size
		}
		if c.Shape.Solid() && c.Shape.Kind != Plane {
			w.solids = append(w.solids, solid{c.key(), c.Shape, boundsOf(c, w.pieces), c.Traits.OneWay != Vec{}})
		}
		if c.Traits.OneWay != (Vec{}) {
			w.oneWayBusy = w.oneWayBusy.Union(c.Shape.Bounds().Grow(c.Skin.Width))
		}
	}
	w.buildSolidTree()
	for i := range w.pieces {
		if w.pieces[i].form >= plane {
			w.unbounded = append(w.unbounded, int32(i))
		}
	}
	w.build(space.Dims)
	thickened := !options.KeepSkins && (len(colliders) > 1 || len(w.unbounded) > 0) && w.joinSkins()
	w.simplePieces = len(w.pieces)
	for i := range w.pieces {
		if leaf := &w.pieces[i]; leaf.compound != nil {
			leaf.compound = b.withSkin(leaf.compound, leaf.skin, leaf.size)
			w.compounds = append(w.compounds, leaf.compound)
			w.simplePieces += leaf.compound.count()
			if c := leaf.compound; c.grid != nil { // Its inside is that of the tiles that follow edits.
				at, _ := slices.BinarySearchFunc(w.solids, c.source.key(), solid.compare)
				w.solids[at].shape = &c.grid.shape
			}
		}
	}
	if thickened {
		w.refit(space.Dims)
	}
	if w.bounded != nil {
		w.Busy = w.bounded[0].box
	}
	for _, i := range w.unbounded {
		w.exclude(&w.pieces[i])
	}
	w.fixedBusy = w.Busy
	return w
}

// appendLeaves appends the pieces of a collider, or one compound for all of them.
func (b *Builder) appendLeaves(pieces []Piece, c *Collider) []Piece {
	if c.Shape.Kind == Grid {
		return append(pieces, gridLeaf(c))
	}
	if b == nil {
		return c.split(pieces)
	}
	for _, known := range b.compounds[c.key()] {
		if known.source.equals(*c) {
			return append(pieces, known.leaf())
		}
	}
	first := len(pieces)
	pieces = c.split(pieces)
	if len(pieces)-first < leastCompoundPieces {
		return pieces
	}
	made := newCompound(c, pieces[first:])
	b.keep(made)
	return append(pieces[:first], made.leaf())
}

// boundsOf returns the box round a collider whose leaves are the last of some. A compound spares a look at every corner.
func boundsOf(c *Collider, leaves []Piece) fmath.Box {
	if last := len(leaves) - 1; last >= 0 && leaves[last].compound != nil && leaves[last].compound.source.key() == c.key() {
		return leaves[last].compound.whole
	}
	return c.Shape.Bounds()
}

// withSkin returns a compound of the same collider as c, whose pieces have that skin and size.
func (b *Builder) withSkin(c *compound, skin, size float64) *compound {
	if b == nil {
		return c.withSkin(skin, size)
	}
	for _, known := range b.compounds[c.source.key()] {
		if known.hasSkin(skin, size) && known.source.equals(c.source) {
			return known
		}
	}
	made := c.withSkin(skin, size)
	b.keep(made)
	return made
}
