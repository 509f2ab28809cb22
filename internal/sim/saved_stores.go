package sim

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A savedStore is one store, in row order.
type savedStore struct {
	Owner storeOwner `key:"of"`
	particles.Saved
}

// A storeOwner says whose particles a store has. One field is set.
type storeOwner struct {
	Balls         bool   `key:"balls"`
	Stuck         bool   `key:"stuck"`
	SleepingBalls bool   `key:"sleeping_balls"`
	SleepingDrops bool   `key:"sleeping_drops"`
	Material      string `key:"material"`
	Emitter       uint64 `key:"emitter"`
}

func (s *State) storeOwners() map[*particles.Store]storeOwner {
	owners := map[*particles.Store]storeOwner{}
	for i := range s.Materials {
		owners[s.Materials[i].Store] = storeOwner{Material: s.Materials[i].Name}
	}
	for i := range s.Emitters.Entries {
		if e := &s.Emitters.Entries[i]; e.Value.store != nil {
			owners[e.Value.store] = storeOwner{Emitter: e.Serial}
		}
	}
	owners[s.Balls] = storeOwner{Balls: true}
	owners[s.Stuck] = storeOwner{Stuck: true}
	if s.SleepingBalls != nil {
		owners[s.SleepingBalls] = storeOwner{SleepingBalls: true}
		owners[s.SleepingDrops] = storeOwner{SleepingDrops: true}
	}
	return owners
}

func (s *State) saveStores() (saved []savedStore) {
	owners := s.storeOwners()
	for _, store := range s.Stores {
		saved = append(saved, savedStore{owners[store], store.Save()})
	}
	return saved
}

// loadStores fills the stores that the world's materials and emitters have made, and puts them in the saved order.
func (w *World) loadStores(saved []savedStore) error {
	if slices.ContainsFunc(saved, func(s savedStore) bool { return s.Owner.SleepingBalls }) {
		w.addSleepingStores()
	}
	if len(saved) != len(w.Stores) {
		return fmt.Errorf("particles: there are %d groups, where its materials and emitters need %d", len(saved), len(w.Stores))
	}
	unfilled := map[storeOwner]*particles.Store{}
	for s, owner := range w.storeOwners() {
		unfilled[owner] = s
	}
	for i := range saved {
		s := unfilled[saved[i].Owner]
		delete(unfilled, saved[i].Owner)
		if err := w.loadStore(s, &saved[i]); err != nil {
			return fmt.Errorf("particles.%d: %w", i, err)
		}
		w.Stores[i] = s
	}
	held := 0
	for _, flags := range w.Balls.Flags {
		w.anyStuck = w.anyStuck || flags&particles.Stuck != 0
		if flags&particles.Held != 0 {
			held++
		}
	}
	w.held = max(w.held, held)
	return w.checkIDs()
}

// loadStore fills one store, and checks what the table of columns cannot know.
func (w *World) loadStore(s *particles.Store, saved *savedStore) error {
	if s == nil {
		return errors.New("it belongs to nothing, or to the same as another")
	}
	if err := s.Load(&saved.Saved); err != nil {
		return err
	}
	owner := saved.Owner
	for _, index := range s.Material {
		if int(index) >= len(w.Materials) {
			return particles.ImpossibleValue("material")
		}
		m := &w.Materials[index]
		sleeps := owner.SleepingBalls && m.Kind == Ball || owner.SleepingDrops && m.Kind == Liquid
		if m.Store != s && !sleeps && (m.Kind == Ball || !owner.Stuck && owner.Emitter == 0) {
			return particles.ImpossibleValue("material")
		}
	}
	var least float32
	if owner.Balls || w.Sleeps(s) || owner.Material != "" && w.Material(owner.Material).Kind == Liquid {
		least = 1 / (fmath.Limit * particles.Slack)
	}
	if !within(s.Radius, least, float32(w.Config.Space.LargestRadius()*particles.Slack)) {
		return particles.ImpossibleValue("radius")
	}
	return nil
}

func (w *World) checkIDs() error {
	var ids []uint64
	for _, s := range w.Stores {
		ids = append(ids, s.ID...)
	}
	n := len(ids)
	if n > w.Config.Capacity {
		return fmt.Errorf("particles: there are %d, more than the capacity", n)
	}
	slices.Sort(ids)
	if n > 0 && ids[n-1] >= w.NextID || len(slices.Compact(ids)) < n {
		return errors.New("particles: an id is repeated, or has not been given out")
	}
	return nil
}

// within reports whether every value is from lo to hi. NaN is not.
func within(values []float32, lo, hi float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return !(x >= lo && x <= hi) })
}
