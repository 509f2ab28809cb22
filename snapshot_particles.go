package mote

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

// A savedGroup is one store, in row order. It is the balls, the stuck
// particles, or those of one other material or one local emitter.
type savedGroup struct {
	Owner savedOwner `key:"of"`

	ID       []uint64    `key:"id"`
	Material []uint16    `key:"material"`
	Position [][]float32 `key:"position"`
	Velocity [][]float32 `key:"velocity"`
	Spin     [][]float32 `key:"spin"`
	Radius   []float32   `key:"radius"`
	Mass     []float32   `key:"mass"`
	Flags    []byte      `key:"flags"`
	Touched  []uint32    `key:"touched"`
	Left     []float32   `key:"steps_left"`
	Span     []float32   `key:"steps_in_all"`
	Color    []byte      `key:"color"`
	Pressure []float32   `key:"pressure"`
	Tag      []uint64    `key:"tag"`

	Narrowest float32 `key:"narrowest"`
	Widest    float32 `key:"widest"`
}

type savedOwner struct {
	Balls    bool         `key:"balls"`
	Stuck    bool         `key:"stuck"`
	Material MaterialName `key:"material"`
	Emitter  uint64       `key:"emitter"`
}

func (w *World) storeOwners() map[*particles.Store]savedOwner {
	owners := map[*particles.Store]savedOwner{}
	for i := range w.materials {
		owners[w.materials[i].store] = savedOwner{Material: w.materials[i].Name}
	}
	for i := range w.emitters.entries {
		if e := &w.emitters.entries[i]; e.value.own != nil {
			owners[e.value.own] = savedOwner{Emitter: e.serial}
		}
	}
	owners[w.balls], owners[w.stuck] = savedOwner{Balls: true}, savedOwner{Stuck: true}
	return owners
}

func (w *World) saveGroups() (groups []savedGroup) {
	owners := w.storeOwners()
	for _, s := range w.stores {
		g := savedGroup{
			Owner: owners[s], ID: s.ID, Material: s.Material, Position: s.Pos[:s.Dims], Velocity: s.Vel[:s.Dims], Radius: s.Radius, Mass: s.Mass,
			Flags: converted[byte](s.Flags), Touched: s.Touched, Left: s.Left, Span: s.Span, Pressure: s.Pressure, Tag: s.Tag,
			Narrowest: s.Narrowest, Widest: s.Widest,
		}
		if s.Spin[0] != nil {
			g.Spin = s.Spin[:]
		}
		if s.Color != nil {
			g.Color = make([]byte, 0, 4*s.Len())
		}
		for _, c := range s.Color {
			g.Color = append(g.Color, c.R, c.G, c.B, c.A)
		}
		groups = append(groups, g)
	}
	return groups
}

func converted[To, From ~uint8](from []From) []To {
	if from == nil {
		return nil
	}
	to := make([]To, len(from))
	for i, x := range from {
		to[i] = To(x)
	}
	return to
}

// loadGroups fills the stores that the world's materials and emitters have made, and puts them in order.
func (w *World) loadGroups(groups []savedGroup) error {
	if len(groups) != len(w.stores) {
		return fmt.Errorf("particles: there are %d groups, where its materials and emitters need %d", len(groups), len(w.stores))
	}
	owners, unfilled := w.storeOwners(), map[savedOwner]*particles.Store{}
	for _, s := range w.stores {
		unfilled[owners[s]] = s
	}
	var ids []uint64
	for i := range groups {
		g := &groups[i]
		s := unfilled[g.Owner]
		if s == nil {
			return faultIn("particles", i, errors.New("it belongs to nothing, or to the same as another"))
		}
		delete(unfilled, g.Owner)
		if !g.fill(s) {
			return faultIn("particles", i, errors.New("a column is missing or has the wrong length"))
		}
		if err := w.checkRows(s, g.Owner); err != nil {
			return faultIn("particles", i, err)
		}
		w.stores[i], ids = s, append(ids, s.ID...)
	}
	slices.Sort(ids)
	if n := len(ids); n > w.config.Capacity {
		return fmt.Errorf("particles: there are %d, more than the capacity", n)
	} else if n > 0 && ids[n-1] >= w.emitted || len(slices.Compact(ids)) < n {
		return errors.New("particles: an id is repeated, or has not been given out")
	}
	held := 0
	for _, flags := range w.balls.Flags {
		if w.pinned = w.pinned || flags&particles.Stuck != 0; flags&particles.Held != 0 {
			held++
		}
	}
	w.held = max(w.held, held)
	return nil
}

