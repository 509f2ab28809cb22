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
	Entries []Entry[T] // Among those of colliders and bodies, some may be vacant.
	vacant  int
	Last    uint64 // The latest serial. They count from 1.
	removed []Ref  // The parts removed since the last step, which its events or the next one's may name.
}

// An Entry is a part with its name.
type Entry[T any] struct {
	Ref
	Value  T
	vacant bool // The part is gone, and its Value is zero.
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
	i, found = sort.Find(len(r.Entries), func(i int) int { return cmp.Compare(serial, r.Entries[i].Serial) })
	return i, found && !r.Entries[i].vacant
}

// entry returns the entry of a part that is there.
func (r *Registry[T]) entry(serial uint64) *Entry[T] {
	i, _ := r.search(serial)
	return &r.Entries[i]
}

// Len returns the number of parts.
func (r *Registry[T]) Len() int { return len(r.Entries) - r.vacant }

// All yields the entries that are not vacant.
func (r *Registry[T]) All() iter.Seq[*Entry[T]] {
	return func(yield func(*Entry[T]) bool) {
		for i := range r.Entries {
			if e := &r.Entries[i]; !e.vacant && !yield(e) {
				return
			}
		}
	}
}

func (r *Registry[T]) values() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range r.Entries {
			if e := &r.Entries[i]; !e.vacant && !yield(&e.Value) {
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
	r.Entries = append(r.Entries, Entry[T]{Ref: ref, Value: value})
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

// vacate is retire in constant time, on average: it leaves the entry vacant, until half of them are.
func (r *Registry[T]) vacate(ref Ref) {
	*r.entry(ref.Serial) = Entry[T]{Ref: ref, vacant: true}
	r.removed = append(r.removed, ref)
	r.vacant++
	if r.vacant > r.Len() {
		r.Entries = slices.DeleteFunc(r.Entries, func(e Entry[T]) bool { return e.vacant })
		r.vacant = 0
	}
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
	r.vacant = from.vacant
	r.Last = from.Last
	r.removed = append(r.removed[:0], from.removed...)
}

func (r *Registry[T]) setGeneration(generation uint64) {
	r.forgetRemoved()
	for i := range r.Entries {
		r.Entries[i].Generation = generation
	}
}
