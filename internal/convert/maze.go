package convert

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/mazetext"
)

// maze keeps a maze's own drawing, which a grid reads as it is.
func (w *writer) maze(data []byte) error {
	text, err := mazetext.Text(bytes.NewReader(data))
	if err != nil {
		return err
	}
	maze, err := mazetext.Parse(text)
	if err != nil {
		return fmt.Errorf("is not an effect or a level, and as a maze: %w", err)
	}
	w.result.Warnings = maze.Warnings
	if w.FlipY {
		w.warn("a maze is not flipped: its first row is always on top")
	}
	w.FlipY = false
	w.axis(true)
	row := maze.Start / maze.Cols
	if w.YAxis == mote.YUp {
		row = maze.Rows - 1 - row
	}
	w.suggest(1, point(float64(maze.Start%maze.Cols)+0.5, float64(row)+0.5))
	w.line("\ncolliders:\n  - grid:\n      cell: 1\n      origin: [0, 0]\n      rows:")
	for line := range strings.Lines(strings.TrimRight(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")) {
		w.line("        - %q", strings.TrimSuffix(line, "\n"))
	}
	w.notes()
	return nil
}
