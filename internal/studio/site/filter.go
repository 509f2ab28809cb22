package site

import (
	"bytes"

	"github.com/mote-engine/mote/internal/studio/gallery"
)

// deltaFilters make the engine compress about 8% better, as the branch filters of xz do for machine code.
// Go's WebAssembly repeats a few sequences of instructions, each with an operand that changes a little from one
// to the next. Written as differences, those operands repeat too. web/js/transport/worker.js undoes the filters.
var deltaFilters = []gallery.DeltaFilter{
	{Marker: []byte{0x24, 0x00, 0x20, 0x01, 0x42}, Size: 5}, // global.set 0; local.get 1; i64.const: a call's return address
	{Marker: []byte{0x23, 0x00, 0x21, 0x01, 0x0d}, Size: 1}, // global.get 0; local.set 1; br_if: the exit after a call
	{Marker: []byte{0x21, 0x00, 0x0c}, Size: 1},             // local.set 0; br: a jump within a function
}

// applyFilter replaces the bytes after each marker with their differences from the bytes after the one before.
// It loses nothing whatever the data is, since it changes no marker that it finds, and looks for none in what it changes.
func applyFilter(data []byte, filter gallery.DeltaFilter) {
	previous := make([]byte, filter.Size)
	for {
		_, rest, found := bytes.Cut(data, filter.Marker)
		if !found || len(rest) < filter.Size {
			return
		}
		for i, value := range rest[:filter.Size] {
			rest[i] -= previous[i]
			previous[i] = value
		}
		data = rest[filter.Size:]
	}
}
