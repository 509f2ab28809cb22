// Package snapfile reads and writes the container of snapshots: named sections of
// self-describing values, under a checksum. docs/snapshots.md specifies it.
package snapfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
)

// Magic begins every snapshot. As in PNG, it shows up a transfer in text mode.
const Magic = "\x89MOTE\r\n\x1a"

// Version rises only if the encoding of values changes. New fields do not need it.
const Version = 1

// MaxSize is several times the size of a world at its greatest capacity.
const MaxSize int64 = 32 << 30

// The frame is the same in every version: magic, version, size, sections, checksum.
const (
	versionAt  = len(Magic)
	sizeAt     = versionAt + 4
	headerSize = sizeAt + 8
	sumSize    = 4
)

var le = binary.LittleEndian

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// Is reports whether data begins as a snapshot does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte(Magic)) }

// A Section is one named part of a file.
type Section struct {
	Name string
	// Optional lets a reader that does not know it pass over it.
	Optional bool
	// Value points to its content.
	Value any
	// Variants are the types that its interfaces may hold.
	Variants []reflect.Type
}

// Append adds a section to a file, in place. It starts one if file is empty.
func Append(file []byte, s Section) []byte {
	if len(file) == 0 {
		file = le.AppendUint64(le.AppendUint32(append(file, Magic...), Version), 0)
	} else {
		file = file[:len(file)-sumSize]
	}
	return Seal(append(appendField(file, s.Name, s.Optional, reflect.ValueOf(s.Value).Elem()), make([]byte, sumSize)...))
}

// Seal sets the size and the checksum of a file, in place.
func Seal(file []byte) []byte {
	if end := len(file) - sumSize; end >= headerSize {
		le.PutUint64(file[sizeAt:], uint64(len(file)))
		le.PutUint32(file[end:], checksum(file[:end]))
	}
	return file
}

// Size returns the size that a header claims for its file, up to MaxSize.
func Size(header []byte) int64 {
	if len(header) < headerSize {
		return 0
	}
	return int64(min(le.Uint64(header[sizeAt:]), uint64(MaxSize)))
}

// Read checks a file and decodes one section, which must be there unless it is
// optional. Others names the sections that the caller reads by other means.
func Read(file []byte, s Section, others ...string) error {
	body, err := open(file)
	if err != nil {
		return err
	}
	d := decoder{variants: s.Variants, budget: leastBudget + budgetPerByte*int64(len(file))}
	found := false
	err = eachField(body, func(name string, optional bool, value []byte) error {
		switch {
		case name == s.Name && found:
			return errTwice
		case name == s.Name:
			found = true
			return d.value(value, reflect.ValueOf(s.Value).Elem())
		case optional || slices.Contains(others, name):
			return nil
		}
		return errUnknown
	})
	if err == nil && !found && !s.Optional {
		err = within(s.Name, errors.New("is missing"))
	}
	switch {
	case errors.Is(err, errUnknown):
		return fmt.Errorf("the snapshot needs a newer mote: %w; upgrade to open it", err)
	case err != nil:
		return Invalid(err)
	}
	return nil
}

// Invalid words a fault in a file whose checksum is right.
func Invalid(err error) error { return fmt.Errorf("the snapshot is invalid: %w", err) }

// open checks the frame, and returns the sections.
func open(file []byte) ([]byte, error) {
	const advice = "use another copy, or an earlier snapshot"
	switch size := Size(file); {
	case !Is(file) && !bytes.HasPrefix([]byte(Magic), file):
		return nil, errors.New("is not a mote snapshot, or its first bytes were altered; give a file that --save wrote")
	case len(file) < headerSize+sumSize:
		return nil, fmt.Errorf("the snapshot is truncated: it has only %d bytes; %s", len(file), advice)
	case int64(len(file)) < size:
		return nil, fmt.Errorf("the snapshot is truncated, or its header was altered: it has %d of %d bytes; %s", len(file), le.Uint64(file[sizeAt:]), advice)
	case int64(len(file)) > size:
		return nil, fmt.Errorf("the snapshot was altered: it goes on past the %d bytes that its header gives; %s", size, advice)
	}
	end := len(file) - sumSize
	if le.Uint32(file[end:]) != checksum(file[:end]) {
		return nil, errors.New("the snapshot was altered or damaged: its checksum is wrong; " + advice)
	}
	if version := le.Uint32(file[versionAt:]); version > Version {
		return nil, fmt.Errorf("the snapshot is of version %d, newer than the %d that this mote reads; upgrade to open it", version, Version)
	} else if version == 0 {
		return nil, Invalid(errors.New("there is no version 0"))
	}
	return file[headerSize:end], nil
}
