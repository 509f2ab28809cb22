package mote

import (
	"cmp"
	"slices"
)

// A ref is the inside of every handle. Serials are never reused within a world.
type ref struct {
	world  *World
	serial uint64
}

// A registry holds the parts of one kind, such as colliders, in the order they were added.
type registry[T any] struct {
	entries []entry[T]
	last    uint64 // the latest serial; they count from 1
}

type entry[T any] struct {
	serial uint64
	value  T
}

func (r *registry[T]) add(w *World, value T) ref {
	r.last++
	r.entries = append(r.entries, entry[T]{r.last, value})
	w.stale = true
	return ref{w, r.last}
}

func (r *registry[T]) find(w *World, h ref) (int, error) {
	i, found := slices.BinarySearchFunc(r.entries, h.serial, func(e entry[T], serial uint64) int {
		return cmp.Compare(e.serial, serial)
	})
	if !found || h.world != w {
		return 0, ErrGone
	}
	return i, nil
}

func (r *registry[T]) set(w *World, h ref, value T) error {
	i, err := r.find(w, h)
	if err == nil {
		r.entries[i].value = value
		w.stale = true
	}
	return err
}

func (r *registry[T]) remove(w *World, h ref) error {
	i, err := r.find(w, h)
	if err == nil {
		r.entries = slices.Delete(r.entries, i, i+1)
		w.stale = true
	}
	return err
}

// clone copies the list. What its values point to is never changed, and is shared.
func (r *registry[T]) clone() registry[T] { return registry[T]{slices.Clone(r.entries), r.last} }
