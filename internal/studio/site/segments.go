package site

import (
	"encoding/binary"
	"errors"
	"slices"
)

// These are from the binary format of WebAssembly.
const (
	wasmHeaderSize = 8
	dataSection    = 11
	opI32Const     = 0x41
	opEnd          = 0x0b
)

var errNotGoWasm = errors.New("the engine is not WebAssembly as Go's linker writes it")

// mergeDataSegments returns a module whose initial memory is the same, but written as one segment.
// Go's linker leaves out runs of zeros by cutting the data into 100,000 segments. Their
// addresses do not compress and the zeros do, so merging takes about 4% off the download.
func mergeDataSegments(module []byte) ([]byte, error) {
	r := wasmReader{rest: module}
	merged := slices.Clone(r.bytes(wasmHeaderSize))
	for len(r.rest) > 0 {
		id := r.number()
		content := r.bytes(r.number())
		if id == dataSection {
			memory, err := initialMemory(content)
			if err != nil {
				return nil, err
			}
			content = []byte{1, 0, opI32Const, 0, opEnd} // one segment, for memory 0, at address 0
			content = binary.AppendUvarint(content, uint64(len(memory)))
			content = append(content, memory...)
		}
		merged = append(merged, byte(id))
		merged = binary.AppendUvarint(merged, uint64(len(content)))
		merged = append(merged, content...)
	}
	return merged, r.err
}

// endOfCode returns where a sound module's data section begins.
func endOfCode(module []byte) int {
	r := wasmReader{rest: module[wasmHeaderSize:]}
	for len(r.rest) > 0 && r.rest[0] != dataSection {
		r.number()
		r.bytes(r.number())
	}
	return len(module) - len(r.rest)
}

// initialMemory returns the bytes that a data section puts in memory, from address 0.
func initialMemory(section []byte) (memory []byte, err error) {
	r := wasmReader{rest: section}
	for range r.number() {
		r.expect(0)
		r.expect(opI32Const)
		address := r.number() // It is signed, but a positive number reads the same.
		r.expect(opEnd)
		data := r.bytes(r.number())
		if r.err != nil {
			break
		}
		if missing := address + len(data) - len(memory); missing > 0 {
			memory = append(memory, make([]byte, missing)...)
		}
		copy(memory[address:], data) // Segments come in any order.
	}
	return memory, r.err
}

// A wasmReader keeps its first error, and reads nothing after it.
type wasmReader struct {
	rest []byte
	err  error
}

func (r *wasmReader) fail() { *r = wasmReader{err: errNotGoWasm} }

// number reads an unsigned LEB128, which is what Go calls a uvarint.
func (r *wasmReader) number() int {
	value, size := binary.Uvarint(r.rest)
	if size <= 0 || value >= 1<<31 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return int(value)
}

func (r *wasmReader) expect(want int) {
	if r.number() != want {
		r.fail()
	}
}

func (r *wasmReader) bytes(count int) []byte {
	if count > len(r.rest) {
		r.fail()
		return nil
	}
	data := r.rest[:count]
	r.rest = r.rest[count:]
	return data
}
