package sim

import (
	"cmp"
	"iter"
	"slices"
	"sort"
)

// A Ref names a part or a particle, whose serial is its id. A serial is never reused within a generation.
type Ref struct{ Serial, Generation uint64 }

// A Registry holds the parts of one kind, such as colliders, in the order they were added.
type Registry[T any] struct {
	Entries []Entry[T]
	Last    uint64 // The latest serial. They count from 1.
	removed []Ref  // The parts removed since the last step, which its events or the next one's may name.
}

// An Entry is a part with its name.
type Entry[T any] struct {
	Ref
	Value T
}

// Find returns a part, or nil if it is gone. The pointer is valid until the registry changes.
func (r *Registry[T]) Find(ref Ref) *T {
	i, found := r.search(ref.Serial)
	if !found || r.Entries[i].Ref != ref {
		return nil
	}
	return &r.Entries[i].Value
}

// bySerial is Find for a serial from the present generation or an ancestor of it.
func (r *Registry[T]) bySerial(serial uint64) *T {
	if i, found := r.search(serial); found {
		return &r.Entries[i].Value
	}
	return nil
}

func (r *Registry[T]) search(serial uint64) (i int, found bool) {
	return sort.Find(len(r.Entries), func(i int) int { return cmp.Compare(serial, r.Entries[i].Serial) })
}

func (r *Registry[T]) values() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range r.Entries {
			if !yield(&r.Entries[i].Value) {
				return
			}
		}
	}
}

func (r *Registry[T]) add(value T, generation uint64) Ref {
	r.Last++
	if n := len(r.Entries); n == cap(r.Entries) {
		r.Entries = slices.Grow(r.Entries, n) // Parts are large, so append's small steps would copy too much.
	}
	ref := Ref{r.Last, generation}
	r.Entries = append(r.Entries, Entry[T]{ref, value})
	return ref
}

// remove deletes a part that is there.
func (r *Registry[T]) remove(ref Ref) {
	i, _ := r.search(ref.Serial)
	r.Entries = slices.Delete(r.Entries, i, i+1)
}

// retire is remove for a part that events may still name.
func (r *Registry[T]) retire(ref Ref) {
	r.remove(ref)
	r.removed = append(r.removed, ref)
}

func (r *Registry[T]) forgetRemoved() { r.removed = r.removed[:0] }

// refTo returns the Ref of a serial that may have been removed. One that is long gone gets the present generation.
func (r *Registry[T]) refTo(serial, generation uint64) Ref {
	if i, found := r.search(serial); found {
		return r.Entries[i].Ref
	}
	for _, ref := range r.removed {
		if ref.Serial == serial {
			return ref
		}
	}
	return Ref{serial, generation}
}

func (r *Registry[T]) copyFrom(from *Registry[T]) {
	r.Entries = append(r.Entries[:0], from.Entries...)
	r.Last = from.Last
	r.removed = append(r.removed[:0], from.removed...)
}

func (r *Registry[T]) setGeneration(generation uint64) {
	r.forgetRemoved()
	for i := range r.Entries {
		r.Entries[i].Generation = generation
	}
}
