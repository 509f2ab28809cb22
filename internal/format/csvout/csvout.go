// Package csvout writes a world's particles and statistics as CSV.
package csvout

import (
	"io"
	"strconv"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/shortest"
)

// flushSize is how many bytes gather before a write.
const flushSize = 1 << 16

// A table gathers rows, and passes on only whole ones.
type table struct {
	out    io.Writer
	header string
	buffer []byte
}

// Columns returns the header.
func (t *table) Columns() string { return t.header }

// OmitHeader is for rows that continue a file. Call it before the first of them.
func (t *table) OmitHeader() { t.buffer = t.buffer[:0] }

func (t *table) endRow() error {
	t.buffer = append(t.buffer, '\n')
	if len(t.buffer) < flushSize {
		return nil
	}
	return t.Flush()
}

// Flush writes the rows that are waiting.
func (t *table) Flush() error {
	_, err := t.out.Write(t.buffer)
	t.buffer = t.buffer[:0]
	return err
}

// appendInstant appends the columns step and time.
func appendInstant(row []byte, world *mote.World) []byte {
	return appendNumber(strconv.AppendInt(row, world.Steps(), 10), world.Time())
}

// appendNumber appends a comma and the fewest digits that read back to the same float64.
func appendNumber(row []byte, value float64) []byte {
	return shortest.Append(append(row, ','), value, 64)
}

func appendSingle(row []byte, value float32) []byte {
	return shortest.AppendSingle(append(row, ','), value)
}

func appendCount(row []byte, count int64) []byte {
	return strconv.AppendInt(append(row, ','), count, 10)
}

// Cell returns a user's text as a CSV field. A single quote goes before whatever
// a spreadsheet would run as a formula; mote's reader takes it off again.
func Cell(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		text = "'" + text
	}
	if strings.ContainsAny(text, "\",;\t\r\n") || strings.TrimSpace(text) != text {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}
