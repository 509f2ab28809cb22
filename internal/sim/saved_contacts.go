package sim

import (
	"cmp"
	"errors"
	"math"

	"github.com/mote-engine/mote/internal/solver/contact"
)

// savedContacts is the contact solver's warm start. Each owner has the next Count contacts.
type savedContacts struct {
	Stiffness int     `key:"stiffness"`
	Softened  bool    `key:"softened"`
	Overlap   float64 `key:"overlap"`
	Seconds   float64 `key:"seconds"` // The time that the impulses are for. 0 stands for 1.

	Parts []savedPart `key:"parts,skippable"`

	Owner      []uint64 `key:"owner"`
	Compressed []byte   `key:"packed"`
	Count      []uint32 `key:"count"`

	Other          []uint64  `key:"other"` // An owner, or savedWall and a wall's key.
	Normal         []float32 `key:"normal"`
	Turn           []float32 `key:"turn"` // Three for each contact.
	Roll           []float32 `key:"roll"` // Likewise.
	InitialOverlap []float32 `key:"allowance"`
	PlasticOverlap []float32 `key:"plastic,skippable"` // Empty if no contact has any.
}

// savedPart is a contact.PartState.
type savedPart struct {
	End       int32   `key:"end"`
	Stiffness int     `key:"stiffness"`
	Softened  bool    `key:"softened"`
	Overlap   float64 `key:"overlap"`
	Seconds   float64 `key:"seconds"`
}

const savedWall = 1 << 63

func saveContacts(s *contact.State) savedContacts {
	c := savedContacts{Stiffness: s.Stiffness, Softened: s.Softened, Overlap: s.Overlap, Seconds: s.Seconds, Owner: s.Owners}
	for _, part := range s.Parts {
		c.Parts = append(c.Parts, savedPart(part))
	}
	walls := s.Walls
	for owner := range s.Owners {
		before := len(c.Other)
		for i := s.First[owner]; i < s.First[owner+1]; i++ {
			at := func(column []float32) float32 {
				if len(column) == 0 {
					return 0
				}
				return column[i]
			}
			turn := [3]float32{at(s.Turn[0]), at(s.Turn[1]), at(s.Turn[2])}
			roll := [3]float32{at(s.Roll[0]), at(s.Roll[1]), at(s.Roll[2])}
			c.add(s.Owners[s.Other[i]], s.Normal[i], at(s.InitialOverlap), turn, roll)
			if len(s.PlasticOverlap) > 0 {
				c.PlasticOverlap = append(c.PlasticOverlap, s.PlasticOverlap[i])
			}
		}
		for ; len(walls) > 0 && int(walls[0].Owner) == owner; walls = walls[1:] {
			c.add(savedWall|walls[0].Key, walls[0].Normal, 0, walls[0].Turn, walls[0].Roll)
			if len(s.PlasticOverlap) > 0 {
				c.PlasticOverlap = append(c.PlasticOverlap, 0)
			}
		}
		var compressed byte
		if s.Compressed[owner] {
			compressed = 1
		}
		c.Compressed = append(c.Compressed, compressed)
		c.Count = append(c.Count, uint32(len(c.Other)-before))
	}
	return c
}

func (c *savedContacts) add(other uint64, normal, initialOverlap float32, turn, roll [3]float32) {
	c.Other = append(c.Other, other)
	c.Normal = append(c.Normal, normal)
	c.InitialOverlap = append(c.InitialOverlap, initialOverlap)
	for axis := range 3 { // Adding 0 gives a zero one sign, whatever the kernels.
		c.Turn = append(c.Turn, turn[axis]+0)
		c.Roll = append(c.Roll, roll[axis]+0)
	}
}

func (c *savedContacts) check() error {
	const mostSubsteps, most = 1024, math.MaxFloat32
	n := len(c.Other)
	total := uint64(0)
	for _, count := range c.Count {
		total += uint64(count)
	}
	if len(c.Compressed) != len(c.Owner) || len(c.Count) != len(c.Owner) || total != uint64(n) || total > math.MaxInt32 ||
		len(c.Normal) != n || len(c.InitialOverlap) != n || len(c.Turn) != 3*n || len(c.Roll) != 3*n ||
		len(c.PlasticOverlap) != n && len(c.PlasticOverlap) != 0 {
		return errors.New("a column is missing or has the wrong length")
	}
	if c.Stiffness < 0 || c.Stiffness > mostSubsteps || math.IsNaN(c.Overlap) || c.Seconds != 0 && !(c.Seconds > 1/most && c.Seconds < most) ||
		!within(c.Normal, 0, most) || !within(c.Turn, -most, most) || !within(c.Roll, -most, most) || !within(c.InitialOverlap, 0, most) ||
		!within(c.PlasticOverlap, 0, most) {
		return errors.New("a column holds an impossible value")
	}
	first := int32(0)
	for i, part := range c.Parts {
		if part.End <= first || i == len(c.Parts)-1 && int(part.End) != len(c.Owner) {
			return errors.New("the parts do not cover the balls in order")
		}
		if part.Stiffness < 0 || part.Stiffness > mostSubsteps || math.IsNaN(part.Overlap) || !(part.Seconds > 1/most && part.Seconds < most) {
			return errors.New("a part holds an impossible value")
		}
		first = part.End
	}
	return nil
}

func (c *savedContacts) load(dims int) (contact.State, error) {
	s := contact.State{Stiffness: c.Stiffness, Softened: c.Softened, Overlap: c.Overlap}
	if err := c.check(); err != nil || len(c.Owner) == 0 {
		return s, err
	}
	s.Seconds = cmp.Or(c.Seconds, 1)
	for _, part := range c.Parts {
		s.Parts = append(s.Parts, contact.PartState(part))
	}
	s.Owners = c.Owner
	s.First = []int32{0}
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
				turn = [3]float32(c.Turn[3*at:])
				roll = [3]float32(c.Roll[3*at:])
			}
			if other, ok := owners[c.Other[at]]; c.Other[at]&savedWall != 0 {
				s.Walls = append(s.Walls, contact.WallImpulse{Key: c.Other[at] &^ savedWall, Owner: int32(owner), Normal: c.Normal[at], Turn: turn, Roll: roll})
			} else if ok {
				s.Other = append(s.Other, other)
				s.Normal = append(s.Normal, c.Normal[at])
				s.InitialOverlap = append(s.InitialOverlap, c.InitialOverlap[at])
				if len(c.PlasticOverlap) > 0 {
					s.PlasticOverlap = append(s.PlasticOverlap, c.PlasticOverlap[at])
				}
				for axis := 2 * (3 - dims); axis < 3; axis++ { // A disc turns about z alone.
					s.Turn[axis] = append(s.Turn[axis], turn[axis])
					s.Roll[axis] = append(s.Roll[axis], roll[axis])
				}
			}
		}
		s.Compressed = append(s.Compressed, c.Compressed[owner] != 0)
		s.First = append(s.First, int32(len(s.Other)))
	}
	return s, nil
}
