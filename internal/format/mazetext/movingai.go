package mazetext

import (
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/mazegrid"
)

// readMap reads a map of the Moving AI benchmarks, in which G and S are kinds of ground.
func (b *builder) readMap(lines []line) error {
	const headerLines = 4
	lines = withoutBlanks(lines)
	if len(lines) < headerLines || !strings.EqualFold(strings.TrimSpace(lines[3].text), "map") {
		return lines[0].fail("a Moving AI header has four lines: type, height, width and map")
	}
	size := map[string]int{}
	for _, l := range lines[1:3] {
		words := append(strings.Fields(strings.ToLower(l.text)), "", "")
		n, err := strconv.Atoi(words[1])
		if words[0] != "height" && words[0] != "width" || size[words[0]] != 0 || err != nil || n < 1 {
			return l.fail("the header needs a height and a width, each a whole number above 0, as in \"height 49\"")
		}
		size[words[0]] = n
	}
	height, width := size["height"], size["width"]
	if height > mazegrid.MaxCells/width {
		return errTooLarge
	}
	for _, l := range lines[headerLines:] {
		text := strings.TrimSpace(l.text)
		for _, c := range text {
			var cell mazegrid.Cell
			if strings.ContainsRune("@OTW", c) {
				cell = mazegrid.Solid
			} else if !strings.ContainsRune(".GS", c) {
				return l.fail("%s is %q, which is not terrain; use . G or S for ground, and @ O T or W for walls", b.place(), c)
			}
			if err := b.add(cell); err != nil {
				return err
			}
		}
		if len(text) != width {
			return l.fail("row %d has a length of %d where the header says %d, so the grid is ragged; make every row that long", len(b.rows), len(text), width)
		}
		b.endRow(l)
	}
	if len(b.rows) != height {
		return lines[len(lines)-1].fail("the map has %d rows where the header says %d; correct the one or the other", len(b.rows), height)
	}
	return nil
}
