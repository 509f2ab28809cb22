package particlecsv

import (
	"errors"
	"fmt"
	"strings"
)

// row reads the current cells, and returns the step or time that they belong to.
func (r *reader) row(dims int) (row Row, when float64, err error) {
	if err := r.checkWidth(); err != nil {
		return row, 0, err
	}
	row.Line = r.line
	for i, text := range r.cells[:min(len(r.cells), len(r.columns))] {
		column := r.columns[i]
		cell := citedCell{r.line, r.names[i], text}
		switch {
		case text == "":
			if column < Column(dims) || column == r.clock {
				err = errors.New("is empty; give a number, or remove the row")
			}
		case column <= Mass:
			var value float64
			value, err = r.numbers.parse(cell, 32)
			row.values[column] = float32(value)
			row.filled |= 1 << column
			if dims == 2 && value != 0 && (column == Z || column == VZ || column == SpinX || column == SpinY) {
				err = fmt.Errorf("is %s in a world of 2 dimensions; remove the column, or set dimensions to 3", excerpt(text))
			}
		case column == r.clock:
			when, err = r.numbers.parse(cell, 64)
		case column == materialColumn:
			row.Material, err = r.material(text)
		case column == colorColumn:
			row.color, err = parseColor(text)
			row.filled |= 1 << column
		case column == unnamedColumn && (i > 0 || strings.Trim(text, "0123456789") != ""):
			// Only the first may go unnamed, for the row numbers that pandas and R write.
			cell.column = fmt.Sprint(i + 1)
			err = fmt.Errorf("%q is in a column with no name; name the column, or remove it", excerpt(text))
		}
		if err != nil {
			return row, 0, failure(r.line, cell.column, "%v", err)
		}
	}
	return row, when, nil
}

// checkWidth complains unless the cells reach to the last named column, and no further.
func (r *reader) checkWidth() error {
	named := len(r.columns)
	for r.columns[named-1] == unnamedColumn {
		named--
	}
	if len(r.cells) < named {
		return failure(r.line, "", "has %d of the header's %d cells; complete it with the header's separator, %q, or remove it",
			len(r.cells), named, r.separator)
	}
	for i := named; i < len(r.cells); i++ {
		if r.cells[i] == "" {
			continue
		}
		advice := "name the column, or remove the cell"
		if r.separator == ',' {
			advice += "; a decimal comma or rgb() needs quotes round it"
		}
		return failure(r.line, fmt.Sprint(i+1), "%q is past the header's %d columns; %s", excerpt(r.cells[i]), named, advice)
	}
	return nil
}

func (r *reader) material(name string) (uint16, error) {
	// A leading quote keeps spreadsheets from running a name as a formula.
	if len(name) > 1 && name[0] == '\'' && strings.IndexByte("=+-@", name[1]) >= 0 {
		name = name[1:]
	}
	index, ok := r.materials[name]
	if !ok {
		if len(r.table.Materials) > maxMaterials {
			return 0, fmt.Errorf("is past the limit of %d different materials", maxMaterials)
		}
		name, index = strings.Clone(name), uint16(len(r.table.Materials))
		r.materials[name], r.table.Materials = index, append(r.table.Materials, name)
	}
	return index, nil
}
