package sim

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A savedIsland is a sleeping island. Its particles are in the two sleeping stores.
type savedIsland struct {
	Balls        []uint64          `key:"balls"`
	Drops        []uint64          `key:"drops"`
	Bodies       []uint64          `key:"bodies"`
	BodyContacts savedBodyContacts `key:"body_contacts,skippable"`
	// Boxes has six values for each cluster: its least corner, and its greatest.
	Boxes     []float64     `key:"boxes"`
	Disturbed bool          `key:"disturbed"`
	Contacts  savedContacts `key:"contacts,skippable"`
	Supports  savedSupports `key:"supports,skippable"`
	Loads     []load        `key:"loads"`
	Virial    float64       `key:"virial"`
}

func (s *State) saveIslands() (saved []savedIsland) {
	for _, each := range s.islands {
		added := savedIsland{
			Balls: each.balls, Drops: each.drops, Disturbed: each.disturbed, Bodies: each.bodies, BodyContacts: saveBodyContacts(each.bodyContacts),
			Contacts: saveContacts(&each.contacts), Supports: saveSupports(each.supports), Loads: each.loads, Virial: each.virial,
		}
		for _, b := range each.boxes {
			added.Boxes = append(added.Boxes, b.Min.X, b.Min.Y, b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z)
		}
		saved = append(saved, added)
	}
	return saved
}

// loadIslands refuses a file unless each sleeping particle is in exactly one island.
func (w *World) loadIslands(saved []savedIsland) error {
	if len(saved) > 0 && w.SleepingBalls == nil {
		return errors.New("islands: nothing sleeps")
	}
	listed := map[uint64]bool{}
	found := 0
	list := func(s *particles.Store, ids []uint64) error {
		for _, id := range ids {
			if listed[id] {
				return fmt.Errorf("particle %d is listed twice", id)
			}
			listed[id] = true
			if s.Find(id) >= 0 {
				found++
			}
		}
		return nil
	}
	for i := range saved {
		each, err := saved[i].load(w.Config.Dims)
		err = cmp.Or(err, list(w.SleepingBalls, each.balls), list(w.SleepingDrops, each.drops))
		if err != nil {
			return fmt.Errorf("islands.%d: %w", i, err)
		}
		w.addIsland(sleeper{each, saved[i].Disturbed})
	}
	if found != w.Asleep() {
		return errors.New("islands: a sleeping particle is in none")
	}
	return w.checkSleepingBodies()
}

func (saved *savedIsland) load(dims int) (*sleepingIsland, error) {
	each := &sleepingIsland{balls: saved.Balls, drops: saved.Drops, bodies: saved.Bodies, loads: saved.Loads, virial: saved.Virial}
	if len(saved.Boxes) == 0 || len(saved.Boxes)%6 != 0 {
		return each, errors.New("boxes has the wrong length")
	}
	for b := saved.Boxes; len(b) > 0; b = b[6:] {
		box := fmath.Box{Min: fmath.Vec{X: b[0], Y: b[1], Z: b[2]}, Max: fmath.Vec{X: b[3], Y: b[4], Z: b[5]}}
		if !box.Contains(box.Center()) {
			return each, particles.ImpossibleValue("boxes")
		}
		each.boxes = append(each.boxes, box)
	}
	for _, l := range saved.Loads {
		if err := checkNumber("loads", l.Force.Sum()+l.Torque.Sum()); err != nil {
			return each, err
		}
	}
	var contactsErr, supportsErr, bodiesErr error
	each.bodyContacts, bodiesErr = saved.BodyContacts.load(dims)
	each.contacts, contactsErr = saved.Contacts.load(dims)
	each.supports, supportsErr = saved.Supports.load()
	return each, cmp.Or(contactsErr, supportsErr, bodiesErr, checkNumber("virial", saved.Virial))
}
