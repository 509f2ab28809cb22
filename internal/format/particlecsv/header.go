package particlecsv

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
)

// Column is the meaning of a column.
type Column uint8

// The columns that hold a particle's numbers.
const (
	X Column = iota
	Y
	Z
	VX
	VY
	VZ
	SpinX
	SpinY
	SpinZ
	Radius
	Mass
	stepColumn
	timeColumn
	idColumn
	materialColumn
	colorColumn
	unnamedColumn
)

var columnNames = [...]string{
	"x", "y", "z", "vx", "vy", "vz", "spin_x", "spin_y", "spin_z", "radius", "mass",
	"step", "time", "id", "material", "color", "",
}

func (c Column) String() string { return columnNames[c] }

// columnNamed ignores case, and the spaces, hyphens and underscores in a name.
func columnNamed(name string) (Column, bool) {
	plain := func(name string) string {
		return strings.Map(func(r rune) rune {
			if r == '_' || r == '-' || unicode.IsSpace(r) {
				return -1
			}
			return unicode.ToLower(r)
		}, name)
	}
	name = plain(name)
	switch name {
	case "spin":
		return SpinZ, true
	case "colour":
		return colorColumn, true
	}
	i := slices.IndexFunc(columnNames[:], func(known string) bool { return plain(known) == name })
	return Column(max(i, 0)), i >= 0
}

// A header is one way to read a line as the names of the columns.
type header struct {
	line      int
	separator byte
	names     []string
	columns   []Column
	known     int // names that mean something
	unknown   []int
}

func newHeader(number int, line string, separator byte) header {
	h := header{line: number, separator: separator}
	// NumPy and gnuplot write the header as a comment.
	names, err := split(nil, strings.TrimPrefix(line, "#"), separator)
	if err != nil || len(names) > maxColumns {
		return h
	}
	h.names = names
	for i, name := range names {
		column, ok := columnNamed(name)
		h.columns = append(h.columns, column)
		if !ok {
			column = unnamedColumn
			h.columns[i] = unnamedColumn
			h.unknown = append(h.unknown, i)
		}
		if column != unnamedColumn {
			h.known++
		}
	}
	return h
}

func (h *header) has(c Column) bool { return slices.Contains(h.columns, c) }

// findHeader reads up to the line that names the columns, past any titles.
func findHeader(in *lines, dims int) (header, error) {
	separators := []byte{',', ';', '\t', '|', blanks}
	var best header // the likeliest of the lines that are not quite a header
	for in.number < maxPreamble {
		line, err := in.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return best, err
		}
		if hint, ok := strings.CutPrefix(strings.ToLower(strings.Trim(line, `"`)), "sep="); ok && hint != "" {
			separators = slices.Insert(separators, 0, hint[0])
			continue
		}
		for _, separator := range separators {
			h := newHeader(in.number, line, separator)
			if h.has(X) && h.has(Y) && len(h.unknown) == 0 {
				return h, h.check(dims)
			}
			if h.known > best.known || h.known == best.known && len(h.unknown) < len(best.unknown) {
				best = h
			}
		}
	}
	if best.known == 0 {
		return best, failure(0, "", "has no header in its first %d lines; start with a line that names the columns, such as %s",
			maxPreamble, strings.Join(columnNames[:dims], ","))
	}
	return best, best.check(dims)
}

func (h *header) check(dims int) error {
	if len(h.unknown) > 0 {
		i := h.unknown[0]
		advice := "remove the column, or name it one of " + strings.Join(columnNames[:unnamedColumn], ", ")
		if dims == 2 {
			advice = "remove the column, or name it one of x, y, vx, vy, spin, radius, mass, step, time, id, material, color"
		}
		return failure(h.line, fmt.Sprint(i+1), "%q is not a known column; %s", excerpt(h.names[i]), advice)
	}
	for i, column := range h.columns {
		if first := slices.Index(h.columns, column); first < i && column != unnamedColumn {
			return failure(h.line, fmt.Sprint(i+1), "%q repeats column %d; keep one", excerpt(h.names[i]), first+1)
		}
		if dims == 3 && strings.EqualFold(h.names[i], "spin") {
			return failure(h.line, "spin", "has no axis in a world of 3 dimensions; use spin_x, spin_y and spin_z")
		}
	}
	for axis := range Column(dims) {
		if !h.has(axis) {
			return failure(h.line, "", "has no column %s; a world of %d dimensions needs %s", axis, dims, strings.Join(columnNames[:dims], ", "))
		}
	}
	return nil
}
