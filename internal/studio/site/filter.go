package site

import (
	"bytes"
	"encoding/binary"
	"slices"

	"github.com/mote-engine/mote/internal/studio/gallery"
)

// operandFilters make the engine's code compress about 28% better, as split-stream compression does for any machine code.
// Go's WebAssembly repeats a few sequences of instructions, with operands that vary. Each kind of operand moves to a stream
// of its own, so the sequences match at length, and those that change little are written as differences.
// The first filter whose marker fits is used. web/js/transport/filters.js undoes them.
var operandFilters = []gallery.OperandFilter{
	{Marker: []byte{0x24, 0x00, 0x20, 0x01, 0x42}, Delta: true}, // global.set 0; local.get 1; i64.const: a call's return address
	{Marker: []byte{0x23, 0x00, 0x21, 0x01, 0x0d}, Delta: true}, // global.get 0; local.set 1; br_if: the exit after a call
	{Marker: []byte{0x21, 0x00, 0x0c}, Delta: true},             // local.set 0; br: a jump within a function
	{Marker: []byte{0x04, 0x40, 0x41}, Delta: true},             // if; i32.const: where a branch goes
	{Marker: []byte{0x20, 0x00, 0x0e}, Delta: true, List: true}, // local.get 0; br_table: a function's blocks
	{Marker: []byte{0x20, 0x01, 0x29, 0x03}},                    // local.get 1; i64.load: a place on the stack
	{Marker: []byte{0x20, 0x01, 0x41}},                          // local.get 1; i32.const: the size of a frame
	{Marker: []byte{0x29, 0x03}},                                // i64.load
	{Marker: []byte{0x37, 0x03}},                                // i64.store
	{Marker: []byte{0x2b, 0x03}},                                // f64.load
	{Marker: []byte{0x39, 0x03}},                                // f64.store
	{Marker: []byte{0xad, 0x42}},                                // i64.extend_i32_u; i64.const: an address on the stack
	{Marker: []byte{0x42}},                                      // i64.const
	{Marker: []byte{0x41}, Delta: true},                         // i32.const
}

// An operandStream gathers the operands of one filter.
type operandStream struct {
	data     []byte
	previous [8]byte // The bytes of the last operands, by their places in them.
}

// take moves one LEB128 number from the start of code, and returns its length. A difference leaves each byte's top bit alone.
func (s *operandStream) take(code []byte, delta bool) int {
	for i, b := range code {
		written := b
		if delta {
			last := &s.previous[i%len(s.previous)]
			written = b&0x80 | (b-*last)&0x7f
			*last = b
		}
		s.data = append(s.data, written)
		if b < 0x80 {
			return i + 1
		}
	}
	return len(code)
}

// splitOperands returns the length of each stream as a little-endian uint32, and then the streams: what is left of the code, and one for each filter.
// It parses nothing, and so loses nothing whatever the bytes are: the reader finds the same markers in what it has restored so far.
func splitOperands(code []byte, filters []gallery.OperandFilter) []byte {
	var rest []byte
	streams := make([]operandStream, len(filters))
	for at := 0; at < len(code); {
		rest = append(rest, code[at])
		at++
		n := slices.IndexFunc(filters, func(f gallery.OperandFilter) bool { return bytes.HasSuffix(code[:at], f.Marker) })
		if n < 0 {
			continue
		}
		first := at
		at += streams[n].take(code[at:], filters[n].Delta)
		if !filters[n].List || at == len(code) {
			continue
		}
		count := int(code[first] & 0x7f) // A longer list than two bytes can count only compresses worse.
		if at > first+1 {
			count |= int(code[first+1]&0x7f) << 7
		}
		for range count + 1 {
			at += streams[n].take(code[at:], filters[n].Delta)
		}
	}
	lengths := binary.LittleEndian.AppendUint32(nil, uint32(len(rest)))
	for i := range streams {
		lengths = binary.LittleEndian.AppendUint32(lengths, uint32(len(streams[i].data)))
		rest = append(rest, streams[i].data...)
	}
	return append(lengths, rest...)
}
