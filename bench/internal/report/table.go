package report

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

// table is a header and rows. The first column is text; the rest are aligned to the right.
type table [][]string

// write pads the cells, so that the Markdown also reads well in a terminal.
func (t table) write(out io.Writer) {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	for r, row := range t {
		fmt.Fprintf(out, "| %-*s |", widths[0], row[0])
		for i := 1; i < len(row); i++ {
			fmt.Fprintf(out, " %*s |", widths[i], row[i])
		}
		fmt.Fprintln(out)
		if r == 0 {
			fmt.Fprintf(out, "|%s|", strings.Repeat("-", widths[0]+2))
			for _, width := range widths[1:] {
				fmt.Fprintf(out, "%s:|", strings.Repeat("-", width+1))
			}
			fmt.Fprintln(out)
		}
	}
}
