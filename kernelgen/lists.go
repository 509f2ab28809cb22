package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// These are the two ways in which a kernel reports rows.

// A groupList fills a []kernel.Group. It suits rows that are rare.
type groupList struct {
	k      *Kernel
	groups Ref
	count  simd.Var[Index]
}

func newGroupList(k *Kernel, groups Ref) groupList {
	return groupList{k, groups, simd.NewVar(k.Index(0))}
}

// add lists the rows whose bits are set, as candidates to meet the row with.
//
// It branches, where a conditional move would do, because processors that are set
// not to speculate past a store would stall every later load until its address is known.
func (g groupList) add(with any, rows Rows, bits Index) {
	g.k.Block(func(doneIf func(Condition)) {
		doneIf(bits.Equal(0))
		count := g.count.Get()
		if rows.Lanes < kernel.Lanes { // a list has room for a group for each Lanes rows, so fewer must share one
			g.k.Block(func(apartIf func(Condition)) {
				apartIf(count.Equal(0))
				last := g.groups.At(count.Sub(1))
				shift, mask := rows.First.Sub(last.Field("Base").Index()), last.Field("Mask").Index()
				apartIf(last.Field("With").Index().Equal(with).Not())
				apartIf(shift.Within(32 - rows.Lanes).Not())
				apartIf(mask.ShiftRight(shift).Greater(0))
				last.Field("Mask").Store(mask.Or(bits.ShiftLeft(shift)))
				doneIf(simd.Always)
			})
		}
		group := g.groups.At(count)
		group.Field("With").Store(with)
		group.Field("Base").Store(rows.First)
		group.Field("Mask").Store(bits)
		g.count.Set(count.Add(1))
	})
}

// addLikely is add without a branch, for bits that are set about as often as not. The list needs room for a group for each call.
func (g groupList) addLikely(with any, rows Rows, bits Index) {
	group := g.groups.At(g.count.Get())
	group.Field("With").Store(with)
	group.Field("Base").Store(rows.First)
	group.Field("Mask").Store(bits)
	g.count.Set(g.count.Get().Add(bits.Min(1)))
}

// A selection is the rows that a kernel goes on with. It marks those that it drops, each in a kernel.Marks that was clear.
type selection struct {
	k      *Kernel
	rows   Rows // the first is a multiple of their number
	exitIf func(Condition)
	kept   Mask // a single row needs none, since dropping it leaves the block
}

// eachSelection is Kernel.Each, for a body that drops rows.
func eachSelection(k *Kernel, n Index, body func(s *selection)) {
	k.Each(n, func(i Rows) {
		k.Block(func(exitIf func(Condition)) { body(&selection{k: k, rows: i, exitIf: exitIf}) })
	})
}

// keep drops the rows where a mask is false.
func (s *selection) keep(m Mask, dropped Ref) {
	merge := func(bits Index) {
		eight := dropped.At(s.rows.First.ShiftRight(3))
		eight.Store(eight.Index().Or(bits.ShiftLeft(s.rows.First.And(7))))
	}
	if s.rows.Lanes == 1 {
		s.k.If(m.Any().Not(), func() {
			merge(s.k.Index(1))
			s.exitIf(simd.Always)
		})
		return
	}
	bits := m.Bits().Xor(1<<s.rows.Lanes - 1)
	if s.kept.Lanes() > 0 {
		bits = s.kept.AndNot(m).Bits()
	}
	s.kept = s.kept.And(m)
	if s.rows.Lanes < 8 {
		merge(bits)
	}
	for n := range s.rows.Lanes / 8 {
		dropped.At(s.rows.First.ShiftRight(3).Add(n)).Store(bits.ShiftRight(8 * n))
	}
}

// store writes the rows that are kept to their places in some columns.
func (s *selection) store(columns Axes, v Vec) {
	s.k.Block(func(doneIf func(Condition)) {
		if s.rows.Lanes > 1 {
			s.k.If(s.kept.Bits().Less(1<<s.rows.Lanes-1), func() {
				columns.StoreWhere(s.kept, v)
				doneIf(simd.Always)
			})
		}
		columns.Store(v)
	})
}
