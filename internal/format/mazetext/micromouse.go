package mazetext

import (
	"strings"

	"github.com/mote-engine/mote/internal/mazegrid"
)

// readMicromouse reads a drawing in which lines of posts alternate with lines of cells.
func (b *builder) readMicromouse(lines []line) error {
	b.Fenced = true
	unindent(lines)
	top := lines[0].text
	pitch := strings.IndexAny(top[1:], "+o") + 1
	if pitch < 2 || !isPost(top[0]) || (len(top)-1)%pitch != 0 {
		return lines[0].fail("the posts of the top wall are not evenly spaced from the margin; draw it as +---+---+")
	}
	if len(lines) < 3 || len(lines)%2 == 0 {
		lines = withoutBlanks(lines)
	}
	if len(lines) < 3 || len(lines)%2 == 0 {
		return lines[len(lines)-1].fail("row %d has no line of posts below it; the drawing seems cut short", max(len(lines)/2-1, 0))
	}
	above, err := fences(lines[0], 0, pitch, len(top))
	for i := 1; err == nil && i < len(lines); i += 2 {
		var below []bool
		below, err = fences(lines[i+1], i/2, pitch, len(top))
		if err == nil {
			err = b.addFencedRow(lines[i], pitch, above, below)
		}
		above = below
	}
	return err
}

func isPost(c byte) bool { return c == '+' || c == 'o' }

// fences returns where a line of posts has walls.
func fences(l line, row, pitch, width int) ([]bool, error) {
	if len(l.text) != width {
		return nil, l.fail("the line of posts at row %d has %d characters where the top one has %d, so the grid is ragged; make them the same length", row, len(l.text), width)
	}
	walls := make([]bool, width/pitch)
	for col := range walls {
		span := l.text[col*pitch:][:pitch+1]
		between := span[1:pitch]
		walls[col] = strings.Trim(between, "-") == ""
		// Some collections leave out a post that no wall touches.
		if strings.Trim(span[:1]+span[pitch:], "+o. ") != "" || !walls[col] && strings.Trim(between, ". ") != "" {
			return nil, l.fail("%q at row %d, column %d is neither a wall nor a gap; write %q, or spaces between the posts", span, row, col, "+"+strings.Repeat("-", pitch-1)+"+")
		}
	}
	return walls, nil
}

func (b *builder) addFencedRow(l line, pitch int, above, below []bool) error {
	width := len(above)*pitch + 1
	if len(l.text) > width {
		return l.fail("row %d has %d characters where the top wall has %d, so the grid is ragged; make them the same length", len(b.rows), len(l.text), width)
	}
	if len(l.text) < width {
		b.warnShort(l)
		l.text += strings.Repeat(" ", width-len(l.text))
	}
	for col := range above {
		span := l.text[col*pitch:][:pitch+1]
		inside := strings.Trim(span[1:pitch], ". ")
		if strings.Trim(span[:1]+span[pitch:], "|. ") != "" || len(inside) > 1 || strings.Trim(inside, "SGsg") != "" {
			return l.fail("%s is %q; put | or a space under each post, and only S or G between them", b.place(), span)
		}
		if inside != "" {
			if _, err := b.mark(l, rune(inside[0])); err != nil {
				return err
			}
		}
		var cell mazegrid.Cell
		for side, fenced := range [mazegrid.Sides]bool{mazegrid.Down: below[col], mazegrid.Up: above[col], mazegrid.Right: span[pitch] == '|', mazegrid.Left: span[0] == '|'} {
			if fenced {
				cell |= mazegrid.Fence(mazegrid.Side(side))
			}
		}
		if err := b.add(cell); err != nil {
			return err
		}
	}
	b.endRow(l)
	return nil
}