// fill hands the columns to an empty store, and reports whether they fit it and each other.
func (g *savedGroup) fill(s *particles.Store) bool {
	n, balls := len(g.ID), s.Flags != nil
	axes := func(columns [][]float32, count int) bool {
		return len(columns) == count && !slices.ContainsFunc(columns, func(c []float32) bool { return len(c) != n })
	}
	whole := fits(g.ID, n, true) && fits(g.Material, n, true) && fits(g.Radius, n, true) && fits(g.Mass, n, true) &&
		axes(g.Position, s.Dims) && axes(g.Velocity, s.Dims) && (g.Spin == nil || axes(g.Spin, 3)) &&
		fits(g.Flags, n, balls) && fits(g.Touched, n, balls) && fits(g.Left, n, g.Span != nil) && fits(g.Span, n, g.Left != nil) &&
		fits(g.Color, 4*n, g.Color != nil) && fits(g.Pressure, n, g.Pressure != nil) && fits(g.Tag, n, g.Tag != nil)
	if !whole {
		return false
	}
	s.ID, s.Material, s.Radius, s.Mass, s.Flags, s.Touched = g.ID, g.Material, g.Radius, g.Mass, converted[particles.Flags](g.Flags), g.Touched
	s.Left, s.Span, s.Pressure, s.Tag, s.Narrowest, s.Widest = g.Left, g.Span, g.Pressure, g.Tag, g.Narrowest, g.Widest
	copy(s.Pos[:], g.Position)
	copy(s.Vel[:], g.Velocity)
	copy(s.Spin[:], g.Spin)
	if g.Color != nil {
		s.Color = make([]color.NRGBA, 0, n)
	}
	for c := range slices.Chunk(g.Color, 4) {
		s.Color = append(s.Color, color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]})
	}
	return true
}

// fits reports whether a column has n rows if it is wanted, and is absent if not.
func fits[T any](column []T, n int, wanted bool) bool {
	return (column != nil) == wanted && (column == nil || len(column) == n)
}

// checkRows refuses what no world could hold.
func (w *World) checkRows(s *particles.Store, owner savedOwner) error {
	const slack = 1.001 // for rounding to float32
	inf, most := float32(math.Inf(1)), float32(maxMagnitude*slack)
	vectors := func(v *particles.Vectors, limit float32) bool {
		return !slices.ContainsFunc(v[:], func(axis []float32) bool { return !within(axis, -limit, limit) })
	}
	var least float32
	if owner.Balls || owner.Material != "" && w.material(owner.Material).Kind == Liquid {
		least = 1 / most
	}
	for _, column := range [...]struct {
		key   string
		valid bool
	}{
		{"material", !slices.ContainsFunc(s.Material, func(m uint16) bool { return !w.mayHold(s, owner, m) })},
		{"position", vectors(&s.Pos, most)},
		{"velocity", vectors(&s.Vel, most)},
		{"spin", vectors(&s.Spin, math.MaxFloat32)},
		{"widest", s.Widest >= 0 && s.Widest <= most && s.Narrowest >= 0},
		{"radius", within(s.Radius, max(least, s.Narrowest), min(s.Widest, float32(w.bounds.LargestRadius()*slack)))},
		{"mass", within(s.Mass, minMass/slack, maxMass*slack)},
		{"flags", !slices.ContainsFunc(s.Flags, func(f particles.Flags) bool { return f&^(particles.Held|particles.Sensor|particles.Stuck) != 0 })},
		{"steps_left", within(s.Left, -1, inf)},
		{"steps_in_all", within(s.Span, 0, inf)},
		{"pressure", within(s.Pressure, -inf, inf)},
	} {
		if !column.valid {
			return fmt.Errorf("%s holds an impossible value", column.key)
		}
	}
	return nil
}

// mayHold reports whether particles of a material can be in a store.
func (w *World) mayHold(s *particles.Store, owner savedOwner, material uint16) bool {
	if int(material) >= len(w.materials) {
		return false
	}
	m := &w.materials[material]
	return m.store == s || (owner.Stuck || owner.Emitter != 0) && m.Kind != Ball
}
