package mote

import (
	"errors"

	"github.com/mote-engine/mote/internal/format/snapfile"
	"github.com/mote-engine/mote/internal/sim"
)

// Snapshot is all that a world's later steps depend on. The zero value is empty: fill it
// with [World.Save] or [Snapshot.UnmarshalBinary]. A copy of one shares its memory.
// Restoring does not change it, so it can be restored any number of times.
type Snapshot struct{ state sim.State }

var (
	errEmptySnapshot = errors.New("mote: the snapshot is empty; fill it with World.Save")
	errNilSnapshot   = errors.New("mote: the snapshot is nil; give the address of a Snapshot")
)

// Save records the world in s. It reuses the memory of s, so saving every step makes no garbage.
// If s is nil it does nothing.
func (w *World) Save(s *Snapshot) {
	if s != nil {
		s.state.CopyFrom(&w.sim.State)
	}
}

// Restore makes the world what it was when s was saved, ids, random streams and the remainder of
// [World.Advance] included, so that it continues with the same bits. It keeps its own Threads, Kernel and Files, and has no events.
//
// If this world saved s, the handles that were valid then are valid again, and later ones
// are gone, even once their ids are given out anew. If s comes from another world or from
// bytes, every handle is gone.
func (w *World) Restore(s *Snapshot) error {
	if s == nil || s.state.IsEmpty() {
		return errEmptySnapshot
	}
	if w.sim.Busy() || w.advancing {
		return ErrStepping
	}
	w.sim.Restore(&s.state)
	config := givenConfig(&w.sim.Config)
	config.Threads = w.config.Threads
	config.Kernel = w.config.Kernel
	config.Files = w.config.Files
	w.config = config
	w.events.reset()
	return nil
}

// MarshalBinary returns the snapshot as the content of a .mote file,
// which opens on every platform and in every later release.
//
// It holds no functions and no textures. A force with a Func does nothing once it is read back,
// until [World.SetForce] gives it one again. To have an effect's textures, add the effect before restoring.
func (s *Snapshot) MarshalBinary() ([]byte, error) {
	if s == nil || s.state.IsEmpty() {
		return nil, errEmptySnapshot
	}
	f := savedWorld{Config: givenConfig(&s.state.Config), Saved: s.state.Save()}
	if err := f.saveParts(&s.state); err != nil {
		return nil, err
	}
	const usualRow, usualContact = 64, 40 // In bytes.
	return snapfile.Append(make([]byte, 0, usualRow*s.state.Len()+usualContact*len(f.Contacts.Other)), f.section()), nil
}

// UnmarshalBinary reads the content of a .mote file, and opens no other. It refuses one that is
// truncated, altered, invalid or too new, and then leaves s as it was.
func (s *Snapshot) UnmarshalBinary(data []byte) error {
	if s == nil {
		return errNilSnapshot
	}
	var f savedWorld
	if err := snapfile.Read(data, f.section()); err != nil {
		return err
	}
	w, err := f.load()
	if err != nil {
		return snapfile.Invalid(err)
	}
	s.state = w.sim.State
	return nil
}
