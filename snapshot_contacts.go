package mote

import (
	"cmp"
	"errors"
	"math"

	"github.com/mote-engine/mote/internal/solver/contact"
)

// savedContacts is the contact solver's warm start. Each owner has the next Count contacts.
type savedContacts struct {
	Stiffness int     `key:"stiffness"`
	Overlap   float64 `key:"overlap"`
	Seconds   float64 `key:"seconds"` // that the impulses are for; 0 stands for 1

	Owner  []uint64 `key:"owner"`
	Packed []byte   `key:"packed"`
	Count  []uint32 `key:"count"`

	Other     []uint64  `key:"other"` // an owner, or savedWall and a wall's key
	Normal    []float32 `key:"normal"`
	Turn      []float32 `key:"turn"` // three for each
	Roll      []float32 `key:"roll"` // likewise
	Allowance []float32 `key:"allowance"`
}

const savedWall = 1 << 63

func saveContacts(s *contact.State) savedContacts {
	c := savedContacts{Stiffness: s.Stiffness, Overlap: s.Overlap, Seconds: s.Seconds, Owner: s.Owners}
	add := func(other uint64, normal, allowance float32, turn, roll [3]float32) {
		c.Other, c.Normal, c.Allowance = append(c.Other, other), append(c.Normal, normal), append(c.Allowance, allowance)
		for axis := range 3 { // adding 0 gives a zero one sign, whatever the kernels
			c.Turn, c.Roll = append(c.Turn, turn[axis]+0), append(c.Roll, roll[axis]+0)
		}
	}
	walls := s.Walls
	for owner := range s.Owners {
		before, packed := len(c.Other), byte(0)
		for i := s.First[owner]; i < s.First[owner+1]; i++ {
			at := func(column []float32) float32 {
				if len(column) == 0 {
					return 0
				}
				return column[i]
			}
			add(s.Owners[s.Other[i]], s.Normal[i], at(s.InitialOverlap),
				[3]float32{at(s.Turn[0]), at(s.Turn[1]), at(s.Turn[2])}, [3]float32{at(s.Roll[0]), at(s.Roll[1]), at(s.Roll[2])})
		}
		for ; len(walls) > 0 && int(walls[0].Owner) == owner; walls = walls[1:] {
			add(savedWall|walls[0].Key, walls[0].Normal, 0, walls[0].Turn, walls[0].Roll)
		}
		if s.Compressed[owner] {
			packed = 1
		}
		c.Packed, c.Count = append(c.Packed, packed), append(c.Count, uint32(len(c.Other)-before))
	}
	return c
}

func (c *savedContacts) check() error {
	const mostSubsteps, most = 1024, math.MaxFloat32
	n, total := len(c.Other), uint64(0)
	for _, count := range c.Count {
		total += uint64(count)
	}
	if len(c.Packed) != len(c.Owner) || len(c.Count) != len(c.Owner) || total != uint64(n) || total > math.MaxInt32 ||
		len(c.Normal) != n || len(c.Allowance) != n || len(c.Turn) != 3*n || len(c.Roll) != 3*n {
		return errors.New("a column is missing or has the wrong length")
	}
	if c.Stiffness < 0 || c.Stiffness > mostSubsteps || math.IsNaN(c.Overlap) || c.Seconds != 0 && !(c.Seconds > 1/most && c.Seconds < most) ||
		!within(c.Normal, 0, most) || !within(c.Turn, -most, most) || !within(c.Roll, -most, most) || !within(c.Allowance, 0, most) {
		return errors.New("a column holds an impossible value")
	}
	return nil
}

func (c *savedContacts) load(dims int) (contact.State, error) {
	s := contact.State{Stiffness: c.Stiffness, Overlap: c.Overlap}
	if err := c.check(); err != nil || len(c.Owner) == 0 {
		return s, err
	}
	s.Seconds, s.Owners, s.First = cmp.Or(c.Seconds, 1), c.Owner, []int32{0}
	owners := make(map[uint64]int32, len(c.Owner))
	for owner, id := range c.Owner {
		owners[id] = int32(owner)
	}
	if len(owners) < len(c.Owner) {
		return s, errors.New("a ball is listed twice")
	}
	at := 0
	for owner, count := range c.Count {
		for end := at + int(count); at < end; at++ {
			var turn, roll [3]float32
			if c.Normal[at] > 0 {
				turn, roll = [3]float32(c.Turn[3*at:]), [3]float32(c.Roll[3*at:])
			}
			if other, ok := owners[c.Other[at]]; c.Other[at]&savedWall != 0 {
				s.Walls = append(s.Walls, contact.WallImpulse{Key: c.Other[at] &^ savedWall, Owner: int32(owner), Normal: c.Normal[at], Turn: turn, Roll: roll})
			} else if ok {
				s.Other, s.Normal, s.InitialOverlap = append(s.Other, other), append(s.Normal, c.Normal[at]), append(s.InitialOverlap, c.Allowance[at])
				for axis := 2 * (3 - dims); axis < 3; axis++ { // a disc turns about z alone
					s.Turn[axis], s.Roll[axis] = append(s.Turn[axis], turn[axis]), append(s.Roll[axis], roll[axis])
				}
			}
		}
		s.Compressed, s.First = append(s.Compressed, c.Packed[owner] != 0), append(s.First, int32(len(s.Other)))
	}
	return s, nil
}
