package mazetext

import (
	"fmt"

	"github.com/mote-engine/mote/internal/mazegrid"
)

// A builder collects cells, row by row.
type builder struct {
	Maze
	rows     []row
	rowStart int
}

type row struct{ line, width int }

// place names the cell that comes next.
func (b *builder) place() string {
	return fmt.Sprintf("row %d, column %d", len(b.rows), len(b.Cells)-b.rowStart)
}

func (b *builder) add(cell mazegrid.Cell) error {
	if len(b.Cells) == mazegrid.MaxCells {
		return errTooLarge
	}
	b.Cells = append(b.Cells, cell)
	return nil
}

// mark notes that the next cell is the start or a goal, and reports whether c says either.
func (b *builder) mark(at line, c rune) (bool, error) {
	switch c {
	case 'S', 's':
		if b.Start >= 0 {
			return true, at.fail("%s is a second start; keep one S", b.place())
		}
		b.Start = len(b.Cells)
	case 'G', 'g':
		b.Goals = append(b.Goals, len(b.Cells))
	default:
		return false, nil
	}
	return true, nil
}

// addSymbol adds the cell that c stands for, in a format with those symbols for a wall and for open ground.
func (b *builder) addSymbol(at line, c, wall, open rune) error {
	if c == wall {
		return b.add(mazegrid.Solid)
	}
	marked, err := b.mark(at, c)
	if err != nil {
		return err
	}
	if !marked && c != open {
		return at.fail("%s is %q, which is not a cell; use 1 and 0, or # and a dot, for walls and open cells, S for the start and G for a goal", b.place(), c)
	}
	return b.add(0)
}

// endRow closes the row, if it has any cells.
func (b *builder) endRow(at line) {
	if width := len(b.Cells) - b.rowStart; width > 0 {
		b.rows, b.rowStart = append(b.rows, row{at.number, width}), len(b.Cells)
	}
}

// usual returns the commonest width, so that an error names the row that differs.
func usual(rows []row) int {
	counts, best := map[int]int{}, rows[0].width
	for _, r := range rows {
		counts[r.width]++
		if counts[r.width] > counts[best] {
			best = r.width
		}
	}
	return best
}

func (b *builder) finish() error {
	if len(b.rows) == 0 {
		return errEmpty
	}
	b.Rows, b.Cols = len(b.rows), usual(b.rows)
	for i, r := range b.rows {
		if r.width != b.Cols {
			return line{number: r.line}.fail("row %d has a length of %d where others have %d, so the grid is ragged; make every row the same length", i, r.width, b.Cols)
		}
	}
	b.DefaultEnds()
	return nil
}

// warnShort tells, once, of a line that an editor may have trimmed.
func (b *builder) warnShort(at line) {
	if len(b.Warnings) == 0 {
		b.Warnings = append(b.Warnings, at.fail("row %d ends early; taking the rest of it, and of any other short row, as open", len(b.rows)).Error())
	}
}
