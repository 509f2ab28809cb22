package mote

import (
	"errors"
	"math"

	"github.com/mote-engine/mote/internal/contact"
)

// savedContacts is the contact solver's warm start. Each owner has the next Count contacts.
type savedContacts struct {
	Stiffness int     `key:"stiffness"`
	Overlap   float64 `key:"overlap"`

	Owner  []uint64 `key:"owner"`
	Packed []byte   `key:"packed"`
	Count  []uint32 `key:"count"`

	Other     []uint64  `key:"other"`
	Normal    []float32 `key:"normal"`
	Turn      []float32 `key:"turn"` // three for each
	Roll      []float32 `key:"roll"` // likewise
	Allowance []float32 `key:"allowance"`
}

func saveContacts(s *contact.State) savedContacts {
	c := savedContacts{Stiffness: s.Stiffness, Overlap: s.Overlap}
	for _, owner := range s.Owners {
		before, packed := len(c.Other), byte(0)
		for at := owner.First; at != 0; at = s.Memories[at-1].Next {
			m := &s.Memories[at-1]
			c.Other, c.Normal, c.Allowance = append(c.Other, m.Other), append(c.Normal, m.Normal), append(c.Allowance, m.Allowance)
			c.Turn, c.Roll = append(c.Turn, m.Turn[:]...), append(c.Roll, m.Roll[:]...)
		}
		if owner.Packed {
			packed = 1
		}
		c.Owner, c.Packed, c.Count = append(c.Owner, owner.ID), append(c.Packed, packed), append(c.Count, uint32(len(c.Other)-before))
	}
	return c
}

func (c *savedContacts) load() (contact.State, error) {
	const mostSubsteps, most = 1024, math.MaxFloat32
	s, n, total := contact.State{Stiffness: c.Stiffness, Overlap: c.Overlap}, len(c.Other), uint64(0)
	for _, count := range c.Count {
		total += uint64(count)
	}
	if len(c.Packed) != len(c.Owner) || len(c.Count) != len(c.Owner) || total != uint64(n) || total > math.MaxInt32 ||
		len(c.Normal) != n || len(c.Allowance) != n || len(c.Turn) != 3*n || len(c.Roll) != 3*n {
		return s, errors.New("a column is missing or has the wrong length")
	}
	if c.Stiffness < 0 || c.Stiffness > mostSubsteps || math.IsNaN(c.Overlap) ||
		!within(c.Normal, -most, most) || !within(c.Turn, -most, most) || !within(c.Roll, -most, most) || !within(c.Allowance, 0, most) {
		return s, errors.New("a column holds an impossible value")
	}
	s.Owners, s.Memories = make([]contact.Owner, len(c.Owner)), make([]contact.Memory, n)
	at := 0
	for i, id := range c.Owner {
		s.Owners[i] = contact.Owner{ID: id, Packed: c.Packed[i] != 0}
		link := &s.Owners[i].First
		for range c.Count[i] {
			s.Memories[at] = contact.Memory{
				Other: c.Other[at], Normal: c.Normal[at], Allowance: c.Allowance[at], Turn: [3]float32(c.Turn[3*at:]), Roll: [3]float32(c.Roll[3*at:]),
			}
			*link = int32(at + 1)
			link = &s.Memories[at].Next
			at++
		}
	}
	return s, nil
}
