package mote

import (
	"cmp"
	"slices"
	"strconv"
)

// A ref is the inside of every handle. Serials are never reused within an era.
// T keeps a handle of one kind from being converted to another.
type ref[T any] struct {
	world  *World
	serial uint64
	era    uint64 // in which its object was made
}

// describe is the String of a handle.
func (r ref[T]) describe(kind string) string {
	if r.world == nil {
		return "no " + kind
	}
	return kind + " " + strconv.FormatUint(r.serial, 10)
}

// A registry holds the parts of one kind, such as colliders, in the order they were added.
type registry[T any] struct {
	entries []entry[T]
	last    uint64 // the latest serial; they count from 1
	// removed is those that were retired since the last step, which its events or the next one's may name.
	removed []entry[struct{}]
}

type entry[T any] struct {
	serial, era uint64
	value       T
}

func (r *registry[T]) add(w *World, value T) ref[T] {
	r.last++
	if n := len(r.entries); n == cap(r.entries) {
		r.entries = slices.Grow(r.entries, n) // parts are large, so append's small steps would copy too much
	}
	r.entries = append(r.entries, entry[T]{r.last, *w.era, value})
	return ref[T]{w, r.last, *w.era}
}

func (r *registry[T]) search(serial uint64) (i int, found bool) {
	return slices.BinarySearchFunc(r.entries, serial, func(e entry[T], serial uint64) int {
		return cmp.Compare(e.serial, serial)
	})
}

// refTo returns the ref of a serial, which may have been removed.
func (r *registry[T]) refTo(w *World, serial uint64) ref[T] {
	if i, found := r.search(serial); found {
		return ref[T]{w, serial, r.entries[i].era}
	}
	for _, e := range r.removed {
		if e.serial == serial {
			return ref[T]{w, serial, e.era}
		}
	}
	return ref[T]{w, serial, *w.era}
}

func (r *registry[T]) find(w *World, h ref[T]) (int, error) {
	i, found := r.search(h.serial)
	if !found || h.world != w || h.era != r.entries[i].era {
		return 0, ErrGone
	}
	return i, nil
}

// edit returns a part that is about to be changed. It is valid until the registry changes.
func (r *registry[T]) edit(w *World, h ref[T]) (*T, error) {
	if w.calling {
		return nil, ErrStepping
	}
	return r.get(w, h)
}

func (r *registry[T]) get(w *World, h ref[T]) (*T, error) {
	i, err := r.find(w, h)
	if err != nil {
		return nil, err
	}
	return &r.entries[i].value, nil
}

func (r *registry[T]) set(w *World, h ref[T], value T) error {
	i, err := r.find(w, h)
	if err == nil {
		r.entries[i].value = value
		w.stale = true
	}
	return err
}

func (r *registry[T]) remove(w *World, h ref[T]) error {
	if w.calling {
		return ErrStepping
	}
	i, err := r.find(w, h)
	if err == nil {
		r.entries = slices.Delete(r.entries, i, i+1)
		w.stale = true
	}
	return err
}

// retire removes a part that events name.
func (r *registry[T]) retire(w *World, h ref[T]) error {
	err := r.remove(w, h)
	if err == nil {
		r.removed = append(r.removed, entry[struct{}]{serial: h.serial, era: h.era})
	}
	return err
}

// clone copies the list. What its values point to is never changed, and is shared.
func (r *registry[T]) clone() registry[T] {
	return registry[T]{slices.Clone(r.entries), r.last, slices.Clone(r.removed)}
}
