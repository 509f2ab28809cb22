package sim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/fmath"
)

// savedBonds is a bond.List, as columns.
type savedBonds struct {
	Kind      []uint8      `key:"kind"`
	A         []uint64     `key:"a"`
	B         []uint64     `key:"b"`
	Via       []uint64     `key:"via"`
	Length    []float32    `key:"length"`
	Stiffness []float32    `key:"stiffness"`
	Strength  []float32    `key:"strength"`
	Damping   []float32    `key:"damping"`
	Bend      []float32    `key:"bend"`
	Tension   []float32    `key:"tension"`
	Excess    []float32    `key:"excess"`
	Pins      []bond.Pin   `key:"pins"`
	Jumped    bool         `key:"jumped"`
	Groups    []savedGroup `key:"groups"`
	Tuning    float64      `key:"tuning"`
}

type savedGroup struct {
	Kind  uint8   `key:"kind"`
	First uint64  `key:"first"`
	Sites []int32 `key:"sites"` // It has three values for each ball.
}

func saveBonds(l *bond.List) (saved savedBonds) {
	saved.Tuning = l.Tuning
	saved.Pins = l.Pins
	saved.Jumped = l.Jumped
	for i := range l.Bonds {
		b := &l.Bonds[i]
		saved.Kind = append(saved.Kind, uint8(b.Kind))
		saved.A = append(saved.A, b.A)
		saved.B = append(saved.B, b.B)
		saved.Via = append(saved.Via, b.Via)
		saved.Length = append(saved.Length, b.Length)
		saved.Stiffness = append(saved.Stiffness, b.Stiffness)
		saved.Strength = append(saved.Strength, b.Strength)
		saved.Damping = append(saved.Damping, b.Damping)
		saved.Bend = append(saved.Bend, b.Bend)
		saved.Excess = append(saved.Excess, b.Excess)
		saved.Tension = append(saved.Tension, b.Tension)
	}
	for _, g := range l.Groups {
		group := savedGroup{Kind: uint8(g.Kind), First: g.First}
		for _, site := range g.Sites {
			group.Sites = append(group.Sites, site[:]...)
		}
		saved.Groups = append(saved.Groups, group)
	}
	return saved
}

// load returns the list. Its bonds may name balls that are gone, as they may in any world.
func (saved *savedBonds) load(w *World) (l bond.List, err error) {
	n := len(saved.Kind)
	lengths := []int{len(saved.A), len(saved.B), len(saved.Via), len(saved.Length), len(saved.Stiffness), len(saved.Strength), len(saved.Damping), len(saved.Bend), len(saved.Tension), len(saved.Excess)}
	if slices.Min(lengths) != n || slices.Max(lengths) != n {
		return l, errors.New("its columns differ in length")
	}
	if n > bond.Most {
		return l, fmt.Errorf("it has %d, and a world holds at most %d", n, bond.Most)
	}
	if saved.Tuning >= 1 {
		l.Tuning = saved.Tuning
	}
	var next uint64
	for i := range saved.Groups {
		g := saved.Groups[i].load()
		if g == nil || g.First < next || g.First > MaxCount {
			return l, fmt.Errorf("groups.%d: it holds an impossible value", i)
		}
		next = g.First + uint64(len(g.Sites))
		l.Groups = append(l.Groups, g)
	}
	for i, kind := range saved.Kind {
		b := bond.Bond{
			Kind: bond.Kind(kind), A: saved.A[i], B: saved.B[i], Via: saved.Via[i], Length: saved.Length[i], Stiffness: saved.Stiffness[i],
			Strength: saved.Strength[i], Damping: saved.Damping[i], Bend: saved.Bend[i], Tension: saved.Tension[i], Excess: saved.Excess[i],
		}
		if !isPossibleBond(&l, &b) {
			return l, fmt.Errorf("%d: it holds an impossible value", i)
		}
		l.Bonds = append(l.Bonds, b)
	}
	for i, pin := range saved.Pins {
		if i > 0 && pin.Ball <= saved.Pins[i-1].Ball || w.checkVector("anchor", pin.Anchor, 4) != nil {
			return l, fmt.Errorf("pins.%d: it holds an impossible value", i)
		}
	}
	l.Pins = saved.Pins
	l.Jumped = saved.Jumped
	l.Edited()
	return l, nil
}

// load returns the group, or nil if no placement could have made it.
func (saved *savedGroup) load() *bond.Group {
	const widest = 1 << 30
	g := &bond.Group{Kind: bond.Kind(saved.Kind), First: saved.First}
	if g.Kind < bond.Rope || g.Kind > bond.SoftBody || len(saved.Sites)%3 != 0 {
		return nil
	}
	for site := range slices.Chunk(saved.Sites, 3) {
		if slices.Min(site) < 0 || slices.Max(site) > widest {
			return nil
		}
		g.Sites = append(g.Sites, bond.Site(site))
	}
	return g
}

func isPossibleBond(l *bond.List, b *bond.Bond) bool {
	for _, x := range [...]float32{b.Length, b.Stiffness, b.Strength, b.Damping, b.Bend, fmath.Abs32(b.Excess)} {
		if !(x >= 0 && x <= math.MaxFloat32) {
			return false
		}
	}
	if b.Kind > bond.Brace || b.A == b.B {
		return false
	}
	group := l.GroupOf(b.A)
	return b.Kind == bond.Gone || b.Kind == bond.Single || group != bond.None && l.Groups[group].Holds(b.B)
}
