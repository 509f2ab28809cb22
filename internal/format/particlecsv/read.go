// Package particlecsv reads tables of particles, as mote and spreadsheets save them.
package particlecsv

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strings"
)

const (
	maxLine      = 1 << 16 // bytes
	maxColumns   = 1024    // empty ones included
	maxPreamble  = 200     // lines up to the header
	maxMaterials = math.MaxUint16
)

// Table is the particles of one step, in row order.
type Table struct {
	Rows []Row
	// Materials holds the names that rows use. The first is "", for none.
	Materials []string
}

// Row is one particle. It has a position; its other cells may be empty.
type Row struct {
	// Line is where it is in the file, from 1.
	Line int
	// Material is an index into Table.Materials.
	Material uint16

	filled uint16 // a bit for each Column
	values [Mass + 1]float32
	color  color.NRGBA
}

// Number returns the value in a column, and whether the row has one.
func (r *Row) Number(c Column) (float64, bool) { return float64(r.values[c]), r.filled>>c&1 != 0 }

// Color returns the row's colour, and whether it has one.
func (r *Row) Color() (color.NRGBA, bool) { return r.color, r.filled>>colorColumn&1 != 0 }

// Error is something wrong in a file.
type Error struct {
	// Line counts from 1. It is 0 for the file as a whole.
	Line int
	// Column is a column's name or number, or empty for the line as a whole.
	Column  string
	Problem string
}

func failure(line int, column, format string, args ...any) error {
	return &Error{line, column, fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	switch {
	case e.Line == 0:
		return e.Problem
	case e.Column == "":
		return fmt.Sprintf("line %d: %s", e.Line, e.Problem)
	}
	return fmt.Sprintf("line %d, column %s: %s", e.Line, e.Column, e.Problem)
}

type reader struct {
	header
	in        *lines
	numbers   numbers
	cells     []string
	table     Table
	materials map[string]uint16
	clock     Column // the one that tells steps apart
}

// Read returns the rows of the greatest step or, without a step column, of the
// greatest time. It holds one step in memory, of at most maxRows rows.
func Read(in io.Reader, dims, maxRows int) (*Table, error) {
	r := reader{in: newLines(in), table: Table{Materials: []string{""}}, materials: map[string]uint16{"": 0}}
	var err error
	if r.header, err = findHeader(r.in, dims); err != nil {
		return nil, err
	}
	r.numbers.usual = '.'
	if r.separator == ';' {
		r.numbers.usual = ','
	}
	r.clock = timeColumn
	if r.has(stepColumn) {
		r.clock = stepColumn
	}
	latest := math.Inf(-1)
	var overflow error // it stands only if no later step follows
	for overflow == nil || r.has(r.clock) {
		err = r.nextCells()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		row, when, err := r.row(dims)
		if err != nil {
			return nil, err
		}
		if when > latest {
			latest, r.table.Rows, overflow = when, r.table.Rows[:0], nil
		}
		switch {
		case when < latest || overflow != nil:
		case len(r.table.Rows) < maxRows:
			r.table.Rows = append(r.table.Rows, row)
		default:
			overflow = failure(row.Line, "", "is past the %d particles that capacity leaves room for; raise capacity, or use fewer rows", maxRows)
		}
	}
	if overflow != nil {
		return nil, overflow
	}
	if err := r.numbers.check(); err != nil {
		return nil, err
	}
	return &r.table, nil
}

// nextCells reads the next row that is not blank, a comment or the header again.
func (r *reader) nextCells() error {
	for {
		line, err := r.in.next()
		if err != nil {
			return err
		}
		r.line = r.in.number
		if r.isComment(line) {
			continue
		}
		if err := r.splitRecord(line); err != nil {
			return err
		}
		if slices.ContainsFunc(r.cells, func(cell string) bool { return cell != "" }) && !slices.Equal(r.cells, r.names) {
			return nil
		}
	}
}

func (r *reader) isComment(line string) bool {
	if !strings.HasPrefix(line, "#") {
		return false
	}
	if first := r.columns[0]; first == colorColumn || first == materialColumn {
		return strings.HasPrefix(line, "# ")
	}
	// A failed formula leaves the likes of #DIV/0! and #N/A, which must not hide a row.
	first := line[:cellEnd(line, r.separator)]
	return first == line || len(first) < 4 || first != strings.ToUpper(first) || strings.Contains(first, " ")
}

// splitRecord splits a line, and those after it that a quoted cell runs over.
func (r *reader) splitRecord(line string) error {
	const mostLines = 16
	var err error
	for range mostLines {
		r.cells, err = split(r.cells[:0], line, r.separator)
		if !errors.Is(err, errOpenQuote) {
			break
		}
		more, _ := r.in.next()
		line += "\n" + more
	}
	if err != nil {
		return failure(r.line, fmt.Sprint(len(r.cells)+1), "%v", err)
	}
	return nil
}
