package session

import (
	"iter"
	"reflect"
	"slices"
)

// A partList is the entries that a world has been given from one of a scene's lists, such as its emitters.
type partList[Entry, Handle any] struct {
	active []placed[Entry, Handle] // in the scene's order
	// idle holds entries that were removed from the text. A part's times count from when it was added,
	// so it stays in the world, doing nothing, and if the removal is undone it goes on as it was.
	idle []placed[Entry, Handle]
}

type placed[Entry, Handle any] struct {
	entry  Entry
	handle Handle
}

// A partKind is how a world changes the parts of one list.
type partKind[Entry, Handle any] struct {
	add    func(Entry) (Handle, error)
	set    func(Handle, Entry) error
	remove func(Handle) error
	idle   func(Entry) (idle Entry, timed bool)
}

const (
	maxIdle = 64
	// mostComparisons bounds the search for entries that have only changed places.
	mostComparisons = 10_000
)

// newPartList pairs a world's parts with the entries that they were built from, or without those, with what the world reports.
func newPartList[Entry, Handle any](built iter.Seq2[Handle, Entry], entries []Entry) (l partList[Entry, Handle]) {
	for handle, entry := range built {
		if i := len(l.active); i < len(entries) {
			entry = entries[i]
		}
		l.active = append(l.active, placed[Entry, Handle]{entry, handle})
	}
	return l
}

// match makes the world's parts the wanted ones, and sets changed if they were not. An entry that is the same keeps its part, wherever it stands.
func (l *partList[Entry, Handle]) match(wanted []Entry, kind partKind[Entry, Handle], changed *bool) error {
	old := l.active
	head, tail := 0, 0
	for head < min(len(old), len(wanted)) && reflect.DeepEqual(old[head].entry, wanted[head]) {
		head++
	}
	for head+tail < min(len(old), len(wanted)) && reflect.DeepEqual(old[len(old)-1-tail].entry, wanted[len(wanted)-1-tail]) {
		tail++
	}
	spare, wanted := slices.Clone(old[head:len(old)-tail]), wanted[head:len(wanted)-tail]
	if len(spare)+len(wanted) == 0 {
		return nil
	}
	*changed = true

	middle := make([]placed[Entry, Handle], len(wanted))
	var unmatched []int
	searches := len(spare)*len(wanted) <= mostComparisons
	for i, entry := range wanted {
		found := false
		if searches {
			middle[i], found = take(&spare, entry)
		}
		if !found {
			unmatched = append(unmatched, i)
		}
	}
	retired := slices.Clone(l.idle)
	for n, i := range unmatched {
		var part placed[Entry, Handle]
		found := false
		if len(unmatched)-n > len(spare) { // The list has grown.
			part, found = take(&retired, wanted[i])
		}
		if !found && len(spare) > 0 {
			part, spare, found = spare[0], spare[1:], true
		}
		var err error
		if found {
			err = kind.set(part.handle, wanted[i])
		} else {
			part.handle, err = kind.add(wanted[i])
		}
		if err != nil {
			return err
		}
		middle[i] = placed[Entry, Handle]{wanted[i], part.handle}
	}
	l.active, l.idle = slices.Concat(old[:head], middle, old[len(old)-tail:]), retired
	return l.retire(spare, kind)
}

// take removes the first part with an entry from a list.
func take[Entry, Handle any](list *[]placed[Entry, Handle], entry Entry) (part placed[Entry, Handle], found bool) {
	at := slices.IndexFunc(*list, func(p placed[Entry, Handle]) bool { return reflect.DeepEqual(p.entry, entry) })
	if at < 0 {
		return part, false
	}
	part = (*list)[at]
	*list = slices.Delete(*list, at, at+1)
	return part, true
}

// retire makes the parts that depend on the time idle, and removes the others.
func (l *partList[Entry, Handle]) retire(removed []placed[Entry, Handle], kind partKind[Entry, Handle]) error {
	for _, part := range removed {
		if idle, timed := kind.idle(part.entry); timed && kind.set(part.handle, idle) == nil {
			l.idle = append(l.idle, part)
		} else if err := kind.remove(part.handle); err != nil {
			return err
		}
	}
	for ; len(l.idle) > maxIdle; l.idle = l.idle[1:] {
		if err := kind.remove(l.idle[0].handle); err != nil {
			return err
		}
	}
	return nil
}
